// The text beside the picture: prompts, answer, reply, trace and command.
"use strict";

const panel = (() => {
  const MODES = ["answer_only", "answer_and_annotation"];
  let mode = null;
  let prompts = {};

  function showPrompt() {
    for (const each of MODES) press(ui(each), each === mode);
    // The first line asks the question. The rest says how to reply.
    const [question, ...instructions] = prompts[mode].split("\n");
    ui("question").textContent = question;
    ui("instructions").textContent = instructions.join("\n");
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
    if (line.length < 44) return open + line + close;
    return `${open}\n${parts.map((part) => `${indent}  ${part}`).join(",\n")}\n${indent}${close}`;
  }

  function replyParts(reply, verdict) {
    const heading = html("header", {}, html("h2", {}, "Model's reply"), verdictBadge(verdict));
    if (!reply) return [heading];
    const score = ([name, value]) =>
      html("div", {}, html("dt", {}, name), html("dd", {}, Number.isInteger(value) ? `${value}` : value.toFixed(2)));
    const said = reply.answer === null ? "No final answer was found in it." : `Read as the answer ${reply.answer}.`;
    return [
      heading,
      html("dl", { class: "scores" }, ...Object.entries(reply.scores).map(score)),
      html("pre", { class: "reply-text", tabindex: 0 }, reply.text || html("i", {}, "The reply is empty.")),
      html("p", { class: "quiet" }, [said, ...reply.notes].join(" ")),
    ];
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

  function show(row, data) {
    prompts = data.prompts;
    mode ??= data.mode;
    showPrompt();
    ui("answer").textContent = row.answer;
    ui("types").textContent = data.types.join(" · ");
    ui("solution").textContent = data.solution;
    ui("annotation").textContent = pretty(data.annotation);
    ui("reply").hidden = !row.verdict;
    if (row.verdict) ui("reply").replaceChildren(...replyParts(data.reply, row.verdict));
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
