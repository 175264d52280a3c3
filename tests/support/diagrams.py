"""For the scenes that draw a geometry diagram: its lengths as sympy unknowns, and ways to draw it wrongly."""

import math
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise

import shapely
import sympy
from support.faults import altered

from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.errors import Reject
from trueink.tasks.geometry.diagram import place


@cache
def puzzle(task, level):
    return next(puzzles(checked_request(task, level, level, {}), Counter()))


def dots_on(line, dots):
    stroke = shapely.LineString(line)
    near = shapely.distance(stroke, shapely.points(dots)) < 1
    return sorted(
        (dot for dot, is_on in zip(dots, near, strict=True) if is_on), key=lambda dot: math.dist(dot, line[0])
    )


class Lengths:
    """Each stretch between neighbouring dots is its printed number, or else a positive unknown."""

    def __init__(self, diagram):
        self.runs = [dots_on(line, diagram.dots) for line in diagram.lines]
        self.stretches = {}
        for ends in (tuple(sorted(pair)) for run in self.runs for pair in pairwise(run)):
            words = diagram.lengths.get(ends, "")
            self.stretches[ends] = sympy.Integer(words) if words.isdigit() else sympy.Dummy(positive=True)
            if words == "x":
                self.x = self.stretches[ends]

    def run(self, a, b):
        return next((run for run in self.runs if a in run and b in run), None)

    def __call__(self, a, b):
        run = self.run(a, b)
        first, last = sorted((run.index(a), run.index(b)))
        return sum(self.stretches[tuple(sorted(pair))] for pair in pairwise(run[first : last + 1]))

    def solved(self, equations):
        """x, by solving one equation in one unknown after another. Each must have just one positive root."""
        equations = [sympy.expand(equation) for equation in equations]
        while True:
            equation = next(each for each in equations if len(each.free_symbols) == 1)
            [unknown] = equation.free_symbols
            [root] = [root for root in sympy.roots(equation, unknown) if root.is_positive]
            if unknown == self.x:
                return root
            equations = [sympy.expand(e.xreplace({unknown: root})) if e.has(unknown) else e for e in equations]
            assert all(each == 0 for each in equations if each.is_number), "the givens contradict each other"


def check_witnesses(made, solve):
    """Erasing a printed length leaves the answer just if the annotation does not mark that length."""
    marked = [set(ends) for ends in made.solution.witnesses]
    for ends, words in made.seen.lengths.items():
        if words != "x":
            rest = {other: kept for other, kept in made.seen.lengths.items() if other != ends}
            try:
                answer = solve(replace(made.seen, lengths=rest)).answer
            except Reject:
                answer = None
            assert (answer == made.solution.answer) != (set(map(place, ends)) in marked)


def with_two_swapped(kind):
    """Two labels of one kind change places."""

    def wrong(draw, sheet, look):
        labels = getattr(sheet.diagram, kind)
        first, *_, last = sorted(labels, key=labels.get)
        swapped = {**labels, first: labels[last], last: labels[first]}
        return draw(sheet._replace(diagram=replace(sheet.diagram, **{kind: swapped})), look)

    return wrong


def without(id):
    return lambda draw, sheet, look: altered(draw(sheet, look), lambda element: None if element.id == id else element)


def shifted(id, by):
    def moved(element):
        return replace(element, outline=element.outline.placed(by)) if element.id == id else element

    return lambda draw, sheet, look: altered(draw(sheet, look), moved)
