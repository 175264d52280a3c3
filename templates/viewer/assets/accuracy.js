// The headline figures, and the table of scores that folds by domain and scene.
"use strict";

const accuracy = (() => {
  if (!SITE.accuracy) return null;
  const DEPTHS = ["domain", "scene", "task"];
  const all = SITE.accuracy;
  const unfolded = new Set();
  const rowsOf = new Map([[all, ROWS]]);
  let frameScroll = [0, 0];

  /** Gives each group the filters that find its rows, and those of them that the site holds. */
  function adopt(parent, depth) {
    const rows = Map.groupBy(rowsOf.get(parent), (row) => row[DEPTHS[depth]]);
    for (const group of parent.children) {
      group.filters = { ...parent.filters, [DEPTHS[depth]]: group.name };
      rowsOf.set(group, rows.get(group.name) ?? []);
      adopt(group, depth + 1);
    }
  }

  const topDepth = () => Math.max(0, DEPTHS.indexOf(route.get("by")));
  const groupsAt = (depth) => (depth < 0 ? [all] : groupsAt(depth - 1).flatMap((group) => group.children));
  const labelOf = (group) => (group === all ? "All tasks" : taskName(group.name));
  const foldable = () => [0, 1].filter((depth) => depth >= topDepth()).flatMap(groupsAt);

  /** The link's `sort` is a column's key, with a minus for the highest first. The first model decides. */
  function sorted(groups) {
    const sign = route.get("sort").startsWith("-") ? -1 : 1;
    const column = COLUMNS.find(({ key }) => key === route.get("sort").replace("-", ""));
    const byName = (a, b) => labelOf(a).localeCompare(labelOf(b), "en");
    if (!column) return groups.toSorted((a, b) => sign * byName(a, b));
    const rank = (group) => sign * (column.measure(group, 0).rate ?? sign * Number.MAX_VALUE);
    return groups.toSorted((a, b) => rank(a) - rank(b) || byName(a, b));
  }

  /** The link to a cell's samples, unless the limit left them all out. */
  function linkOf(group, model, { level, outcome, twin }) {
    const counts = (row) =>
      (!level || `${row.level}` === level) &&
      (!twin || row.twin === twin) &&
      row.results[model].some((each) => !outcome || each.outcome === outcome);
    const verdict = { [filters.verdictOf(model)]: outcome };
    return rowsOf.get(group).some(counts) && route.fresh({ view: "gallery", ...group.filters, level, twin, ...verdict });
  }

  function cell(group, model, column) {
    const measured = column.measure(group, model);
    const kind = column.level ? "level" : column.key;
    if (!measured.count || measured.rate === null) return html("td", { class: kind }, html("span", { class: "cell quiet" }, "–"));
    const href = linkOf(group, model, column);
    const absent = href || (column.outcome && !measured.rate) ? "" : ". The site holds none of these; a higher --limit shows more";
    const title = (column.describe?.(group, model) ?? column.help) + absent;
    const content = html(href ? "a" : "span", { class: "cell", title, ...(href && { href }) }, ...column.draw(measured, group.tallies[model]));
    if (column.level) content.style.setProperty("--share", measured.rate);
    return html("td", { class: kind }, content);
  }

  function heading(group, indent) {
    const within = indent === 0 && Object.values(group.filters ?? {}).slice(0, -1).join(" / ");
    const name = html("span", { title: group.name }, labelOf(group), within && html("small", {}, within));
    const folds = group !== all && group.children.length;
    const content = folds ? button({ "aria-expanded": unfolded.has(group) }, (event) => fold(group, event), name) : name;
    const element = html("th", { scope: "row", rowspan: SITE.models.length }, content);
    element.style.setProperty("--depth", indent);
    return element;
  }

  /** A line for each model, and then those of whatever is unfolded within. */
  function lines(group, indent) {
    const kind = group === all ? "all" : DEPTHS[topDepth() + indent];
    const own = SITE.models.map((_, model) =>
      html(
        "tr",
        { class: `${modelColor(model)} of-${kind}${model ? "" : " first"}`, "data-indent": indent },
        !model && heading(group, indent),
        ...COLUMNS.map((column) => cell(group, model, column)),
      ),
    );
    return [...own, ...(unfolded.has(group) ? linesWithin(group, indent) : [])];
  }

  const linesWithin = (group, indent) => sorted(group.children).flatMap((child) => lines(child, indent + 1));

  /** In place, so that the scroll position and the focus stay. */
  function fold(group, { currentTarget: control }) {
    let last = control.closest("tr");
    const indent = Number(last.dataset.indent);
    for (const _ of SITE.models.slice(1)) last = last.nextElementSibling;
    if (unfolded.delete(group)) while (last.nextElementSibling?.dataset.indent > indent) last.nextElementSibling.remove();
    else last.after(...linesWithin(unfolded.add(group) && group, indent));
    control.setAttribute("aria-expanded", unfolded.has(group));
    showFoldButton();
  }

  function showFoldButton() {
    ui("fold").hidden = !foldable().length;
    ui("fold").textContent = foldable().every((group) => unfolded.has(group)) ? "Fold all" : "Unfold all";
  }

  function headline(tally, model) {
    const figure = (label, value, note) => html("div", {}, html("dt", {}, label), html("dd", {}, html("b", {}, value), html("span", {}, note)));
    const pairs = (label, twins, key) => twins && figure(label, percent(twins[key], 1), `of ${counted(twins.pairs, "pair")} of twins`);
    const [low, high] = tally.interval;
    const figures = html(
      "dl",
      {},
      figure("Accuracy", percent(tally.accuracy, 1), `${percent(low)} to ${percent(high)}; chance ${percent(tally.chance)}`),
      tally.grounding !== null && figure("Grounding", percent(tally.grounding, 1), "mean annotation score"),
      figure("Format", percent(tally.format_rate, 1), "end in the asked JSON"),
      figure("Unreadable", thousands(tally.unreadable), `and ${thousands(tally.cut_off)} cut off`),
      pairs("Both right", tally.twins.counterfactual, "both_right"),
      pairs("Same restyled", tally.twins.restyled, "same_answer"),
    );
    const replied = html("span", { class: "quiet" }, `replied to ${thousands(tally.count)} of ${counted(SITE.total, "row")}`);
    return html("section", { class: "figures" }, html("header", {}, modelLabel(model), replied), figures, model && lead(model));
  }

  /** How a model compares with the first, on the rows that both answered. */
  function lead(model) {
    const { count, difference, interval, better, worse } = all.differences[model - 1];
    const points = (share) => `${share < 0 ? "−" : "+"}${Math.abs(100 * share).toFixed(1)}`;
    if (!count) return html("p", {}, `It shares no row with ${SITE.models[0]}.`);
    return html(
      "p",
      {},
      html("strong", {}, `${points(difference)} points`),
      ` against ${SITE.models[0]} on the ${counted(count, "row")} that both answered (95% interval ${interval.map(points).join(" to ")}):`,
      ` better on ${thousands(better)}, worse on ${thousands(worse)}. `,
      html("a", { href: route.fresh({ differ: "1" }) }, "See where they differ"),
    );
  }

  function show() {
    const sort = route.get("sort") || "name";
    for (const each of ui("headings").children) {
      each.setAttribute("aria-sort", { [each.dataset.key]: "ascending", [`-${each.dataset.key}`]: "descending" }[sort] ?? "none");
    }
    [...ui("grouping").children].forEach((control, depth) => press(control, depth === topDepth()));
    ui("tallies").replaceChildren(...lines(all, 0), ...sorted(groupsAt(topDepth())).flatMap((group) => lines(group, 0)));
    showFoldButton();
    ui("table-frame").scrollTo(...frameScroll);
  }

  adopt(all, 0);
  // A short table starts unfolded.
  for (const depth of [0, 1]) if (groupsAt(depth + 1).length <= 16) groupsAt(depth).forEach((group) => unfolded.add(group));
  ui("figures").append(...all.tallies.map(headline));
  for (const { key, heading: text, help, level } of [{ key: "name", heading: "Name", help: "Sort by name" }, ...COLUMNS]) {
    const resort = () => route.change({ sort: (route.get("sort") || "name") === key ? `-${key}` : key });
    ui("headings").append(html("th", { scope: "col", class: level ? "level" : key, "data-key": key }, button({ title: help }, resort, text)));
  }
  for (const by of DEPTHS) ui("grouping").append(button({}, () => route.change({ by }), `By ${by}`));
  ui("fold").addEventListener("click", () => {
    const wasOpen = foldable().every((group) => unfolded.has(group));
    foldable().forEach((group) => (wasOpen ? unfolded.delete(group) : unfolded.add(group)));
    show();
  });
  ui("table-frame").addEventListener("scroll", ({ target }) => target.offsetParent && (frameScroll = [target.scrollLeft, target.scrollTop]));

  return { show };
})();
