"""A solid, its lamps and its shadows, as plain data.

A `way` is a direction from the solid, in degrees clockwise from east.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from typing import Annotated, NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from trueink.authoring import Axis, Between, Rng, TaskParams, only, require
from trueink.kit import cards
from trueink.kit.themes import NAMED_COLORS
from trueink.picture import Box, Point
from trueink.picture.outline import angle_between, bearing, polar
from trueink.tasks.physics.shadow_cause.optics import SIZES, Solid

WHOLE_FLOOR, FLOOR_BESIDE_CARDS = Box(0, 104, 1120, 896), Box(0, 104, 896, 896)
# Every way is a multiple of a room's or a hall's step, and a shadow lies so near its way that a viewer can tell it.
WAY_STEP_DEG, HALL_STEP_DEG, MAX_STRAY_DEG = 7.5, 12, 3
_BAY_COLUMNS = {4: 2, 9: 3, 12: 4}
# How far, in pixels, a lamp may stand each way. Each range keeps the lamp's bulb nearer its own direction than any
# other bulb is, and the lamp clear of the shadow that points at it.
_DISTANCES = {
    "east": (385, 470),
    "southeast": (365, 440),
    "south": (340, 372),
    "southwest": (365, 440),
    "west": (385, 470),
    "northwest": (315, 410),
    "north": (262, 296),
    "northeast": (315, 410),
}
COMPASS = tuple(_DISTANCES)
COMPASS_WAYS = tuple(range(0, 360, 45))


class FloorParams(TaskParams):
    object_shape: Annotated[str, Axis("The solid.", tuple(SIZES))]
    object_color: Annotated[str, Axis("The solid's colour.", tuple(NAMED_COLORS), look=True)]
    object_scale: Annotated[
        float, Axis("The solid's size, and so its shadow's.", Between(0.8, 1), levels=(1.0, 0.98, 0.95, 0.9, 0.85))
    ]
    shadow_contrast: Annotated[
        float, Axis("The shadow's contrast with the floor.", Between(1.7, 3), draw=Between(2.2, 3), look=True)
    ]
    floor_pattern: Annotated[str, Axis("The floor's pattern.", ("plain", "tiles", "checker", "planks"), look=True)]
    floor_turn_deg: Annotated[
        float,
        Axis(
            "The pattern's turn. At 0 and 45 it guides the eye; between them it misleads.",
            Between(0, 90),
            levels=(0.0, (0.0, 45.0), Between(0, 90), Between(10, 35), Between(18, 27)),
            look=True,
        ),
    ]
    lamp_model: Annotated[str, Axis("What all the lamps look like.", ("globe", "lantern", "bulb"), look=True)]


class Lamp(NamedTuple):
    """Its `name` is its letter or, in a room that shows which lamp is `lit`, its number clockwise."""

    way: float
    distance: float
    name: str = ""
    lit: bool = False


class Sketch(NamedTuple):
    """An option: the shadow that a solid of this shape would cast this way."""

    letter: str
    way: float
    shape: str


@dataclass(frozen=True)
class Room:
    """The solid stands `at` a pixel. `shadows` are the ways that they point. They and `lamps` go clockwise."""

    shape: str
    at: Point
    lamps: tuple[Lamp, ...]
    shadows: tuple[float, ...] = ()
    sketches: tuple[Sketch, ...] = ()
    many_lights: bool = False
    scale: float = 1
    turn: float = 0
    size: float = 1

    @property
    def solid(self) -> Solid:
        return Solid(self.shape, self.scale, self.turn, self.at, self.size)

    def base_of(self, lamp: Lamp) -> Point:
        return polar(self.at, lamp.distance, lamp.way)

    def source_of(self, shadow: float) -> Lamp | None:
        return next((lamp for lamp in self.lamps if lamp.way == opposite(shadow)), None)

    def light_for(self, shadow: float) -> Point:
        """The base of the lamp that casts a shadow this way. One that is not in the picture casts a middling one."""
        way = opposite(shadow)
        return self.base_of(self.source_of(shadow) or Lamp(way, self.size * sum(_distances(way)) / 2))

    def lamps_without_a_shadow(self) -> list[Lamp]:
        return [lamp for lamp in self.lamps if opposite(lamp.way) not in self.shadows]


@dataclass(frozen=True)
class Hall:
    """Rooms side by side, from left to right, whose lamps light no other room. A lamp's name is `<room>-<number>`."""

    rooms: tuple[Room, ...]
    sketches: tuple[Sketch, ...] = ()

    @property
    def model(self) -> Room:
        """The room in which the sketches are made: at full size, and with every lamp at a middling distance."""
        return Room(self.rooms[0].shape, (0, 0), (), sketches=self.sketches, turn=10)


