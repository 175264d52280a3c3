"""Which lamp casts the shadow, how many lamps are on, and which shadow a lit lamp would cast."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from trueink.authoring import (
    Axis,
    Integer,
    Letter,
    Operands,
    Reject,
    Rng,
    Solution,
    Step,
    Task,
    only,
    require,
)
from trueink.kit import cards
from trueink.picture.outline import angle_between, polar
from trueink.tasks.physics.shadow_cause import content, halls, shortcuts
from trueink.tasks.physics.shadow_cause.content import (
    COMPASS,
    COMPASS_WAYS,
    Floor,
    Hall,
    Lamp,
    Room,
    Sketch,
    compass_name,
    opposite,
)
from trueink.tasks.physics.shadow_cause.scene import SCENE

_LAMPS, _ROOMS_COMPARED = 6, 24
# At full scale, a shadow is about this share of its lamp's distance long.
_SHADOW_SHARE = 0.6
# By level, for the count: how many evenly spaced ways there are, and the most shadows from lamps out of the picture.
_COUNT_LEVELS = {1: (8, 0), 2: (8, 1), 3: (12, 3)}
# For the outcome: the angle from the lit lamp to its rival. Under this level all options have the true shape.
_RIVAL_LEVEL, _RIVAL_ANGLE = 3, 45
# Neighbours in this ring cast shadows that are plainly unlike, and each shape is a rival as often as it is right.
_SHAPE_RING = ("cone", "sphere", "block", "pyramid", "cylinder")


class AimedParams(content.FloorParams):
    shadow_direction: Annotated[str, Axis("Where the shadow points; north is up the image.", COMPASS)]


def _compass_with(rng: Rng, way: float) -> list[float]:
    """This way, and five more of the eight."""
    return [way, *rng.sample([other for other in COMPASS_WAYS if other != way], _LAMPS - 1)]


def _source_findings(room: Room, lamp: Lamp) -> dict[str, str]:
    return {
        "object_id": "object",
        "object_shape": room.shape,
        "source_id": f"lamp-{lamp.name}",
        "source_direction": compass_name(lamp.way),
        "shadow_direction": compass_name(opposite(lamp.way)),
    }


def _identity(room: Floor) -> Any:
    """Letters, and where the whole arrangement stands, make no new puzzle. Nor does a lamp that moves a little."""
    if isinstance(room, Hall):
        return [_identity(each) for each in room.rooms]
    lamps = [(lamp.way, lamp.distance // 20, lamp.lit) for lamp in room.lamps]
    return room.shape, lamps, room.shadows, {(sketch.way, sketch.shape) for sketch in room.sketches}


def _room_where_distance_misleads(rng: Rng, params: AimedParams, ways: Sequence[float]) -> Room:
    """Of several rooms, the one in which the fewest lamps would be the farthest from their own shadow's tip."""

    def farthest_from_their_own(room: Room) -> int:
        bases = [room.base_of(lamp) for lamp in room.lamps]
        tips = [polar(room.at, -_SHADOW_SHARE * room.scale * lamp.distance, lamp.way) for lamp in room.lamps]
        return sum(base == max(bases, key=partial(math.dist, tip)) for base, tip in zip(bases, tips, strict=True))

    rooms = []
    for _ in range(_ROOMS_COMPARED):
        with suppress(Reject):
            rooms.append(content.random_room(rng, params, ways))
    require(rooms, "the lamps do not fit on the floor")
    return min(rooms, key=farthest_from_their_own)


def _propose_source(rng: Rng, params: AimedParams, letter: str) -> tuple[Room, Operands]:
    shadow = COMPASS_WAYS[COMPASS.index(params.shadow_direction)]
    source, *others = ways = _compass_with(rng, opposite(shadow))
    room = (
        _room_where_distance_misleads(rng, params, ways)
        if params.level >= 3
        else content.random_room(rng, params, ways)
    )
    content.require_fair_shadows(room, [opposite(way) for way in ways])
    letters = {way: name for name, way in cards.lettered(rng, source, others, letter).items()}
    return replace(content.named(room, (letters[lamp.way] for lamp in room.lamps)), shadows=(shadow,)), {}


