// Finding rows by the words in their task's id and their question.
"use strict";

const search = (() => {
  const folded = (text) => text.toLowerCase().replaceAll(/[_/]/g, " ");
  const wordsOf = (query) => folded(query).split(/\s+/).filter(Boolean);
  const questions = SITE.questions.map(folded);
  const names = new Map(SITE.tasks.map(({ id }) => [id, folded(id)]));

  /** A test for the rows that hold every word of the query. */
  function matcher(query) {
    const words = wordsOf(query);
    return (row) => words.every((word) => names.get(row.task).includes(word) || questions[row.question].includes(word));
  }

  /** The text in pieces, with the query's words marked. */
  function marked(text, query) {
    const words = wordsOf(query).map((word) => word.replaceAll(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    const pieces = text.split(new RegExp(`(${words.join("|")})`, "i"));
    return pieces.map((piece, place) => (place % 2 ? html("mark", {}, piece) : piece));
  }

  /** Like `marked`, but from shortly before the first word found. */
  function excerpt(text, query) {
    const found = wordsOf(query).map((word) => folded(text).indexOf(word)).filter((place) => place >= 0);
    const start = found.length ? text.lastIndexOf(" ", Math.min(...found) - 50) : -1;
    return marked(start > 0 ? `…${text.slice(start + 1)}` : text, query);
  }

  /** Keeps a search box and the link in step. Enter or Esc leaves the box, so that the shortcuts work again. */
  function attach(box, view) {
    box.addEventListener("input", () => route.change({ q: box.value, view, sample: "" }));
    box.addEventListener("keydown", ({ key }) => (key === "Enter" || (key === "Escape" && !box.value)) && box.blur());
  }

  return { matcher, marked, excerpt, attach };
})();
