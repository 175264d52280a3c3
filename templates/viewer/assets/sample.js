// One sample's view: its heading, the toolbar, the downloads, and moving to its neighbours.
"use strict";

const sample = (() => {
  const PAN_STEP = 80;
  const page = ui("sample");
  let row = null;
  let data = null;
  let neighbours = {};

  function showImage(asPng) {
    press(ui("show-png"), asPng);
    press(ui("show-svg"), !asPng);
    ui("stage").classList.toggle("as-png", asPng);
    const [width, height] = asPng ? data.size : data.canvas;
    ui("size").textContent = `${width} × ${height} px · ${asPng ? "the PNG that the model sees" : "live SVG"}`;
  }

  /** Until its files are here, the page is busy, and shows nothing but the heading. */
  async function open(wanted) {
    row = wanted;
    ui("failure").hidden = true;
    page.setAttribute("aria-busy", true);
    const [own, ...family] = await Promise.all([row, ...twins.familyOf(row)].map(files.load));
    if (wanted !== row) return;
    ui("failure").hidden = Boolean(own);
    if (!own) return void (row = null);
    data = own;
    for (const [kind, href] of Object.entries(data.urls)) {
      filled(ui(`download-${kind}`), { href, download: `${row.task}-${data.id}.${kind}` }, []);
    }
    const treeHadFocus = ui("tree").contains(document.activeElement);
    twins.show(row, family);
    tree.show(data.elements, stage.show(data));
    if (treeHadFocus) ui("title").focus({ preventScroll: true });
    replies.show(row, data);
    panel.show(data);
    showImage(isPressed(ui("show-png")));
    page.setAttribute("aria-busy", false);
    if (neighbours.next) files.load(neighbours.next);
  }

  function showHeading({ task, domain, scene, query, level, split, twin }) {
    ui("title").textContent = taskName(task);
    ui("title").title = task;
    const tags = Object.entries({ domain, scene, query, level, split, twin }).filter(([, value]) => value);
    ui("tags").replaceChildren(...tags.map(([name, value]) => html("li", {}, `${name} `, html("b", {}, `${value}`))));
  }

  function show(wanted) {
    const filtered = filters.matching();
    // A twin that the filters leave out takes the place of one that they keep.
    const listed = [wanted, ...twins.familyOf(wanted)].find((each) => filtered.includes(each));
    const rows = listed ? filtered : ROWS;
    const place = rows.indexOf(listed ?? wanted);
    neighbours = { previous: rows[place - 1], next: rows[place + 1] };
    for (const [name, neighbour] of Object.entries(neighbours)) ui(name).setAttribute("aria-disabled", !neighbour);
    ui("position").textContent = `${thousands(place + 1)} of ${thousands(rows.length)}`;
    showHeading(wanted);
    if (wanted !== row) open(wanted);
  }

  function onKey(key, shifted) {
    const pan = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[key];
    const control = {
      ...{ ArrowLeft: "previous", ArrowRight: "next", "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", 0: "fit" },
      ...{ a: "show-truth", r: "reveal", t: "compare", p: isPressed(ui("show-png")) ? "show-svg" : "show-png" },
    }[key];
    if (shifted && pan) stage.panBy(pan[0] * PAN_STEP, pan[1] * PAN_STEP);
    else if (control) ui(control).click();
    else if (key === "e" && !isCovered()) tree.focus();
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
  // A twin opens in the place of its sample, under the filters of the moment.
  ui("family").addEventListener("click", (event) => {
    const member = event.target.closest("a");
    if (!member || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    route.change({ sample: new URLSearchParams(member.hash.slice(1)).get("sample") });
  });
  ui("show-truth").addEventListener("click", () => press(ui("show-truth"), !ui("truth").classList.toggle("off")));
  ui("show-svg").addEventListener("click", () => data && showImage(false));
  ui("show-png").addEventListener("click", () => data && showImage(true));

  return { show, onKey };
})();
