"""Which of some shapes is hidden in a tangle of lines.

All lines run between neighbours on a square lattice, diagonal ones too. A node is a number, and so is an edge, so
that a shape is moved by adding to it.
"""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from trueink.authoring import (
    Letter,
    Operands,
    Rng,
    Shortcut,
    Solution,
    Step,
    Task,
    TaskParams,
    least,
    most,
    only,
    require,
)
from trueink.kit.cards import LETTERS
from trueink.picture import Box, Point
from trueink.tasks.geometry.line_figure.content import Figure, Segment, at_origin, segment, sides
from trueink.tasks.geometry.line_figure.scene import named, place, scene
from trueink.tasks.geometry.plane import between


class Level(NamedTuple):
    """A shape has `edges` and fits in `span` cells. Each of its `decoys` lacks an edge. Other `lines` hide them."""

    options: int
    pitch: int
    span: int
    edges: int
    decoys: range
    overshoots: int
    lines: int


LEVELS = (
    Level(3, 72, 2, 6, range(1), 0, 6),
    Level(4, 72, 2, 7, range(2), 1, 12),
    Level(5, 48, 3, 8, range(2, 5), 3, 20),
    Level(6, 36, 4, 11, range(3, 7), 6, 50),
    Level(6, 30, 4, 13, range(5, 10), 6, 110),
)
_FIELD = Box(56, 54, 1064, 630)
_ROW = 64
_STEPS = (1, _ROW, _ROW + 1, _ROW - 1)


def _edges_of(segments: Sequence[Segment], pitch: int, origin: Point = (0, 0)) -> list[int]:
    edges: list[int] = []
    for (x0, y0), (x1, y1) in segments:
        first = round((y0 - origin[1]) / pitch) * _ROW + round((x0 - origin[0]) / pitch)
        last = round((y1 - origin[1]) / pitch) * _ROW + round((x1 - origin[0]) / pitch)
        step = abs(last - first) // round(max(x1 - x0, abs(y1 - y0)) / pitch)
        edges += range(4 * min(first, last) + _STEPS.index(step), 4 * max(first, last), 4 * step)
    return edges


def _point(node: int, pitch: int) -> Point:
    return _FIELD.x0 + node % _ROW * pitch, _FIELD.y0 + node // _ROW * pitch


