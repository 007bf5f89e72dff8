// A folder's worth of editions is ticked at once.
const all = document.getElementById("all-editions");
all?.addEventListener("change", () => {
  for (const box of all.form.querySelectorAll("[name=editions]")) box.checked = all.checked;
});
