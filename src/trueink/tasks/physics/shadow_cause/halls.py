"""The top levels' halls: many rooms side by side, as bays, in which a shadow that is one step off its line tells."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate

from trueink.authoring import Reject, Rng
from trueink.kit import cards
from trueink.picture import Box
from trueink.tasks.physics.shadow_cause import content
from trueink.tasks.physics.shadow_cause.content import HALL_STEP_DEG, FloorParams, Hall, Lamp, Room, Sketch, opposite
from trueink.tasks.physics.shadow_cause.optics import SIZES

FIRST_HALL_LEVEL = 4
# By level, the number of bays: for the count, and beside the cards.
_COUNTED_BAYS, _BAYS_BESIDE_CARDS = {4: 4, 5: 12}, {4: 4, 5: 9}
_WAYS, _LAMPS, _TRIES = range(0, 360, HALL_STEP_DEG), 6, 30
# In steps: the least gap from lamp to lamp, and that between the two lamps that the cards are about.
_LEAST_GAP, _RIVAL_GAP = 4, 5
# The room that a solid and its lamps take at full size, and how far below its middle the solid stands.
_ROOM_PX, _DROP_PX = (1010, 880), 26
# A bay's solid is drawn larger for its lamps than a room's, so that it stays plain.
_EXTRA_SCALE = 0.2


def _ways_from(rng: Rng, first: Sequence[float]) -> list[float]:
    """Six ways clockwise, which start with these."""
    gaps = [_LEAST_GAP] * (_LAMPS + 1 - len(first))
    for _ in range(round((360 - (first[-1] - first[0]) % 360) / HALL_STEP_DEG) - sum(gaps)):
        gaps[rng.randrange(len(gaps))] += 1
    return [*first, *((first[-1] + steps * HALL_STEP_DEG) % 360 for steps in accumulate(gaps[:-1]))]


def _require_fair(room: Room) -> Room:
    """It is judged at full size."""
    lamps = tuple(lamp._replace(distance=lamp.distance / room.size) for lamp in room.lamps)
    content.require_fair_shadows(replace(room, at=content.WHOLE_FLOOR.centre, lamps=lamps, size=1), room.shadows)
    return room


def _off_its_line(rng: Rng, way: float) -> float:
    return (opposite(way) + rng.choice((-1, 1)) * HALL_STEP_DEG) % 360


def _bay(
    rng: Rng, params: FloorParams, box: Box, shape: str, first: Sequence[float], falls: Mapping[int, bool]
) -> Room:
    """`falls` says, for some lamps from the `first` on, whether a shadow lies on that lamp's line or just off it."""
    size = min(box.width / _ROOM_PX[0], box.height / _ROOM_PX[1])
    spare = (box.width - size * _ROOM_PX[0]) / 2
    at = round(box.centre[0] + rng.uniform(-spare, spare)), round(box.centre[1] + size * _DROP_PX)
    for _ in range(_TRIES):
        ways = _ways_from(rng, first or [rng.choice(_WAYS)])
        lamps = tuple(Lamp(way, size * content.any_distance(rng, way)) for way in sorted(ways))
        shadows = [opposite(ways[n]) if is_true else _off_its_line(rng, ways[n]) for n, is_true in falls.items()]
        room = Room(shape, at, lamps, tuple(sorted(shadows)), many_lights=True, turn=rng.uniform(-18, 18), size=size)
        with suppress(Reject):
            return _require_fair(replace(room, scale=params.object_scale + _EXTRA_SCALE))
    raise Reject("a bay has no room for its shadows")


def _numbered(rooms: Iterable[Room], *, lit: bool) -> tuple[Room, ...]:
    return tuple(
        replace(room, lamps=tuple(lamp._replace(name=f"{bay}-{n}", lit=lit) for n, lamp in enumerate(room.lamps)))
        for bay, room in enumerate(sorted(rooms, key=lambda room: room.at))
    )


def with_some_lamps_on(rng: Rng, params: FloorParams, count: int) -> Hall:
    """Each solid has four to six shadows. All but `count` in the hall just miss a lamp."""
    boxes = content.bays(content.WHOLE_FLOOR, _COUNTED_BAYS[params.level])
    shapes = rng.shuffled([params.object_shape, *rng.choices(list(SIZES), k=len(boxes) - 1)])
    shaded = [(bay, n) for bay in range(len(boxes)) for n in rng.sample(range(_LAMPS), rng.randint(4, _LAMPS))]
    on = rng.sample(shaded, count)
    rooms = [
        _bay(rng, params, box, shapes[bay], (), {n: (bay, n) in on for its_bay, n in shaded if its_bay == bay})
        for bay, box in enumerate(boxes)
    ]
    return Hall(_numbered(rooms, lit=False))


def with_a_wrong_shadow(rng: Rng, params: FloorParams, direction: str, other_shape: str, letter: str) -> Hall:
    """Every bay has one of the cards' two shapes, and lamps both of the cards' ways. So the cards rule no bay out."""
    way = rng.choice([way for way in _WAYS if content.compass_name(way) == direction])
    rival = (way + (side := rng.choice((-1, 1))) * _RIVAL_GAP * HALL_STEP_DEG) % 360
    boxes = rng.shuffled(content.bays(content.FLOOR_BESIDE_CARDS, _BAYS_BESIDE_CARDS[params.level]))
    shape, first, wrong = params.object_shape, [opposite(way), opposite(rival)][::side], int(side < 0)
    shapes = [shape, other_shape, *rng.choices((shape, other_shape), k=len(boxes) - 2)]
    rooms = [
        _bay(rng, params, box, shapes[bay], first, {n: (bay, n) != (0, wrong) for n in range(_LAMPS)})
        for bay, box in enumerate(boxes)
    ]
    options = cards.lettered(rng, (way, shape), [(way, other_shape), (rival, shape), (rival, other_shape)], letter)
    hall = Hall(_numbered(rooms, lit=True), tuple(Sketch(name, *option) for name, option in options.items()))
    for sketch in hall.sketches:
        content.true_to_its_way(hall.model, replace(hall.model.solid, shape=sketch.shape), sketch.way)
    return hall


def _with_a_shadow_turned(room: Room, rng: Rng) -> Iterator[Room]:
    """One step, on to its lamp's line or off it."""
    for shadow, turn in rng.shuffled([(shadow, turn) for shadow in room.shadows for turn in (-1, 1)]):
        turned = (shadow + turn * HALL_STEP_DEG) % 360
        if room.source_of(shadow) or room.source_of(turned):
            with suppress(Reject):
                yield _require_fair(replace(room, shadows=tuple(sorted({*room.shadows} ^ {shadow, turned}))))


def edits(hall: Hall, rng: Rng) -> Iterator[Hall]:
    """A shadow turns by a step. Where one alone is wrong, that is first put right."""
    rooms = list(hall.rooms)
    if hall.sketches:
        rooms = [replace(room, shadows=tuple(sorted(opposite(lamp.way) for lamp in room.lamps))) for room in rooms]
    with suppress(Reject):
        rooms = [_require_fair(room) for room in rooms]
        for bay in rng.shuffled(range(len(rooms))):
            for room in _with_a_shadow_turned(rooms[bay], rng):
                yield replace(hall, rooms=(*rooms[:bay], room, *rooms[bay + 1 :]))
