"""Reads each needle back through the ticks and numerals of its own dial."""

import math

from trueink.authoring import Ink, Mark, Misread, Reading, Spot, sole
from trueink.kit.dials import Ring, angle_of, read_needle, read_ring
from trueink.picture.outline import angle_between
from trueink.tasks.physics.analog_meter.content import Board, Dial, Gauge, Scale, needle_of

Places = dict[str, Mark | Spot]
_NEEDLE_GAP_PX = 4


def read(ink: Ink) -> Reading:
    places: Places = {}
    gauges, registers = {}, {}
    for mark in ink.all("gauge"):
        name, _, limits = mark.one("plate").text.partition(":")
        gauges[name] = _gauge(mark, name, tuple(map(float, limits.split()[::2])), places)
    for mark in ink.all("register"):
        name = mark.one("plate").text
        registers[name] = tuple(_dial(dial, f"{name}-{index}", places) for index, dial in enumerate(mark.all("dial")))
    return Reading(Board(dict(sorted(gauges.items())), dict(sorted(registers.items()))), places)


def _needle(mark: Mark, name: str, ring: Ring, places: Places) -> float:
    needle = read_needle(mark.one("needle"), mark.one("hub"))
    if needle.length < ring.radius - _NEEDLE_GAP_PX:
        raise Misread(f"the needle of {name} does not reach its ticks")
    places.update(zip(needle_of(name), (needle.pivot, needle.tip), strict=True))
    return needle.angle


def _gauge(mark: Mark, name: str, limits: tuple[float, ...], places: Places) -> Gauge:
    pivot = mark.one("hub").centre
    rings = sorted((read_ring(ticks, pivot) for ticks in mark.all("ticks")), key=lambda ring: -ring.side)
    scales = tuple(_scale(mark, ring, twin=len(rings) > 1) for ring in rings)
    needle = _needle(mark, name, rings[0], places)
    if not mark.all("switch"):
        return Gauge(scales, needle, limits)
    knob = mark.one("knob")
    pointer, stops = read_needle(mark.one("pointer"), knob), read_ring(mark.one("stops"), knob.centre)
    places[f"switch-tip-{name}"] = pointer.tip
    labels = sorted(mark.all("range"), key=lambda label: angle_of(knob.centre, label.centre))
    if len(labels) != len(stops.angles):
        raise Misread(f"the switch of {name} has not one label for each stop")
    stopped = zip(labels, stops.angles, strict=True)
    selected = sole((label for label, angle in stopped if angle_between(angle, pointer.angle) < 2), "selected range")
    return Gauge(scales, needle, limits, tuple(label.text for label in labels), selected.text)


def _scale(mark: Mark, ring: Ring, *, twin: bool) -> Scale:
    def own(family: str) -> list[Mark]:
        """Of twin scales, each has the words on its side of the arc."""
        words = mark.all(family)
        return [
            each for each in words if not twin or (math.dist(each.centre, ring.pivot) - ring.radius) * ring.side > 0
        ]

    numerals = sorted((ring.tick_of(each), float(each.text.replace("\u2212", "-"))) for each in own("numeral"))
    unit = " ".join(each.text for each in own("unit"))
    return Scale(unit, ring.radius, ring.side, tuple(ring.angles), dict(numerals))


def _dial(mark: Mark, name: str, places: Places) -> Dial:
    ring = read_ring(mark.one("ticks"), mark.one("hub").centre)
    ring.check_even()
    angles = {int(numeral.text): ring.angles[ring.tick_of(numeral)] for numeral in mark.all("numeral")}
    ways = [
        way
        for way in (36, -36)
        if all(angle_between(angles[0] + way * n, angles.get(n, math.inf)) < 1 for n in range(10))
    ]
    if not ways:
        raise Misread(f"the digits of the dial {name} are not in order")
    position = (_needle(mark, name, ring, places) - angles[0]) / ways[0] % 10
    return Dial(int(mark.one("worth").text.replace(",", "")), ways[0] > 0, position)
