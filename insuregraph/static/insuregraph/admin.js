// Django's date-time, autocomplete and search widgets have no names that a screen reader can announce.
function nameWidgets() {
  const caption = (widget) => widget.closest(".flex-container, .form-row")?.querySelector("label, legend")?.textContent ?? "";
  for (const input of document.querySelectorAll(".datetime input")) {
    input.setAttribute("aria-label", `${caption(input)} ${input.previousSibling?.textContent.trim() ?? ""}`);
  }
  for (const box of document.querySelectorAll(".select2-selection, .select2-selection__rendered[role]")) {
    box.setAttribute("aria-label", caption(box));
  }
  const search = document.getElementById("searchbar");
  search?.setAttribute("aria-label", search.form.querySelector("[type=submit]").value);
}

nameWidgets();
// Autocomplete boxes and added inline rows are built after the page has loaded.
new MutationObserver(nameWidgets).observe(document.body, { childList: true, subtree: true });
