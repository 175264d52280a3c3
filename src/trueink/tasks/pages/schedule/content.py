"""Project plans and diaries as plain data, and their small edits."""

import json
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

from trueink.kit.rng import Rng
from trueink.resources import TEMPLATES


@cache
def vocabulary() -> Any:
    return json.loads((TEMPLATES / "words" / "schedules.json").read_bytes())


class Job(NamedTuple):
    """It fills the days after day `start`, up to and including day `end`."""

    name: str
    team: str
    start: int
    end: int

    @property
    def length(self) -> int:
        return self.end - self.start


@dataclass(frozen=True)
class Plan:
    """Days count from 1. Each link runs from the row of one job to that of a job which must wait for it."""

    title: str
    days: int
    jobs: tuple[Job, ...]
    links: tuple[tuple[int, int], ...] = ()
    days_off: tuple[int, ...] = ()

    def row_of(self, name: str) -> int:
        return [job.name for job in self.jobs].index(name)

    def edits(self, rng: Rng) -> Iterator["Plan"]:
        """A job ends a day sooner; failing that, two or three."""
        for days in (1, 2, 3):
            for job in rng.shuffled(job for job in self.jobs if job.length > days):
                sooner = job._replace(end=job.end - days)
                yield replace(self, jobs=tuple(sooner if each == job else each for each in self.jobs))


class Booking(NamedTuple):
    """`start` and `end` count slots from the beginning of the day."""

    day: int
    person: int
    start: int
    end: int

    def overlaps(self, other: "Booking") -> bool:
        return self.day == other.day and self.start < other.end and other.start < self.end


@dataclass(frozen=True)
class Diary:
    """Each day has `slots` of `step` minutes, from the hour `opens`. Bookings are sorted."""

    title: str
    days: tuple[str, ...]
    people: tuple[str, ...]
    opens: int
    step: int
    slots: int
    bookings: tuple[Booking, ...]

    def clock(self, slot: int) -> str:
        hours, minutes = divmod(slot * self.step, 60)
        return f"{self.opens + hours:02}:{minutes:02}"

    def busy(self, people: Container[int]) -> list[int]:
        """For each day, a bit for each slot in which any of these people is booked."""
        days = [0] * len(self.days)
        for day, person, start, end in self.bookings:
            if person in people:
                days[day] |= slots_between(start, end)
        return days

    def rebooked(self, cleared: Iterable[Booking], added: Iterable[Booking] = ()) -> "Diary":
        """These times are freed, which may cut a booking short or in two. Then those that are `added` are booked."""
        bookings, new = list(self.bookings), list(added)
        for gap in (*cleared, *new):
            for old in [each for each in bookings if each.person == gap.person and each.overlaps(gap)]:
                bookings.remove(old)
                rests = old._replace(end=gap.start), old._replace(start=gap.end)
                bookings += [rest for rest in rests if rest.start < rest.end]
        return replace(self, bookings=tuple(sorted(bookings + new)))

    def edits(self, rng: Rng) -> Iterator["Diary"]:
        """A booking is cancelled."""
        for booking in rng.shuffled(self.bookings):
            yield self.rebooked([booking])


def slots_between(start: int, end: int) -> int:
    return (1 << end) - (1 << start)


def booking_at(booking: Booking) -> str:
    return f"booking-{booking.day}-{booking.person}-{booking.start}"
