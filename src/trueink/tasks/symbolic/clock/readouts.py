"""The times that clocks show: to the second on upright faces, and to the minute on turned and mirrored ones."""

from collections.abc import Callable
from dataclasses import replace

from trueink.authoring import Items, Operands, Rng, Shortcut, Solution, Task
from trueink.tasks.symbolic.clock.content import (
    ALL,
    LONE,
    MIRRORED_SHARE,
    QUARTERS,
    Clock,
    Face,
    Time,
    Wall,
    face_with_one_numeral,
    hand_of,
    set_to,
    told,
    wall_of,
)
from trueink.tasks.symbolic.clock.mistakes import MISREADINGS, as_if_upright
from trueink.tasks.symbolic.clock.scene import SCENE, Params

CLOCKS = (1, 1, 2, 6, 24)
# Nearer the top, a second hand would leave the minute hand looking as if it were on a tick.
_SECONDS = range(8, 53)


def _clocks(count: int) -> str:
    return "one" if count == 1 else "several"


def propose_upright(rng: Rng, params: Params, aim: float) -> tuple[Wall, Operands]:
    level, count = params.level, CLOCKS[params.level - 1]

    def any_clock() -> Clock:
        face = Face(ALL if level < 3 else rng.choice((QUARTERS, ())), like_hands=level == 5)
        if level >= 4 and rng.chance(0.5):
            face = replace(face, hours=24, numerals=tuple(2 * numeral for numeral in (ALL if level == 4 else QUARTERS)))
        return set_to(face, rng.randrange(60, 60 * face.hours), rng.choice(_SECONDS) if level > 1 else None)

    form = "minutes" if level == 1 else "seconds" if level < 4 else "whole_day"
    return wall_of(count, any_clock), {"form": form, "clocks": _clocks(count)}


def propose_turned(rng: Rng, params: Params, aim: float) -> tuple[Wall, Operands]:
    level, count = params.level, CLOCKS[params.level - 1]

    def any_clock() -> Clock:
        if level >= 4:
            face = face_with_one_numeral(rng, level)
        else:
            numerals = (ALL, QUARTERS, tuple(sorted(rng.sample(LONE, 2))))[level - 1]
            face = Face(numerals, rng.randrange(20, 341), level > 1 and rng.chance(MIRRORED_SHARE))
        return set_to(face, rng.randrange(60, 720))

    return wall_of(count, any_clock), {"mirror": "never" if level == 1 else "maybe", "clocks": _clocks(count)}


def tell_the_times(wall: Wall) -> Solution:
    roles = ("hour", "minute", "second")[: len(wall.clocks["A"].hands)]
    steps = [step for name, clock in wall.clocks.items() for step in told(name, clock)]
    hands = {role: [hand_of(name, role) for name in wall.clocks] for role in roles}
    return Solution(tuple(map(str, wall.times.values())), hands, steps)


def _misread(title: str, mistake: Callable[[Clock], Time]) -> Shortcut:
    return Shortcut(title, lambda wall: tuple(str(mistake(clock)) for clock in wall.clocks.values()))


def _unmirrored(clock: Clock) -> Time:
    """The numerals are taken to run clockwise from the first that is printed."""
    anchor = 30 * clock.face.numerals[0]
    return (
        replace(clock, hands=tuple((2 * anchor - hand) % 360 for hand in clock.hands)).time
        if clock.face.mirrored
        else clock.time
    )


_TIMES = Items(among=600, shown_as=("time of A", "time of B"))
_MISTAKES = tuple(_misread(title, mistake) for title, mistake in MISREADINGS.items())

FULL_TIME_READOUT = Task(
    SCENE,
    "What time does each upright clock show, to the second?",
    tell_the_times,
    answer=_TIMES,
    annotation="segment_set_map",
    propose=propose_upright,
    shortcuts=(*_MISTAKES, _misread("the nearest minute", lambda c: c.time._replace(minute=round(c.hands[1] / 6)))),
)

TURNED_FACE_READOUT = Task(
    SCENE,
    "What time does each turned, and perhaps mirrored, clock show?",
    tell_the_times,
    answer=_TIMES,
    annotation="segment_set_map",
    propose=propose_turned,
    shortcuts=(
        *_MISTAKES,
        _misread("every face is upright", lambda clock: as_if_upright(clock).time),
        _misread("no face is mirrored", _unmirrored),
    ),
)
