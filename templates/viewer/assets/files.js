// Loads the file of a sample, and keeps the last few. A file is named by its content, so none is ever stale.
"use strict";

const files = (() => {
  const KEPT = 12;
  const loaded = new Map();
  const texts = new WeakMap();

  /** A page opened from a folder may not fetch, but it may run a script, and that calls this. */
  const receive = (json) => texts.set(document.currentScript, json);

  function parsed(json) {
    const data = JSON.parse(json);
    const binary = atob(data.png);
    const bytes = new Uint8Array(binary.length).map((_, place) => binary.charCodeAt(place));
    // Browsers open a link to a local file instead of saving it, so downloads come from memory.
    const url = (content, type) => URL.createObjectURL(new Blob([content], { type }));
    return { ...data, urls: { png: url(bytes, "image/png"), svg: url(data.svg, "image/svg+xml") } };
  }

  async function read(file) {
    const script = html("script", { src: `samples/${file}` });
    await new Promise((done) => {
      for (const ending of ["load", "error"]) script.addEventListener(ending, done);
      document.head.append(script);
    });
    script.remove();
    if (texts.has(script)) return parsed(texts.get(script));
    loaded.delete(file); // so that the next visit tries again
    return null;
  }

  /** All that a row's view shows, or null if its file did not load. */
  function load({ file }) {
    const data = loaded.get(file) ?? read(file);
    loaded.delete(file);
    loaded.set(file, data);
    for (const [oldest, dropped] of [...loaded].slice(0, -KEPT)) {
      loaded.delete(oldest);
      dropped.then((old) => Object.values(old?.urls ?? {}).forEach(URL.revokeObjectURL));
    }
    return data;
  }

  return { load, receive };
})();
