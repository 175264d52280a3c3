"""Ways to answer without following the line from a lamp through the solid."""

import math
from collections.abc import Callable

from trueink.authoring import Shortcut, least, most
from trueink.picture import Point
from trueink.picture.outline import angle_between, polar
from trueink.tasks.physics.shadow_cause.content import Floor, Hall, Lamp, Room, opposite, room_in_question, rooms_of
from trueink.tasks.physics.shadow_cause.optics import SIZES


def lamp_places(room: Room) -> dict[str, list[float]]:
    """Each lamp's place, the room beside it, and whether another stands opposite."""
    rows = {}
    for lamp in room.lamps:
        gaps = sorted(angle_between(lamp.way, other.way) for other in room.lamps)[1:]
        rows[lamp.name] = [lamp.distance, lamp.way, *room.base_of(lamp), sum(gaps[:2]), gaps.count(180)]
    return rows


def room_without_shadows(floor: Floor) -> list[float]:
    room = rooms_of(floor)[0]
    return [*room.at, list(SIZES).index(room.shape), *(value for lamp in room.lamps for value in lamp[:2])]


def sketches_without_the_light(floor: Floor) -> dict[str, list[float]]:
    room = floor.model if isinstance(floor, Hall) else floor
    return {
        sketch.letter: [
            *(sketch.way, sketch.way % 45, list(SIZES).index(sketch.shape)),
            math.dist(room.at, room.light_for(sketch.way)),
            sum(angle_between(sketch.way, other.way) for other in room.sketches),
        ]
        for sketch in room.sketches
    }


def _middle_of(room: Room, shadow: float) -> Point:
    middle = room.solid.shadow(room.light_for(shadow)).centroid
    return middle.x, middle.y


def _farthest_from_the_shadow(room: Room) -> set[str]:
    middle = _middle_of(room, room.shadows[0])
    return most({lamp.name: math.dist(room.base_of(lamp), middle) for lamp in room.lamps})


def _farthest_from_the_tip(room: Room) -> set[str]:
    edge = room.solid.shadow(room.light_for(room.shadows[0])).boundary.coords
    tip = max(edge, key=lambda point: math.dist(point, room.at))
    return most({lamp.name: math.dist(room.base_of(lamp), tip) for lamp in room.lamps})


def _shadow_count(floor: Floor) -> int:
    return sum(len(room.shadows) for room in rooms_of(floor))


def _pointed_at(floor: Floor) -> int:
    return sum(lamp.way in room.shadows for room in rooms_of(floor) for lamp in room.lamps)


def _across_from_the_shadow(room: Room) -> set[str]:
    return {lamp.name for lamp in room.lamps if angle_between(lamp.way, room.shadows[0]) > 90}


def _lit(room: Room) -> Lamp:
    return next(lamp for lamp in room.lamps if lamp.lit)


def _farthest_card(room: Room) -> set[str]:
    """The cards stand in a column, from the top of the picture to its foot."""
    y = room.base_of(_lit(room))[1]
    return most({sketch.letter: abs(112 + 224 * row - y) for row, sketch in enumerate(room.sketches)})


def _farthest_if_laid_on_the_floor(room: Room) -> set[str]:
    lamp = room.base_of(_lit(room))
    return most({sketch.letter: math.dist(lamp, _middle_of(room, sketch.way)) for sketch in room.sketches})


def _away_from_the_bulb(room: Room) -> set[str]:
    x, y = room.base_of(_lit(room))
    return most({s.letter: math.dist((x, y - 120), polar(room.at, 100, s.way)) for s in room.sketches})


def _given_the_lamp(name: str, guess: Callable[[Room], set[str]]) -> Shortcut:
    """In a hall it is even told which lamp's shadow is wrong."""
    return Shortcut(name, lambda floor: guess(room_in_question(floor)))


ON_THE_SOURCE = (
    Shortcut(
        "the lamp that the shadow points at",
        lambda room: least({lamp.name: angle_between(lamp.way, room.shadows[0]) for lamp in room.lamps}),
    ),
    Shortcut("any lamp on the far side", _across_from_the_shadow),
    Shortcut("the lamp farthest from the shadow", _farthest_from_the_shadow),
    Shortcut("the lamp farthest from the shadow's tip", _farthest_from_the_tip),
)
ON_THE_COUNT = (
    Shortcut("count the shadows", _shadow_count),
    Shortcut("count the lamps that a shadow points at", _pointed_at),
    Shortcut("both of those counts", lambda floor: (_shadow_count(floor), _pointed_at(floor))),
)
ON_THE_OUTCOME = (
    _given_the_lamp("the outline farthest from the lit lamp", _farthest_card),
    _given_the_lamp("the farthest, were they on the floor", _farthest_if_laid_on_the_floor),
    _given_the_lamp("away from the bulb", _away_from_the_bulb),
    _given_the_lamp(
        "the direction alone", lambda room: {s.letter for s in room.sketches if s.way == opposite(_lit(room).way)}
    ),
    _given_the_lamp("the shape alone", lambda room: {s.letter for s in room.sketches if s.shape == room.shape}),
)
