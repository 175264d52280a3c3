"""Wrong drawings of a bookcase are refused, and every answer is found again by another route."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from support.faults import altered, with_drawing
from support.pictures import pixels

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.picture.paint import channels
from trueink.tasks.illustrations.library.content import COLORS
from trueink.tasks.illustrations.library.styles import OUTLINE

CASES = [(seed, level) for level in range(1, 6) for seed in range(2)]


def puzzle(task, seed, level):
    return next(puzzles(checked_request(f"library/{task}", seed, level, {}), Counter()))


def retrimmed(item, **trim):
    return [item._replace(trim=item.trim._replace(**trim))]


FAULTS = {
    "gone": ("books_in_section_count", lambda item: []),
    "colour": ("filtered_book_in_section_count", lambda i: retrimmed(i, color=COLORS[COLORS.index(i.trim.color) - 1])),
    "bands": ("filtered_book_in_section_count", lambda item: retrimmed(item, bands=(item.trim.bands + 1) % 4)),
    "dot": ("filtered_book_in_section_count", lambda item: retrimmed(item, dot=not item.trim.dot)),
    "title": ("ordinal_item_label", lambda item: [item._replace(title="ODD")]),
    "height": ("relation_chain_label", lambda item: [item._replace(tall=item.tall + 4)]),
    "kind": ("absent_item_label", lambda item: [item._replace(kind="mug" if item.kind != "mug" else "jug")]),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_one_item_drawn_wrongly_is_refused(monkeypatch, fault):
    task, change = FAULTS[fault]

    def wrong(draw, case, look):
        item = (case.sections[0].books or case.items)[0]
        return draw(case.with_item(item, *change(item)), look)

    with_drawing(monkeypatch, f"library/{task}", wrong)
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate(f"library/{task}", 0, 1)


def test_bands_in_the_colour_of_their_spine_are_refused(monkeypatch):
    def faded(element):
        if not element.id.startswith("item"):
            return element
        body, *marks = element.children
        return replace(element, children=(body, *(replace(mark, paint=body.paint) for mark in marks)))

    with_drawing(monkeypatch, "library/books_in_section_count", lambda draw, *given: altered(draw(*given), faded))
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate("library/books_in_section_count", 0, 1)


@pytest.mark.parametrize("seed", range(3))
def test_the_count_is_the_number_of_spines_that_a_row_of_pixels_crosses(seed):
    sample = trueink.generate("library/books_in_section_count", seed, 1, {"style": "study"})
    found = puzzle("books_in_section_count", seed, 1)
    shelf = found.content.section(found.operands["section"])
    row = pixels(sample.png())[shelf.box.y1 - 70, shelf.box.x0 : shelf.box.x1].astype(int)
    lit = np.abs(row - channels(OUTLINE)).sum(axis=1) > 130
    starts, ends = (np.flatnonzero(np.diff(np.r_[0, lit, 0]) == step) for step in (1, -1))
    pots = [item for item in shelf.items if item.kind != "book"]
    middles = shelf.box.x0 + (starts + ends) / 2
    spines = [x for x in middles if all(abs(x - pot.x) > pot.wide / 2 for pot in pots)]
    assert len(spines) == sample.record()["answer_gt"]["value"]


def passing(found):
    """The section's books as words, sifted by a regular expression."""
    asked = found.operands
    both = "({color}|{other}) {bands}"
    patterns = {"any": "", "color": "{color}", "bands": r"\w+ {bands}", "both": both}
    pattern = (patterns | {"with_dot": both + " True", "without_dot": both + " False"})[asked["rule"]].format(**asked)
    shelves = sorted(each for each in found.content.sections if each.name.split()[0] == asked["section"])
    books = [book for shelf in shelves for book in sorted(shelf.books, key=lambda book: book.x)]
    return [book for book in books if re.match(pattern, "{} {} {}".format(*book.trim))]


def test_filtered_counts_and_ordinals_agree_with_a_regular_expression():
    for case in CASES:
        found = puzzle("filtered_book_in_section_count", *case)
        assert len(passing(found)) == found.solution.answer
        found = puzzle("ordinal_item_label", *case)
        rank = found.operands["rank"]
        assert passing(found)[rank - 1 if found.operands["end"] == "left" else -rank].title == found.solution.answer


def test_a_section_on_five_shelves_holds_every_book_but_those_of_the_sixth():
    for seed in range(4):
        found = puzzle("filtered_book_in_section_count", seed, 5)
        (other,) = [each for each in found.content.sections if not re.fullmatch(r"\w+ [1-5] of 5", each.name)]
        books = {item for item in found.content.items if item.kind == "book"} - set(other.books)
        assert set(found.content.books(found.operands["section"])) == books
        assert 135 <= len(books) <= 150


def moved(books, here, kind, side, nth, what):
    """By coordinates alone, with no shelves."""
    rises = {book: round(here.y + here.tall / 2 - book.y - book.tall / 2) for book in books}
    if kind == "across":
        way = 1 if side == "above" else -1
        return min((b for b in books if 0 < way * rises[b] < 250), key=lambda b: abs(b.x - here.x) - b.wide / 2)
    onward = [b for b in books if not rises[b] and (b.x < here.x if side == "left" else b.x > here.x)]
    fitting = [
        b
        for b in onward
        if kind == "book" or (b.tall > here.tall if kind == "taller" else getattr(b.trim, kind) == what)
    ]
    rank = int(nth[:-2]) - 1 if nth[0].isdigit() else ["first", "second", "third", "fourth", "fifth"].index(nth)
    return sorted(fitting, key=lambda b: abs(b.x - here.x))[rank]


def test_chains_agree_with_a_walk_by_coordinates():
    for case in CASES:
        found = puzzle("relation_chain_label", *case)
        books = [item for item in found.content.items if item.title]
        (here,) = [book for book in books if book.title == found.operands["start"]]
        for n in range(1, len(found.solution.witnesses)):
            here = moved(books, here, *(found.operands[f"{field}{n}"] for field in ("kind", "side", "nth", "what")))
        assert here.title == found.solution.answer


def test_the_absent_card_is_the_only_one_missing_from_an_inventory():
    for case in CASES:
        found = puzzle("absent_item_label", *case)
        stock = Counter(f"{pot.trim.color} {pot.kind}, {pot.trim.bands or 'no'}" for pot in found.content.items)
        counts = [stock[card.rsplit(" ", 1)[0]] for card in found.content.options]
        assert counts == [int(letter != found.solution.answer) for letter in "ABCDEFGH"[: len(counts)]]
