// The shapes of boxes, points, segments and paths, in the picture's pixels.
"use strict";

const marks = (() => {
  const LONG_PATH = 12; // more points than this are drawn as one line
  const REPLY_RADIUS = 20;
  const NUMBER_GAP = 72; // on the screen
  const placeOf = new WeakMap();

  const outlined = (tag, attributes) => ["halo", "line"].map((role) => svg(tag, { ...attributes, class: role }));

  /** Shapes that keep their size on the screen, at a point of the picture. */
  const pinned = (x, y, ...shapes) =>
    svg("g", { transform: `translate(${x} ${y})` }, svg("g", { class: "pinned" }, ...shapes));

  /** A ring with four ticks that aim at its centre. It is empty, since what a point marks is often a letter. */
  function point(x, y, radius = REPLY_RADIUS) {
    const circles = [...outlined("circle", { cx: x, cy: y }), svg("circle", { class: "ticks", cx: x, cy: y, pathLength: 80 })];
    const ring = svg("g", { class: "point" }, ...circles);
    ring.style.setProperty("--radius", `${radius}px`);
    return ring;
  }

  function badge(number, x, y, [across, down]) {
    const width = Math.max(15, 6 * `${number}`.length + 7);
    const plate = svg("rect", { class: "badge", x: across - width / 2, y: down - 7.5, width, height: 15, rx: 7.5 });
    return pinned(x, y, plate, svg("text", { x: across, y: down }, `${number}`));
  }

  /** A true mark's number goes to its upper left and a model's to its upper right. */
  function mark({ kind, at, number, radii = [] }, isReply) {
    const [x0, y0, x1 = x0, y1 = y0] = at;
    const shapes = {
      bbox: () => outlined("rect", { x: x0, y: y0, width: x1 - x0, height: y1 - y0 }),
      point: () => [point(x0, y0, radii[0])],
      segment: () => [...outlined("line", { x1: x0, y1: y0, x2: x1, y2: y1 }), point(x0, y0, radii[0]), point(x1, y1, radii[1])],
    }[kind]();
    const [side, rim] = [isReply ? 1 : -1, Math.SQRT1_2 * (radii[0] ?? REPLY_RADIUS)];
    const corner = kind === "bbox" ? [isReply ? x1 : x0, y0] : [x0 + side * rim, y0 - rim];
    return svg("g", { class: "mark" }, ...shapes, number && badge(number, ...corner, [side * 6, -6]));
  }

  /** A line through the points, with a bead on each. A model's has numbers at its ends alone. */
  function path(points, isReply) {
    const numbered = (isReply ? [points[0], points.at(-1)] : points).map(({ at, number }) => {
      const label = filled(badge(number, ...at, isReply ? [11, 11] : [-11, -11]), { class: "step" }, []);
      placeOf.set(label, at);
      return label;
    });
    const beads = points.map(({ at }) => pinned(...at, svg("circle", { class: "bead", r: 2 })));
    return [svg("g", { class: "path" }, ...outlined("polyline", { points: points.map(({ at }) => at).join(" ") }), ...beads, ...numbered)];
  }

  /** Shows the numbers of a path's ends, and as many between as have room at this zoom. */
  function thin(layer, zoom) {
    const steps = [...layer.querySelectorAll(".step")];
    const taken = [];
    for (const step of new Set(steps.length ? [steps[0], steps.at(-1), ...steps] : [])) {
      const [x, y] = placeOf.get(step);
      const fits = taken.length < 2 || taken.every((other) => Math.hypot(x - other[0], y - other[1]) * zoom >= NUMBER_GAP);
      step.classList.toggle("off", !fits);
      if (fits) taken.push([x, y]);
    }
  }

  function drawn(list, isReply) {
    const isLongPath = list.length > LONG_PATH && list.every((each) => each.kind === "point" && each.ordered);
    return isLongPath ? path(list, isReply) : list.map((each) => mark(each, isReply));
  }

  return { drawn, thin, box: (at) => mark({ kind: "bbox", at }) };
})();
