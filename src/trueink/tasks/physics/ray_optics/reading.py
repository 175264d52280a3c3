"""Reads a bench from its ink: the grid from its lines, and each mirror's slant from the ends of its bar."""

import math

import numpy as np

from trueink.authoring import Ink, Mark, Misread, Reading, Spot, sole
from trueink.kit.arrows import read_arrowhead
from trueink.picture import Point
from trueink.picture.outline import angle_between, bearing
from trueink.tasks.physics.ray_optics.content import Bench, place
from trueink.tasks.physics.ray_optics.lattice import SIZES, Node, lattice_of
from trueink.tasks.physics.ray_optics.styles import Site

_SLACK_PX, _LABEL_SLACK_PX, _SLACK_DEGREES = 0.6, 6, 1.0


class _Grid:
    """The one lattice whose lines are those that were drawn."""

    def __init__(self, mark: Mark) -> None:
        drawn, box = mark.outline.ends, mark.outline.hull_box
        for lattice in (lattice_of(shape, size) for shape, sizes in SIZES.items() for size in sizes):
            site = Site(lattice, box.centre, box.width / lattice.extent.width)
            if len(lattice.lines) == len(drawn):
                lines = np.array([(site.at(start), site.at(end)) for start, end in lattice.lines])
                if np.abs(lines - drawn).max() < _SLACK_PX:
                    self.lattice, self.centres = lattice, np.array([site.at(node) for node in lattice.nodes])
                    return
        raise Misread("the grid's lines are those of no lattice")

    def node_under(self, mark: Mark) -> Node:
        gaps = np.abs(self.centres - mark.centre).max(axis=1)
        if gaps.min() > _SLACK_PX:
            raise Misread(f"{mark} is not on a node")
        return self.lattice.nodes[int(gaps.argmin())]

    def names(self, labels: list[Mark], axis: int) -> tuple[str, ...]:
        """The label that stands in line with each column, or each row."""
        lines = np.unique(self.centres[:, axis])[1:-1] if labels else ()
        in_line = ([label for label in labels if abs(label.centre[axis] - line) < _LABEL_SLACK_PX] for line in lines)
        return tuple(sole(found, "name of a grid line").text for found in in_line)

    def half_directions(self, degrees: float) -> int:
        count = round(degrees / self.lattice.degrees(1))
        if angle_between(degrees, self.lattice.degrees(count)) > _SLACK_DEGREES:
            raise Misread("a mirror or the laser is askew")
        return count


def read(ink: Ink) -> Reading:
    floor = ink.one("grid")
    grid = _Grid(floor)
    lattice = grid.lattice
    optics = {grid.node_under(mark): mark for mark in ink.all("optic")}
    bars = {node: mark.paths[-1].outline.vertices for node, mark in optics.items()}
    mirrors = {node: grid.half_directions(bearing(*bar)) % len(lattice.steps) for node, bar in bars.items()}
    laser = None
    for mark in ink.all("laser"):
        heading = grid.half_directions(read_arrowhead(mark.paths[-1].outline)[1]) // 2 % len(lattice.steps)
        laser = grid.node_under(mark.paths[0]), heading
    for plane in ink.all("plane"):
        if not any(_is_in_line(plane.outline.vertices, bar) for bar in bars.values()):
            raise Misread(f"{plane} continues no mirror")
    bench = Bench(
        lattice.shape,
        lattice.size,
        mirrors,
        laser,
        splitters=frozenset(node for node, mark in optics.items() if mark.paint.fill),
        targets=frozenset(map(grid.node_under, ink.all("target"))),
        detector=next(map(grid.node_under, ink.all("detector")), None),
        tags={tag.text: grid.node_under(_tagged(tag, optics, bars)) for tag in ink.all("tag")},
        points={point.text: grid.node_under(point) for point in ink.all("point")},
        columns=grid.names(ink.all("column"), 0),
        rows=grid.names(ink.all("row"), 1),
    )
    centres = zip(lattice.nodes, grid.centres.tolist(), strict=True)
    places: dict[str, Mark | Spot] = {place(node): floor.at((x, y)) for node, (x, y) in centres}
    places |= {place(node): mark for node, mark in optics.items()}
    places |= {place(grid.node_under(mark)): mark for mark in [*ink.all("target"), *ink.all("point")]}
    for node in bars if bench.detector else ():
        places |= {f"end-{place(node)}-{number}": optics[node].at(end) for number, end in enumerate(bars[node])}
    return Reading(bench, places)


def _tagged(tag: Mark, optics: dict[Node, Mark], bars: dict[Node, list[Point]]) -> Mark:
    """The mirror at whose end the tag's stem starts."""
    root = tag.outline.vertices[0]
    held = (optics[node] for node, bar in bars.items() if any(math.dist(root, end) < _SLACK_PX for end in bar))
    return sole(held, f"mirror on the stem of {tag}")


def _is_in_line(line: list[Point], points: list[Point]) -> bool:
    (x0, y0), (x1, y1) = line[0], line[-1]
    slack = _SLACK_PX * math.dist(line[0], line[-1])
    return all(abs((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) < slack for x, y in points)
