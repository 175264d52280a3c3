"""Reads each figure's tips by their corners and fill, clockwise round its arms."""

import math

from trueink.authoring import Ink, Mark, Misread, Reading
from trueink.picture.outline import bearing
from trueink.tasks.icons.lookalike_grid.content import Sheet
from trueink.tasks.icons.lookalike_grid.drawing import SHADOW_TITLE
from trueink.tasks.icons.lookalike_grid.rings import LOST

_SHAPE_OF = {"MCCCC": "d", "MLL": "t", "MLLL": "q", "M" + "L" * 9: "s"}


def read(ink: Ink) -> Reading:
    numbers = {mark.text: mark.centre for mark in ink.all("number")}
    figures = {}
    for figure in ink.all("figure"):
        x, y = figure.centre
        above_left = [number for number, at in numbers.items() if at[0] < x and at[1] < y]
        figures[min(above_left, key=lambda number: math.dist(numbers[number], (x, y)), default="")] = figure
    in_turn = [str(number + 1) for number in range(len(numbers))]
    if figures.keys() != set(in_turn):
        raise Misread("the figures and their numbers do not pair off")
    places = {f"figure-{number}": figures[number] for number in in_turn}
    rings = [_ring(figure) for figure in places.values()]
    if not ink.all("reference"):
        return Reading(Sheet.of(rings), places)
    reference = ink.one("reference")
    sheet = Sheet.of(rings, _ring(reference), shadow=ink.one("title").text == SHADOW_TITLE)
    return Reading(sheet, {**places, "reference": reference})


def _ring(figure: Mark) -> str:
    """The figure's first path is its arms. A tip is filled if it has the body's colour."""
    ends = [(x, y) for _, (x, y) in sorted(figure.outline.ends.tolist(), key=lambda arm: bearing(*arm))]
    ring, color = [LOST] * len(ends), figure.one("body").paint.fill
    for tips in figure.all("tips"):
        start = 0
        for ops in tips.outline.ops.split("Z")[:-1]:
            if ops not in _SHAPE_OF:
                raise Misread(f"{figure} has a tip of no known shape")
            point = tips.outline.xy[start].tolist()
            arm = min(range(len(ends)), key=lambda arm: math.dist(ends[arm], point))
            ring[arm] = _SHAPE_OF[ops].upper() if tips.paint.fill == color else _SHAPE_OF[ops]
            start += len(ops) + 2 * ops.count("C")
    return "".join(ring)
