"""Takes each line, disc and diamond from its outline, and its site from the figure's own lattice."""

import math

from trueink.authoring import Ink, Mark, Misread, Reading
from trueink.kit.markers import read_markers
from trueink.picture import Point
from trueink.tasks.puzzles.raven_matrix.figures import Figure, Puzzle, Site, ends, layer_of

_SLACK = 0.1


def read(ink: Ink) -> Reading:
    given = sorted(ink.all("given"), key=lambda mark: (round(mark.box.y0), mark.box.x0))
    cards = {card.text: card for card in sorted(ink.all("option"), key=lambda card: card.text)}
    size = math.isqrt(cards["A"].one("lattice").outline.ops.count("M")) - 1
    options = {letter: _figure(card, size) for letter, card in cards.items()}
    places = {f"given-{number}": mark for number, mark in enumerate(given, 1)}
    places |= {f"option-{letter}": card for letter, card in cards.items()}
    return Reading(Puzzle(size, tuple(_figure(mark, size) for mark in given), options), places)


def _figure(mark: Mark, size: int) -> Figure:
    pegs = mark.one("lattice").outline.xy.reshape(-1, 4, 2).mean(axis=1).tolist()
    (left, top), (right, _) = min(pegs), max(pegs)
    step = (right - left) / (2 * size)

    def site(point: Point) -> Site:
        x, y = (point[0] - left) / step, (point[1] - top) / step
        if abs(x - round(x)) + abs(y - round(y)) > _SLACK:
            raise Misread(f"a mark of {mark} is off the lattice")
        return round(x), round(y)

    found = set()
    for layer, shape in (("discs", "circle"), ("diamonds", "diamond")):
        for seen, points in (read_markers(path) for each in mark.all(layer) for path in each.paths):
            marked = set(map(site, points))
            if seen != shape or set(map(layer_of, marked)) != {layer}:
                raise Misread(f"{mark} has {layer} of the wrong shape, or in the wrong places")
            found |= marked
    for strokes in mark.all("lines"):
        tips = list(map(site, strokes.outline.vertices))
        for one, other in zip(tips[::2], tips[1::2], strict=True):
            middle = (one[0] + other[0]) // 2, (one[1] + other[1]) // 2
            if layer_of(middle) != "lines" or {one, other} != set(ends(middle)):
                raise Misread(f"a line of {mark} does not join two neighbouring points")
            found.add(middle)
    return frozenset(found)
