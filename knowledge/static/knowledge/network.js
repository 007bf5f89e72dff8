// Draws a small layered graph at its natural size: the page scrolls, so nothing needs pinching or panning.
(() => {
  const root = document.querySelector("[data-network]");
  const canvas = root.querySelector(".network-canvas");
  const panel = root.querySelector(".network-detail");
  const page = getComputedStyle(document.body);
  const colour = (name) => page.getPropertyValue(`--${name}`).trim();
  const TONES = { disease: "info", condition: "warning", payment: "success", exclusion: "error", group: "brand", coverage: "brand" };
  const NARROWEST_COLUMN = 105;
  const WIDEST_NODE = 220;
  const LINE_HEIGHT = 15;
  const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: `12px ${page.fontFamily}` });

  const cy = cytoscape({
    container: canvas,
    elements: JSON.parse(root.querySelector("script").textContent),
    layout: { name: "preset" },
    userZoomingEnabled: false,
    userPanningEnabled: false,
    boxSelectionEnabled: false,
    autoungrabify: true,
    style: [
      {
        selector: "node",
        style: {
          shape: "round-rectangle", "text-valign": "center", "text-wrap": "wrap",
          "font-size": 12, "font-family": page.fontFamily, "line-height": 1.25,
          color: colour("ink"), "background-color": colour("paper"), "border-width": 1, "border-color": colour("line-strong"),
        },
      },
      ...Object.entries(TONES).map(([kind, tone]) => ({
        selector: `node[kind = "${kind}"]`,
        style: { "background-color": colour(`${tone}-soft`), "border-color": colour(tone) },
      })),
      { selector: 'node[kind = "product"]', style: { "background-color": colour("brand"), color: colour("surface") } },
      { selector: "node[?more]", style: { "border-width": 2.5 } },
      { selector: "node:selected", style: { "background-color": colour("highlight"), color: colour("ink") } },
      {
        selector: "edge",
        style: {
          width: 1.2, "curve-style": "straight", "line-color": colour("line-strong"), "arrow-scale": 0.7,
          "target-arrow-shape": "triangle", "target-arrow-color": colour("line-strong"), events: "no",
        },
      },
      { selector: "edge.lit", style: { width: 2.5, "line-color": colour("brand"), "target-arrow-color": colour("brand") } },
      { selector: "edge.across", style: { "source-endpoint": "50% 0", "target-endpoint": "-50% 0" } },
      { selector: "edge.down", style: { "source-endpoint": "0 50%", "target-endpoint": "0 -50%" } },
    ],
  });

  const depthOf = (node) => Math.max(-1, ...node.incomers("node").map(depthOf)) + 1;
  const layers = [];
  cy.nodes().forEach((node) => {
    (layers[depthOf(node)] ??= []).push(node);
  });

  // Cytoscape.js breaks either at spaces only or anywhere; long Korean names need both, and "50%" must stay whole.
  function wrap(text, width) {
    const fits = (line) => ruler.measureText(line.trim()).width <= width;
    const pieces = text.split(/(?<= )/).flatMap((word) => (fits(word) ? [word] : word.match(/[\w.,%]+|./gu)));
    const lines = [""];
    for (const piece of pieces) {
      if (fits(lines.at(-1) + piece) || !lines.at(-1)) lines[lines.length - 1] += piece;
      else lines.push(piece);
    }
    return lines.map((line) => line.trim());
  }

  function resize(node, room) {
    const width = Math.min(room, WIDEST_NODE);
    const lines = wrap(node.data("label"), width - 10);
    const height = Math.max(lines.length * LINE_HEIGHT + 14, 40);
    node.style({ width, height, label: lines.join("\n") });
    return height;
  }

  // Each node sits level with its parents where there is room, and a lone root stays on the first screen.
  function across(width) {
    const gap = Math.max(30, width / 12);
    const shares = layers.map((layer, depth) => (!depth && layer.length === 1 && width < 500 ? 0.6 : 1));
    const unit = (width - 8 - gap * (layers.length - 1)) / shares.reduce((sum, share) => sum + share);
    let left = 4;
    let bottom = 0;
    layers.forEach((layer, depth) => {
      const level = (node) => Math.min(...node.incomers("node").map((parent) => parent.position("y")));
      let free = 8;
      for (const node of depth ? layer.toSorted((a, b) => level(a) - level(b)) : layer) {
        const height = resize(node, unit * shares[depth]);
        const y = Math.max(free + height / 2, depth > 1 ? level(node) : 0);
        node.position({ x: left + (unit * shares[depth]) / 2, y });
        free = y + height / 2 + 10;
      }
      bottom = Math.max(bottom, free);
      left += unit * shares[depth] + gap;
    });
    if (layers[0].length === 1) {
      const [first] = layers[0];
      const middle = (layers[1][0].position("y") + layers[1].at(-1).position("y")) / 2;
      first.position("y", Math.max(first.position("y"), Math.min(middle, 160)));
    }
    return bottom;
  }

  function down(width) {
    let top = 8;
    for (const layer of layers) {
      const cell = width / layer.length;
      const height = Math.max(...layer.map((node) => resize(node, cell - 8)));
      layer.forEach((node, index) => node.position({ x: cell * (index + 0.5), y: top + height / 2 }));
      top += height + 28;
    }
    return top - 20;
  }

  let drawnWidth = 0;
  new ResizeObserver(() => {
    const width = canvas.clientWidth;
    if (!width || width === drawnWidth) return;
    drawnWidth = width;
    const tall = width / layers.length < NARROWEST_COLUMN && layers.every((layer) => layer.length <= layers.length);
    cy.edges().classes(tall ? "down" : "across");
    canvas.style.height = `${Math.ceil(tall ? down(width) : across(width))}px`;
    cy.resize();
  }).observe(root);

  cy.on("tap", "node", ({ target }) => {
    const data = target.data();
    if (data.more && !data.detail) return location.assign(data.more);
    panel.querySelector("[data-text]").textContent = data.text;
    panel.querySelector("[data-detail]").textContent = data.detail ?? "";
    for (const name of ["url", "more"]) {
      Object.assign(panel.querySelector(`[data-${name}]`), { hidden: !data[name], href: data[name] ?? "" });
    }
    panel.hidden = false;
  });
  cy.on("select unselect", "node", () => {
    cy.edges().removeClass("lit");
    cy.nodes(":selected").connectedEdges().addClass("lit");
  });
  cy.on("mouseover mouseout", "node", ({ type }) => (canvas.style.cursor = type === "mouseover" ? "pointer" : ""));
  panel.querySelector("[data-close]").addEventListener("click", () => {
    panel.hidden = true;
    cy.nodes().unselect();
  });
})();
