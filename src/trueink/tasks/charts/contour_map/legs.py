"""Straight stretches of path whose crossings leave no doubt."""

from collections.abc import Sequence
from itertools import groupby

import shapely

from trueink.authoring import Step
from trueink.picture import Box, Point
from trueink.tasks.charts.contour_map.content import is_free
from trueink.tasks.charts.contour_map.terrain import Crossing, Terrain

# In pixels: the sideways shift that must change no crossing, and how far it may move one along a shallow line.
_SHIFT, _SLIDE = 3, 12
_END_ROOM, LABEL_ROOM, PATH_ROOM = 6, 34, 26
# The most that a path runs on past its last line.
RUN_ON = 20


def can_start(terrain: Terrain, point: Point, others: Sequence[Point] = ()) -> bool:
    """Whether a lettered dot has room here, between lines."""
    return is_free(terrain, point, others) and terrain.nearest(point)[1] > _END_ROOM


def has_room(terrain: Terrain, leg: Sequence[Point], others: Sequence[Sequence[Point]] = ()) -> bool:
    """Whether it stays on the map, away from labels and from other legs."""
    if not terrain.frame.grown(-16).contains(Box(*leg[1], *leg[1])):
        return False
    lines = shapely.linestrings([leg, *others, *((label, label) for label in terrain.labels.values())])
    room = [PATH_ROOM] * len(others) + [LABEL_ROOM] * len(terrain.labels)
    return bool((shapely.distance(lines[0], lines[1:]) > room).all())


def is_plain(terrain: Terrain, start: Point, end: Point, crossings: Sequence[Crossing]) -> bool:
    """Whether it grazes no line, and ends on none."""
    if terrain.nearest(end)[1] <= _END_ROOM:
        return False
    for aside in (-_SHIFT, _SHIFT):
        shifted = terrain.crossings(start, end, aside, beyond=4)
        if [each.line for each in shifted] != [each.line for each in crossings]:
            return False
        if any(abs(one.along - other.along) > _SLIDE for one, other in zip(shifted, crossings, strict=True)):
            return False
    return True


def length_to_pass(crossings: Sequence[Crossing], count: int) -> float:
    """How long a leg must be to stop well between this many of its crossings and the rest."""
    last = crossings[count - 1].along
    return last + min([RUN_ON, *((following.along - last) / 2 for following in crossings[count : count + 1])])


def runs(crossings: Sequence[Crossing]) -> list[Step]:
    """In words, how many go up, then how many down, and so on."""
    stretches = groupby(crossing.rise for crossing in crossings)
    return [Step("up" if rise > 0 else "down", count=len(list(run))) for rise, run in stretches]


def rises_without_ticks(terrain: Terrain, crossings: Sequence[Crossing]) -> list[int]:
    """As one has them who takes every closed line for a hill."""
    return [-rise if line in terrain.hollows else rise for _, line, rise in crossings]
