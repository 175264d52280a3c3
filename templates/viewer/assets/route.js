// What the page shows is held in the link's fragment, so every view can be shared and Back works.
"use strict";

const route = (() => {
  const state = () => new URLSearchParams(location.hash.slice(1));
  const get = (name) => state().get(name) ?? "";
  let hiding = Boolean(get("hide"));

  /** A link with these changes. An empty value drops its key. */
  function link(changes, from = state()) {
    for (const [name, value] of Object.entries({ ...changes, hide: hiding && "1" })) {
      if (value) from.set(name, value);
      else from.delete(name);
    }
    return `#${from}`;
  }

  /** A link that keeps none of the present view and filters. */
  const fresh = (values) => link(values, new URLSearchParams());

  /** Changes the view at once, and without a new step in the history. */
  function change(changes) {
    history.replaceState("seen", "", link(changes));
    showRoute();
  }

  /** Hiding is a setting and no place: a new link can turn it on, but only the switch turns it off. */
  function keepHiding() {
    hiding ||= history.state !== "seen" && Boolean(get("hide"));
    history.replaceState("seen", "", hiding === Boolean(get("hide")) ? location.href : link({}));
  }

  function setHiding(wanted) {
    hiding = wanted;
    change({});
  }

  return { get, link, fresh, change, keepHiding, setHiding, isHiding: () => hiding };
})();
