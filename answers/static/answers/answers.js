// Every page works without this script; it adds filtering, feedback and copying.
for (const picker of document.querySelectorAll("[data-picker]")) {
  const squeeze = (text) => text.normalize("NFC").toLowerCase().replace(/\s/g, "");
  const options = [...picker.querySelectorAll("label")].map((label) => ({ label, letters: squeeze(label.textContent) }));
  const filter = picker.querySelector("[data-filter]");
  const chosen = picker.querySelector("[data-chosen]");

  const chip = (box) => {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "chip" });
    button.textContent = box.closest("label").textContent;
    button.title = chosen.dataset.remove;
    button.setAttribute("aria-pressed", "true");
    button.addEventListener("click", () => box.click());
    return button;
  };
  const showChosen = () => chosen.replaceChildren(...[...picker.querySelectorAll(":checked")].map(chip));
  picker.addEventListener("change", ({ target }) => target !== filter && showChosen());
  window.addEventListener("pageshow", showChosen);

  filter.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  filter.addEventListener("input", () => {
    const words = filter.value.split(/\s+/).map(squeeze);
    for (const { label, letters } of options) label.hidden = !words.every((word) => letters.includes(word));
    picker.querySelector("[data-none]").hidden = options.some(({ label }) => !label.hidden);
  });
}

// A second tap while the answer is being worked out would ask twice.
for (const form of document.querySelectorAll("[data-asking]")) {
  form.addEventListener("submit", (event) => {
    if (form.querySelector(".spinner")) return event.preventDefault();
    event.submitter?.prepend(Object.assign(document.createElement("span"), { className: "spinner" }));
  });
  window.addEventListener("pageshow", () => form.querySelector(".spinner")?.remove());
}

for (const form of document.querySelectorAll("[data-live]")) {
  form.addEventListener("change", () => form.requestSubmit());
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    const text = document.getElementById(button.dataset.copy);
    try {
      await navigator.clipboard.writeText(text.value);
      button.textContent = button.dataset.done;
    } catch {
      // Browsers keep the clipboard from pages served without HTTPS, so leave the text selected instead.
      text.hidden = false;
      text.select();
    }
  });
}
