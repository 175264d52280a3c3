"""The map scene, and its readers: of a town from its streets' lines, and of a floor from the gaps in its walls."""

from dataclasses import replace
from typing import Annotated, Any

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from trueink.authoring import Axis, Ink, Look, Mark, Misread, Reading, Scene, Spot, TaskParams, sole
from trueink.kit.arrows import read_arrowhead
from trueink.picture import Box, Outline, Picture, Point
from trueink.picture.outline import angle_between, bearing
from trueink.tasks.pages.map.floor import Floor, Pair, draw_floor, either_way, shared_walls
from trueink.tasks.pages.map.town import Node, Street, Town, place, street, with_letters_swapped
from trueink.tasks.pages.map.town_drawing import draw_town

STYLES = ("modern", "visitor", "survey")
_NARROWEST_DOOR_PX = 12


class Params(TaskParams):
    style: Annotated[str, Axis("Whom the map or plan is drawn for.", STYLES, look=True)]


def _node(point: Point) -> Node:
    return round(point[0]), round(point[1])


def _shapes(ends: ArrayLike) -> NDArray[Any]:
    """A Shapely line for each two points."""
    return np.asarray(shapely.linestrings(np.asarray(ends, dtype=float).reshape(-1, 2, 2)))


def _lines(mark: Mark) -> list[Street]:
    nodes = [_node(point) for point in mark.outline.vertices]
    return sorted(map(street, nodes[::2], nodes[1::2]))


def _one_way(streets: list[Street], heads: Outline) -> list[Street]:
    """The street under each arrowhead, in the direction that it points."""
    arrows = [read_arrowhead(Outline.line(head)) for head in heads.xy.reshape(-1, 3, 2)]
    lines = shapely.STRtree(_shapes(streets))
    which, under = lines.query(shapely.points([tip for tip, _ in arrows]), "dwithin", 1)
    if which.tolist() != list(range(len(arrows))):
        raise Misread("an arrow is not on one street")
    pairs = zip((streets[at] for at in under.tolist()), arrows, strict=True)
    return [(a, b) if angle_between(bearing(a, b), heading) < 90 else (b, a) for (a, b), (_, heading) in pairs]


def _read_town(ink: Ink) -> Reading:
    streets, frame, labels = _lines(ink.one("streets")), ink.one("frame"), ink.all("distance")
    bar, metres = ink.one("scale").outline.hull_box, int(labels[-1].text.removesuffix(" m"))
    for label in labels:
        if abs(bar.x0 + bar.width * int(label.text.removesuffix(" m")) / metres - label.centre[0]) > 2:
            raise Misread("a label of the scale bar is out of place")
    town = Town(
        ink.one("title").text,
        ink.box,
        tuple(streets),
        round(read_arrowhead(ink.one("needle").outline)[1]) % 360,
        round(bar.width),
        metres,
        {disc.text: _node(disc.centre) for disc in ink.all("place")},
        frozenset(each for arrows in ink.all("arrows") for each in _one_way(streets, arrows.outline)),
        frozenset(each for paths in ink.all("cycle") for each in _lines(paths)),
    )
    return Reading(town, {place(node): frame.at(node) for node in town.junctions})


def _read_floor(ink: Ink) -> Reading:
    """Two rooms have a door where the wall between them has a gap, and it is locked if a bar lies in that gap."""
    marks = sorted(ink.all("room"), key=lambda room: (room.box.y0, room.box.x0))
    rooms, shell = tuple(room.outline.hull_box for room in marks), ink.one("shell")
    if any(room.text not in ("", str(number)) for number, room in enumerate(marks, 1)):
        raise Misread("the rooms are not numbered in reading order")
    shared = shared_walls(rooms)
    between = _shapes(list(shared.values()))
    pieces = _shapes(ink.one("walls").outline.xy)
    walls, built = shapely.STRtree(pieces).query(between, "covers")
    gaps = shapely.length(between) - np.bincount(walls, shapely.length(pieces)[built], len(shared))
    doors = {pair for pair, gap in zip(shared, gaps.tolist(), strict=True) if gap > _NARROWEST_DOOR_PX}
    pairs, tree = list(shared), shapely.STRtree(between)

    def walls_at(points: ArrayLike) -> list[Pair]:
        return [pairs[at] for at in np.asarray(tree.nearest(shapely.points(np.reshape(points, (-1, 2))))).tolist()]

    locked = frozenset(walls_at([lock.centre for lock in ink.all("lock")]))
    if not locked <= doors or any(1 < gap <= _NARROWEST_DOOR_PX for gap in gaps.tolist()):
        raise Misread("a lock or a gap is not that of a doorway")
    # A swing is an arc of three points, and then a leaf from its hinge.
    points = np.array(ink.one("swings").outline.vertices).reshape(-1, 5, 2)
    opened = set()
    for (one, other), (x, y) in zip(walls_at(points[:, (0, 3)].mean(axis=1)), points[:, 1].tolist(), strict=True):
        opened.add((one, other) if rooms[other].contains(Box(x, y, x, y)) else (other, one))
    if set(map(either_way, opened)) != doors - locked:
        raise Misread("the doors that swing are not those that are open")
    stairs = marks.index(sole((room for room in marks if room.box.contains(ink.one("stairs").box)), "stairwell"))
    places: dict[str, Mark | Spot] = {
        f"middle-{number}": shell.at(room.centre, min(room.width, room.height) / 4) for number, room in enumerate(rooms)
    }
    return Reading(Floor(ink.one("title").text, ink.box, rooms, stairs, frozenset(opened), locked), places)


def draw(content: Town | Floor, look: Look) -> Picture:
    return draw_town(content, look) if isinstance(content, Town) else draw_floor(content, look)


SCENE = Scene(
    version=2,
    params=Params,
    draw=draw,
    read=lambda ink: _read_floor(ink) if ink.all("room") else _read_town(ink),
    edits=with_letters_swapped,
    shown=lambda content: replace(content, module=0) if isinstance(content, Floor) else content,
    own_lines=("streets",),
    contrast={"streets": 1, "room": 1, "walls": 3, "arrows": 3, "swings": 3},
    dense=True,
)
