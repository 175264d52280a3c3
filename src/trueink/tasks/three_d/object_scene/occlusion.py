"""The order in depth of floating solids, which only their overlaps show."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from trueink.authoring import Items, Operands, Rng, Shortcut, Solution, Step, Task, only, require
from trueink.picture import Point
from trueink.picture.outline import polar
from trueink.tasks.three_d.camera import to_ground
from trueink.tasks.three_d.object_scene.bodies import PAINTS
from trueink.tasks.three_d.object_scene.content import FLOATER_SIZES_PX, LETTERS, Floater, Room, Tile
from trueink.tasks.three_d.object_scene.scene import SCENE, Params
from trueink.tasks.three_d.object_scene.staging import empty_room

_COUNTS = (3, 5, 9, 14, 22)
_SPACING_PX, _JITTER_PX = 77, 1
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


def propose(rng: Rng, params: Params, aim: Any) -> tuple[Room, Operands]:
    count, tilt, room = _COUNTS[params.level - 1], rng.uniform(0, 60), empty_room(rng, 7)
    points = [polar(polar((0, 0), q * _SPACING_PX, tilt), r * _SPACING_PX, tilt + 60) for q, r in _walk(rng, count)]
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
