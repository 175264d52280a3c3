// Shows the view that the link names, and holds the controls that all views share.
"use strict";

const showRoute = (() => {
  const siteTitle = document.title;
  const byKey = new Map(ROWS.map((row) => [row.key, row]));
  let shown = {};

  return () => {
    if (location.hash === shown.hash) return;
    const row = byKey.get(route.get("sample"));
    const hiding = Boolean(route.get("hide"));
    const charted = route.get("view") === "accuracy" && ui("accuracy") && !hiding;
    const view = row ? "sample" : charted ? "accuracy" : "gallery";
    const before = shown;
    shown = { hash: location.hash, view, row };

    document.body.classList.toggle("hiding", hiding);
    ui("hide").setAttribute("aria-checked", hiding);
    ui("notice").hidden = Boolean(row) || !route.get("sample");
    ui("home").href = hiding ? "#hide=1" : "#";
    document.title = row ? `${taskName(row.task)} · ${siteTitle}` : siteTitle;
    for (const name of ["gallery", "sample", "accuracy"]) {
      if (ui(name)) ui(name).hidden = name !== view;
      const tab = ui(`to-${name}`);
      tab?.setAttribute("href", route.link({ sample: "", view: name === "gallery" ? "" : name }));
      tab?.setAttribute("aria-current", name === view && "page");
    }
    if (view !== before.view) scrollTo(0, 0);
    if (view === "gallery") gallery.show(before.row);
    if (row) sample.show(row);
    if (row && before.view && before.view !== "sample") ui("title").focus({ preventScroll: true });
  };
})();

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

ui("hide").addEventListener("click", () => route.change({ hide: route.get("hide") ? "" : "1", view: "" }));

ui("reveal").addEventListener("click", () => {
  document.body.classList.remove("hiding"); // until the link changes
  ui("answer").focus({ preventScroll: true });
});

document.addEventListener("keydown", (event) => {
  const taken = event.defaultPrevented || event.target.matches("select") || ui("keys").matches(":popover-open");
  if (taken || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const button = { h: "hide", "?": "help" }[key];
  const view = ui("sample").hidden ? !ui("gallery").hidden && gallery : sample;
  if (button) ui(button).click();
  else if (view && view.onKey(key, event.shiftKey)) event.preventDefault();
});

history.scrollRestoration = "manual";
addEventListener("hashchange", showRoute);
setTheme("");
if (ROWS.length === 1 && !location.hash) route.change({ sample: ROWS[0].key });
else showRoute();