def _solve_source(room: Room) -> Solution:
    shadow = only(room.shadows, "shadow")
    lamp = only(filter(None, [room.source_of(shadow)]), "lamp opposite the shadow")
    findings = {
        "internal_query_id": "source_from_shadow_label",
        "shadow_id": "shadow",
        "option_directions": {other.name: compass_name(other.way) for other in room.lamps},
        **_source_findings(room, lamp),
    }
    steps = [Step("one_shadow", shadow=f"shade-{shadow:g}", base=f"floor-{lamp.name}")]
    return Solution(
        lamp.name, f"lamp-{lamp.name}", steps, findings, options={o.name: f"lamp-{o.name}" for o in room.lamps}
    )


def _propose_count(rng: Rng, params: content.FloorParams, count: int) -> tuple[Floor, Operands]:
    if params.level >= halls.FIRST_HALL_LEVEL:
        return halls.with_some_lamps_on(rng, params, count), {"setting": "hall", "lights": "in_bays"}
    spokes, most_unseen = _COUNT_LEVELS[params.level]
    ways = rng.shuffled(range(0, 360, 360 // spokes))
    room = content.random_room(rng, params, ways[:_LAMPS])
    content.require_fair_shadows(room, [opposite(way) for way in ways[: _LAMPS + most_unseen]])
    lights = [*rng.sample(ways[:_LAMPS], count), *ways[_LAMPS : _LAMPS + rng.randint(0, most_unseen)]]
    room = replace(content.named(room, rng.shuffled(cards.LETTERS)), shadows=tuple(sorted(map(opposite, lights))))
    return replace(room, many_lights=True), {"setting": "room", "lights": "also_unseen" if most_unseen else "all_seen"}


def _solve_count(floor: Floor) -> Solution:
    steps, lit = [], []
    for prefix, room in zip(content.prefixes(floor), content.rooms_of(floor), strict=True):
        for shadow in room.shadows:
            place = f"shade-{prefix}{shadow:g}"
            if lamp := room.source_of(shadow):
                lit.append(lamp)
                key = "from_unlettered" if prefix else "from_lamp"
                steps.append(Step(key, shadow=place, name=lamp.name, base=f"floor-{lamp.name}"))
            else:
                steps.append(Step("from_outside", shadow=place))
    lit.sort(key=lambda lamp: lamp.name)
    ids = [f"lamp-{lamp.name}" for lamp in lit]
    findings = {
        "object_id": "object-0" if isinstance(floor, Hall) else "object",
        "lit_ids": ids,
        "lit_labels": [lamp.name for lamp in lit],
        "shadow_directions": [compass_name(opposite(lamp.way)) for lamp in lit],
    }
    return Solution(len(lit), ids, steps or [Step("no_shadow")], findings)


def _rival_shape(rng: Rng, shape: str) -> str:
    return _SHAPE_RING[(_SHAPE_RING.index(shape) + rng.choice((-1, 1))) % len(_SHAPE_RING)]


def _propose_outcome(rng: Rng, params: AimedParams, letter: str) -> tuple[Floor, Operands]:
    if params.level >= halls.FIRST_HALL_LEVEL:
        other_shape = _rival_shape(rng, params.object_shape)
        hall = halls.with_a_wrong_shadow(rng, params, params.shadow_direction, other_shape, letter)
        return hall, {"setting": "hall_lit", "lamp": "wrong"}
    lit, shape = opposite(COMPASS_WAYS[COMPASS.index(params.shadow_direction)]), params.object_shape
    if params.level == _RIVAL_LEVEL:
        # Any way that has this compass name, or the option that lies on the compass would be the right one.
        lit = (lit + content.WAY_STEP_DEG * rng.randint(-2, 3)) % 360
        rival = (lit + rng.choice((-1, 1)) * _RIVAL_ANGLE) % 360
        ways = [lit, rival, *_ways_apart_from(rng, lit, rival)]
        other_shape = _rival_shape(rng, shape)
        wrong = [(lit, other_shape), (rival, shape), (rival, other_shape)]
    else:
        ways = _compass_with(rng, lit)
        wrong = [(way, shape) for way in ways[1:4]]
    # No shadow lies on this floor, so the lamps may stand nearer, and the solid has more room to wander.
    room = content.random_room(rng, params, ways, content.FLOOR_BESIDE_CARDS, nearness=rng.uniform(0.7, 0.9))
    options = cards.lettered(rng, (lit, shape), wrong, letter)
    sketches = tuple(Sketch(name, opposite(way), its_shape) for name, (way, its_shape) in options.items())
    for sketch in sketches:
        content.true_to_its_way(room, replace(room.solid, shape=sketch.shape), sketch.way)
    room = content.lighting(content.named(room, map(str, range(_LAMPS))), lit)
    return replace(room, sketches=sketches), {"setting": "room_lit", "lamp": "lit"}


def _ways_apart_from(rng: Rng, first: float, second: float) -> list[float]:
    free = [way for way in COMPASS_WAYS if min(angle_between(way, first), angle_between(way, second)) > 30]
    require(len(free) >= _LAMPS - 2, "there is no room for the other lamps")
    return rng.sample(free, _LAMPS - 2)


def _checked_in_turn(hall: Hall) -> Iterator[Step]:
    for bay, room in enumerate(hall.rooms):
        lacking = [f"floor-{lamp.name}" for lamp in room.lamps_without_a_shadow()]
        yield Step("bay_wrong" if lacking else "bay_right", foot=f"floor-{bay}-solid", bases=lacking)


def _solve_outcome(floor: Floor) -> Solution:
    room = content.room_in_question(floor)
    lamp = only((lamp for lamp in room.lamps if lamp.lit), "lit lamp")
    bay, dash, _ = lamp.name.rpartition("-")
    foot = f"floor-{bay}{dash}solid"
    along = [sketch for sketch in room.sketches if sketch.way == opposite(lamp.way)]
    letter = only((sketch.letter for sketch in along if sketch.shape == room.shape), "option that fits")
    steps = list(_checked_in_turn(floor)) if isinstance(floor, Hall) else []
    steps.append(Step("falls", base=f"floor-{lamp.name}", foot=foot, along=[sketch.letter for sketch in along]))
    if len(along) > 1:
        steps += [Step("shaped", letter=sketch.letter, looks=Step(f"of_{sketch.shape}")) for sketch in along]
    findings = {"option_id": f"option-{letter}", **_source_findings(room, lamp), "object_id": f"object{dash}{bay}"}
    options = {sketch.letter: f"option-{sketch.letter}" for sketch in room.sketches}
    return Solution(letter, (f"floor-{lamp.name}", foot), steps, findings, options=options)


LIGHT_SOURCE_LABEL = Task(
    SCENE,
    "Which of six lamps casts the solid's shadow?",
    _solve_source,
    answer=Letter("ABCDEF", param="correct_option_letter"),
    annotation="bbox",
    params=AimedParams,
    propose=_propose_source,
    identity=_identity,
    shortcuts=shortcuts.ON_THE_SOURCE,
    features=shortcuts.lamp_places,
    version=2,
)

LIT_LAMP_COUNT = Task(
    SCENE,
    "How many of the lamps are on, going by the shadows?",
    _solve_count,
    answer=Integer(range(6), param="target_count"),
    annotation="bbox_set",
    propose=_propose_count,
    identity=_identity,
    shortcuts=shortcuts.ON_THE_COUNT,
    features=shortcuts.room_without_shadows,
    version=3,
)

SHADOW_OUTCOME_LABEL = Task(
    SCENE,
    "Which of four sketched shadows would the one lit lamp cast, or the one whose shadow is drawn wrongly?",
    _solve_outcome,
    answer=Letter("ABCD", param="correct_option_letter"),
    annotation="segment",
    params=AimedParams,
    propose=_propose_outcome,
    identity=_identity,
    shortcuts=shortcuts.ON_THE_OUTCOME,
    features=shortcuts.sketches_without_the_light,
    version=2,
)
