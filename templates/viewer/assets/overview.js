// The first view: the domains and their scenes, or else the tasks that a search finds.
"use strict";

const overview = (() => {
  const distinct = (rows, key) => new Set(rows.map((row) => row[key])).size;
  const groups = (rows, key) => [...Map.groupBy(rows, (row) => row[key])].sort(([a], [b]) => (a < b ? -1 : 1));
  const toGallery = (values) => route.fresh({ view: "gallery", ...values });

  /** The row nearest the middle level, which shows a scene neither bare nor crowded. */
  const typical = (rows) => rows.reduce((best, row) => (Math.abs(row.level - 3) < Math.abs(best.level - 3) ? row : best));

  function sceneCard(domain, [scene, rows]) {
    const scores = SITE.accuracy?.children.find((each) => each.name === domain)?.children.find((each) => each.name === scene);
    const rate = ({ count, accuracy }, model) =>
      count && html("span", { class: `model ${modelColor(model)}`, title: `${SITE.models[model]}, over ${counted(count, "row")}` }, percent(accuracy));
    return html(
      "a",
      { class: "scene", href: toGallery({ domain, scene }) },
      thumbnail(typical(rows)),
      html("strong", {}, scene),
      html("small", {}, `${counted(distinct(rows, "task"), "task")} · ${counted(rows.length, "sample")}`),
      scores && html("span", { class: "rates spoiler" }, ...scores.tallies.map(rate)),
    );
  }

  function domainSection([domain, rows]) {
    const scenes = groups(rows, "scene");
    const title = html("a", { href: toGallery({ domain }) }, domain);
    const section = html(
      "section",
      { class: "domain" },
      html("header", {}, html("h2", {}, title), html("span", { class: "quiet" }, counted(distinct(rows, "task"), "task"))),
      ...scenes.map((scene) => sceneCard(domain, scene)),
    );
    section.style.setProperty("--scenes", scenes.length);
    const jump = button({}, () => section.scrollIntoView(), domain, html("span", {}, `${scenes.length}`));
    ui("domains").append(jump);
    return section;
  }

  function hit([task, rows], query) {
    const [row] = rows;
    return html(
      "a",
      { class: "hit", href: toGallery({ task, q: query }) },
      thumbnail(row),
      html("strong", {}, ...search.marked(taskName(task), query)),
      html("small", {}, ...search.marked(`${row.domain} / ${row.scene}`, query), ` · ${counted(rows.length, "sample")}`),
      html("p", {}, ...search.excerpt(SITE.questions[row.question], query)),
    );
  }

  function show() {
    const query = route.get("q").trim();
    const rows = ROWS.filter(search.matcher(query));
    const sizes = ["domain", "scene", "task"].map((key) => counted(distinct(rows, key), key));
    const samples = query || rows.length === SITE.total ? counted(rows.length, "sample") : `${thousands(rows.length)} of ${counted(SITE.total, "sample")}`;
    ui("contents").textContent = [...sizes, samples].join(" · ");
    ui("search-all").value = route.get("q");
    ui("domains").replaceChildren();
    ui("scenes").replaceChildren(...(query ? [] : groups(rows, "domain").map(domainSection)));
    ui("hits").replaceChildren(...(query ? groups(rows, "task").map((task) => hit(task, query)) : []));
    ui("no-hits").hidden = rows.length > 0;
  }

  ui("models").append(...SITE.models.map((_, model) => modelLabel(model)));
  search.attach(ui("search-all"), "");
  return { show };
})();
