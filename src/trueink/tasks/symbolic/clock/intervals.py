"""How many minutes pass from one clock's time to the next, over one or several shifts."""

from collections.abc import Callable, Iterable

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.symbolic.clock.content import TURNED, Clock, Time, Wall, both_hands, set_to, told, wall_face, wall_of
from trueink.tasks.symbolic.clock.mistakes import MISREADINGS
from trueink.tasks.symbolic.clock.scene import SCENE, Params
from trueink.wording.slots import as_sum

SHIFTS = (1, 1, 2, 3, 12)


def propose(rng: Rng, params: Params, aim: float) -> tuple[Wall, Operands]:
    """At level 1 the minutes are fives, and no shift runs past 12."""
    level, shifts = params.level, SHIFTS[params.level - 1]
    wall = wall_of(2 * shifts, lambda: set_to(wall_face(rng, level), rng.randrange(60, 720, 5 if level == 1 else 1)))
    require(level > 1 or wall.times["A"] < wall.times["B"], "the shift runs past 12")
    return wall, {"shifts": str(shifts), "turned": TURNED[level - 1]}


def _lengths(times: Iterable[Time]) -> list[int]:
    minutes = [time.minutes for time in times]
    return [(end - start) % 720 for start, end in zip(minutes[::2], minutes[1::2], strict=True)]


def minutes_worked(wall: Wall) -> Solution:
    times = list(wall.times.values())
    lengths = _lengths(times)
    require(all(10 <= length <= 700 for length in lengths), "a shift's two times are nearly alike")
    steps = [step for name, clock in wall.clocks.items() for step in told(name, clock)]
    for start, end, length in zip(times[::2], times[1::2], lengths, strict=True):
        steps.append(Step("shift", start=str(start), end=str(end), hours=length // 60, rest=length % 60, length=length))
    if len(lengths) > 1:
        steps.append(Step("total", terms=as_sum(lengths), total=sum(lengths)))
    return Solution(sum(lengths), both_hands(wall), steps)


def _misread(title: str, mistake: Callable[[Clock], Time]) -> Shortcut:
    return Shortcut(title, lambda wall: sum(_lengths(map(mistake, wall.clocks.values()))))


ELAPSED_TIME_VALUE = Task(
    SCENE,
    "How many minutes pass between the times of pairs of clocks?",
    minutes_worked,
    answer=Integer(among=100, unit="minutes"),
    annotation="segment_set",
    propose=propose,
    shortcuts=(
        *(_misread(title, mistake) for title, mistake in MISREADINGS.items()),
        _misread("the minute hands alone", lambda clock: clock.time._replace(hour=0)),
        Shortcut("the first shift alone", lambda wall: _lengths(wall.times.values())[0]),
        Shortcut(
            "the shorter way round", lambda wall: sum(min(each, 720 - each) for each in _lengths(wall.times.values()))
        ),
    ),
)
