// The filters and the grid of thumbnails. Only the cards near the window exist.
"use strict";

const gallery = (() => {
  const SPARE_LINES = 5;
  const FILTERS = { task: "Task", query: "Query", level: "Level", split: "Split" };
  if (ROWS[0].verdict) FILTERS.verdict = "Reply";
  const grid = ui("cards");
  const selects = new Map();
  const cards = new Map();
  let rows = ROWS;
  let lastScroll = 0;

  // With the answers hidden, right and wrong are not told apart either.
  const chosen = (name) => (name === "verdict" && route.get("hide") ? "" : route.get(name));

  function matching(except) {
    const wanted = Object.keys(FILTERS).map((name) => [name, name === except ? "" : chosen(name)]);
    return ROWS.filter((row) => wanted.every(([name, value]) => !value || String(row[name]) === value));
  }

  function fillSelect(name, select) {
    const counts = new Map(chosen(name) ? [[chosen(name), 0]] : []);
    for (const row of matching(name)) counts.set(String(row[name]), (counts.get(String(row[name])) ?? 0) + 1);
    const groups = new Map();
    select.replaceChildren(new Option("All", ""));
    for (const value of [...counts.keys()].sort()) {
      const scene = name === "task" ? sceneName(value) : "";
      if (scene && !groups.has(scene)) groups.set(scene, select.appendChild(html("optgroup", { label: scene })));
      const label = `${scene ? taskName(value) : value} (${counts.get(value)})`;
      (groups.get(scene) ?? select).append(new Option(label, value));
    }
    select.value = chosen(name);
    select.classList.toggle("active", Boolean(select.value));
  }

  function card(row) {
    return html(
      "a",
      { class: "card", href: route.link({ sample: row.key }), title: row.task },
      html("img", { src: `samples/${row.number}.jpg`, alt: "", loading: "lazy", decoding: "async" }),
      html("b", {}, taskName(row.task)),
      html("small", {}, `Level ${row.level} · ${sceneName(row.task)}`),
      html("span", { class: "value spoiler" }, html("span", {}, "Answer "), row.answer),
      row.verdict && verdictBadge(row.verdict),
    );
  }

  function layout() {
    const style = getComputedStyle(grid);
    const pitch = parseFloat(style.gridAutoRows) + parseFloat(style.rowGap);
    return { columns: style.gridTemplateColumns.split(" ").length, pitch };
  }

  function draw() {
    if (ui("gallery").hidden) return;
    lastScroll = scrollY;
    const { columns, pitch } = layout();
    const lines = Math.ceil(rows.length / columns);
    grid.style.height = `${lines * pitch}px`;
    const top = -grid.getBoundingClientRect().top;
    const firstLine = clamp(Math.floor(top / pitch) - SPARE_LINES, 0, lines);
    const first = firstLine * columns;
    const end = Math.min(rows.length, (Math.ceil((top + innerHeight) / pitch) + SPARE_LINES) * columns);
    grid.style.paddingTop = `${firstLine * pitch}px`;
    // Cards that stay are never moved, which would cost them the focus.
    for (const [place, element] of cards) {
      if (place >= first && place < end) continue;
      element.remove();
      cards.delete(place);
    }
    for (let place = end - 1; place >= first; place--) {
      if (!cards.has(place)) cards.set(place, grid.insertBefore(card(rows[place]), cards.get(place + 1) ?? null));
    }
  }

  function focusCard(place) {
    if (!rows[place]) return;
    if (!cards.has(place)) {
      const { columns, pitch } = layout();
      scrollTo(0, grid.offsetTop + Math.floor(place / columns) * pitch - innerHeight / 3);
      draw();
    }
    cards.get(place).focus({ preventScroll: true });
    cards.get(place).scrollIntoView({ block: "nearest" });
  }

  /** Shows the rows that pass the filters, with the focus on the row just left, if there is one. */
  function show(left) {
    rows = matching();
    selects.forEach((select, name) => fillSelect(name, select));
    const all = counted(ROWS.length, "sample");
    ui("count").textContent = rows.length < ROWS.length ? `${rows.length.toLocaleString("en")} of ${all}` : all;
    ui("clear").hidden = !Object.keys(FILTERS).some(chosen);
    ui("none").hidden = rows.length > 0;
    cards.clear();
    grid.replaceChildren();
    const resumed = left ? lastScroll : scrollY;
    draw();
    scrollTo(0, resumed);
    draw();
    if (left) focusCard(rows.indexOf(left));
  }

  function onKey(key) {
    const { columns } = layout();
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[key];
    const [place] = [...cards].find(([, element]) => element === document.activeElement) ?? [];
    const target = place !== undefined && step ? place + step : { Home: 0, ArrowRight: 0, End: rows.length - 1 }[key];
    if (target === undefined) return false;
    focusCard(target);
    return true;
  }

  function filter(changes) {
    scrollTo(0, 0);
    route.change({ ...changes, sample: "" });
  }

  for (const [name, label] of Object.entries(FILTERS)) {
    const select = html("select", { name, "aria-label": label });
    select.addEventListener("change", () => filter({ [name]: select.value }));
    selects.set(name, select);
    ui("filters").append(html("label", name === "verdict" ? { class: "spoiler" } : {}, label, select));
  }
  ui("clear").addEventListener("click", () => filter(Object.fromEntries([...selects.keys()].map((name) => [name, ""]))));
  addEventListener("scroll", draw, { passive: true });
  addEventListener("resize", draw);

  return { show, onKey, matching };
})();
