"""What is added by hand: writing, strokes through it, ticks, crosses, scribbles and arrows."""

import math
from collections.abc import Sequence
from typing import Any

from trueink.authoring import Look
from trueink.errors import Misread
from trueink.kit.arrows import arrowhead, read_arrowhead
from trueink.picture import Box, Element, Font, Mark, Outline, Point, group, load_font, path, text
from trueink.picture.outline import bearing
from trueink.tasks.pages.braids import strand

HAND, HANDWRITING = "comic-neue", "handwriting"
# The least width of a stage in a braid of arrows.
STAGE = 19
_INKS = {"blue": "#1a3fb0", "red": "#b01c26", "violet": "#5b2aa6"}
PENS = tuple(_INKS)
# In a box that reaches 1 from its centre.
_MARKS = {
    "tick": Outline.line([(-0.62, 0.05), (-0.2, 0.58), (0.64, -0.6)]),
    "cross": Outline.line([[(-0.55, -0.55), (0.55, 0.55)], [(0.55, -0.55), (-0.55, 0.55)]]),
    "scribble": Outline.line([(0.62 * (-1) ** turn, -0.62 + 0.155 * turn) for turn in range(9)]),
}


def hand() -> Font:
    return load_font(HAND)


def _ink(look: Look) -> str:
    return _INKS[look.choices["pen"]]


def _tilt(at: Point) -> float:
    """From -1 to 1, and fixed by the place, so that an edit elsewhere leaves it alone."""
    return math.sin(at[0] * 12.9898 + at[1] * 78.233)


def written(look: Look, words: str, at: Point, size: float, **options: Any) -> Element:
    return text(words, at, hand(), size, _ink(look), role=HANDWRITING, turn=1.2 * _tilt(at), **options)


def strike(look: Look, words: Element, id: str) -> Element:
    box = words.outline.hull_box
    y = box.centre[1]
    return path(Outline.line([(box.x0 - 4, y + 2), (box.x1 + 4, y - 2)]), stroke=_ink(look), width=1.8, id=id)


def is_struck(words: Mark, strikes: Sequence[Mark]) -> bool:
    return any(words.box.contains(Box.around(each.centre, 1, 1)) for each in strikes)


def marked(look: Look, kind: str, at: Point, reach: float, id: str = "") -> Element:
    return path(_MARKS[kind].placed(at, reach, 7 * _tilt(at)), stroke=_ink(look), width=2.1, id=id)


def read_mark(mark: Mark) -> str:
    for kind, model in _MARKS.items():
        if model.ops == mark.outline.ops:
            return kind
    raise Misread(f"{mark} is no tick, cross or scribble")


def arrow(look: Look, points: Sequence[Point], id: str) -> Element:
    """A smooth line from a dot to a head."""
    return arrow_along(look, strand(points), id)


def arrow_along(look: Look, line: Outline, id: str) -> Element:
    ink, (start, *_, before, tip) = _ink(look), line.vertices
    head = arrowhead(tip, bearing(before, tip), 9)
    return group([path(line, stroke=ink, width=1.7), path(Outline.ellipse(start, 3.4), ink), path(head, ink)], id=id)


def read_arrow(mark: Mark) -> tuple[Point, Point]:
    """Where its dot lies, and where its head points."""
    line, dot, head = mark.paths
    ends = dot.centre, read_arrowhead(head.outline)[0]
    vertices = line.outline.vertices
    if max(map(math.dist, ends, (vertices[0], vertices[-1]))) > 1:
        raise Misread(f"{mark} does not run from its dot to its head")
    return ends
