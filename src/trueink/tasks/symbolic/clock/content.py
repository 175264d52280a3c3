"""Clocks and stopwatches as plain data."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import combinations
from string import ascii_uppercase
from typing import NamedTuple

from trueink.authoring import Rng, Step, require
from trueink.picture.outline import angle_between

ALL, QUARTERS = tuple(range(1, 13)), (3, 6, 9, 12)
# Numerals that look like no other when they are turned, and not like themselves when they are mirrored.
# A mirrored 2 or 5 could be taken for the other.
LONE = (4, 7, 12)
MIRRORED_SHARE = 0.6
# By level, how the prompt describes a wall's faces.
TURNED = ("no", "no", "no", "yes", "mirrored")
_HANDS_APART, _CLEAR_OF_A_NUMERAL = 15, 20


@dataclass(frozen=True)
class Face:
    """Its 12 lies `turn` degrees clockwise from the top. The hour hand goes round once in `hours`."""

    numerals: tuple[int, ...] = ALL
    turn: int = 0
    mirrored: bool = False
    hours: int = 12
    like_hands: bool = False

    def seen_at(self, angle: float) -> float:
        """Where an angle of the face lies in the image."""
        return self.turn + (-angle if self.mirrored else angle)


class Time(NamedTuple):
    hour: int
    minute: int
    second: int | None = None

    @property
    def minutes(self) -> int:
        return 60 * self.hour + self.minute

    def __str__(self) -> str:
        return f"{self.hour or 12}:{self.minute:02}" + ("" if self.second is None else f":{self.second:02}")


@dataclass(frozen=True)
class Clock:
    """`hands` are the angles on the face of its hour hand, its minute hand and any second hand."""

    face: Face
    hands: tuple[float, ...]

    @property
    def time(self) -> Time:
        """Each hand is as far past its mark as the next one is round the face."""
        second = round(self.hands[2] / 6) % 60 if len(self.hands) == 3 else None
        minute = round(self.hands[1] / 6 - (second or 0) / 60) % 60
        return Time(round(self.hands[0] / 360 * self.face.hours - minute / 60) % self.face.hours, minute, second)

    @property
    def is_clear(self) -> bool:
        """No hand hides another, or one of only two numerals."""
        needed = [30 * numeral for numeral in self.face.numerals if len(self.face.numerals) <= 2]
        return all(angle_between(*pair) > _HANDS_APART + 0.2 for pair in combinations(self.hands, 2)) and all(
            angle_between(hand, numeral) > _CLEAR_OF_A_NUMERAL + 0.2 for hand in self.hands for numeral in needed
        )


class Counter(NamedTuple):
    """A ring of `ticks` that stand for `full` of its unit. Its hand is on `tick`. `place` is a subdial's direction."""

    unit: str
    full: int
    ticks: int
    tick: int
    place: int | None = None


@dataclass(frozen=True)
class Stopwatch:
    """Its counters, from the hours down to the seconds of the main dial."""

    counters: tuple[Counter, ...]
    turn: int = 0


@dataclass(frozen=True)
class Wall:
    """Clocks or stopwatches, by the letters on their plates."""

    clocks: Mapping[str, Clock] = field(default_factory=dict)
    stopwatches: Mapping[str, Stopwatch] = field(default_factory=dict)

    @property
    def times(self) -> dict[str, Time]:
        require(all(clock.is_clear for clock in self.clocks.values()), "a hand hides something")
        return {name: clock.time for name, clock in self.clocks.items()}


def set_to(face: Face, minutes: int, second: int | None = None) -> Clock:
    exact = minutes + (second or 0) / 60
    hands = (exact * 6 / face.hours % 360, exact * 6 % 360)
    return Clock(face, hands if second is None else (*hands, 6 * second))


def wall_of(count: int, any_clock: Callable[[], Clock]) -> Wall:
    def clear_clock() -> Clock:
        return next(clock for clock in iter(any_clock, None) if clock.is_clear)

    return Wall({name: clear_clock() for name in ascii_uppercase[:count]})


def usual_face(rng: Rng, level: int) -> Face:
    """It loses numerals from level 3, is turned from level 4, and has hands of like length at level 5."""
    return Face(ALL if level < 3 else QUARTERS, rng.randrange(360) if level >= 4 else 0, like_hands=level == 5)


def face_with_one_numeral(rng: Rng, level: int) -> Face:
    """It is turned, and more often than not mirrored."""
    return Face((rng.choice(LONE),), rng.randrange(20, 341), rng.chance(MIRRORED_SHARE), like_hands=level == 5)


def wall_face(rng: Rng, level: int) -> Face:
    """For a task about the times of many clocks."""
    return face_with_one_numeral(rng, level) if level == 5 else usual_face(rng, level)


def hand_of(name: str, hand: str) -> tuple[str, str]:
    return f"pivot-{name}", f"tip-{name}-{hand}"


def both_hands(wall: Wall) -> list[tuple[str, str]]:
    return [hand_of(name, hand) for name in wall.clocks for hand in ("hour", "minute")]


def bearings(name: str, face: Face) -> list[Step]:
    """How to find one's way about a face that is not a plain one."""
    if face.hours == 24:
        return [Step("whole_day", name=name)]
    key = "mirrored" if face.mirrored else "turned"
    return [Step(key, name=name, numeral=face.numerals[0], twelve=f"twelve-{name}")] if face.turn else []


def told(name: str, clock: Clock) -> list[Step]:
    """How a clock is read."""
    time, tips = clock.time, {f"{hand}_tip": hand_of(name, hand)[1] for hand in ("hour", "minute", "second")}
    values = {"name": name, "hour": time.hour or 12, "next": time.hour + 1, "minute": time.minute, "time": str(time)}
    key = "told" if time.second is None else "told_with_seconds"
    return [*bearings(name, clock.face), Step(key, second=time.second, **values, **tips)]


def with_a_clock_reset(wall: Wall, rng: Rng) -> Iterator[Wall]:
    """By two minutes at first, and then by ever more."""
    for shift in range(2, 360, 2):
        for name, clock in rng.shuffled(wall.clocks.items()):
            minutes = clock.time.minutes + rng.choice((-shift, shift))
            if 60 <= minutes < 60 * clock.face.hours:
                yield replace(wall, clocks={**wall.clocks, name: set_to(clock.face, minutes, clock.time.second)})
