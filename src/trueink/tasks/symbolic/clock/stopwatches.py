"""The time that stopwatches have run, from their subdials and their main dials."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from string import ascii_uppercase

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.picture.outline import angle_between
from trueink.tasks.symbolic.clock.content import Counter, Stopwatch, Wall, hand_of
from trueink.tasks.symbolic.clock.scene import SCENE, Params
from trueink.wording.slots import as_sum

WATCHES = (1, 1, 1, 2, 3)
_SECONDS_IN = {"HR": 3600, "MIN": 60, "SEC": 1}
# The full turns of an hour counter and its minute counter.
_PAIRS = ((6, 15), (6, 20), (6, 30), (12, 20), (12, 30))
_CLEAR_OF_A_SUBDIAL = 25


def _is_clear(seconds: int, subdials: tuple[Counter, ...]) -> bool:
    return all(angle_between(6 * seconds, counter.place or 0) > _CLEAR_OF_A_SUBDIAL for counter in subdials)


def _stopwatch(rng: Rng, level: int) -> Stopwatch:
    """An hour counter has a tick for each turn of the minute counter."""
    place, (hours, minutes) = rng.choice((90, 180, 270) if level < 3 else (90, 270)), rng.choice(_PAIRS)
    if level < 3:
        minutes = 15 if level == 1 else rng.choice((20, 30, 45))
    subdials: tuple[Counter, ...] = (Counter("MIN", minutes, minutes, rng.randrange(1, minutes), place),)
    if level >= 3:
        ticks = hours * 60 // minutes
        subdials = (Counter("HR", hours, ticks, rng.randrange(1, ticks), (place + 180) % 360), *subdials)
    seconds = rng.choice([each for each in range(1, 60) if _is_clear(each, subdials)])
    return Stopwatch((*subdials, Counter("SEC", 60, 60, seconds)), rng.randint(-60, 60) % 360 if level == 5 else 0)


def propose(rng: Rng, params: Params, aim: float) -> tuple[Wall, Operands]:
    watches = {name: _stopwatch(rng, params.level) for name in ascii_uppercase[: WATCHES[params.level - 1]]}
    operands = {"watches": "one" if len(watches) == 1 else "several", "counters": "two" if params.level >= 3 else "one"}
    return Wall(stopwatches=watches), operands


def _step(counter: Counter) -> int:
    """The seconds that one tick stands for."""
    return _SECONDS_IN[counter.unit] * counter.full // counter.ticks


def seconds_run(wall: Wall) -> Solution:
    steps, hands, terms = [], [], []
    for name, watch in wall.stopwatches.items():
        require(_is_clear(watch.counters[-1].tick, watch.counters[:-1]), "the long hand hides a subdial's hand")
        for counter in watch.counters:
            hands.append(hand_of(f"{name}-{counter.unit}", "hand"))
            terms.append(counter.tick * _step(counter))
            values = {"name": name, "tip": hands[-1][1], "seconds": terms[-1], "minutes": _step(counter) // 60}
            steps.append(
                Step(counter.unit.lower(), tick=counter.tick, full=counter.full, ticks=counter.ticks, **values)
            )
    return Solution(sum(terms), hands, [*steps, Step("total", terms=as_sum(terms), total=sum(terms))])


def with_a_counter_moved(wall: Wall, rng: Rng) -> Iterator[Wall]:
    for name, watch in rng.shuffled(wall.stopwatches.items()):
        for moved in rng.shuffled(watch.counters):
            counters = tuple(c._replace(tick=(c.tick + 1) % c.ticks) if c is moved else c for c in watch.counters)
            yield Wall(stopwatches={**wall.stopwatches, name: replace(watch, counters=counters)})


def _misread(title: str, seconds: Callable[[Counter], float]) -> Shortcut:
    def guess(wall: Wall) -> int:
        return round(sum(seconds(counter) for watch in wall.stopwatches.values() for counter in watch.counters))

    return Shortcut(title, guess)


SUBDIAL_READOUT_VALUE = Task(
    SCENE,
    "For how many seconds have stopwatches run, by their subdials and main dials?",
    seconds_run,
    answer=Integer(among=500, unit="seconds"),
    annotation="segment_set",
    propose=propose,
    edits=with_a_counter_moved,
    shortcuts=(
        _misread("no hour counter", lambda c: c.tick * _step(c) * (c.unit != "HR")),
        _misread("the subdials alone", lambda c: c.tick * _step(c) * (c.unit != "SEC")),
        _misread("whole hours only", lambda c: c.tick * c.full // c.ticks * _SECONDS_IN[c.unit]),
        _misread(
            "subdials read as a clock",
            lambda c: c.tick / c.ticks * (12 if c.unit == "HR" else 60) * _SECONDS_IN[c.unit],
        ),
    ),
)
