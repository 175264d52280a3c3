// One sample's view: loading its file, the toolbar, the downloads, and moving to its neighbours.
"use strict";

const sample = (() => {
  const PAN_STEP = 80;
  const page = ui("sample");
  let row = null;
  let data = null;
  let neighbours = {};

  /** A page opened from a folder may not fetch, but it may run a script, and that calls `receive`. */
  function load(wanted) {
    const script = html("script", { src: `samples/${wanted.number}.js` });
    script.addEventListener("error", () => row === wanted && (ui("failure").hidden = false));
    for (const ending of ["load", "error"]) script.addEventListener(ending, () => script.remove());
    document.head.append(script);
  }

  /** Browsers open a link to a local file instead of saving it, so downloads come from memory. */
  function offer(extension, type, content) {
    const link = ui(`download-${extension}`);
    URL.revokeObjectURL(link.href);
    link.href = URL.createObjectURL(new Blob([content], { type }));
    link.download = `sample-${row.number}.${extension}`;
    return link.href;
  }

  function receive(number, json) {
    if (number !== row?.number) return;
    data = JSON.parse(json);
    offer("svg", "image/svg+xml", data.svg);
    const binary = atob(data.png);
    const bytes = new Uint8Array(binary.length).map((_, place) => binary.charCodeAt(place));
    const treeHadFocus = ui("tree").contains(document.activeElement);
    tree.show(data.elements, stage.show(data, offer("png", "image/png", bytes)));
    if (treeHadFocus) ui("title").focus({ preventScroll: true });
    panel.show(row, data);
    ui("show-reply").hidden = !data.reply;
    ui("tip").hidden = true;
    showImage(isPressed(ui("show-png")));
    page.setAttribute("aria-busy", false);
  }

  function showImage(asPng) {
    press(ui("show-png"), asPng);
    press(ui("show-svg"), !asPng);
    ui("stage").classList.toggle("as-png", asPng);
    const [width, height] = asPng ? data.size : data.canvas;
    ui("size").textContent = `${width} × ${height} px · ${asPng ? "the PNG that the model sees" : "live SVG"}`;
  }

  function show(wanted) {
    const filtered = gallery.matching();
    const rows = filtered.includes(wanted) ? filtered : ROWS;
    const place = rows.indexOf(wanted);
    neighbours = { previous: rows[place - 1], next: rows[place + 1] };
    for (const [name, neighbour] of Object.entries(neighbours)) ui(name).setAttribute("aria-disabled", !neighbour);
    ui("position").textContent = `${(place + 1).toLocaleString("en")} of ${rows.length.toLocaleString("en")}`;
    if (wanted === row) return;
    row = wanted;
    ui("title").textContent = taskName(row.task);
    ui("title").title = row.task;
    const tags = { scene: sceneName(row.task), query: row.query, level: row.level, split: row.split };
    ui("tags").replaceChildren(
      ...Object.entries(tags).map(([name, value]) => html("li", {}, `${name} `, html("b", {}, `${value}`))),
    );
    ui("failure").hidden = true;
    page.setAttribute("aria-busy", true);
    load(row);
  }

  function onKey(key, shifted) {
    const pan = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[key];
    const buttons = { ArrowLeft: "previous", ArrowRight: "next", "+": "zoom-in", "=": "zoom-in", "-": "zoom-out" };
    const button = { ...buttons, 0: "fit", a: "show-truth", p: isPressed(ui("show-png")) ? "show-svg" : "show-png" }[key];
    if (shifted && pan) stage.panBy(pan[0] * PAN_STEP, pan[1] * PAN_STEP);
    else if (button) ui(button).click();
    else if (key === "e") tree.focus();
    else if (key === "Escape" && tree.hasSelection()) {
      tree.select(null);
      ui("title").focus({ preventScroll: true });
    } else if (key === "Escape") ui("to-gallery").click();
    else return false;
    return true;
  }

  for (const name of ["previous", "next"]) {
    ui(name).addEventListener("click", () => neighbours[name] && route.change({ sample: neighbours[name].key }));
  }
  for (const [button, layer] of [["show-truth", "truth"], ["show-reply", "marks"]]) {
    ui(button).addEventListener("click", () => press(ui(button), !ui(layer).classList.toggle("off")));
  }
  ui("show-svg").addEventListener("click", () => data && showImage(false));
  ui("show-png").addEventListener("click", () => data && showImage(true));

  return { show, receive, onKey };
})();
