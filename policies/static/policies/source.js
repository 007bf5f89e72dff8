// Opens on the quoted words, large enough to read, and zooms without losing the place.
const viewer = document.querySelector(".viewer");
const text = document.getElementById("page-text");

// Someone who followed a citation wants their answer back, not the outline.
const back = document.querySelector("[data-back]");
if (back && history.length > 1 && document.referrer.startsWith(`${location.origin}/`)) {
  back.textContent = back.dataset.back;
  back.addEventListener("click", (event) => {
    event.preventDefault();
    history.back();
  });
}

if (viewer) {
  const sheet = viewer.querySelector(".sheet");
  const image = sheet.querySelector("img");
  const STEP = 1.4;
  const READABLE = 0.6; // of the image's own size: about 14 px for body text
  const EYE_LEVEL = 0.25; // of the viewer's height: where the quote is put, and what stays still in a zoom
  let zoom = 1;

  const zoomTo = (wanted, x, y) => {
    zoom = Math.min(Math.max(wanted, 0.5), 6);
    sheet.style.width = `${zoom * 100}%`;
    viewer.scrollLeft = x * sheet.offsetWidth - viewer.clientWidth / 2;
    viewer.scrollTop = y * sheet.offsetHeight - viewer.clientHeight * EYE_LEVEL;
  };

  const showQuote = () => {
    const page = sheet.getBoundingClientRect();
    const readable = (image.naturalWidth * READABLE) / page.width;
    const boxes = [...sheet.querySelectorAll("rect")].map((rect) => rect.getBoundingClientRect());
    if (!boxes.length) return zoomTo(Math.min(readable, 1), 0, 0);
    const left = Math.min(...boxes.map((box) => box.left));
    const right = Math.max(...boxes.map((box) => box.right));
    const middle = ((left + right) / 2 - page.left) / page.width;
    const top = (boxes[0].top - page.top) / page.height;
    zoomTo(Math.min(readable, (0.94 * page.width) / (right - left)), middle, top);
  };

  const showText = () => {
    viewer.hidden = true;
    text.open = true;
  };

  if (image.complete) (image.naturalWidth ? showQuote : showText)();
  image.addEventListener("load", showQuote);
  image.addEventListener("error", showText);
  for (const button of document.querySelectorAll("[data-zoom]")) {
    button.addEventListener("click", () => {
      const x = (viewer.scrollLeft + viewer.clientWidth / 2) / Math.max(sheet.offsetWidth, viewer.clientWidth);
      const y = (viewer.scrollTop + viewer.clientHeight * EYE_LEVEL) / sheet.offsetHeight;
      zoomTo(zoom * STEP ** button.dataset.zoom, x, y);
    });
  }
} else {
  text.querySelector("mark")?.scrollIntoView({ block: "center" });
}
