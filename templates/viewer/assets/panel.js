// The text beside the picture: prompts, worked solution, trace and command.
"use strict";

const panel = (() => {
  const MODES = ["answer_only", "answer_and_annotation"];
  let mode = null;
  let data = null;

  function showPrompt() {
    for (const each of MODES) press(ui(each), each === mode);
    const lines = data.prompts[mode].split("\n");
    ui("question").textContent = lines.slice(0, data.question_lines).join("\n");
    ui("instructions").textContent = lines.slice(data.question_lines).join("\n");
  }

  /** Indented JSON, in which short values such as boxes stay on one line. */
  function pretty(value, indent = "") {
    if (value === null || typeof value !== "object") return JSON.stringify(value);
    const isList = Array.isArray(value);
    const [open, close] = isList ? "[]" : "{}";
    const parts = Object.entries(value).map(
      ([key, item]) => (isList ? "" : `${JSON.stringify(key)}: `) + pretty(item, `${indent}  `),
    );
    const line = parts.join(", ");
    // A path of many points wraps like a sentence, and not a point to a line.
    const isPath = isList && value.every((item) => Array.isArray(item) && item.length === 2 && item.every(Number.isFinite));
    if (isPath) return open + parts.map((part) => part.replace(" ", "")).join(", ") + close;
    if (line.length < 44) return open + line + close;
    return `${open}\n${parts.map((part) => `${indent}  ${part}`).join(",\n")}\n${indent}${close}`;
  }

  function showTrace(trace) {
    const parts = ui("trace-parts");
    const open = [...parts.querySelectorAll("[open] > summary")].map((summary) => summary.textContent);
    parts.replaceChildren();
    for (const [name, value] of Object.entries(trace)) {
      const summary = html("summary", {}, name);
      parts.append(html("details", open.includes(name) ? { open: "" } : {}, summary, html("pre", {}, pretty(value))));
    }
  }

  function show(shown) {
    data = shown;
    mode ??= data.mode;
    showPrompt();
    ui("solution").textContent = data.solution;
    ui("annotation").textContent = pretty(data.annotation);
    showTrace(data.trace);
    // Lines break between words, never after an option's dashes.
    const words = data.command.split(/( )/);
    ui("command").replaceChildren(...words.map((word) => (word[0] === "-" ? html("span", {}, word) : word)));
    ui("command-box").classList.toggle("spoiler", data.pinned);
    ui("pinned").hidden = !data.pinned;
    ui("copy").textContent = "Copy";
    ui("origin").textContent = data.origin;
  }

  for (const each of MODES) {
    ui(each).addEventListener("click", () => {
      mode = each;
      ui("instructions").parentElement.open = true; // where the two differ
      showPrompt();
    });
  }
  ui("copy").addEventListener("click", async () => {
    getSelection().selectAllChildren(ui("command"));
    try {
      await navigator.clipboard.writeText(ui("command").textContent);
      ui("copy").textContent = "Copied";
    } catch {
      ui("copy").textContent = "Selected"; // The browser withholds the clipboard; Ctrl+C still works.
    }
  });

  return { show };
})();
