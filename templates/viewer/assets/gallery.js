// The grid of thumbnails. Only the cards near the window exist.
"use strict";

const gallery = (() => {
  const SPARE_LINES = 3;
  const grid = ui("cards");
  const cards = new Map();
  let rows = ROWS;

  function card(row) {
    return html(
      "a",
      { class: "card", href: route.link({ sample: row.key }), title: row.task },
      thumbnail(row),
      row.twin && html("span", { class: "twin" }, row.twin),
      html("strong", {}, taskName(row.task)),
      html("small", {}, `Level ${row.level} · ${row.scene}`),
      ...answerLines(row),
    );
  }

  function layout() {
    const style = getComputedStyle(grid);
    const pitch = parseFloat(style.gridAutoRows) + parseFloat(style.rowGap);
    return { columns: style.gridTemplateColumns.split(" ").length, pitch };
  }

  function draw() {
    if (ui("gallery").hidden) return;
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

  /** Shows the rows that pass the filters, scrolled to `top`, with the focus on the row just left, if there is one. */
  function show(top, left) {
    rows = filters.matching();
    filters.show(rows);
    ui("none").hidden = rows.length > 0;
    cards.clear();
    grid.replaceChildren();
    grid.style.height = `${Math.ceil(rows.length / layout().columns) * layout().pitch}px`;
    scrollTo(0, top);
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

  grid.style.setProperty("--models", SITE.models.length);
  addEventListener("scroll", draw, { passive: true });
  addEventListener("resize", draw);

  return { show, onKey };
})();
