"""For the tests of plots with two numbered axes."""

from collections import Counter
from dataclasses import replace
from itertools import product

import pytest
from support.faults import altered, with_drawing

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.errors import GenerationError
from trueink.picture.ink import family_of


def undrawn(task, levels=range(1, 6), seeds=range(3)):
    """Puzzles of a task, with nothing drawn."""
    return [next(puzzles(checked_request(task, seed, level, {}), Counter())) for level, seed in product(levels, seeds)]


def taking(families, change):
    """A fault: these families are drawn as they would be for `change(content)`, and the rest as they should be."""

    def wrong(draw, content, look):
        other = draw(change(content), look)
        return altered(draw(content, look), lambda e: other[e.id] if family_of(e.id) in families else e)

    return wrong


def shifting(family, by):
    """A fault: the paths of a family are moved by some pixels."""

    def moved(element):
        if element.children:
            return replace(element, children=tuple(map(moved, element.children)))
        return replace(element, outline=element.outline.placed(by))

    return lambda draw, content, look: altered(
        draw(content, look), lambda e: moved(e) if family_of(e.id) == family else e
    )


def assert_refused(monkeypatch, task, level, fault, reason):
    with_drawing(monkeypatch, task, fault)
    for seed in range(2):
        with pytest.raises(GenerationError, match=reason):
            trueink.generate(task, seed, level)
