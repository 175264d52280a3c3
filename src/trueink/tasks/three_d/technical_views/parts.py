"""A block with cuts, and the lines of its views. Lengths are grid squares: x to the right, y to the back and z up."""

from collections.abc import Iterable
from functools import lru_cache
from math import prod
from typing import NamedTuple

Size = tuple[int, ...]
Span = tuple[int, int]
# What is drawn at a point of a view's grid, counted from its lower left corner. The kinds are `across` and `up` for
# one square's length of an edge, `axis-across` and `axis-up` for a centre line through the square, `circle-<diameter>`
# for a circle in a box with that corner, and `hatch` for a square of cut material.
Stroke = tuple[str, int, int]
X, Y, Z = range(3)
# By view, the axes that run across it, up it and along the line of sight.
AXES = {"front": (X, Z, Y), "top": (X, Y, Z), "right": (Y, Z, X)}
# Odd, so that no centre line falls on an edge.
DIAMETERS = (1, 3)


class Cut(NamedTuple):
    """What is taken out of the block: a box or, if it has a `bore`, the round hole along that axis which fills one."""

    spans: tuple[Span, ...]
    bore: int = -1

    @property
    def is_round(self) -> bool:
        return self.bore >= 0

    @property
    def lengths(self) -> list[int]:
        return [high - low for low, high in self.spans]

    def with_span(self, axis: int, span: Span) -> "Cut":
        return Cut((*self.spans[:axis], span, *self.spans[axis + 1 :]), self.bore)

    def is_apart_from(self, other: "Cut") -> bool:
        """Whether a wall at least one square thick parts them."""
        (x, y, z), (u, v, w) = self.spans, other.spans
        return x[1] < u[0] or u[1] < x[0] or y[1] < v[0] or v[1] < y[0] or z[1] < w[0] or w[1] < z[0]


class Part(NamedTuple):
    """Its cuts are sorted, and apart from each other."""

    size: Size
    cuts: tuple[Cut, ...] = ()

    def with_cuts(self, cuts: Iterable[Cut]) -> "Part":
        return Part(self.size, tuple(sorted(cuts)))

    @property
    def volume(self) -> int:
        """That of a part with no round holes."""
        return prod(self.size) - sum(prod(cut.lengths) for cut in self.cuts)


class View(NamedTuple):
    solid: frozenset[Stroke]
    dashed: frozenset[Stroke] = frozenset()


class Trace(NamedTuple):
    """What one cut does to a view: its solid and dashed strokes, and those that it takes out of the block's outline."""

    solid: frozenset[Stroke]
    dashed: frozenset[Stroke]
    gaps: frozenset[Stroke]


def is_through(size: Size, cut: Cut, axis: int) -> bool:
    return cut.spans[axis] == (0, size[axis])


@lru_cache(maxsize=8192)
def can_be_cut(size: Size, cut: Cut) -> bool:
    """It opens on a face, and leaves the block whole and its size as it was. A hole opens only at its ends."""
    if not all(0 <= low < high <= end for (low, high), end in zip(cut.spans, size, strict=True)):
        return False
    opens = [axis for axis, (low, high) in enumerate(cut.spans) if low == 0 or high == size[axis]]
    if cut.is_round:
        return opens == [cut.bore]
    return bool(opens) and sum(is_through(size, cut, axis) for axis in opens) <= 1


@lru_cache(maxsize=4096)
def rectangle(across: Span, up: Span) -> frozenset[Stroke]:
    level = [("across", u, v) for u in range(*across) for v in up]
    return frozenset(level + [("up", u, v) for u in across for v in range(*up)])


def outline(size: Size, view: str) -> frozenset[Stroke]:
    across, up, _ = AXES[view]
    return rectangle((0, size[across]), (0, size[up]))


@lru_cache(maxsize=8192)
def trace(size: Size, cut: Cut, view: str) -> Trace:
    """As a wall parts every two cuts, one shows just if it opens towards the viewer."""
    across, up, sight = AXES[view]
    (left, right), (bottom, top), nothing = cut.spans[across], cut.spans[up], frozenset[Stroke]()
    if cut.bore == sight:
        edges = frozenset({(f"circle-{right - left}", left, bottom)})
    else:
        edges = rectangle((left, right), (bottom, top))
    axis = nothing
    if cut.bore == across:
        axis = frozenset(("axis-across", u, (bottom + top) // 2) for u in range(left, right))
    elif cut.bore == up:
        axis = frozenset(("axis-up", (left + right) // 2, v) for v in range(bottom, top))
    rim = outline(size, view)
    gaps = edges & rim if is_through(size, cut, sight) else nothing
    shows = cut.spans[sight][0] == 0 if view == "front" else cut.spans[sight][1] == size[sight]
    return Trace((edges - rim) | axis, nothing, gaps) if shows else Trace(axis, edges - rim, gaps)


@lru_cache(maxsize=256)
def view_of(part: Part, view: str) -> View:
    traces = [trace(part.size, cut, view) for cut in part.cuts]
    solid = outline(part.size, view).difference(*(t.gaps for t in traces)).union(*(t.solid for t in traces))
    return View(solid, frozenset[Stroke]().union(*(t.dashed for t in traces)) - solid)


def squares(cut: Cut) -> list[tuple[int, int]]:
    """Those that it covers in the front view."""
    return [(x, z) for x in range(*cut.spans[X]) for z in range(*cut.spans[Z])]


def is_met(cut: Cut, row: int) -> bool:
    """By the upright plane through the middle of a row of the top view."""
    return cut.spans[Y][0] <= row < cut.spans[Y][1]


@lru_cache(maxsize=256)
def section_of(part: Part, row: int) -> View:
    """The face that this plane cuts, from the front. Holes are one square wide, so it halves those along it."""
    met = [cut for cut in part.cuts if is_met(cut, row)]
    material = {(x, z) for x in range(part.size[X]) for z in range(part.size[Z])}
    strokes = set(outline(part.size, "front"))
    for cut in met:
        if cut.bore == Y:
            strokes.add(("circle-1", cut.spans[X][0], cut.spans[Z][0]))
        else:
            material.difference_update(squares(cut))
            strokes ^= rectangle(cut.spans[X], cut.spans[Z])
    return View(frozenset(strokes | {("hatch", x, z) for x, z in material}))
