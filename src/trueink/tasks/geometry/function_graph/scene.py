"""The scene, and its reader, which takes the scales from the axes' numbers and each curve from its outline."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise, product

import numpy as np

from trueink.authoring import Ink, Mark, Misread, Reading, Rng, Scene, Spot, sole
from trueink.kit.axes import read_value_axis
from trueink.picture import Point
from trueink.tasks.geometry.function_graph.content import BEYOND, Arc, Curve, Node, Plot, node
from trueink.tasks.geometry.function_graph.drawing import draw
from trueink.tasks.geometry.function_graph.sampling import redrawn
from trueink.tasks.geometry.styles import FigureParams

# In cells, how far ink may be from where it should; in pixels, a name from its curve's end, and a mark from its point.
_SLACK, _NAME_REACH_PX, _MARK_REACH_PX = 0.02, 28, 20


class _Grid:
    def __init__(self, panel: Mark) -> None:
        self.mark = panel.one("columns")
        across, up = read_value_axis(panel, "x", self.mark), read_value_axis(panel, "y", panel.one("rows"))
        self.x, self.y = across.ticks, up.ticks
        self.origin = np.array([across.scale(self.x.low), up.scale(self.y.low)])
        far = np.array([across.scale(self.x.high), up.scale(self.y.high)])
        self.cell = (far - self.origin) / (self.x.intervals, self.y.intervals)

    def spot(self, point: Point) -> Spot:
        (left, bottom), (width, height) = self.origin.tolist(), self.cell.tolist()
        return self.mark.at((left + point[0] * width, bottom + point[1] * height), _MARK_REACH_PX)

    def node(self, mark: Mark) -> Node:
        at = (np.array(mark.centre) - self.origin) / self.cell
        if np.abs(at - at.round()).max() > _SLACK:
            raise Misread(f"{mark} is not on a point of the grid")
        return round(at[0]), round(at[1])

    def arcs(self, mark: Mark) -> tuple[Arc, ...]:
        points, at, arcs = ((mark.outline.xy - self.origin) / self.cell).tolist(), -1, list[Arc]()
        for op in mark.outline.ops:
            at += 3 if op == "C" else 1
            if op == "C":
                arcs.append(self._arc([(x - len(arcs), y) for x, y in points[at - 3 : at + 1]]))
        if len(arcs) != self.x.intervals:
            raise Misread(f"{mark} does not span the grid")
        return tuple(arcs)

    def _arc(self, controls: Sequence[Point]) -> Arc:
        """An end that stops short of its line, at the grid's edge, runs off along an asymptote."""

        def end(line: int, point: Point, towards: Point) -> tuple[int, int]:
            if abs(point[0] - line) > _SLACK or point[0] == towards[0]:
                return BEYOND if point[1] > 0.5 else -BEYOND, 0
            return round(point[1]), round((towards[1] - point[1]) / (towards[0] - point[0]))

        (first, first_slope), (last, last_slope) = end(0, *controls[:2]), end(1, *controls[:1:-1])
        arc = Arc(first, last, first_slope, last_slope)
        if max(map(math.dist, controls, arc.controls(self.y.intervals))) > _SLACK:
            raise Misread("a curve does not run from point to point of the grid")
        return arc


def _curve(arcs: tuple[Arc, ...], dots: Mapping[Node, bool]) -> Curve:
    """The function takes the value of its curve, unless a dot says otherwise."""
    filled = {column: row for (column, row), is_filled in dots.items() if is_filled}
    values = [
        filled.get(column, None if (column, row) in dots or abs(row or 0) == BEYOND else row)
        for column, row in enumerate(Curve.unbroken(arcs).values)
    ]
    curve = Curve(arcs, tuple(values))
    if curve.dots() != dots:
        raise Misread("the dots do not say what a curve does at its breaks")
    return curve


def _plot(panel: Mark, grid: _Grid) -> Plot:
    arcs = {mark: grid.arcs(mark) for mark in panel.all("curve")}
    dots: dict[Mark, dict[Node, bool]] = {mark: {} for mark in arcs}
    for dot in panel.all("dot"):
        column, row = grid.node(dot)
        owners = [mark for mark in arcs if mark.paint.stroke == dot.paint.stroke]
        if len(owners) > 1:
            owners = [mark for mark in owners if Curve.unbroken(arcs[mark]).values[column] == row]
        dots[sole(owners, f"curve for {dot}")][column, row] = dot.paint.fill == dot.paint.stroke
    curves, names = {}, panel.all("name")
    for mark, its in arcs.items():
        if mark.outline.ops.count("M") > 1 and sum(other.paint.stroke == mark.paint.stroke for other in arcs) > 1:
            raise Misread("a curve that jumps has no colour of its own")
        x, y = mark.outline.xy[-1].tolist()
        near = (name for name in names if 0 < name.centre[0] - x < _NAME_REACH_PX and abs(name.centre[1] - y) < 10)
        curves[sole(near, f"name for {mark}").text if names else ""] = _curve(its, dots[mark])
    poles = [
        column for its in arcs.values() for column, (arc, _) in enumerate(pairwise(its), 1) if abs(arc.end) == BEYOND
    ]
    if poles != [round((line.centre[0] - grid.origin[0]) / grid.cell[0]) for line in panel.all("asymptote")]:
        raise Misread("the dashed lines are not the asymptotes")
    return Plot(grid.x, grid.y, dict(sorted(curves.items())))


def _edits(plot: Plot, rng: Rng) -> Iterable[Plot]:
    return redrawn(plot, rng, list(plot.curves))


def scene(points: Callable[[Plot], Mapping[str, Point]] | None = None) -> Scene:
    """The scene as one task needs it. `points` works out, from what was read, those that it names beside nodes."""

    def read(ink: Ink) -> Reading:
        main, options = ink.one("plot"), {option.one("title").text: option for option in ink.all("option")}
        grid = _Grid(main)
        plot = replace(
            _plot(main, grid), options={letter: _plot(mark, _Grid(mark)) for letter, mark in sorted(options.items())}
        )
        on_curves = {
            (column, row)
            for curve, column in product(plot.curves.values(), range(plot.x.intervals + 1))
            for row in (*curve.limits(column), curve.values[column])
            if row is not None and abs(row) != BEYOND
        }
        named = {node(*at): at for at in sorted(on_curves)} | dict(points(plot) if points else {})
        places: dict[str, Mark | Spot] = {name: grid.spot(at) for name, at in named.items()}
        return Reading(plot, places | {f"option-{letter}": mark for letter, mark in options.items()})

    return Scene(version=2, params=FigureParams, draw=draw, read=read, edits=_edits, contrast={"curve": 3, "dot": 3})
