// What the page shows is held in the link's fragment, so every view can be shared and Back works.
"use strict";

const ROWS = JSON.parse(ui("rows").textContent);

const route = {
  get: (name) => new URLSearchParams(location.hash.slice(1)).get(name) ?? "",

  /** The present link with these changes. An empty value drops its key. */
  link(changes) {
    const state = new URLSearchParams(location.hash.slice(1));
    for (const [name, value] of Object.entries(changes)) value ? state.set(name, value) : state.delete(name);
    return `#${state}`;
  },

  /** Changes the view at once, and without a new step in the history. */
  change(changes) {
    location.replace(route.link(changes));
    showRoute();
  },
};
