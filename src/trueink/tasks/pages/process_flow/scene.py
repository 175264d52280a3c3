"""The flowchart scene, and its reader. An arrow joins the two shapes that its drawn path ends on."""

import math
from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

from trueink.authoring import Axis, Ink, Mark, Misread, Reading, Scene, Spot, TaskParams, sole
from trueink.kit.connectors import read_connectors, touched
from trueink.kit.sway import check_curves_apart
from trueink.tasks.pages.process_flow.content import BRANCHES, Chart, Node, place, with_branches_swapped
from trueink.tasks.pages.process_flow.drawing import draw
from trueink.tasks.pages.process_flow.styles import STYLES

# Of a diamond's height, how near to its corner a Yes or a No stands.
_BESIDE = 0.42
_IN_LINE_PX = 40


class Params(TaskParams):
    style: Annotated[str, Axis("Where the flowchart might have been drawn.", tuple(STYLES), look=True)]


def _kind(shape: Mark) -> str:
    """An outline starts at a diamond's top, at the middle of a round end, or by a rectangle's corner."""
    (x, y), (middle_x, middle_y) = shape.outline.vertices[0], shape.centre
    return "decision" if abs(x - middle_x) < 1 else "terminal" if abs(y - middle_y) < 1 else "step"


def _ranks(shapes: Sequence[Mark], axis: int) -> dict[Mark, int]:
    """Each shape's column, or its row. The shapes in one need not be quite in line."""
    places = sorted(shape.centre[axis] for shape in shapes)
    starts = [after for before, after in pairwise(places) if after - before > _IN_LINE_PX]
    return {shape: bisect(starts, shape.centre[axis]) for shape in shapes}


def read(ink: Ink) -> Reading:
    lanes, shapes = ink.all("lane"), ink.all("node")
    along = int(bool(lanes) and lanes[0].box.height > lanes[0].box.width)
    rows, slots = (_ranks(shapes, axis) for axis in (1 - along, along))

    def cell(shape: Mark) -> tuple[int, int]:
        slot = slots[shape]
        if lanes:
            return lanes.index(sole((lane for lane in lanes if lane.box.contains(shape.box)), f"lane of {shape}")), slot
        return rows[shape], slot

    shapes.sort(key=cell)
    check_curves_apart(ink.all("arrow"))
    links, words = read_connectors(ink.all("arrow")), ink.all("branch")
    ends = touched([spot.centre for link in links for spot in link], shapes)
    places: dict[str, Mark | Spot] = {place(index): shape for index, shape in enumerate(shapes)}
    exits: list[list[tuple[str, int]]] = [[] for _ in shapes]
    for link, source, target in zip(links, ends[::2], ends[1::2], strict=True):
        reach = _BESIDE * shapes[source].box.height
        beside = " ".join(word.text for word in words if math.dist(word.centre, link.start.centre) < reach)
        exits[source].append((beside, target))
        places[f"tail-{source}-{target}"] = link.start
        places[f"tip-{source}-{target}"] = link.end
    nodes = []
    for shape, leaving in zip(shapes, exits, strict=True):
        leaving.sort(reverse=True)
        if tuple(word for word, _ in leaving) not in ([BRANCHES] if _kind(shape) == "decision" else [(), ("",)]):
            raise Misread(f"{shape} has the wrong exits for its shape")
        nodes.append(Node(_kind(shape), shape.text, *cell(shape), tuple(target for _, target in leaving)))
    return Reading(Chart(ink.one("title").text, tuple(lane.text for lane in lanes), tuple(nodes)), places)


SCENE = Scene(
    version=2,
    params=Params,
    draw=draw,
    read=read,
    edits=with_branches_swapped,
    overlaps=("branch",),
    contrast={"lane": 1, "arrow": 3},
    dense=True,
)
