// Adds an empty rule to one of the lists of the correction form.
for (const list of document.querySelectorAll("[data-parts]")) {
  const total = list.querySelector(`[name="${list.dataset.parts}-TOTAL_FORMS"]`);
  const blank = list.querySelector("template");
  list.querySelector("[data-add]").addEventListener("click", () => {
    blank.insertAdjacentHTML("beforebegin", blank.innerHTML.replaceAll("__prefix__", total.value));
    total.value = Number(total.value) + 1;
    blank.previousElementSibling.querySelector("input, select, textarea").focus();
  });
}
