// Which element the pointer means.
"use strict";

const picking = (() => {
  const SMALL = 72; // an element no longer than this is picked anywhere in its box
  let paths = new Map(); // from a shape of the SVG
  let owners = [];

  const areaOf = ({ box }) => (box[2] - box[0]) * (box[3] - box[1]);
  const lineOf = (node) => (node ? [node, ...lineOf(node.parent)] : []);

  /** Notes each path's place in the paint order, and its owner: the nearest element with an id, or else with facts. */
  function show(roots) {
    const leaves = (node) => (node.children.length ? node.children.flatMap(leaves) : [node]);
    const ownerOf = (node) => lineOf(node).find((each) => each.id) ?? lineOf(node).find((each) => each.facts.length) ?? node;
    const all = roots.flatMap(leaves).map((node, order) => ({ node, order, owner: ownerOf(node) }));
    paths = new Map(all.map((path) => [path.node.shape, path]));
    owners = [...Map.groupBy(all, (path) => path.owner)];
  }

  /** Whether the paths' points lie all round the pixel, so that it is within their convex hull. */
  function surround(own, [x, y]) {
    const numbers = own.flatMap(({ node }) => node.shape.getAttribute("d").match(/-?[\d.]+/g));
    const angles = new Float64Array(numbers.length / 2).map((_, n) => Math.atan2(numbers[2 * n + 1] - y, numbers[2 * n] - x));
    return angles.sort().every((angle, n) => (angles[n + 1] ?? angles[0] + 2 * Math.PI) - angle < Math.PI);
  }

  function encloses({ box: [x0, y0, x1, y1] }, own, [x, y]) {
    if (x < x0 || x > x1 || y < y0 || y > y1) return false;
    return Math.max(x1 - x0, y1 - y0) <= SMALL || surround(own, [x, y]);
  }

  /** The smallest that shows at the pixel, looking through glows, or that lies round it, as a label or a ring does. */
  function under(event, pixel) {
    let best = null;
    let lowest = 0;
    for (const shape of document.elementsFromPoint(event.clientX, event.clientY)) {
      const path = paths.get(shape);
      if (!path) continue;
      const node = event.altKey ? path.node : path.owner;
      if (!best || areaOf(node) < areaOf(best)) best = node;
      lowest = path.order;
      if (!path.node.sheer) break;
    }
    for (const [owner, own] of best && !event.altKey ? owners : []) {
      // What was painted before the opaque shape here is behind it, hole and all.
      if (own.at(-1).order > lowest && areaOf(owner) < areaOf(best) && encloses(owner, own, pixel)) best = owner;
    }
    return best;
  }

  return { show, under };
})();
