"""The part that some views show, with the proof that they show no other.

Every cut whose lines are all in the views is a candidate. One that alone accounts for some line is in every reading.
If those make up the views exactly, and every other candidate would run into one of them, there is just one reading.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import combinations

from trueink.authoring import require
from trueink.tasks.three_d.technical_views.parts import (
    AXES,
    DIAMETERS,
    Cut,
    Part,
    Size,
    Span,
    Stroke,
    View,
    X,
    Y,
    Z,
    can_be_cut,
    outline,
    trace,
    view_of,
)


def _weighed(size: Size, views: Mapping[str, View]) -> tuple[Part, list[Cut]]:
    """The part made of the cuts that are in every reading, and the candidates that these leave room for."""
    lines = {name: view.solid | view.dashed for name, view in views.items()}
    evidence = {}
    for cut in _framed(size, lines):
        if can_be_cut(size, cut) and (strokes := _accounts_for(size, cut, views, lines)) is not None:
            evidence[cut] = strokes
    claims = Counter(stroke for strokes in evidence.values() for stroke in strokes)
    part = Part(size).with_cuts(cut for cut, strokes in evidence.items() if any(claims[each] == 1 for each in strokes))
    return part, [cut for cut in evidence if not any(_runs_into(cut, known) for known in part.cuts)]


def reconstructed(size: Size, views: Mapping[str, View]) -> Part | None:
    """The only part with these views, among which are the front and the top; or None."""
    part, possible = _weighed(size, views)
    is_settled = (
        not possible
        and all(one.is_apart_from(other) for one, other in combinations(part.cuts, 2))
        and all(view_of(part, name) == view for name, view in views.items())
    )
    return part if is_settled else None


def is_settled(part: Part, names: tuple[str, ...] = tuple(AXES)) -> bool:
    return reconstructed(part.size, {name: view_of(part, name) for name in names}) == part


def pruned(part: Part, fewest: int) -> Part:
    """The part, less the cuts that leave its three views in doubt."""
    while True:
        require(len(part.cuts) >= fewest, "too few cuts can be told from the views")
        certain, possible = _weighed(part.size, {name: view_of(part, name) for name in AXES})
        doubtful = sorted(set(part.cuts).difference(certain.cuts))
        if not doubtful and not possible:
            return part
        # Cuts often put each other in doubt, so that half of them may stay.
        dropped = doubtful[::2] or [_likest(part, phantom) for phantom in possible]
        part = part.with_cuts(cut for cut in part.cuts if cut not in dropped)


def _likest(part: Part, phantom: Cut) -> Cut:
    """The cut that lends the most strokes to one that is not there."""

    def strokes(cut: Cut) -> set[tuple[str, Stroke]]:
        return {(name, stroke) for name in AXES for kind in trace(part.size, cut, name) for stroke in kind}

    borrowed = strokes(phantom)
    return max(part.cuts, key=lambda cut: len(borrowed & strokes(cut)))


def _runs_into(one: Cut, other: Cut) -> bool:
    shared = sorted(min(a[1], b[1]) - max(a[0], b[0]) for a, b in zip(one.spans, other.spans, strict=True))
    return shared[0] >= 0 and shared[1] > 0


def _accounts_for(
    size: Size, cut: Cut, views: Mapping[str, View], lines: Mapping[str, frozenset[Stroke]]
) -> list[tuple[str, Stroke]] | None:
    """The strokes that the cut would explain, or None if the views rule it out."""
    found = []
    for name, view in views.items():
        solid, dashed, gaps = trace(size, cut, name)
        if not (solid <= view.solid and dashed <= lines[name] and gaps.isdisjoint(view.solid)):
            return None
        found += [(name, stroke) for stroke in solid | (dashed & view.dashed)]
    return found


def _framed(size: Size, lines: Mapping[str, frozenset[Stroke]]) -> Iterator[Cut]:
    """The cuts that have a rectangle or a circle in every view."""
    frames = {name: _rectangles(size, name, strokes) for name, strokes in lines.items()}
    circles = {name: _circles(strokes) for name, strokes in lines.items()}
    for bore in (-1, X, Y, Z):
        shapes = {name: circles[name] if AXES[name][2] == bore else frames[name] for name in lines}
        for x, heights in shapes["front"].items():
            for y in shapes["top"].get(x, ()):
                for z in heights:
                    fits = "right" not in shapes or z in shapes["right"].get(y, ())
                    if fits and (bore != X or y[1] - y[0] == z[1] - z[0] in DIAMETERS):
                        yield Cut((x, y, z), bore)


def _circles(strokes: frozenset[Stroke]) -> Mapping[Span, list[Span]]:
    found = defaultdict(list)
    for kind, u, v in strokes:
        if kind.startswith("circle"):
            found[u, u + int(kind[-1])].append((v, v + int(kind[-1])))
    return found


def _rectangles(size: Size, name: str, strokes: frozenset[Stroke]) -> Mapping[Span, list[Span]]:
    """By their span across, the spans up of all rectangles whose sides are drawn, or lie on the block's outline."""
    width = size[AXES[name][0]]
    # For each column of squares, and each upright line of the grid, a bit for each height that has a stroke.
    level, upright = [0] * width, [0] * (width + 1)
    for kind, u, v in strokes | outline(size, name):
        if kind in ("across", "up"):
            (level if kind == "across" else upright)[u] |= 1 << v
    found = defaultdict[Span, list[Span]](list)
    for left in range(width):
        rows = -1
        for right in range(left + 1, width + 1):
            rows &= level[right - 1]
            if rows.bit_count() < 2:
                break
            sides = upright[left] & upright[right]
            if rows & sides:
                found[left, right] += _closed_spans(rows, sides)
    return found


@lru_cache(maxsize=8192)
def _closed_spans(rows: int, sides: int) -> tuple[Span, ...]:
    """The pairs of heights in `rows` with every square between them in `sides`. Both are sets of bits."""
    heights = [v for v in range(rows.bit_length()) if rows >> v & 1]
    return tuple((low, high) for low, high in combinations(heights, 2) if not ~sides & ((1 << high) - (1 << low)))
