"""The task that counts one person's bookings that overlap those of others."""

from collections.abc import Container, Sequence
from itertools import product

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task
from trueink.tasks.pages.schedule.content import Booking, Diary, booking_at, slots_between
from trueink.tasks.pages.schedule.sampling import WEEKS, diary_of
from trueink.tasks.pages.schedule.scene import SCENE, Params

_COUNTS = [range(1, 4), range(2, 7), range(2, 9), range(3, 11), range(6, 16)]
_CLASHES = {1: "one", 2: "one", 3: "both", 4: "both", 5: "two_of_three"}
_OTHERS = {"one": 1, "both": 2, "two_of_three": 3}


def _of(diary: Diary, person: str) -> list[Booking]:
    number = diary.people.index(person)
    return [booking for booking in diary.bookings if booking.person == number]


def _clashing(
    diary: Diary, person: str, others: Sequence[str], reach: int = 0, met: Container[int] = ()
) -> list[Booking]:
    """The bookings that overlap the one other's, or else those of exactly two others, or of as many as are `met`.

    With a `reach` of 1, bookings that only touch clash too.
    """
    busy, wanted = [diary.busy([diary.people.index(other)]) for other in others], met or [min(2, len(others))]
    spans = {own: slots_between(max(0, own.start - reach), own.end + reach) for own in _of(diary, person)}
    return [own for own, span in spans.items() if sum(bool(days[own.day] & span) for days in busy) in wanted]


def _overlapped(rng: Rng, diary: Diary, own: Booking, wanted: dict[int, bool]) -> Diary:
    """The diary in which each of these people is busy during part of the booking, or is not."""
    starts = {person: rng.randrange(own.start, own.end) for person, busy in wanted.items() if busy}
    added = [Booking(own.day, person, start, min(start + 2, diary.slots)) for person, start in starts.items()]
    return diary.rebooked([own._replace(person=person) for person in wanted], added)


def propose(rng: Rng, params: Params, aim: int) -> tuple[Diary, Operands]:
    """The person's own bookings stay as they were drawn. The others' gain or lose time until the count is right."""
    diary, clash = diary_of(rng, WEEKS[params.level]), _CLASHES[params.level]
    person, *others = rng.sample(diary.people, 1 + _OTHERS[clash])
    numbers, clashing = [diary.people.index(other) for other in others], _clashing(diary, person, others)
    patterns = list(product((False, True), repeat=len(others)))
    for own in rng.shuffled(_of(diary, person)):
        if len(clashing) != aim and (own in clashing) == (len(clashing) > aim):
            pattern = rng.choice([each for each in patterns if (sum(each) == min(2, len(others))) != (own in clashing)])
            diary = _overlapped(rng, diary, own, dict(zip(numbers, pattern, strict=True)))
            clashing = _clashing(diary, person, others)
    return diary, {"person": person, "others": others, "clash": clash}


def solve(diary: Diary, person: str, others: Sequence[str]) -> Solution:
    clashing, steps = _clashing(diary, person, others), []
    theirs = [booking for other in others for booking in _of(diary, other)]
    for own in clashing:
        times = {"day": diary.days[own.day], "start": diary.clock(own.start), "end": diary.clock(own.end)}
        rivals = [booking_at(booking) for booking in theirs if booking.overlaps(own)]
        steps.append(Step("clash", person=person, place=booking_at(own), rivals=rivals, **times))
    steps.append(Step("no_other_clash", person=person, count=len(clashing)))
    return Solution(len(clashing), [booking_at(booking) for booking in clashing], steps)


def _all_at_once(diary: Diary, person: str, others: Sequence[str]) -> int | None:
    if len(others) != 2:
        return None
    one, other = (diary.busy([diary.people.index(each)]) for each in others)
    return sum(bool(one[own.day] & other[own.day] & slots_between(own.start, own.end)) for own in _of(diary, person))


OVERLAP_COUNT = Task(
    SCENE,
    "How many of one person's bookings overlap a booking of another, or of exactly two others?",
    solve,
    propose=propose,
    answer=Integer(levels=_COUNTS),
    annotation="bbox_set",
    shortcuts=[
        Shortcut("count all of that person's bookings", lambda diary, person: len(_of(diary, person))),
        Shortcut(
            "take touching for overlapping",
            lambda diary, person, others: len(_clashing(diary, person, others, reach=1)),
        ),
        Shortcut(
            "count the other person's bookings",
            lambda diary, person, others: len(_clashing(diary, others[0], [person, *others[1:]])),
        ),
        Shortcut(
            "compare with only the first of the others",
            lambda diary, person, others: len(_clashing(diary, person, others[:1])) if others[1:] else None,
        ),
        Shortcut(
            "accept an overlap with any of them",
            lambda diary, person, others: len(_clashing(diary, person, others, met=(1, 2, 3))) if others[1:] else None,
        ),
        Shortcut("want both overlaps at the same moment", _all_at_once),
    ],
)
