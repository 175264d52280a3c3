"""The angle between a clock's hands, now or after a stated wait."""

from collections.abc import Callable

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.picture.outline import angle_between
from trueink.tasks.symbolic.clock.content import TURNED, Clock, Time, Wall, both_hands, set_to, told, wall_face, wall_of
from trueink.tasks.symbolic.clock.mistakes import MISREADINGS
from trueink.tasks.symbolic.clock.scene import SCENE, Params
from trueink.wording.slots import as_sum

CLOCKS = (1, 1, 2, 6, 24)
# How often a proposal is refused unless one of its angles lies across the 12, as only a quarter of angles do.
_ACROSS_TWELVE = 0.7


def propose(rng: Rng, params: Params, aim: float) -> tuple[Wall, Operands]:
    """Minutes are even, so that every angle is a whole number of degrees."""
    level, count = params.level, CLOCKS[params.level - 1]
    wall = wall_of(count, lambda: set_to(wall_face(rng, level), rng.randrange(60, 720, 10 if level == 1 else 2)))
    wait = rng.randrange(14, 180, 2) if level >= 3 else 0
    if wait and rng.chance(_ACROSS_TWELVE):
        require(_without_folding(wall, wait) != _total(wall, wait), "no angle is measured across the 12")
    return wall, {"wait": wait, "angles": "later" if wait else "now", "turned": TURNED[level - 1]}


def _angle(minutes: int) -> int:
    return round(angle_between(minutes / 2, minutes * 6))


def _total(wall: Wall, wait: int) -> int:
    return sum(_angle(time.minutes + wait) for time in wall.times.values())


def _without_folding(wall: Wall, wait: int) -> int:
    """The gap between the hands' angles from 12, even where it is over 180."""
    later = [(time.minutes + wait) % 720 for time in wall.times.values()]
    return sum(abs(minutes // 2 - minutes % 60 * 6) for minutes in later)


def total_angle(wall: Wall, wait: int) -> Solution:
    steps, angles = [], []
    for name, time in wall.times.items():
        then = Time(*divmod((time.minutes + wait) % 720, 60))
        require(then.minute % 2 == 0, "an angle is not whole")
        angles.append(_angle(then.minutes))
        hands = {"hour_angle": then.minutes // 2, "minute_angle": 6 * then.minute}
        steps += told(name, wall.clocks[name])
        steps.append(Step("angle", time=str(then), hour=then.hour, minute=then.minute, angle=angles[-1], **hands))
    if len(angles) > 1:
        steps.append(Step("total", terms=as_sum(angles), total=sum(angles)))
    return Solution(sum(angles), both_hands(wall), steps, among=36 if len(angles) == 1 else 100)


def _misread(title: str, mistake: Callable[[Clock], Time]) -> Shortcut:
    return Shortcut(title, lambda wall, wait: sum(_angle(mistake(c).minutes + wait) for c in wall.clocks.values()))


def _with_a_fixed_hour_hand(wall: Wall, wait: int) -> int:
    later = [time.minutes + wait for time in wall.times.values()]
    return round(sum(angle_between(minutes // 60 * 30, minutes * 6) for minutes in later))


HAND_ANGLE_VALUE = Task(
    SCENE,
    "What angle do a clock's hands make, now or after a stated wait?",
    total_angle,
    answer=Integer(unit="degrees"),
    annotation="segment_set",
    propose=propose,
    shortcuts=(
        *(_misread(title, mistake) for title, mistake in MISREADINGS.items()),
        Shortcut("the angles as they are drawn", lambda wall: _total(wall, 0)),
        Shortcut("an angle over 180 is left so", _without_folding),
        Shortcut("the hour hand stays on its numeral", _with_a_fixed_hour_hand),
    ),
)
