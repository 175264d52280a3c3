// A sample and its twins side by side, with what the counterfactual changed outlined.
"use strict";

const twins = (() => {
  const ORDER = [undefined, "counterfactual", "restyled"];
  const CLOSE_UP = 240; // the least width of one, in the picture's pixels
  const MARGIN = 10; // between an element and its outline
  const families = Map.groupBy(ROWS.filter((row) => row.pair), (row) => `${row.split} ${row.pair}`);
  let views = [];

  /** The row itself, and one of each other kind. */
  function familyOf(row) {
    const all = [row, ...(families.get(`${row.split} ${row.pair}`) ?? [])];
    const family = ORDER.flatMap((kind) => all.find((each) => each.twin === kind) ?? []);
    return family.length > 1 ? family : [];
  }

  const everyElement = (elements = []) => elements.flatMap((each) => [each, ...everyElement(each.children)]);

  const boxesOf = (data) => new Map(everyElement(data?.elements).map(({ id, box }) => [id, box]));

  /** A part of the picture, of the picture's shape, that holds all the boxes with room to spare. */
  function around(boxes, [width, height]) {
    const [x0, y0] = [0, 1].map((side) => Math.min(...boxes.map((box) => box[side])));
    const [x1, y1] = [2, 3].map((side) => Math.max(...boxes.map((box) => box[side])));
    const share = clamp(1.4 * Math.max((x1 - x0) / width, (y1 - y0) / height), Math.min(1, CLOSE_UP / width), 1);
    const start = (low, high, side) => clamp((low + high - share * side) / 2, 0, side - share * side);
    return [start(x0, x1, width), start(y0, y1, height), share * width, share * height];
  }

  /** Shows the whole pictures, or their close-ups. A close-up would point at the answer, so it is covered with it. */
  function frame() {
    const isClose = isPressed(ui("close-up")) && !isCovered();
    for (const { picture, whole, close } of views) picture.setAttribute("viewBox", (isClose ? close : whole).join(" "));
  }

  function figure(member, data, boxes, focus, isOpen) {
    const [width, height] = data.canvas;
    const padded = ([x0, y0, x1, y1]) => marks.box([x0 - MARGIN, y0 - MARGIN, x1 + MARGIN, y1 + MARGIN]);
    const picture = svg(
      "svg",
      { "aria-hidden": true },
      svg("image", { href: data.urls.png, width, height, preserveAspectRatio: "none" }),
      svg("g", { class: "marks changed spoiler" }, ...boxes.map(padded)),
    );
    picture.style.setProperty("--aspect", width / height);
    const whole = [0, 0, width, height];
    views.push({ picture, whole, close: focus.length ? around(focus, data.canvas) : whole });
    return html(
      "a",
      { class: "member", href: route.link({ sample: member.key }), "aria-current": isOpen },
      html("strong", {}, member.twin ?? "original"),
      picture,
      html("div", { class: "results spoiler" }, ...answerLines(member)),
    );
  }

  /** Shows the family of a row. `loaded` has the data of each of its members, or null where that did not load. */
  function show(row, loaded) {
    const members = familyOf(row).map((member, place) => [member, loaded[place]]).filter(([, data]) => data);
    const dataOf = (kind) => members.find(([member]) => member.twin === kind)?.[1];
    const changed = dataOf("counterfactual")?.changed ?? [];
    const [before, after] = [undefined, "counterfactual"].map((kind) => boxesOf(dataOf(kind)));
    // Where an element was added or taken away, the other picture outlines its empty place.
    const outlines = (own, other) => changed.map((id) => own.get(id) ?? other.get(id)).filter(Boolean);
    const both = [...outlines(before, after), ...outlines(after, before)];
    views = [];
    const figures = members.map(([member, data]) => {
      if (member.twin !== "restyled") return figure(member, data, member.twin ? outlines(after, before) : outlines(before, after), both, member === row);
      const own = boxesOf(data);
      return figure(member, data, [], changed.map((id) => own.get(id)).filter(Boolean), member === row);
    });
    ui("twins").hidden = members.length < 2;
    ui("twins").style.setProperty("--members", members.length);
    ui("family").replaceChildren(...figures);
    ui("changed").textContent = ui("changed").title = changed.length ? `Changed: ${changed.join(", ")}` : "";
    ui("close-up").hidden = !both.length;
    frame();
  }

  ui("compare").addEventListener("click", () => press(ui("compare"), !isPressed(ui("compare"))));
  ui("close-up").addEventListener("click", () => {
    press(ui("close-up"), !isPressed(ui("close-up")));
    frame();
  });

  return { familyOf, show, frame };
})();
