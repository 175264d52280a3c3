"""Likely mistakes in reading one clock, for the tasks' shortcuts."""

from trueink.tasks.symbolic.clock.content import Clock, Face, Time


def to_five_minutes(clock: Clock) -> Time:
    return clock.time._replace(minute=5 * round(clock.time.minute / 5) % 60)


def with_hands_swapped(clock: Clock) -> Time:
    return Clock(clock.face, (clock.hands[1], clock.hands[0], *clock.hands[2:])).time


def by_the_hour_hand(clock: Clock) -> Time:
    """It is read to the nearest tick."""
    hour, minute = divmod(round(clock.hands[0] / 6) * clock.face.hours, 60)
    return Time(hour, minute, clock.time.second)


def to_the_nearest_hour(clock: Clock) -> Time:
    return clock.time._replace(hour=round(clock.hands[0] / 360 * clock.face.hours))


def as_if_upright(clock: Clock) -> Clock:
    return Clock(Face(), tuple(clock.face.seen_at(hand) % 360 for hand in clock.hands))


MISREADINGS = {
    "five-minute steps": to_five_minutes,
    "the hands swapped": with_hands_swapped,
    "the hour hand alone": by_the_hour_hand,
    "the nearest hour": to_the_nearest_hour,
}
