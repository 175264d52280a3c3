"""Reads each instrument from its ticks and numerals, whichever way it is tilted."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from trueink.authoring import Ink, Mark, Misread, Reading, Spot
from trueink.picture import Point
from trueink.picture.outline import Array
from trueink.tasks.physics.linear_scale.content import Caliper, Instrument, Micrometer, Ruler, Scale, Vessel

Places = dict[str, Mark | Spot]
# How far off a reply may point, how far a numeral may stand beside its tick, and how near is in line.
_REACH_PX, _NUMERAL_SLIP_PX, _IN_LINE_PX = 10, 4, 0.5


class Comb(NamedTuple):
    """Evenly spaced ticks, in order along an `axis` that points rightwards or upwards. `lines` has their ends."""

    axis: Array
    lines: Array
    start: float
    pitch: float

    def tick_at(self, point: ArrayLike) -> float:
        return float(self.axis @ np.asarray(point) - self.start) / self.pitch

    def numerals(self, marks: list[Mark]) -> dict[int, float]:
        ticks = {self.tick_at(mark.centre): float(mark.text) for mark in marks}
        if len(ticks) < 2 or any(abs(tick - round(tick)) * self.pitch > _NUMERAL_SLIP_PX for tick in ticks):
            raise Misread("a scale needs two numerals, and each must stand at a tick")
        return dict(sorted((round(tick), value) for tick, value in ticks.items()))


def _comb(mark: Mark) -> Comb:
    lines = mark.outline.xy.reshape(-1, 2, 2)
    # The long way through the ticks' shared ends is truer than the square to one short tick.
    ends = min(lines[:, 0], lines[:, 1], key=lambda points: np.linalg.svd(points - points[0], compute_uv=False)[1])
    axis = (ends[-1] - ends[0]) / math.dist(ends[-1], ends[0])
    axis *= np.sign(axis[0] - axis[1])
    order = np.argsort(ends @ axis)
    along = ends[order] @ axis
    if np.ptp(np.diff(along)) > 0.1:
        raise Misread("a scale's ticks are uneven")
    return Comb(axis, lines[order], float(along[0]), float(np.ptp(along)) / (len(along) - 1))


def _steady(numerals: dict[int, float]) -> tuple[float, float]:
    """The value of tick 0 and the step, on which all the numerals must agree."""
    (near, low), *_, (far, high) = numerals.items()
    step = (high - low) / (far - near)
    if any(abs(low + (tick - near) * step - value) > 1e-6 for tick, value in numerals.items()):
        raise Misread("a scale's numerals disagree")
    return round(low - near * step, 6), round(step, 6)


def _scale(mark: Mark) -> tuple[Comb, Scale]:
    comb = _comb(mark.one("ticks"))
    numerals = comb.numerals(mark.all("numeral"))
    first, second, *_ = numerals
    return comb, Scale(*_steady(numerals), second - first, len(comb.lines) - 1, round(comb.pitch))


def _point(xy: Array) -> Point:
    return float(xy[0]), float(xy[1])


def _ruler(mark: Mark, name: str, places: Places) -> Ruler:
    (comb, scale), bar = _scale(mark), mark.one("bar")
    across = np.array((-comb.axis[1], comb.axis[0]))
    touching = sorted(bar.outline.vertices, key=lambda corner: -float(across @ corner))[:2]
    left, right = sorted(touching)
    places.update({f"left-{name}": bar.at(left, _REACH_PX), f"right-{name}": bar.at(right, _REACH_PX)})
    return Ruler(scale, (round(comb.tick_at(left), 1), round(comb.tick_at(right), 1)))


def _vessel(mark: Mark, name: str, places: Places) -> Vessel:
    (comb, scale), meniscus = _scale(mark), mark.one("meniscus")
    lowest = max(meniscus.outline.vertices, key=lambda point: point[1])
    places[f"level-{name}"] = meniscus.at(lowest, _REACH_PX)
    return Vessel(scale, round(comb.tick_at(lowest), 1), bool(mark.all("stone")))


def _caliper(mark: Mark, name: str, places: Places) -> Caliper:
    (beam, scale), slider = _scale(mark), mark.one("vernier")
    vernier = _comb(slider)
    divisions, tops = len(vernier.lines) - 1, [min(line, key=lambda end: end[1]) for line in vernier.lines]
    ticks = [beam.tick_at(top) for top in tops]
    matches = [n for n, tick in enumerate(ticks) if abs(tick - round(tick)) * beam.pitch < _IN_LINE_PX]
    if len(matches) != 1 or not 0 <= round(ticks[matches[0]]) <= scale.last:
        raise Misread("not exactly one of a vernier's ticks is in line with one of the beam's")
    figures = mark.all("figure")
    in_tenths = _steady(vernier.numerals(figures)) == (0, 10 / divisions) if figures else divisions == 10
    if scale.step != 1 or not in_tenths:
        raise Misread("a caliper is not numbered in millimetres and tenths")
    for key, tick in (("zero", 0), ("match", matches[0])):
        places[f"{key}-{name}"] = slider.at(_point(tops[tick]), _REACH_PX)
    whole = round(scale.first) + math.floor(ticks[0])
    return Caliper(divisions, whole * divisions + matches[0], round(scale.first))


def _micrometer(mark: Mark, name: str, places: Places) -> Micrometer:
    thimble, datum = _comb(mark.one("vernier")), mark.one("datum")
    start, edge = sorted(datum.outline.vertices)
    figures, tick = thimble.numerals(mark.all("figure")), thimble.tick_at(edge)
    ways = [way for way in (1, -1) if len({(value - way * at) % 50 for at, value in figures.items()}) == 1]
    if len(ways) != 1 or abs(tick - round(tick)) * thimble.pitch > _IN_LINE_PX:
        raise Misread("a thimble shows no clear value at the sleeve's line")
    at, value = next(iter(figures.items()))
    hundredths = round(value + ways[0] * (tick - at)) % 50
    # Marks alternate, whole millimetres above the line and halves below it. With none bare, the reading is below 0.
    along = np.subtract(edge, start) / math.dist(start, edge)
    marks = [line for ticks in mark.all("ticks") for line in ticks.outline.xy.reshape(-1, 2, 2)]
    marks.sort(key=lambda line: float(line[0] @ along))
    sides = [float((line.mean(axis=0) - start) @ (-along[1], along[0])) > 0 for line in marks]
    if sides != [half % 2 == 1 for half in range(len(marks))]:
        raise Misread("a sleeve's marks do not alternate")
    for numeral in mark.all("numeral"):
        own = marks[2 * int(numeral.text) :][:1]
        if not own or abs((own[0][0] - numeral.centre) @ along) > _NUMERAL_SLIP_PX:
            raise Misread("a sleeve's numeral is not at its mark")
    places[f"edge-{name}"] = datum.at(edge, _REACH_PX)
    return Micrometer(50 * (len(marks) - 1) + hundredths, ways[0] < 0)


def read(ink: Ink) -> Reading:
    places: Places = {}
    bench: dict[str, Instrument] = {}
    for family, reader in (("ruler", _ruler), ("vessel", _vessel), ("caliper", _caliper), ("micrometer", _micrometer)):
        for mark in ink.all(family):
            name = mark.one("plate").text
            bench[name] = reader(mark, name, places)
    return Reading(dict(sorted(bench.items())), places)
