// The true answer beside each model's, why marks were lost, and the replies in full.
"use strict";

const replies = (() => {
  const SCORES = { score: "score", answer: "answer", annotation: "grounding", format: "format" };
  const SHORT_ANSWER = 7;
  const layers = SITE.models.map((name, model) => {
    const layer = ui("marks").appendChild(svg("g", { class: `marks reply ${modelColor(model)}` }));
    const attributes = { class: `legend ${modelColor(model)}`, "aria-pressed": true, "aria-label": name, title: `The marks of ${name}` };
    const legend = button(attributes, () => press(legend, !layer.classList.toggle("off")), html("span", {}, SHORT_NAMES[model]));
    ui("legends").append(legend);
    return layer;
  });
  // A box that had no size when it was filled, as under hidden answers, can only be scrolled once it has one.
  const toTheEnd = new ResizeObserver((boxes) => {
    for (const { target } of boxes.filter((box) => box.contentRect.height)) {
      target.scrollTop = target.scrollHeight;
      toTheEnd.unobserve(target);
    }
  });
  let row = null;
  let data = null;
  let tries = []; // which try of each model is shown

  const shownReply = (model) => data.replies[model][tries[model]];

  const tile = (kind, label, value, note) => html("div", { class: `tile ${kind}` }, label, value, note);

  function showTiles() {
    const truth = html("b", { id: "_answer" }, data.answer);
    const said = (results, model) => {
      const answer = shownReply(model)?.answer;
      const badge = outcomeBadge(results.slice(tries[model], tries[model] + 1));
      return tile("", modelLabel(model, SHORT_NAMES), html("b", answer ? {} : { class: "quiet" }, answer ?? "No answer"), badge);
    };
    const rule = data.rule && html("span", { class: "rule" }, data.rule);
    ui("tiles").replaceChildren(tile("true", html("span", { class: "model truth" }, "True"), truth, rule), ...row.results.map(said));
    const answers = [data.answer, ...row.results.map((_, model) => shownReply(model)?.answer ?? "")];
    ui("tiles").classList.toggle("long", answers.some((answer) => answer.length > SHORT_ANSWER));
    const problem = (text, model) => html("li", { class: modelColor(model), title: SITE.models[model] }, text);
    ui("problems").replaceChildren(...row.results.flatMap((_, model) => shownReply(model)?.problems.map((text) => problem(text, model)) ?? []));
  }

  function tryButtons(model) {
    const choose = (place) => {
      tries[model] = place;
      showTiles();
      ui("replies").children[model].replaceWith(section(model));
      ui("replies").children[model].querySelector("[aria-pressed=true]").focus({ preventScroll: true });
    };
    const control = (_, place) => {
      const { outcome } = row.results[model][place];
      const attributes = { class: outcome, "aria-pressed": place === tries[model], "aria-label": `Try ${place + 1}: ${OUTCOMES[outcome]}` };
      return button(attributes, () => choose(place), `${place + 1}`);
    };
    return html("div", { class: "segments tries", role: "group", "aria-label": "Tries" }, "Try", ...data.replies[model].map(control));
  }

  /** One model's part of the panel. Draws its marks too. */
  function section(model) {
    const reply = shownReply(model);
    stage.showMarks(layers[model], reply?.marks ?? [], true);
    const heading = html("header", {}, html("h2", {}, "Reply ", modelLabel(model)), outcomeBadge(row.results[model]));
    if (!reply) return html("section", { class: "reply" }, heading);
    const score = ([key, name]) =>
      key in reply.scores && html("div", {}, html("dt", {}, name), html("dd", {}, `${+reply.scores[key].toFixed(2)}`));
    const text = html("pre", { class: "reply-text", tabindex: 0 }, reply.text || html("i", {}, "The reply is empty."));
    toTheEnd.observe(text);
    return html(
      "section",
      { class: "reply" },
      heading,
      data.replies[model].length > 1 && tryButtons(model),
      text,
      html("dl", { class: "scores" }, ...Object.entries(SCORES).map(score)),
      reply.notes.length && html("p", { class: "quiet" }, reply.notes.join(" ")),
    );
  }

  function show(shownRow, shownData) {
    [row, data] = [shownRow, shownData];
    tries = row.results.map((results, model) => leadingTry(results.slice(0, data.replies[model].length)));
    toTheEnd.disconnect();
    ui("types").textContent = data.types.join(" · ");
    showTiles();
    ui("replies").replaceChildren(...SITE.models.map((_, model) => section(model)));
  }

  return { show };
})();
