// The gallery's filters. Each choice says how many rows it would leave.
"use strict";

const filters = (() => {
  const FIELDS = {
    domain: ["Domain", "All domains"],
    scene: ["Scene", "All scenes"],
    task: ["Task", "All tasks"],
    query: ["Query", "All queries"],
    level: ["Level", "All levels"],
    split: ["Split", "All splits"],
    twin: ["Twin", "With twins"],
  };
  const VERDICTS = SITE.models.map((_, model) => (model ? `verdict${model + 1}` : "verdict"));
  const SPOILERS = [...VERDICTS, "differ"];
  const NAMES = [...Object.keys(FIELDS), ...SPOILERS];
  const selects = new Map();
  const outcomeButtons = [];

  // With the answers hidden, right and wrong are not told apart either.
  const chosen = (name) => (SPOILERS.includes(name) && route.isHiding() ? "" : route.get(name));

  /** Two right answers agree, even where a tolerance lets them be two numbers. */
  function differs({ results }) {
    const said = ({ outcome, answer }) => (outcome === "right" ? "right" : `=${answer ?? ""}`);
    const stands = results.filter((tries) => tries.length).map((tries) => [...new Set(tries.map(said))].sort().join());
    return new Set(stands).size > 1;
  }

  /** The values under which a filter finds a row. Several tries can have several outcomes. */
  function valuesOf(row, name) {
    if (name === "differ") return differs(row) ? ["1"] : [];
    if (name === "twin") return [row.twin ?? "original"];
    if (name in FIELDS) return [`${row[name]}`];
    const tries = row.results[VERDICTS.indexOf(name)];
    return tries.length ? [...new Set(tries.map((each) => each.outcome))] : ["missing"];
  }

  function narrowed(rows, except) {
    const wanted = NAMES.map((name) => [name, name === except ? "" : chosen(name)]).filter(([, value]) => value);
    return rows.filter((row) => wanted.every(([name, value]) => valuesOf(row, name).includes(value)));
  }

  const searched = () => ROWS.filter(search.matcher(route.get("q")));

  function countsOf(rows, name) {
    const counts = new Map();
    for (const row of rows) for (const value of valuesOf(row, name)) counts.set(value, (counts.get(value) ?? 0) + 1);
    return counts;
  }

  function fillSelect(name, select, counts) {
    if (chosen(name) && !counts.has(chosen(name))) counts.set(chosen(name), 0);
    const groups = new Map();
    const options = new DocumentFragment();
    options.append(new Option(FIELDS[name][1], ""));
    for (const value of [...counts.keys()].sort()) {
      const scene = name === "task" && value.split("__").at(-2);
      if (scene && !groups.has(scene)) groups.set(scene, options.appendChild(html("optgroup", { label: scene })));
      const label = `${name === "level" ? "Level " : ""}${scene ? taskName(value) : value} (${thousands(counts.get(value))})`;
      (groups.get(scene) ?? options).append(new Option(label, value));
    }
    select.replaceChildren(options);
    select.value = chosen(name);
    select.classList.toggle("active", Boolean(select.value));
    select.hidden = !select.value && !select.dataset.varies;
  }

  function showCount(control, label, count, pressed) {
    control.replaceChildren(`${label} `, html("b", {}, thousands(count ?? 0)));
    press(control, pressed);
  }

  function show(rows) {
    const found = searched();
    const counts = new Map(NAMES.map((name) => [name, countsOf(chosen(name) ? narrowed(found, name) : rows, name)]));
    selects.forEach((select, name) => fillSelect(name, select, counts.get(name)));
    for (const { control, name, outcome } of outcomeButtons) {
      showCount(control, OUTCOMES[outcome], counts.get(name).get(outcome), chosen(name) === outcome);
    }
    showCount(ui("differ"), "Where they differ", counts.get("differ").get("1"), Boolean(chosen("differ")));
    const all = counted(ROWS.length, "sample");
    ui("count").textContent = rows.length < ROWS.length ? `${thousands(rows.length)} of ${all}` : all;
    ui("search").value = route.get("q");
    ui("clear").hidden = !["q", ...NAMES].some(chosen);
    ui("unfold").classList.toggle("active", Object.keys(FIELDS).some(chosen));
  }

  const choose = (changes) => route.change({ ...changes, view: "gallery", sample: "" });
  const toggle = (name, value) => choose({ [name]: chosen(name) === value ? "" : value });

  for (const [name, [label]] of Object.entries(FIELDS)) {
    const select = html("select", { name, "aria-label": label });
    if (countsOf(ROWS, name).size > 1) select.dataset.varies = "yes";
    // Another domain or scene has other tasks, so what was chosen within the old one goes.
    const within = { domain: { scene: "", task: "" }, scene: { task: "" } }[name];
    select.addEventListener("change", () => choose({ ...(select.value && within), [name]: select.value }));
    selects.set(name, ui("filters").appendChild(select));
  }
  VERDICTS.forEach((name, model) => {
    const group = html("div", { class: "segments", role: "group", "aria-label": SITE.models[model] }, modelLabel(model));
    const present = countsOf(ROWS, name);
    for (const outcome of Object.keys(OUTCOMES)) {
      if (["cut_off", "missing"].includes(outcome) && !present.has(outcome)) continue;
      const control = group.appendChild(button({ class: outcome }, () => toggle(name, outcome)));
      outcomeButtons.push({ control, name, outcome });
    }
    ui("outcomes").append(group);
  });
  ui("differ").hidden = SITE.models.length < 2;
  ui("differ").addEventListener("click", () => toggle("differ", "1"));
  ui("clear").addEventListener("click", () => choose(Object.fromEntries(["q", ...NAMES].map((name) => [name, ""]))));
  ui("unfold").addEventListener("click", () => {
    ui("unfold").setAttribute("aria-expanded", ui("filter-bar").classList.toggle("unfolded"));
  });
  search.attach(ui("search"), "gallery");

  return {
    show,
    verdictOf: (model) => VERDICTS[model],
    matching: () => narrowed(searched()),
    narrows: () => NAMES.some(route.get),
    state: () => ["q", ...NAMES].map(chosen).join("&"),
  };
})();
