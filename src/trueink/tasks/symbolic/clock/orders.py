"""Clocks in the order of their times, where some are minutes apart and others an hour."""

import math
from collections.abc import Callable, Iterator
from itertools import combinations
from string import ascii_uppercase

from trueink.authoring import Items, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.symbolic.clock.content import TURNED, Clock, Wall, hand_of, set_to, told, wall_face
from trueink.tasks.symbolic.clock.mistakes import (
    by_the_hour_hand,
    to_five_minutes,
    to_the_nearest_hour,
    with_hands_swapped,
)
from trueink.tasks.symbolic.clock.scene import SCENE, Params

CLOCKS = (3, 4, 6, 12, 24)
# By level, the minutes between two times that are close.
_CLOSE = (range(70, 150), range(8, 30), range(1, 4), range(1, 4), range(1, 3))
# By level, the minutes between two bunches.
_FAR = (*[range(35, 100)] * 4, range(25, 70))


def propose(rng: Rng, params: Params, aim: float) -> tuple[Wall, Operands]:
    """Times come first, in close bunches, and are then dealt out to the letters."""
    level, count = params.level, CLOCKS[params.level - 1]
    far_after = rng.sample(range(count - 1), count // 3)
    minutes, clocks = rng.randrange(60, 330), list[Clock]()
    while len(clocks) < count:
        if (clock := set_to(wall_face(rng, level), minutes)).is_clear:
            clocks.append(clock)
        minutes += rng.choice(
            _FAR[level - 1] if level > 1 and clock.is_clear and len(clocks) - 1 in far_after else _CLOSE[level - 1]
        )
    require(minutes < 720, "the times run past 12")
    if level >= 3:
        misread = [to_the_nearest_hour(clock) for clock in clocks]
        require(misread != sorted(misread), "reading each hour hand to its nearest numeral gives the same order")
    wall = Wall(dict(zip(ascii_uppercase, rng.shuffled(clocks), strict=False)))
    return wall, {"turned": TURNED[level - 1]}


def earliest_first(wall: Wall) -> Solution:
    times = wall.times
    require(len(set(times.values())) == len(times), "two clocks show one time")
    order = sorted(times, key=lambda name: times[name].minutes)
    steps = [step for name, clock in wall.clocks.items() for step in told(name, clock)]
    steps.append(Step("order", times=[f"{times[name]} ({name})" for name in order]))
    tips = [hand_of(name, "minute")[1] for name in order]
    return Solution(tuple(order), tips, steps, among=min(1000, math.factorial(len(order))))


def with_two_times_swapped(wall: Wall, rng: Rng) -> Iterator[Wall]:
    times = {name: time.minutes for name, time in wall.times.items()}
    for one, other in sorted(combinations(times, 2), key=lambda pair: abs(times[pair[0]] - times[pair[1]])):
        swapped = {a: set_to(wall.clocks[a].face, times[b]) for a, b in ((one, other), (other, one))}
        yield Wall({**wall.clocks, **swapped})


def _sorted_by(title: str, key: Callable[[Clock], float]) -> Shortcut:
    return Shortcut(title, lambda wall: tuple(sorted(wall.clocks, key=lambda name: key(wall.clocks[name]))))


TIME_ORDER_LIST = Task(
    SCENE,
    "In what order do the clocks come, from the earliest time to the latest?",
    earliest_first,
    answer=Items(),
    annotation="point_sequence",
    propose=propose,
    edits=with_two_times_swapped,
    shortcuts=(
        _sorted_by("the hour hands alone", lambda clock: by_the_hour_hand(clock).minutes),
        _sorted_by("the minute hands alone", lambda clock: clock.time.minute),
        _sorted_by("the nearest hour", lambda clock: to_the_nearest_hour(clock).minutes),
        _sorted_by("five-minute steps", lambda clock: to_five_minutes(clock).minutes),
        _sorted_by("the hands swapped", lambda clock: with_hands_swapped(clock).minutes),
    ),
)
