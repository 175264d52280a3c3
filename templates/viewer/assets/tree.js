// The element tree, and which element is hovered or selected. A group's rows are made when it first opens.
"use strict";

const tree = (() => {
  const list = ui("tree");
  const nodeOf = new WeakMap(); // from a row of the tree
  let hovered = null;
  let selected = null;
  let tabStop = null;
  let peeking = []; // groups that are open only while the pointer is on something inside them

  const ancestors = (node) => (node.parent ? [...ancestors(node.parent), node.parent] : []);
  const nameOf = (node) => node.id || (node.children.length ? "group" : "path");
  const isOpen = (node) => node.item.getAttribute("aria-expanded") === "true";

  /** Pairs the elements that the site lists with the SVG's shapes, which come in the same order. */
  function nodesFor(elements, container, parent) {
    const shapes = [...container.children].filter((shape) => shape.localName !== "defs");
    return elements.map((element, place) => {
      const node = { id: "", facts: [], ...element, parent, shape: shapes[place] };
      node.children = nodesFor(element.children ?? [], node.shape, node);
      return node;
    });
  }

  function addItems(container, nodes) {
    for (const node of nodes) {
      const symbol = html("i", { class: node.children.length ? "twisty" : "swatch" });
      if (node.color) symbol.style.background = node.color;
      node.row = html(
        "div",
        { class: node.id ? "row" : "row unnamed" },
        symbol,
        html("span", { class: "name" }, nameOf(node)),
        html("span", { class: "facts" }, node.facts.map(([, value]) => value).join(" · ")),
        node.witness && html("span", { class: "witness", title: "Part of the annotation" }, "witness"),
      );
      node.row.style.setProperty("--depth", ancestors(node).length);
      node.item = html("li", { role: "treeitem", tabindex: -1, "aria-label": nameOf(node) }, node.row);
      if (node.children.length) node.item.setAttribute("aria-expanded", false);
      nodeOf.set(node.item, node);
      container.append(node.item);
    }
  }

  function setOpen(node, open) {
    if (!node.children.length) return;
    if (open && !node.children[0].item) addItems(node.item.appendChild(html("ul", { role: "group" })), node.children);
    node.item.setAttribute("aria-expanded", open);
    if (!open && ancestors(tabStop).includes(node)) setTabStop(node);
  }

  function setTabStop(node) {
    if (tabStop) tabStop.item.tabIndex = -1;
    (tabStop = node).item.tabIndex = 0;
  }

  /** Opens the way to a node and scrolls the tree, never the page, to it. Returns the groups that it opened. */
  function reveal(node) {
    const opened = [];
    for (const group of ancestors(node)) {
      if (!isOpen(group)) opened.push(group);
      setOpen(group, true);
    }
    const [row, frame] = [node.row.getBoundingClientRect(), list.getBoundingClientRect()];
    if (row.top < frame.top || row.bottom > frame.bottom) list.scrollTop += row.top - frame.top - frame.height / 2;
    return opened;
  }

  function describe(node) {
    const line = (name, value) => [html("dt", {}, name), html("dd", {}, value)];
    const [x0, y0, x1, y1] = node.box;
    const owner = ancestors(node).findLast((group) => group.id);
    return [
      html("p", {}, html("b", {}, nameOf(node)), owner && html("span", {}, ` in ${owner.id}`)),
      html(
        "dl",
        {},
        ...node.facts.flatMap(([name, value]) => line(name, value)),
        ...line("box", `[${node.box.join(", ")}]`),
        ...line("size", `${(x1 - x0).toFixed(1)} × ${(y1 - y0).toFixed(1)}`),
      ),
    ];
  }

  function showDetails() {
    const node = hovered ?? selected;
    const hint = html("p", { class: "quiet" }, "Hover or click an element to see its id, facts and box.");
    ui("details").replaceChildren(...(node ? describe(node) : [hint]));
    ui("picked").replaceChildren(...(selected ? describe(selected) : []));
  }

  function hover(node, options = {}) {
    if (node === hovered) return;
    hovered?.row.classList.remove("hovered");
    for (const group of peeking.splice(0)) setOpen(group, false);
    hovered = node;
    if (node && options.reveal) peeking = reveal(node);
    if (!node && selected && options.reveal) reveal(selected);
    node?.row.classList.add("hovered");
    stage.outline("hovered", node?.box);
    showDetails();
  }

  function select(node) {
    hover(null);
    selected?.item.removeAttribute("aria-selected");
    selected = node;
    if (node) {
      reveal(node);
      setTabStop(node);
      node.item.setAttribute("aria-selected", true);
      stage.bringIntoSight(node.box);
    }
    stage.outline("selected", node?.box);
    showDetails();
  }

  function show(elements, scene) {
    hovered = selected = tabStop = null;
    peeking = [];
    const roots = nodesFor(elements, scene, null);
    picking.show(roots);
    list.replaceChildren();
    addItems(list, roots);
    list.scrollTop = 0;
    setTabStop(roots[0]);
    stage.outline("hovered", null);
    select(null);
    ui("element-count").textContent = thousands(scene.querySelectorAll("g, path").length);
  }

  function moveTo(node) {
    if (!node) return;
    select(node);
    node.item.focus({ preventScroll: true });
  }

  const nodeAt = (event) => nodeOf.get(event.target.closest("li")) ?? null;

  list.addEventListener("pointerover", (event) => hover(nodeAt(event)));
  list.addEventListener("pointerleave", () => hover(null));
  list.addEventListener("click", (event) => {
    const node = nodeAt(event);
    if (node && (event.target.matches(".twisty") || node === selected)) setOpen(node, !isOpen(node));
    moveTo(node);
  });
  list.addEventListener("keydown", (event) => {
    const node = nodeAt(event);
    if (!node || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
    const shown = [...list.querySelectorAll("li")].filter((item) => item.offsetParent).map((item) => nodeOf.get(item));
    const action = {
      ArrowDown: () => moveTo(shown[shown.indexOf(node) + 1]),
      ArrowUp: () => moveTo(shown[shown.indexOf(node) - 1]),
      ArrowRight: () => (isOpen(node) ? moveTo(node.children[0]) : setOpen(node, true)),
      ArrowLeft: () => (isOpen(node) ? setOpen(node, false) : moveTo(node.parent)),
      Home: () => moveTo(shown[0]),
      End: () => moveTo(shown.at(-1)),
      Enter: () => moveTo(node),
    }[event.key];
    if (!action) return;
    action();
    event.preventDefault();
  });

  return { show, hover, select, describe, focus: () => moveTo(tabStop), hasSelection: () => Boolean(selected) };
})();
