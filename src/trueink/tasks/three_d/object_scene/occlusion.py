"""The order in depth of floating solids, which only their overlaps show."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from trueink.authoring import Items, Operands, Rng, Shortcut, Solution, Step, Task, only, require
from trueink.picture import Point
from trueink.picture.outline import polar
from trueink.tasks.three_d.camera import to_ground
from trueink.tasks.three_d.object_scene.bodies import PAINTS
from trueink.tasks.three_d.object_scene.content import FLOATER_SIZES_PX, HALL, LETTERS, Floater, Room, Tile
from trueink.tasks.three_d.object_scene.scene import SCENE, Params
from trueink.tasks.three_d.object_scene.staging import empty_room, labels

_COUNTS = (3, 5, 9, 22, 72)
_SPACING_PX, _JITTER_PX = 77, 1
_HALL_SPACING_PX, _SPARE_PLACES = 67, 6
_PLACES_TRIED, _MARGIN_TILES = 40, 0.05
_NEIGHBORS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


def _walk(rng: Rng, count: int) -> list[Tile]:
    """A walk on a triangular lattice that never returns to a point, and keeps to a small patch."""
    reach = 1 if count < 6 else 2 if count < 15 else 3
    walk = [rng.choice(_NEIGHBORS)]
    while len(walk) < count:
        steps = [(walk[-1][0] + q, walk[-1][1] + r) for q, r in _NEIGHBORS]
        free = [(q, r) for q, r in steps if (q, r) not in walk and max(abs(q), abs(r), abs(q + r)) <= reach]
        require(bool(free), "the walk is trapped")
        snug = [sum((q + a, r + b) in walk for a, b in _NEIGHBORS) ** 2 for q, r in free]
        walk += rng.choices(free, snug)
    return walk


def _over_the_floor(rng: Rng, room: Room, points: list[Point]) -> list[Point]:
    """The points, slid to some place in the picture where the floor lies behind them all."""
    camera, half = room.camera(), room.size / 2
    middles = camera.project([(rng.uniform(-half, half), rng.uniform(-half, half)) for _ in range(_PLACES_TRIED)])
    placed = middles[:, None] + (points - np.mean(points, axis=0))
    fitting = placed[np.abs(to_ground(camera.homography, placed)).max(axis=(1, 2)) < half - _MARGIN_TILES]
    require(len(fitting) > 0, "the solids reach beyond the floor")
    return [(x, y) for x, y in fitting[0].tolist()]


def _long_walk(rng: Rng, patch: Sequence[Tile], count: int) -> list[Tile]:
    """A walk that cannot be trapped: when its end meets it, the loop so made is opened at the other side."""
    walk, inside = [patch[0]], set(patch)
    while len(walk) < count:
        (q, r), (a, b) = walk[-1], rng.choice(_NEIGHBORS)
        if (step := (q + a, r + b)) in walk:
            cut = walk.index(step) + 1
            walk[cut:] = walk[cut:][::-1]
        elif step in inside:
            walk.append(step)
        else:
            walk.reverse()
    return walk


def _in_a_hall(rng: Rng, count: int, tilt: float) -> Room:
    """So many solids that they hide most of the floor. None has the colour of one that it overlaps."""
    room = empty_room(rng, HALL)
    camera, lattice = room.camera(), list(product(range(-8, 9), range(-8, 9)))
    middle = camera.project((rng.uniform(-0.5, 0.5), rng.uniform(-0.5, 0.5))).tolist()
    pixels = {point: _pixel(point, _HALL_SPACING_PX, tilt, middle) for point in lattice}
    reaches = np.linalg.norm(to_ground(camera.homography, list(pixels.values())), 4, axis=1)
    nearest = np.argsort(reaches)[: count + _SPARE_PLACES]
    require(reaches[nearest].max() < room.size / 2, "the solids reach beyond the floor")
    walk, colors = _long_walk(rng, [lattice[at] for at in nearest], count), dict[Tile, str]()
    # In this order a solid has at most three neighbours with a colour already, and the colours say nothing of depth.
    for q, r in sorted(walk):
        beside = {colors.get((q + a, r + b)) for a, b in _NEIGHBORS}
        colors[q, r] = rng.choice([color for color in PAINTS if color not in beside])
    floaters = []
    for letter, point in zip(rng.shuffled(labels(count)), walk[:: rng.choice((1, -1))], strict=True):
        x, y = pixels[point]
        floaters.append(Floater(letter, (round(x), round(y)), rng.choice(list(FLOATER_SIZES_PX)), colors[point]))
    return replace(room, floaters=tuple(floaters))


def _pixel(point: Tile, spacing: float, tilt: float, origin: Point = (0, 0)) -> Point:
    return polar(polar(origin, point[0] * spacing, tilt), point[1] * spacing, tilt + 60)


def propose(rng: Rng, params: Params, aim: Any) -> tuple[Room, Operands]:
    count, tilt = _COUNTS[params.level - 1], rng.uniform(0, 60)
    if count > len(LETTERS):
        return _in_a_hall(rng, count, tilt), {}
    room = empty_room(rng, 7)
    points = [_pixel(point, _SPACING_PX, tilt) for point in _walk(rng, count)]
    floaters = []
    for letter, (x, y) in zip(rng.shuffled(LETTERS[:count]), _over_the_floor(rng, room, points), strict=True):
        at = round(x) + rng.randint(-_JITTER_PX, _JITTER_PX), round(y) + rng.randint(-_JITTER_PX, _JITTER_PX)
        floaters.append(Floater(letter, at, rng.choice(list(FLOATER_SIZES_PX)), rng.choice(list(PAINTS))))
    # A walk starts in the middle of its patch, which must be the back as often as the front.
    return replace(room, floaters=tuple(floaters[:: rng.choice((1, -1))])), {}


def solve(room: Room) -> Solution:
    left, order, steps = [floater.letter for floater in room.floaters], list[str](), []
    while left:
        covered = {back for front, back in room.covers if front in left}
        letter = only((each for each in left if each not in covered), "solid is in front of the rest")
        fronts = [each for each in order if (each, letter) in room.covers]
        steps.append(
            Step("behind_only" if order else "foremost", letter=letter, solid=f"floater-{letter}", fronts=fronts)
        )
        left.remove(letter)
        order.append(letter)
    return Solution(tuple(order), [f"floater-{letter}" for letter in order], steps, among=math.factorial(len(order)))


def edits(room: Room, rng: Rng) -> Iterator[Room]:
    """A run of solids comes in the opposite order: a short one first."""
    floaters = room.floaters
    for length in range(2, len(floaters) + 1):
        for start in rng.shuffled(range(len(floaters) - length + 1)):
            end = start + length
            yield replace(room, floaters=(*floaters[:start], *floaters[start:end][::-1], *floaters[end:]))


def _least_covered_first(room: Room) -> tuple[str, ...]:
    score = Counter(back for _, back in room.covers)
    score.subtract(front for front, _ in room.covers)
    return tuple(sorted(score, key=lambda letter: (score[letter], letter)))


def _lower_first(room: Room) -> tuple[str, ...]:
    return tuple(floater.letter for floater in sorted(room.floaters, key=lambda floater: -floater.at[1]))


def _greedy(room: Room) -> tuple[str, ...]:
    """From the foremost, on to any solid that it covers, with no look at what else covers that one."""
    order = [solve(room).answer[0]]  # type: ignore[index]
    while behind := sorted(back for front, back in room.covers if front == order[-1]):
        order.append(behind[0])
    return tuple(order)


def _greedy_by_counts(room: Room) -> tuple[str, ...]:
    """From the least covered, on to the least covered of those that it covers."""
    ranking = _least_covered_first(room)
    order = [ranking[0]]
    while behind := [letter for letter in ranking if (order[-1], letter) in room.covers]:
        order.append(behind[0])
    return tuple(order)


OCCLUSION_ORDER = Task(
    SCENE,
    "In what order from front to back do overlapping solids float?",
    solve,
    answer=Items(),
    annotation="bbox_sequence",
    propose=propose,
    edits=edits,
    shortcuts=(
        Shortcut("lower in the picture is nearer", _lower_first),
        Shortcut("the least covered first", _least_covered_first),
        Shortcut("any solid that the last one covers", _greedy),
        Shortcut("the least covered solid that the last one covers", _greedy_by_counts),
    ),
)
