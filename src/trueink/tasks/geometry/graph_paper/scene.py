"""The scene, and its reader, which takes the lattice from the ruling and every corner from the lattice."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated

from trueink.authoring import Axis, Ink, Mark, Misread, Reading, Rng, Scene, Spot
from trueink.kit.arrows import read_arrowhead
from trueink.picture import Point
from trueink.tasks.geometry.graph_paper.content import Kind, Paper, Shape, Sheet, midpoints, place
from trueink.tasks.geometry.graph_paper.drawing import draw
from trueink.tasks.geometry.graph_paper.lattices import LATTICES, Node
from trueink.tasks.geometry.styles import FigureParams

_SLACK_PX, _LABEL_SLACK_PX = 0.3, 4
_RULINGS = tuple(LATTICES)


class Params(FigureParams):
    ruling: Annotated[str, Axis("The lattice of the paper.", _RULINGS, levels=("square", *[_RULINGS] * 4))]


class _Ruling:
    def __init__(self, mark: Mark) -> None:
        ends = mark.outline.vertices
        lines = list(zip(ends[::2], ends[1::2], strict=True))
        level = sorted((start[1], start[0]) for start, end in lines if start[1] == end[1])
        rising = [(start, end) for start, end in lines if start[1] != end[1]]
        ruling = "square" if all(start[0] == end[0] for start, end in rising) else "triangular"
        (top, _), (self.bottom, self.left) = level[0], level[-1]
        self.paper = Paper(ruling, round((self.bottom - top) / (len(level) - 1) / LATTICES[ruling].rise))
        if any(abs(y - self.pixel((0, row))[1]) > _SLACK_PX for row, (y, _) in enumerate(reversed(level))):
            raise Misread("the rows of the ruling are not evenly spaced")
        feet = {self.node(end) for line in rising for end in line}
        if any((column, 0) not in feet for column in range(self.paper.columns + 1)):
            raise Misread("the ruling lacks a line")

    def pixel(self, node: Point) -> Point:
        x, y = self.paper.lattice.xy(node)
        return self.left + x * self.paper.pitch, self.bottom - y * self.paper.pitch

    def node(self, point: Point) -> Node:
        pitch = self.paper.pitch
        node = self.paper.lattice.nearest((point[0] - self.left) / pitch, (self.bottom - point[1]) / pitch)
        if math.dist(self.pixel(node), point) > _SLACK_PX:
            raise Misread(f"{point} is not on the lattice")
        return node

    def is_numbered(self, ink: Ink) -> bool:
        slips = [mark.centre[0] - self.pixel((int(mark.text), 0))[0] for mark in ink.all("across")]
        slips += [mark.centre[1] - self.pixel((0, int(mark.text)))[1] for mark in ink.all("up")]
        if any(abs(slip) > _LABEL_SLACK_PX for slip in slips):
            raise Misread("a number is not at its line")
        return bool(slips)


def _corners(mark: Mark) -> list[Point]:
    """A curve's are where the tangents at the two ends of each bend meet."""
    ops, xy = mark.outline.ops, mark.outline.xy
    if "C" not in ops:
        return list(mark.outline.vertices)
    if ops != f"ML{'C' * (len(ops) - 3)}L":
        raise Misread(f"{mark} is not one smooth line")
    from_start, from_end = 1.5 * xy[2:-1:3] - 0.5 * xy[1:-2:3], 1.5 * xy[3:-1:3] - 0.5 * xy[4:-1:3]
    if abs(from_start - from_end).max() > _SLACK_PX:
        raise Misread(f"{mark} does not bend smoothly")
    return [(x, y) for x, y in (xy[0].tolist(), *from_start.tolist(), xy[-1].tolist())]


def _kind(mark: Mark, has_head: bool) -> Kind:
    if has_head and "C" in mark.outline.ops:
        return "curve"
    if not mark.outline.ops.endswith("Z"):
        return "arrow" if has_head else "segment"
    return "outline" if not mark.paint.fill else "model" if mark.paint.fill_opacity > 0.4 else "tile"


def _no_edits(sheet: Sheet, rng: Rng) -> Iterable[Sheet]:
    """Each task has edits of its own, at what it asks about."""
    return ()


def half_a_step(sheet: Sheet) -> float:
    """In pixels. A mark must be nearer to its node than to the next."""
    return min(sheet.paper.pitch / 2, 30)


def scene(
    points: Callable[[Sheet], Mapping[str, Point]] | None = None, reach_on: Callable[[Sheet], float] = half_a_step
) -> Scene:
    """The scene as one task needs it. `points` works out, from what was read, those that it names beside corners."""

    def read(ink: Ink) -> Reading:
        ruled = ink.one("ruling")
        ruling = _Ruling(ruled)
        tips = {ruling.node(read_arrowhead(head.outline)[0]) for head in ink.all("head")}
        shapes = {}
        for mark in ink.all("shape"):
            corners = tuple(map(ruling.node, _corners(mark)))
            shapes[Shape(corners, _kind(mark, corners[-1] in tips))] = mark
        labels = {label.text: ruling.node(label.paths[0].centre) for label in ink.all("label")}
        pegs = {ruling.node(peg.centre): peg for peg in ink.all("peg")}
        sheet = Sheet(ruling.paper, tuple(sorted(shapes)), labels, tuple(sorted(pegs)), ruling.is_numbered(ink))

        reach = reach_on(sheet)
        places: dict[str, Mark | Spot] = {place("peg", node): peg for node, peg in pegs.items()}
        for (corners, kind), mark in shapes.items():
            if kind in ("tile", "model"):
                places[place("tile", corners[0])] = mark
            elif kind == "curve":
                on_it = mark.outline.xy[1::3].tolist()
                places |= {
                    place("passing", at): mark.at((x, y), reach)
                    for at, (x, y) in zip(midpoints(corners), on_it, strict=True)
                }
            else:
                places |= {place("corner", at): mark.at(ruling.pixel(at), reach) for at in corners}
        named = points(sheet) if points else {}
        return Reading(sheet, places | {name: ruled.at(ruling.pixel(at), reach) for name, at in named.items()})

    return Scene(
        version=2, params=Params, draw=draw, read=read, edits=_no_edits, contrast={"shape": 3, "head": 3, "peg": 3}
    )
