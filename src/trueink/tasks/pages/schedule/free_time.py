"""The task that finds the one time at which some people can all meet."""

from collections.abc import Iterator, Sequence
from itertools import product

from trueink.authoring import Operands, Rng, Shortcut, Solution, Step, Task, Text, only
from trueink.tasks.pages.schedule.content import Booking, Diary, slots_between
from trueink.tasks.pages.schedule.sampling import WEEKS, diary_of
from trueink.tasks.pages.schedule.scene import SCENE, Params

# How many people meet, for how many slots, and how many near misses are made.
_MEETINGS = {1: (2, 1, 0), 2: (2, 2, 2), 3: (3, 2, 8), 4: (4, 2, 12), 5: (4, 3, 14)}
# A day, and a slot of it.
Time = tuple[int, int]


def _times(diary: Diary, length: int) -> list[Time]:
    return list(product(range(len(diary.days)), range(diary.slots - length + 1)))


def _free(diary: Diary, people: Sequence[int], length: int) -> list[Time]:
    busy, span = diary.busy(people), slots_between(0, length)
    return [(day, start) for day, start in _times(diary, length) if not busy[day] & span << start]


def _meeting(people: Sequence[int], time: Time, length: int) -> list[Booking]:
    return [Booking(time[0], person, time[1], time[1] + length) for person in people]


def propose(rng: Rng, params: Params, aim: float) -> tuple[Diary, Operands]:
    """Many times are cleared alike. One person is then booked in each but the answer, as in any time free by chance."""
    diary, (count, length, misses) = diary_of(rng, WEEKS[params.level]), _MEETINGS[params.level]
    people = sorted(rng.sample(range(len(diary.people)), count))
    answer, *near = rng.sample(_times(diary, length), 1 + misses)
    diary = diary.rebooked(booking for time in (answer, *near) for booking in _meeting(people, time, length))
    (kept,), turn = _meeting(people[:1], answer, length), rng.randrange(count)
    while others := [time for time in _free(diary, people, length) if time != answer]:
        day, start = rng.choice(others)
        turn, slot = turn + 1, rng.randrange(start, start + length)
        blocker = Booking(day, people[turn % count], slot, min(diary.slots, slot + rng.randint(1, length)))
        if not blocker.overlaps(kept):
            diary = diary.rebooked((), [blocker])
    return diary, {"people": [diary.people[person] for person in people], "minutes": length * diary.step}


def _asked(diary: Diary, people: Sequence[str], minutes: int) -> tuple[list[int], int]:
    return [diary.people.index(person) for person in people], minutes // diary.step


def _label(diary: Diary, time: Time) -> str:
    return f"{diary.days[time[0]]} {diary.clock(time[1])}"


def solve(diary: Diary, people: Sequence[str], minutes: int) -> Solution:
    numbers, length = _asked(diary, people, minutes)
    day, start = time = only(_free(diary, numbers, length), "free time")
    steps, gaps = [], _free(diary, numbers, 1)
    for number, name in enumerate(diary.days):
        steps.append(
            Step("free_slots", day=name, step=diary.step, times=[diary.clock(s) for d, s in gaps if d == number])
        )
    ends = {"start": f"time-{day}-{start}", "end": f"time-{day}-{start + length}"}
    steps.append(Step("long_enough", label=_label(diary, time), until=diary.clock(start + length), **ends))
    return Solution(_label(diary, time), tuple(ends.values()), steps, among=len(_times(diary, length)))


def move_the_gap(diary: Diary, rng: Rng, people: Sequence[str], minutes: int) -> Iterator[Diary]:
    """The free time is booked, and another is cleared: first those that the fewest people stand in the way of."""
    numbers, length = _asked(diary, people, minutes)
    (answer,) = _free(diary, numbers, length)
    free = [set(_free(diary, [person], length)) for person in numbers]
    for time in sorted(rng.shuffled(_times(diary, length)), key=lambda time: sum(time not in each for each in free)):
        yield diary.rebooked(_meeting(numbers, time, length), _meeting([rng.choice(numbers)], answer, length))


def _guessing(name: str, kept: slice, shorter: int = 0) -> Shortcut:
    def guess(diary: Diary, people: Sequence[str], minutes: int) -> set[str]:
        numbers, length = _asked(diary, people[kept], minutes)
        return {_label(diary, time) for time in _free(diary, numbers, max(1, length - shorter))}

    return Shortcut(name, guess)


COMMON_FREE_SLOT = Task(
    SCENE,
    "When is the only time at which some people are all free for long enough?",
    solve,
    propose=propose,
    edits=move_the_gap,
    answer=Text(shown_as="Sat 18:30"),
    annotation="segment",
    shortcuts=[
        _guessing("leave out the first person", slice(1, None)),
        _guessing("leave out the last person", slice(-1)),
        _guessing("accept a gap that is one slot short", slice(None), shorter=1),
    ],
)
