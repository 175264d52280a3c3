// The columns of the accuracy table: what each measures, how it is drawn, and the samples that it leads to.
"use strict";

/** A column's `measure` gives the rate and the count of a group of rows for one model. With no count it is blank. */
const COLUMNS = (() => {
  const all = SITE.accuracy;
  if (!all) return [];
  const rate = (key) => (group, model) => ({ rate: group.tallies[model][key], count: group.tallies[model].count });
  const pairs = (kind, key) => (group, model) => {
    const twins = group.tallies[model].twins[kind];
    return { rate: twins?.[key] ?? null, count: twins?.pairs };
  };
  const figure = ({ rate, count }) => [html("b", {}, percent(rate)), html("small", {}, thousands(count))];

  function bar(measured, { interval: [low, high], chance }) {
    const drawing = svg(
      "svg",
      { "aria-hidden": true },
      svg("rect", { class: "track", y: 3, width: "100%", height: 12, rx: 2 }),
      svg("rect", { class: "fill", y: 3, width: percent(measured.rate, 2), height: 12, rx: 2 }),
      svg("line", { class: "interval", x1: percent(low, 2), x2: percent(high, 2), y1: 9, y2: 9 }),
      svg("line", { class: "chance", x1: percent(chance, 2), x2: percent(chance, 2), y1: 0, y2: 18 }),
    );
    return [drawing, ...figure(measured)];
  }

  const described = ({ accuracy, count, interval: [low, high], chance }) =>
    `${percent(accuracy)} right of ${thousands(count)}, 95% interval ${percent(low)} to ${percent(high)}; chance ${percent(chance)}`;

  const outcome = (key, heading, help) => ({
    key,
    heading,
    help,
    outcome: key,
    measure: rate(key),
    draw: ({ rate: replies }) => [html("b", replies ? {} : { class: "quiet" }, thousands(replies))],
  });

  const level = (number) => ({
    key: `level${number}`,
    heading: `Level ${number}`,
    help: `Accuracy at level ${number}`,
    level: number,
    measure: (group, model) => ({ rate: group.levels[number]?.[model].accuracy, count: group.levels[number]?.[model].count }),
    describe: (group, model) => described(group.levels[number][model]),
  });

  const levels = Object.keys(all.levels);
  return [
    {
      key: "accuracy",
      heading: "Accuracy",
      help: "The share of right answers",
      measure: rate("accuracy"),
      describe: (group, model) => described(group.tallies[model]),
      draw: bar,
    },
    ...(levels.length > 1 ? levels.map(level) : []),
    { key: "grounding", heading: "Grounding", help: "The mean annotation score", measure: rate("grounding") },
    { key: "format", heading: "Format", help: "The share of replies that end in the asked JSON", measure: rate("format_rate") },
    outcome("unreadable", "Unreadable", "Replies in which no answer was found"),
    all.tallies.some((tally) => tally.cut_off) && outcome("cut_off", "Cut off", "Replies that stop before they answer"),
    { key: "both", heading: "Both right", help: "A sample and its counterfactual twin are both right", measure: pairs("counterfactual", "both_right"), twin: "counterfactual" },
    { key: "same", heading: "Same restyled", help: "A sample and its restyled twin get the same answer", measure: pairs("restyled", "same_answer"), twin: "restyled" },
  ]
    .filter((column) => column && all.tallies.some((_, model) => column.measure(all, model).rate !== null))
    .map((column) => ({ draw: figure, ...column }));
})();
