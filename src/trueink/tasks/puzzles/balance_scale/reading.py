"""Reads arms by counting ticks, tilts from the beams' slopes, and a mobile by following its cords."""

import math

from trueink.authoring import Ink, Mark, Misread, Reading, sole
from trueink.picture import Point
from trueink.tasks.puzzles.balance_scale.content import Mobile, Pan, Scale, Scales, loads
from trueink.tasks.puzzles.tokens import read_token

_SLACK_PX = 0.5
# A beam is level, or else one end is at least this much lower than the other.
_PLAIN_DROP_PX = 20


def read(ink: Ink) -> Reading:
    return _mobile(ink) if ink.all("rod") else _scales(ink)


def _ticks(beam: Mark) -> list[Point]:
    """The middle of each, from left to right."""
    return sorted((x, y) for x, y in beam.one("ticks").outline.xy.reshape(-1, 2, 2).mean(axis=1).tolist())


def _arm(beam: Mark, hook: Point) -> int:
    """The ticks from the pivot to the hook, which must agree with its distance in even steps."""
    pivot, ticks = beam.one("pivot").centre, _ticks(beam)
    reach, step = math.dist(pivot, hook), math.dist(ticks[0], ticks[-1]) / len(ticks)
    count = sum(math.dist(pivot, tick) + math.dist(tick, hook) < reach + _SLACK_PX for tick in ticks)
    if abs(count * step - reach) > _SLACK_PX:
        raise Misread(f"a cord of {beam} is off its tick, or the ticks are uneven")
    return count


def _scales(ink: Ink) -> Reading:
    scales = {}
    places: dict[str, Mark] = {}
    for mark in ink.all("scale"):
        number, ticks, pans = int(mark.one("number").text), _ticks(mark), []
        if len(mark.all("pan")) != 2:
            raise Misread(f"{mark} has not two pans")
        for side, pan in zip(("left", "right"), mark.all("pan"), strict=True):
            shapes, tray = sorted(pan.all("shape"), key=read_token), pan.one("tray").box
            if not all(tray.x0 < shape.centre[0] < tray.x1 and shape.centre[1] < tray.y0 for shape in shapes):
                raise Misread(f"a shape is off {pan}")
            pans.append(Pan.of(_arm(mark, pan.one("cord").outline.vertices[0]), map(read_token, shapes), pan.text))
            places |= dict(zip(loads(number, side, pans[-1]), shapes, strict=True))
        drop = ticks[0][1] - ticks[-1][1]
        if _SLACK_PX < abs(drop) < _PLAIN_DROP_PX:
            raise Misread(f"{mark} is neither level nor plainly tilted")
        scales[number] = Scale(pans[0], pans[1], (drop > _SLACK_PX) - (drop < -_SLACK_PX))
        places[f"scale-{number}"] = mark
    places |= {f"key-{entry.text}": entry for entry in ink.all("key")}
    key = {entry.text: read_token(entry.one("sample")) for entry in ink.all("key")}
    return Reading(Scales(dict(sorted(scales.items())), key), places)


def _mobile(ink: Ink) -> Reading:
    cords = [cord.outline.vertices for cord in ink.all("cord")]
    pivots = {rod: rod.one("pivot").centre for rod in ink.all("rod")}
    ornaments = ink.all("ornament")
    rods, labels, places = {}, {}, {}

    def follow(address: str, end: Point) -> None:
        x, y = end
        held = [rod for rod, pivot in pivots.items() if math.dist(pivot, end) < _SLACK_PX]
        held += [each for each in ornaments if abs(each.centre[0] - x) < 1 and each.box.y0 - 1 < y < each.box.y1]
        mark = sole(held, "thing on a cord")
        places[f"{mark.family}-T{address}"] = mark
        if mark.family == "rod":
            ticks = _ticks(mark)
            rods[address] = _arm(mark, ticks[0]), _arm(mark, ticks[-1])
            for side, hook in (("L", ticks[0]), ("R", ticks[-1])):
                ends = [bottom for top, bottom in cords if math.dist(top, hook) < _SLACK_PX]
                if len(ends) != 1:
                    raise Misread(f"an end of {mark} has not one cord")
                follow(address + side, ends[0])
        elif mark.text:
            labels[address] = mark.text

    follow("", min(cords, key=lambda cord: cord[0][1])[1])
    return Reading(Mobile(rods, labels), places)