Floor = Room | Hall


def rooms_of(floor: Floor) -> tuple[Room, ...]:
    return floor.rooms if isinstance(floor, Hall) else (floor,)


def room_in_question(floor: Floor) -> Room:
    """Of a hall, the room with the wrong shadow, in which only that shadow's lamp is lit."""
    if isinstance(floor, Room):
        return floor
    lacking = ((room, lamp) for room in floor.rooms for lamp in room.lamps_without_a_shadow())
    room, lamp = only(lacking, "lamp whose shadow is wrong")
    return replace(lighting(room, lamp.way), sketches=floor.sketches)


def bays(area: Box, count: int) -> list[Box]:
    columns = _BAY_COLUMNS[count]
    return list(cards.slots(area, columns, count // columns, 0))


def prefixes(floor: Floor) -> list[str]:
    """What starts the names of each room's places."""
    return [f"{number}-" for number in range(len(floor.rooms))] if isinstance(floor, Hall) else [""]


def shown(floor: Floor) -> Floor:
    rooms = tuple(replace(room, many_lights=False, scale=1, turn=0, size=1) for room in rooms_of(floor))
    return replace(floor, rooms=rooms) if isinstance(floor, Hall) else rooms[0]


def opposite(way: float) -> float:
    return (way + 180) % 360


def compass_name(way: float) -> str:
    return COMPASS[int((way + 22) % 360 // 45)]


@cache
def _distances(way: float) -> tuple[float, ...]:
    all_ends = zip(*_DISTANCES.values(), strict=True)
    return tuple(float(np.interp(way, COMPASS_WAYS, ends, period=360)) for ends in all_ends)


def any_distance(rng: Rng, way: float) -> float:
    return rng.uniform(*_distances(way))


def way_of(foot: Point, shadow: BaseGeometry) -> float:
    return bearing(foot, (shadow.centroid.x, shadow.centroid.y))


def random_room(
    rng: Rng, params: FloorParams, ways: Iterable[float], floor: Box = WHOLE_FLOOR, nearness: float = 1
) -> Room:
    """A solid with a lamp each way. The lamps have no names yet, and there are no shadows."""
    lamps = tuple(Lamp(way, round(nearness * any_distance(rng, way))) for way in sorted(ways))
    offsets = [polar((0, 0), lamp.distance, lamp.way) for lamp in lamps]
    spread = Box.enclosing(Box(*offset, *offset) for offset in [*offsets, (0, 0)])
    free = Box(floor.x0 + 50 - spread.x0, 168 - spread.y0, floor.x1 - 50 - spread.x1, floor.y1 - 38 - spread.y1)
    require(free.width > 0 and free.height > 0, "the lamps do not fit on the floor")
    require(not any(a.overlaps(b) for a, b in combinations(map(_lamp_box, offsets), 2)), "two lamps would overlap")
    at = round(rng.uniform(free.x0, free.x1)), round(rng.uniform(free.y0, free.y1))
    turn = rng.choice((-1, 1)) * rng.uniform(4, 18)
    return Room(params.object_shape, at, lamps, scale=params.object_scale, turn=turn)


def _lamp_box(base: Point) -> Box:
    return Box(base[0] - 30, base[1] - 156, base[0] + 30, base[1] + 26)


def true_to_its_way(room: Room, solid: Solid, way: float) -> BaseGeometry:
    """The solid's shadow this way, if it lies plainly along it."""
    shadow = solid.shadow(room.light_for(way))
    require(angle_between(way_of(room.at, shadow), way) < MAX_STRAY_DEG - 0.2, "a shadow would stray from its line")
    return shadow


def require_fair_shadows(room: Room, ways: Sequence[float]) -> None:
    """Every shadow that could fall is tested, and not only those that do, so that the room betrays none of them."""
    solid = room.solid
    lamps = shapely.union_all([shapely.box(*_lamp_box(room.base_of(lamp))) for lamp in room.lamps])
    for way in ways:
        shadow = true_to_its_way(room, solid, way)
        require(not shadow.intersects(lamps), "a shadow would touch a lamp")
        require(WHOLE_FLOOR.grown(-8).contains(Box(*shadow.bounds)), "a shadow would leave the floor")


def named(room: Room, names: Iterable[str]) -> Room:
    return replace(room, lamps=tuple(lamp._replace(name=name) for lamp, name in zip(room.lamps, names, strict=True)))


def lighting(room: Room, way: float) -> Room:
    return replace(room, lamps=tuple(lamp._replace(lit=lamp.way == way) for lamp in room.lamps))
