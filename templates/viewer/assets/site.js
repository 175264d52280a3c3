// What the site holds, and the small parts that several views make of it.
"use strict";

const SITE = JSON.parse(ui("site").textContent);

/** A row's `results` has, for each model, the outcome and the answer of each of its tries. */
const ROWS = SITE.rows.map((row) => ({ ...row, ...SITE.tasks[row.task], task: SITE.tasks[row.task].id }));

const OUTCOMES = { right: "Right", wrong: "Wrong", unreadable: "Unreadable", cut_off: "Cut off", missing: "No reply" };
const MODEL_COLORS = 4;

/** A task id is `task_<domain>__<scene>__<name>`. */
const taskName = (task) => task.split("__").at(-1);

const isCovered = () => document.body.classList.contains("hiding");

const modelColor = (model) => `model-${model % MODEL_COLORS}`;

/** For where few letters fit: `replies-base` and `replies-tuned` become `base` and `tuned`. */
const SHORT_NAMES = (() => {
  const words = SITE.models.map((name) => name.split(/(?<=[-_ ])/));
  const first = words[0]?.findIndex((word, place) => words.some((each) => each[place] !== word || !each[place + 1]));
  return words.map((each) => each.slice(words.length > 1 ? first : 0).join(""));
})();

const modelLabel = (model, names = SITE.models) =>
  html("span", { class: `model ${modelColor(model)}`, title: SITE.models[model] }, names[model]);

const thumbnail = (row) => html("img", { src: `samples/${row.thumbnail}`, alt: "", loading: "lazy", decoding: "async" });

/** Which try stands for them all: the first that went wrong, since that is what one comes to look at. */
const leadingTry = (tries) => Math.max(0, tries.findIndex((each) => each.outcome !== "right"));

function outcomeBadge(tries) {
  const right = tries.filter((each) => each.outcome === "right").length;
  if (right && right < tries.length) return html("span", { class: "verdict mixed" }, `${right} of ${tries.length} right`);
  const outcome = tries[0]?.outcome ?? "missing";
  return html("span", { class: `verdict ${outcome}` }, ({ right: "✓ ", wrong: "✕ " }[outcome] ?? "") + OUTCOMES[outcome]);
}

/** A line for the true answer, and one for each model's. */
function answerLines(row) {
  const line = (label, value, badge) => html("div", { class: "said spoiler" }, label, html("b", { title: value }, value), badge);
  const said = (tries, model) => line(modelLabel(model, SHORT_NAMES), tries[leadingTry(tries)]?.answer ?? "–", outcomeBadge(tries));
  return [line(html("span", { class: "model truth" }, "Answer"), row.answer), ...row.results.map(said)];
}
