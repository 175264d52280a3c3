"""Reads each face's bearings from its numerals, and then its hands."""

import math

import numpy as np

from trueink.authoring import Ink, Mark, Misread, Reading, Spot
from trueink.kit.dials import Pointing, Ring, angle_of, read_needle, read_ring, toward
from trueink.picture.outline import angle_between
from trueink.tasks.symbolic.clock.content import Clock, Counter, Face, Stopwatch, Wall, hand_of
from trueink.tasks.symbolic.clock.drawing import ROMAN

Places = dict[str, Mark | Spot]
# An angle this little short of a whole turn is 0.
_HAIR = 0.05


def read(ink: Ink) -> Reading:
    places: Places = {}
    clocks = {mark.one("plate").text: _clock(mark, places) for mark in ink.all("clock")}
    watches = {mark.one("plate").text: _stopwatch(mark, places) for mark in ink.all("stopwatch")}
    return Reading(Wall(dict(sorted(clocks.items())), dict(sorted(watches.items()))), places)


def _area(mark: Mark) -> float:
    """It is negative if the outline winds one way, and positive if it winds the other."""
    x, y = (mark.outline.xy - mark.centre).T
    starts = np.cumsum([0, *(part.count("L") + 3 * part.count("C") + 1 for part in mark.outline.ops.split("M")[1:])])
    after = np.arange(1, len(x) + 1)
    after[starts[1:] - 1] = starts[:-1]
    return float(x @ y[after] - y @ x[after]) / 2


def _ring(mark: Mark) -> tuple[Ring, dict[int, float]]:
    """A dial's ticks, and the angle of each numeral."""
    ring = read_ring(mark.one("ticks"), mark.one("hub").centre)
    ring.check_even()
    values = {
        each: ROMAN.index(each.text) + 1 if each.text in ROMAN else int(each.text) for each in mark.all("numeral")
    }
    return ring, {value: ring.angles[ring.tick_of(numeral)] for numeral, value in values.items()}


def _turn(numerals: dict[int, float], degrees_each: float) -> int:
    """Where the dial starts, on which all its numerals must agree. With none, it starts at the top."""
    turns = {round(angle - value * degrees_each) % 360 for value, angle in numerals.items()} or {0}
    if len(turns) > 1:
        raise Misread("a dial's numerals are out of order")
    return turns.pop()


def _clock(mark: Mark, places: Places) -> Clock:
    plate, (ring, numerals) = mark.one("plate"), _ring(mark)
    # In a mirror a numeral's outline winds against that of the plate's letter, which is in the same font.
    mirrored = any(_area(numeral) * _area(plate.paths[-1]) < 0 for numeral in mark.all("numeral"))
    hours, way = 24 if max(numerals, default=0) > 12 else 12, -1 if mirrored else 1
    turn = _turn(numerals, way * 360 / hours)
    if len(ring.angles) != 60 or min(angle_between(ring.angles[tick], turn) for tick in ring.bold) > 0.1:
        raise Misread("a clock's ticks do not mark its minutes")
    # A second hand is the thinnest. Of the other two, the hour hand is the shorter.
    stoutest_first = sorted(mark.all("hand"), key=lambda hand: -abs(_area(hand)))
    hands = [read_needle(hand, mark.one("hub")) for hand in stoutest_first]
    hands[:2] = sorted(hands[:2], key=lambda hand: hand.length)
    if len(hands) < 2 or hands[0].length > 0.85 * hands[1].length:
        raise Misread("a clock's hour hand cannot be told from its minute hand")
    for role, hand in zip(("hour", "minute", "second"), hands, strict=False):
        _bind(places, plate.text, role, hand)
    places[f"twelve-{plate.text}"] = mark.one("ticks").at(toward(ring.pivot, ring.radius, turn))
    face = Face(tuple(sorted(numerals)), turn, mirrored, hours, hands[0].length > 0.7 * hands[1].length)
    return Clock(face, tuple((way * (hand.angle - turn) + _HAIR) % 360 - _HAIR for hand in hands))


def _bind(places: Places, name: str, role: str, hand: Pointing) -> None:
    places.update(zip(hand_of(name, role), (hand.pivot, hand.tip), strict=True))


def _stopwatch(mark: Mark, places: Places) -> Stopwatch:
    rings = {counter: _ring(counter) for counter in mark.all("counter")}
    main = max((ring for ring, _ in rings.values()), key=lambda ring: ring.radius)
    counters, turns = [], set()
    for counter, (ring, numerals) in rings.items():
        full, hand = max(numerals), read_needle(counter.one("hand"), counter.one("hub"))
        turn = _turn(numerals, 360 / full)
        tick = (hand.angle - turn) / 360 * len(ring.angles)
        if not math.isclose(tick, round(tick), abs_tol=0.05):
            raise Misread("a stopwatch's hand is not on a tick")
        unit = "SEC" if ring is main else counter.one("unit").text
        place = None if ring is main else round(angle_of(main.pivot, ring.pivot) - turn) % 360
        counters.append(Counter(unit, full, len(ring.angles), round(tick) % len(ring.angles), place))
        turns.add(turn)
        _bind(places, f"{mark.one('plate').text}-{unit}", "hand", hand)
    if len(turns) > 1:
        raise Misread("a stopwatch's dials are not turned alike")
    return Stopwatch(tuple(sorted(counters, key=lambda counter: counter.unit)), turns.pop())
