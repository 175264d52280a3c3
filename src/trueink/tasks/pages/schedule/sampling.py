"""Random diaries, and plans from the spans of their jobs."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from trueink.authoring import Rng
from trueink.tasks.pages.schedule.content import Booking, Diary, Job, Plan, vocabulary

_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri")


class Week(NamedTuple):
    """`longest` is the most slots that a booking, or a gap between two, may last."""

    days: int
    people: int
    step: int
    slots: int
    longest: int


WEEKS = {
    1: Week(2, 2, 60, 8, 2),
    2: Week(3, 2, 30, 16, 4),
    3: Week(5, 3, 30, 16, 4),
    4: Week(5, 6, 30, 20, 4),
    5: Week(5, 8, 15, 36, 4),
}


def diary_of(rng: Rng, week: Week) -> Diary:
    bookings, shortest = [], 2 if week.step < 30 else 1
    for day in range(week.days):
        for person in range(week.people):
            start = rng.randrange(week.longest)
            while start + shortest <= week.slots:
                end = min(week.slots, start + shortest + int(rng.random() * (week.longest - shortest + 1)))
                bookings.append(Booking(day, person, start, end))
                start = end + int(rng.random() * (week.longest + 3))
    people = tuple(first + rng.choice("BCEFJLPRST") for first in sorted(rng.sample("ACEFJLPRST", week.people)))
    first, title = rng.randint(0, 5 - week.days), rng.choice(list(vocabulary()["diaries"]))
    days = _WEEKDAYS[first : first + week.days]
    return Diary(title, days, people, rng.choice((8, 9)), week.step, week.slots, tuple(bookings))


def plan_of(
    rng: Rng,
    spans: Sequence[tuple[int, int]],
    teams: int,
    links: Iterable[tuple[int, int]] = (),
    *,
    by_team: bool = False,
    stages: Sequence[int] = (),
) -> Plan:
    """Jobs are named in the order in which they start, and listed so too, within each team if `by_team`.

    Given each job's stage, the upper two teams and the lower two take the `stages` by turns, so that arrows run far.
    """
    title, names = rng.choice(list(vocabulary()["projects"].items()))
    in_time = sorted(range(len(spans)), key=spans.__getitem__)
    chosen, crews = sorted(rng.sample(range(len(names)), len(spans))), rng.choice(vocabulary()["teams"])
    shares = rng.shuffled(crews[n % teams] for n in in_time)
    if stages:
        listed, first = sorted(crews[:teams]), rng.randrange(2)
        shares = [listed[2 * ((first + stages[n]) % 2) + n % 2] for n in in_time]
    jobs = {n: Job(names[name], team, *spans[n]) for n, name, team in zip(in_time, chosen, shares, strict=True)}
    order = sorted(in_time, key=lambda n: jobs[n].team) if by_team else in_time
    rows = tuple(sorted((order.index(first), order.index(second)) for first, second in links))
    return Plan(title, (max(end for _, end in spans) // 5 + 1) * 5, tuple(jobs[n] for n in order), rows)
