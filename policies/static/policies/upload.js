// Drag and drop, a list of what is chosen, and the limits checked before a byte is sent.
const form = document.getElementById("upload");
const input = form.elements.files;
const [list, problem, sent, send] = ["chosen", "problem", "sent", "send"].map((id) => document.getElementById(id));
const dropzone = form.querySelector(".dropzone");
const MOST_BYTES_AT_ONCE = 1000 ** 3;
let chosen = [];

function add(files) {
  const same = (a, b) => a.name === b.name && a.size === b.size && a.lastModified === b.lastModified;
  chosen.push(...[...files].filter((file) => !file.name.startsWith(".") && !chosen.some((each) => same(each, file))));
  show();
  send.scrollIntoView({ block: "nearest" });
}

function show() {
  const fits = (file) => file.size <= form.dataset.maxBytes;
  const transfer = new DataTransfer();
  chosen.filter(fits).forEach((file) => transfer.items.add(file));
  input.files = transfer.files;
  list.replaceChildren(...chosen.map((file) => row(file, fits(file))));
  list.hidden = !chosen.length;
  const bytes = [...input.files].reduce((sum, file) => sum + file.size, 0);
  send.disabled = input.files.length > form.dataset.maxFiles || bytes > MOST_BYTES_AT_ONCE;
  problem.hidden = !send.disabled;
  problem.textContent = form.dataset.tooMany;
}

function row(file, fits) {
  const element = (tag, className, textContent) => Object.assign(document.createElement(tag), { className, textContent });
  const name = element("span", "file-name", `${file.name} `);
  const size = file.size < 1024 ** 2 ? `${Math.ceil(file.size / 1024)}KB` : `${(file.size / 1024 ** 2).toFixed(1)}MB`;
  name.append(fits ? element("span", "muted small", size) : element("span", "cause small", form.dataset.tooLarge));
  const remove = element("button", "button button-quiet button-small", form.dataset.remove);
  remove.type = "button";
  remove.addEventListener("click", () => {
    chosen = chosen.filter((each) => each !== file);
    show();
  });
  const item = element("li", "row-line", "");
  item.append(name, remove);
  return item;
}

async function filesUnder(entry) {
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const reader = entry.createReader();
  const files = [];
  for (;;) {
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return files;
    for (const child of batch) files.push(...(await filesUnder(child)));
  }
}

for (const picker of form.querySelectorAll("[type=file]")) picker.addEventListener("change", () => add(picker.files));

// The whole page takes the drop: a near miss would otherwise open the PDF in place of the page.
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  dropzone.classList.add("dragging");
});
document.addEventListener("dragleave", () => dropzone.classList.remove("dragging"));
document.addEventListener("drop", async (event) => {
  event.preventDefault();
  dropzone.classList.remove("dragging");
  const dropped = [...event.dataTransfer.items]
    .filter((item) => item.kind === "file")
    .map((item) => (item.webkitGetAsEntry()?.isDirectory ? filesUnder(item.webkitGetAsEntry()) : [item.getAsFile()]));
  add((await Promise.all(dropped)).flat());
});

form.addEventListener("htmx:xhr:progress", ({ detail }) => {
  sent.hidden = false;
  if (detail.total) sent.value = detail.loaded / detail.total;
});
form.addEventListener("htmx:afterRequest", () => (sent.hidden = true));
