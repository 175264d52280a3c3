"""How many triangles or rectangles a figure holds, those that other lines cross among them."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, TaskParams, require
from trueink.picture import Point
from trueink.tasks.geometry.line_figure import grammar
from trueink.tasks.geometry.line_figure.arrangement import Arrangement, arranged, endless, healed, with_another_gap
from trueink.tasks.geometry.line_figure.content import Figure, sides
from trueink.tasks.geometry.line_figure.regions import regions
from trueink.tasks.geometry.line_figure.scene import named, place, scene

TRIANGLES = (range(2, 7), range(5, 12), range(10, 20), range(36, 60), range(190, 240))
RECTANGLES = (range(2, 8), range(6, 14), range(12, 26), range(50, 80), range(280, 360))
# How many more there would be without the gaps, at least.
SPOILED = (range(1), range(3), range(1, 8), range(14, 32), range(70, 120))
_MOST_SPOILED_BY_A_GAP = 10


class Shape(NamedTuple):
    """The side that leaves each corner lies on the line of the same place."""

    corners: tuple[Point, ...]
    lines: tuple[int, ...]

    @property
    def centroid(self) -> Point:
        xs, ys = zip(*self.corners, strict=True)
        return sum(xs) / len(xs), sum(ys) / len(ys)


def triangles_closed_by(lines: Arrangement, last: int) -> list[Shape]:
    """Three lines make a triangle if each meets the others, and not all at one point."""
    met = [(line, point) for line, point in lines.meets[last].items() if line < last]
    return [
        Shape((start, end, lines.meets[first][second]), (last, second, first))
        for (first, start), (second, end) in combinations(met, 2)
        if start != end and second in lines.meets[first]
    ]


def rectangles_closed_by(lines: Arrangement, last: int) -> list[Shape]:
    """All lines run in two perpendicular ways, so two that meet this one and both meet another make a rectangle."""
    meets = lines.meets
    met = [(line, point) for line, point in meets[last].items() if line < last]
    return [
        Shape((start, end, meets[second][opposite], meets[first][opposite]), (last, second, opposite, first))
        for (first, start), (second, end) in combinations(met, 2)
        for opposite in meets[first]
        if opposite < last and opposite in meets[second]
    ]


@dataclass(frozen=True)
class Kind:
    """A kind of shape: how its figures are built, how it is found, and how one is marked."""

    name: str
    corners: int
    frame: Callable[[Rng, int], grammar.Web]
    constructions: grammar.Constructions
    closed_by: Callable[[Arrangement, int], list[Shape]]
    marked: Callable[[Shape], Any]

    def shapes(self, lines: Arrangement) -> list[Shape]:
        return [shape for line in range(len(lines.segments)) for shape in self.closed_by(lines, line)]

    def propose(self, rng: Rng, params: TaskParams, count: int) -> tuple[Figure, Operands]:
        """A figure with too many, in which gaps then spoil the rest. No one gap spoils a large share."""
        web = self.frame(rng, params.level)
        total = count + rng.choice(SPOILED[params.level - 1])
        grammar.grow(rng, web, self.constructions, lambda lines, last: len(self.closed_by(lines, last)), total)
        shapes = self.shapes(web)
        on_line = defaultdict(list)
        for number, shape in enumerate(shapes):
            for line, side in zip(shape.lines, sides(shape.corners), strict=True):
                on_line[line].append((number, *side))
        left, cut = set(range(len(shapes))), []
        for piece in web.long_pieces(rng) if params.level > 1 else ():
            if len(left) == count:
                break
            spoiled = left & {n for n, start, end in on_line[piece.line] if start <= piece.start and piece.end <= end}
            if 0 < len(spoiled) <= min(len(left) - count, 4 + count // 10, _MOST_SPOILED_BY_A_GAP):
                left -= spoiled
                cut.append(piece)
        require(len(left) == count, "no gaps leave the right number of shapes")
        figure = web.with_gaps(cut)
        return grammar.tilted(rng, figure) if web.dense and self.corners == 4 else figure, {}

    def solve(self, figure: Figure) -> Solution:
        lines, steps = arranged(figure.segments), [Step("closing", shape=self.name)]
        shapes: list[Shape] = []
        for line, (start, end) in enumerate(lines.segments):
            if closed := self.closed_by(lines, line):
                shapes += closed
                found = [Step("corners", corners=[place("corner", at) for at in each.corners]) for each in closed]
                ends = {"start": place("corner", start), "end": place("corner", end)}
                steps.append(Step("closes", **ends, count=len(closed), shapes=found, total=len(shapes)))
        return Solution(len(shapes), list(map(self.marked, shapes)), steps, {"lines": len(lines.segments)})

    def points(self, figure: Figure) -> dict[str, Point]:
        lines = arranged(figure.segments)
        corners = named("corner", (stop for line in range(len(lines.segments)) for stop in lines.stops(line)))
        return corners | named("centroid", (shape.centroid for shape in self.shapes(lines)))

    def task(self, counts: Sequence[range], annotation: str) -> Task:
        def undivided(figure: Figure) -> int:
            return sum(region.corners == self.corners for region in regions(arranged(figure.segments)))

        return Task(
            scene(self.points, with_another_gap),
            f"How many {self.name}s of any size are in the figure?",
            self.solve,
            answer=Integer(levels=counts),
            annotation=annotation,
            propose=self.propose,
            shortcuts=(
                Shortcut("overlook the gaps", lambda figure: len(self.shapes(Arrangement(healed(figure.segments))))),
                Shortcut("only those that no line crosses", undivided),
                Shortcut("the number of lines", lambda figure: len(figure.segments)),
                Shortcut("the formula for a full grid", self._as_if_all_lines_met),
            ),
        )

    def _as_if_all_lines_met(self, figure: Figure) -> int:
        if self.corners == 3:
            return math.comb(len(healed(figure.segments)), 3)
        ways = Counter((across, down) for across, down, _ in set(map(endless, figure.segments)))
        return math.prod(math.comb(lines, 2) for lines in ways.values())


def _centroid(shape: Shape) -> str:
    return place("centroid", shape.centroid)


def _diagonal(shape: Shape) -> tuple[str, str]:
    return place("corner", min(shape.corners, key=sum)), place("corner", max(shape.corners, key=sum))


_TRIANGLE = Kind("triangle", 3, grammar.slanted_frame, grammar.SLANTED, triangles_closed_by, _centroid)
_RECTANGLE = Kind("rectangle", 4, grammar.upright_frame, grammar.UPRIGHT, rectangles_closed_by, _diagonal)
TRIANGLE_COUNT = _TRIANGLE.task(TRIANGLES, "point_set")
RECTANGLE_COUNT = _RECTANGLE.task(RECTANGLES, "segment_set")