def _segments_of(edges: Collection[int], pitch: int) -> tuple[Segment, ...]:
    segments = []
    for edge in edges:
        step, end = 4 * _STEPS[edge % 4], edge
        if edge - step not in edges:
            while end in edges:
                end += step
            segments.append(segment(_point(edge // 4, pitch), _point(end // 4, pitch)))
    return tuple(sorted(segments))


def _shifts(shape: Sequence[int], edges: Collection[int]) -> list[int]:
    """By how much the shape may be moved to lie wholly on the edges."""
    first, way = shape[0], shape[0] % 4
    shifts = [edge - first for edge in edges if edge % 4 == way]
    for edge in shape[1:]:
        shifts = [shift for shift in shifts if shift + edge in edges]
    return sorted(shifts)


def _shape(rng: Rng, level: Level) -> tuple[Point, ...]:
    """A polygon that grows by half a cell at a time. Its corners run clockwise."""
    x, y = rng.randrange(level.span), rng.randrange(level.span)
    loop = [complex(x, y) + corner for corner in (0, 1, 1 + 1j, 1j)]
    loop.pop(rng.randrange(4))
    for _ in range(20 * level.edges):
        index = rng.randrange(len(loop))
        start, end = loop[index - 1], loop[index]
        outwards = (end - start) * -1j
        new = rng.choice((start, end)) + outwards if abs(outwards) == 1 else (start + end + outwards) / 2
        # Two edges that cross share their middle.
        middles = {a + b for a, b in zip(loop, [*loop[1:], loop[0]], strict=True)}
        fits = min(new.real, new.imag) >= 0 and max(new.real, new.imag) <= level.span
        if fits and new not in loop and middles.isdisjoint((start + new, new + end)):
            loop.insert(index, new)
        if len(loop) == level.edges:
            break
    turns = zip([loop[-1], *loop], loop, [*loop[1:], loop[0]], strict=False)
    corners = at_origin([(b.real * level.pitch, b.imag * level.pitch) for a, b, c in turns if b - a != c - b])
    first = corners.index(min(corners))
    return corners[first:] + corners[:first]


@cache
def _frame_and_field(columns: int, rows: int) -> tuple[frozenset[int], frozenset[int]]:
    """The edges of the frame, and all edges on it or within it."""
    nodes = {y * _ROW + x for x in range(columns + 1) for y in range(rows + 1)}
    field = (4 * node + way for node in nodes for way, step in enumerate(_STEPS) if node + step in nodes)
    return frozenset(_edges_of(sides(Box(0, 0, columns, rows).corners), 1)), frozenset(field)


def _line_through(edge: int, reach: int) -> range:
    step = 4 * _STEPS[edge % 4]
    return range(edge - reach * step, edge + reach * step + 1, step)


def propose(rng: Rng, params: TaskParams, letter: str) -> tuple[Figure, Operands]:
    """Every shape has decoys alike, and the answer one more copy. Then every other copy loses an edge."""
    level = LEVELS[params.level - 1]
    columns, rows = int(_FIELD.width) // level.pitch, int(_FIELD.height) // level.pitch
    shapes = {each: _shape(rng, level) for each in LETTERS[: level.options]}
    require(len(set(shapes.values())) == len(shapes), "two shapes are the same")
    outlines = {each: _edges_of(sides(corners), level.pitch) for each, corners in shapes.items()}
    frame, field = _frame_and_field(columns, rows)
    edges, kept = set(frame), set[int]()
    for edge in rng.sample(sorted(field), level.lines):
        edges.update(_line_through(edge, rng.randint(1, 4)))
    for each, outline in outlines.items():
        for _ in range(rng.choice(level.decoys) + (each == letter)):
            shift = 4 * (rng.randint(0, rows - level.span) * _ROW + rng.randint(0, columns - level.span))
            copy = {edge + shift for edge in outline}
            edges |= copy
            kept = copy if each == letter else kept
            # Sides that run on past their corners keep a copy from standing out.
            edges.update(*(_line_through(edge + shift, 1) for edge in rng.sample(outline, level.overshoots)))
    edges &= field
    for outline in outlines.values():
        # From level 3 a shape's decoys lack different edges, so that each of its edges is worth checking.
        lacked = set[int]()
        for shift in _shifts(outline, edges):
            copy = {edge + shift for edge in outline}
            if copy != kept and copy <= edges:
                spare = sorted(copy - kept - frame)
                require(spare, "a shape cannot be rubbed out")
                fresh = [edge for edge in spare if edge - shift not in lacked]
                edges.remove(gone := rng.choice(fresh if fresh and params.level >= 3 else spare))
                lacked.add(gone - shift)
    return Figure(_segments_of(edges, level.pitch), shapes=shapes), {}


class Search:
    """A figure's edges, and those of its shapes."""

    edges: frozenset[int]

    def __init__(self, figure: Figure) -> None:
        self.pitch, self.edges = _lattice(figure.segments)
        self.outlines = {letter: _edges_of(sides(corners), self.pitch) for letter, corners in figure.shapes.items()}

    def found(self, outlines: Mapping[str, Sequence[int]]) -> list[tuple[str, int]]:
        return [(letter, shift) for letter, outline in outlines.items() for shift in _shifts(outline, self.edges)]

    def near_misses(self, letter: str) -> list[tuple[int, int]]:
        """Each shift at which the shape lacks just one edge, and that edge."""
        outline = self.outlines[letter]
        half = len(outline) // 2
        shifts = sorted({*_shifts(outline[:half], self.edges), *_shifts(outline[half:], self.edges)})
        lacking = {shift: [edge + shift for edge in outline if edge + shift not in self.edges] for shift in shifts}
        return [(shift, edges[0]) for shift, edges in lacking.items() if len(edges) == 1]

    def middle(self, edge: int) -> Point:
        return between(_point(edge // 4, self.pitch), _point(edge // 4 + _STEPS[edge % 4], self.pitch))

    def placed(self, corners: Sequence[Point], shift: int) -> list[Point]:
        left, top = _point(shift // 4, self.pitch)
        return [(left + x, top + y) for x, y in corners]


@lru_cache(maxsize=2)
def _lattice(segments: tuple[Segment, ...]) -> tuple[int, frozenset[int]]:
    pitch = math.gcd(*(round(end[axis] - start[axis]) for start, end in segments for axis in (0, 1)))
    require(pitch in {level.pitch for level in LEVELS}, "the lines keep to no lattice")
    return pitch, frozenset(_edges_of(segments, pitch, _FIELD[:2]))


def _evidence(figure: Figure) -> tuple[str, list[Point], dict[str, list[Point]]]:
    """The hidden shape's letter and corners, and for each other shape the breaks that spoil its near misses."""
    search = Search(figure)
    letter, shift = only(search.found(search.outlines), "hidden shape")
    others = [each for each in figure.shapes if each != letter]
    breaks = {each: [search.middle(edge) for _, edge in search.near_misses(each)] for each in others}
    return letter, search.placed(figure.shapes[letter], shift), breaks


def find_shape(figure: Figure) -> Solution:
    letter, corners, breaks = _evidence(figure)
    steps = [
        Step("nearly", letter=each, breaks=list(named("break", points))) if points else Step("absent", letter=each)
        for each, points in breaks.items()
    ]
    steps.append(Step("hidden", letter=letter, corners=list(named("corner", corners))))
    witnesses = [(place("corner", start), place("corner", end)) for start, end in sides(corners)]
    return Solution(letter, witnesses, steps, options={each: f"option-{each}" for each in figure.shapes})


def _points(figure: Figure) -> dict[str, Point]:
    _, corners, breaks = _evidence(figure)
    return named("corner", corners) | named("break", (point for points in breaks.values() for point in points))


def _with_another_shape(figure: Figure, rng: Rng) -> Iterator[Figure]:
    """An edge leaves the hidden shape, and mends another. Failing that, two options change places."""
    search = Search(figure)
    [(letter, shift)] = search.found(search.outlines)
    others = rng.shuffled(each for each in figure.shapes if each != letter)
    for _, lacking in (miss for each in others for miss in search.near_misses(each)):
        for edge in rng.shuffled(search.outlines[letter]):
            yield replace(figure, segments=_segments_of(search.edges - {edge + shift} | {lacking}, search.pitch))
    yield replace(figure, shapes={**figure.shapes, letter: figure.shapes[others[0]], others[0]: figure.shapes[letter]})


def _by_part(figure: Figure, part: slice) -> set[str]:
    search = Search(figure)
    return {letter for letter, _ in search.found({each: edges[part] for each, edges in search.outlines.items()})}


def _but_one_edge(figure: Figure, skipped: int) -> set[str]:
    search = Search(figure)
    parts = {each: [edge for edge in edges if edge != edges[skipped]] for each, edges in search.outlines.items()}
    return {letter for letter, _ in search.found(parts)}


def _by_slant(figure: Figure, *, diagonal: bool) -> set[str]:
    search = Search(figure)
    parts = {each: [edge for edge in edges if (edge % 4 > 1) == diagonal] for each, edges in search.outlines.items()}
    return {letter for letter, part in parts.items() if not part or _shifts(part, search.edges)}


def _fewest_near_misses(figure: Figure) -> set[str]:
    search = Search(figure)
    return least({letter: len(search.near_misses(letter)) for letter in figure.shapes})


def _most_copies(figure: Figure) -> set[str]:
    """The answer has one copy more than its decoys, which shows even to one who cannot see a break."""
    search = Search(figure)
    whole = [letter for letter, _ in search.found(search.outlines)]
    return most({letter: len(search.near_misses(letter)) + whole.count(letter) for letter in figure.shapes})


def _features(figure: Figure) -> dict[str, list[float]]:
    return {
        letter: [len(corners), *map(max, zip(*corners, strict=True)), sum(math.dist(*side) for side in sides(corners))]
        for letter, corners in figure.shapes.items()
    }


EMBEDDED_FIGURE_LABEL = Task(
    scene(_points, _with_another_shape),
    "Which shape is hidden in the figure, at its own size and not turned?",
    find_shape,
    answer=Letter(levels=[LETTERS[: level.options] for level in LEVELS]),
    annotation="segment_set",
    propose=propose,
    identity=lambda figure: sorted(Search(figure).edges),
    features=_features,
    shortcuts=(
        Shortcut("match half of the outline", lambda figure: _by_part(figure, slice(None, None, 2))),
        Shortcut("match all but the first stretch", lambda figure: _but_one_edge(figure, 0)),
        Shortcut("match all but the last stretch", lambda figure: _but_one_edge(figure, -1)),
        Shortcut("match only the level and upright sides", lambda figure: _by_slant(figure, diagonal=False)),
        Shortcut("match only the slanted sides", lambda figure: _by_slant(figure, diagonal=True)),
        Shortcut("the shape with the fewest near misses", _fewest_near_misses),
        Shortcut("the shape with the most copies, broken or not", _most_copies),
    ),
    version=2,
)
