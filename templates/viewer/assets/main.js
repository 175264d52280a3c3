// Shows the view that the link names, and holds the controls that all views share.
"use strict";

const showRoute = (() => {
  const siteTitle = document.title;
  const byKey = new Map(ROWS.map((row) => [row.key, row]));
  const left = new Map(); // for each view, the link and the scroll position at which it was left
  let shown = {};

  function namedView() {
    const view = route.get("view");
    if (view === "accuracy" && ui("accuracy") && !route.isHiding()) return view;
    return view || route.get("sample") || filters.narrows() ? "gallery" : "overview";
  }

  return () => {
    route.keepHiding();
    if (location.hash === shown.hash) return;
    const row = byKey.get(route.get("sample"));
    const [view, before] = [row ? "sample" : namedView(), shown];
    left.set(before.view, { ...before, top: scrollY });
    shown = { hash: location.hash, view, row, filters: filters.state() };

    cover(route.isHiding());
    ui("notice").hidden = Boolean(row) || !route.get("sample");
    document.title = row ? `${taskName(row.task)} · ${siteTitle}` : siteTitle;
    const lastChart = new URLSearchParams(view === "accuracy" ? location.hash.slice(1) : left.get("accuracy")?.hash.slice(1));
    const links = {
      overview: route.fresh({}),
      gallery: route.link({ view: "gallery", sample: "", sort: "", by: "" }),
      accuracy: route.fresh({ view: "accuracy", by: lastChart.get("by"), sort: lastChart.get("sort") }),
    };
    ui("home").href = links.overview;
    for (const name of ["overview", "gallery", "accuracy", "sample"]) {
      if (ui(name)) ui(name).hidden = name !== view;
      ui(`to-${name}`)?.setAttribute("href", links[name]);
      ui(`to-${name}`)?.setAttribute("aria-current", name === view && "page");
    }

    const last = left.get(view);
    const top = last?.filters === shown.filters && (!row || before.row) ? last.top : 0;
    if (view === "gallery") return gallery.show(top, before.row);
    ({ overview, accuracy, sample })[view].show(row);
    scrollTo(0, top);
    if (row && before.view && !before.row) ui("title").focus({ preventScroll: true });
  };
})();

/** Covers or shows all that gives answers away, until the link changes. */
function cover(covered) {
  document.body.classList.toggle("hiding", covered);
  ui("hide").setAttribute("aria-checked", route.isHiding());
  ui("reveal").hidden = !route.isHiding();
  ui("reveal").textContent = covered ? "Reveal this one" : "Cover it again";
  if (covered) stage.letGo();
  twins.frame();
}

function focusSearch() {
  if (ui("gallery").hidden && ui("overview").hidden) {
    location.assign(route.fresh({}));
    showRoute();
  }
  ui(ui("gallery").hidden ? "search-all" : "search").select();
}

function setTheme(theme) {
  document.documentElement.style.colorScheme = theme;
  try {
    if (theme) localStorage.setItem("trueink-theme", theme);
    else document.documentElement.style.colorScheme = localStorage.getItem("trueink-theme") ?? "";
  } catch {
    // Where storage is blocked, the choice lasts until the page closes.
  }
}

ui("theme").addEventListener("click", () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  setTheme((document.documentElement.style.colorScheme || system) === "dark" ? "light" : "dark");
});

ui("hide").addEventListener("click", () => route.setHiding(!route.isHiding()));
ui("reveal").addEventListener("click", () => cover(route.isHiding() && !isCovered()));

document.addEventListener("keydown", (event) => {
  const taken = event.defaultPrevented || event.target.closest("[role=search]") || ui("keys").matches(":popover-open");
  if (taken || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const control = { h: "hide", "?": "help" }[key];
  const view = ui("sample").hidden ? !ui("gallery").hidden && gallery : sample;
  if (control) ui(control).click();
  else if (key === "/") focusSearch();
  else if (!view || !view.onKey(key, event.shiftKey)) return;
  event.preventDefault();
});

history.scrollRestoration = "manual";
addEventListener("hashchange", showRoute);
setTheme("");
if (ROWS.length === 1 && !location.hash) route.change({ sample: ROWS[0].key });
else showRoute();
