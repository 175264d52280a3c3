// The picture with its zoom, pan and overlays. All of them share one transform, in the SVG's own pixels.
"use strict";

const stage = (() => {
  const MAX_ZOOM = 64;
  const MARGIN = 16;
  const DRAG_START = 4;
  const area = ui("stage");
  const pointers = new Map();
  let size = [1, 1];
  let view = { x: 0, y: 0, zoom: 1 };
  let isFitted = true;
  let dragged = false;
  let selectedBox = null;

  const fittingZoom = () =>
    Math.max(0.01, Math.min((area.clientWidth - 2 * MARGIN) / size[0], (area.clientHeight - 2 * MARGIN) / size[1]));

  function place(x, y, zoom) {
    // Some of the picture always stays in sight.
    const within = (offset, side, room) => clamp(offset, 3 * MARGIN - side * zoom, room - 3 * MARGIN);
    const isRescaled = zoom !== view.zoom;
    view = { x: within(x, size[0], area.clientWidth), y: within(y, size[1], area.clientHeight), zoom };
    isFitted = false;
    ui("world").setAttribute("transform", `translate(${view.x} ${view.y}) scale(${zoom})`);
    for (const layer of isRescaled ? area.querySelectorAll(".marks") : []) {
      layer.style.setProperty("--screen-pixel", 1 / zoom);
      marks.thin(layer, zoom);
    }
    area.classList.toggle("zoomed", zoom > 1.05 * fittingZoom());
    ui("png").classList.toggle("magnified", zoom > 1.5);
    ui("zoom").textContent = `${Math.round(zoom * 100)}%`;
  }

  function fit() {
    // On whole pixels, since at a soft edge the shapes beneath would show through.
    const zoom = Math.floor(fittingZoom() * size[1]) / size[1] || fittingZoom();
    const centred = (room, side) => Math.round((room - side * zoom) / 2);
    place(centred(area.clientWidth, size[0]), centred(area.clientHeight, size[1]), zoom);
    isFitted = true;
  }

  function zoomBy(factor, [x, y] = [area.clientWidth / 2, area.clientHeight / 2]) {
    const zoom = clamp(view.zoom * factor, fittingZoom() / 2, MAX_ZOOM);
    place(x - ((x - view.x) * zoom) / view.zoom, y - ((y - view.y) * zoom) / view.zoom, zoom);
  }

  const centreOn = ([x0, y0, x1, y1]) =>
    place((area.clientWidth - (x0 + x1) * view.zoom) / 2, (area.clientHeight - (y0 + y1) * view.zoom) / 2, view.zoom);

  /** A step of the buttons and keys, which have no pointer to zoom about. They follow the selected element. */
  function zoomStep(factor) {
    zoomBy(factor);
    if (selectedBox && area.classList.contains("zoomed")) centreOn(selectedBox);
  }

  const panBy = (dx, dy) => place(view.x + dx, view.y + dy, view.zoom);

  /** Pans to a box, if none of it is in sight. */
  function bringIntoSight([x0, y0, x1, y1]) {
    const { x, y, zoom } = view;
    const [width, height] = [area.clientWidth, area.clientHeight];
    if (x + x1 * zoom > 0 && x + x0 * zoom < width && y + y1 * zoom > 0 && y + y0 * zoom < height) return;
    centreOn([x0, y0, x1, y1]);
  }

  function outline(layer, box) {
    if (layer === "selected") selectedBox = box;
    ui(layer).replaceChildren(...(box ? [marks.box(box)] : []));
  }

  function showMarks(layer, list, isReply) {
    layer.replaceChildren(...marks.drawn(list, isReply));
    marks.thin(layer, view.zoom);
  }

  /** Shows a sample, and returns the root of its live SVG. */
  function show(data) {
    size = data.canvas;
    // This text is the writer's own: paths, groups and gradients, and nothing that runs or loads.
    const scene = new DOMParser().parseFromString(data.svg, "image/svg+xml").documentElement;
    ui("scene").replaceChildren(scene);
    filled(ui("png"), { href: data.urls.png, width: size[0], height: size[1] }, []);
    ui("roles").replaceChildren(...data.roles.map((role, place) => html("li", {}, html("b", {}, `${place + 1}`), role)));
    ui("tip").hidden = true;
    area.style.setProperty("--aspect", size[0] / size[1]);
    fit();
    showMarks(ui("truth"), data.marks, false);
    return scene;
  }

  function position(event) {
    const corner = area.getBoundingClientRect();
    return [event.clientX - corner.left, event.clientY - corner.top];
  }

  function drag(event) {
    const [from, to] = [pointers.get(event.pointerId), position(event)];
    const gap = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    if (!dragged && gap(from, to) < DRAG_START) return;
    dragged = true;
    area.classList.add("dragged");
    const [, otherFinger] = [...pointers].find(([id]) => id !== event.pointerId) ?? [];
    if (otherFinger) zoomBy(gap(to, otherFinger) / (gap(from, otherFinger) || 1), otherFinger);
    else if (event.pointerType !== "touch" || area.classList.contains("zoomed")) panBy(to[0] - from[0], to[1] - from[1]);
    pointers.set(event.pointerId, to);
  }

  function showTip(event, content) {
    const tip = ui("tip");
    tip.hidden = !content;
    if (!content) return;
    tip.replaceChildren(...content);
    const [x, y] = position(event);
    const beside = (at, side, room) => Math.max(4, at + side + 20 < room ? at + 16 : at - side - 12);
    tip.style.left = `${beside(x, tip.offsetWidth, area.clientWidth)}px`;
    tip.style.top = `${beside(y, tip.offsetHeight, area.clientHeight)}px`;
  }

  function pixelAt(event) {
    const [x, y] = position(event);
    return [(x - view.x) / view.zoom, (y - view.y) / view.zoom];
  }

  const under = (event) => (isCovered() ? null : picking.under(event, pixelAt(event)));

  function hover(event, node) {
    tree.hover(node, { reveal: true });
    showTip(event, node && tree.describe(node));
    const [x, y] = pixelAt(event);
    ui("pointer").textContent = node ? `x ${x.toFixed(1)}  y ${y.toFixed(1)}` : "";
  }

  /** Drops all that points at an element. */
  function letGo() {
    ui("tip").hidden = true;
    tree.select(null);
  }

  area.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (!pointers.size) dragged = false;
    pointers.set(event.pointerId, position(event));
    area.setPointerCapture(event.pointerId);
  });
  area.addEventListener("pointermove", (event) => {
    if (pointers.has(event.pointerId)) drag(event);
    if (event.pointerType !== "touch") hover(event, pointers.size && dragged ? null : under(event));
  });
  area.addEventListener("pointerup", (event) => {
    if (pointers.has(event.pointerId) && !dragged) tree.select(under(event));
  });
  for (const ending of ["pointerup", "pointercancel"]) {
    area.addEventListener(ending, (event) => {
      pointers.delete(event.pointerId);
      area.classList.remove("dragged");
    });
  }
  area.addEventListener("pointerleave", (event) => hover(event, null));
  area.addEventListener("dblclick", (event) => zoomBy(2, position(event)));
  area.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    // A trackpad's pinch arrives as small wheel steps with Ctrl held.
    zoomBy(2 ** (-clamp(pixels * (event.ctrlKey ? 5 : 1), -200, 200) / 300), position(event));
  }, { passive: false });
  ui("zoom-in").addEventListener("click", () => zoomStep(1.5));
  ui("zoom-out").addEventListener("click", () => zoomStep(1 / 1.5));
  ui("fit").addEventListener("click", fit);
  new ResizeObserver(() => isFitted && area.clientWidth && fit()).observe(area);

  return { show, showMarks, outline, letGo, panBy, bringIntoSight };
})();
