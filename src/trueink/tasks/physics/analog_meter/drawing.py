"""Draws gauges, with their range switches, and registers."""

from itertools import pairwise

from trueink.authoring import SMALL, WIDE, Look
from trueink.kit import dials
from trueink.kit.dials import FINISHES, Finish, toward
from trueink.picture import Box, Element, Outline, Picture, Point, group, mix, path
from trueink.tasks.physics.analog_meter.content import BOARDS, Board, Dial, Gauge, Scale

_PLATE_PX, _SWITCH_PX, _DIAL_PX = 32, 200, 186
# A plate laps over its own case, so that it is never taken for that of the gauge below.
_PLATE_DROP_PX = 7
_MAKERS = ("CLASS 1.5", "CLASS 2.5", "TYPE 40", "SERIES 7", "MODEL 12")


def draw(board: Board, look: Look) -> Picture:
    finish = FINISHES[look.choices["style"]]
    if board.registers:
        places = len(board.registers["A"])
        canvas = SMALL if places < 4 else WIDE
        boxes = dials.stands(look, canvas, len(board.registers), 1, (places * _DIAL_PX + 40, 280))
        named = zip(board.registers.items(), boxes, strict=True)
        return look.page(canvas, [_register(look, finish, name, register, box) for (name, register), box in named])
    canvas, columns, half = BOARDS[len(board.gauges)]
    height = 1.6 * half + _SWITCH_PX if board.gauges["A"].ranges else 2 * half
    boxes = dials.stands(look, canvas, len(board.gauges), columns, (2.14 * half, height + _PLATE_PX))
    placed = zip(board.gauges.items(), boxes, strict=True)
    return look.page(canvas, [_gauge(look, finish, name, gauge, box, half) for (name, gauge), box in placed])


def _gauge(look: Look, finish: Finish, name: str, gauge: Gauge, box: Box, half: float) -> Element:
    rng, outer, x = look.stream("gauge", name), gauge.scales[0], box.centre[0]
    bottom = box.y1 - _PLATE_PX
    if outer.is_fan:
        case = Box(box.x0, box.y0 if gauge.ranges else bottom - 1.8 * half, box.x1, bottom)
        window = Box(case.x0, case.y0, case.x1, bottom - (_SWITCH_PX if gauge.ranges else 0)).grown(-9)
        pivot, tail = (x, window.y1 - 0.17 * half), 0.12
        parts = dials.square_case(finish, case, window)
    else:
        pivot, tail = (x, box.y0 + half), rng.uniform(0.2, 0.42)
        parts = dials.round_case(finish, pivot, half)
    if len(gauge.scales) == 1 and not gauge.limits and rng.chance(0.6):
        zone = Outline.arc(
            pivot, outer.radius - 4.5 * outer.side, outer.angles[-outer.last // 5] - 90, outer.angles[-1] - 90
        )
        parts.append(path(zone, None, rng.choice(("#d8402f", "#e0a020", "#3c9a55")), 4))
    size = min(16, max(11, round(half * 0.07)))
    for index, (scale, ink) in enumerate(zip(gauge.scales, (finish.ink, finish.accent), strict=False)):
        parts += _scale(look, scale, pivot, size, ink, f"{name}-{index}")
    parts += _lettering(look, finish, name, gauge, pivot, size)
    ink = finish.ink if rng.chance(0.6) else finish.accent
    shape, width = ("hair", 3) if outer.is_fan else (finish.needle, max(5, half * 0.042))
    length = outer.radius + (8 if outer.side == 1 else -2)
    parts.append(dials.needle(shape, pivot, gauge.needle, length, width, tail, ink, f"needle-{name}"))
    parts.append(dials.hub(finish, pivot, half * 0.06, f"hub-{name}"))
    if gauge.ranges:
        parts.append(_switch(look, finish, name, gauge, Box(box.x0, bottom - _SWITCH_PX + 9, box.x1, bottom).grown(-9)))
    words = f"{name}:  {gauge.limits[0]:g} to {gauge.limits[1]:g}" if gauge.limits else name
    plate = dials.name_plate(look, words, (x, bottom + _PLATE_DROP_PX), f"plate-{name}")
    return group([*parts, plate], id=f"gauge-{name}")


def _tilt(scale: Scale) -> float:
    return (scale.angles[0] + scale.angles[-1]) / 2


def _scale(look: Look, scale: Scale, pivot: Point, size: float, ink: str, key: str) -> list[Element]:
    long, tilt = min(16, size + 1), _tilt(scale)
    lengths = [long if tick in scale.numerals else long * 0.58 for tick in range(len(scale.angles))]
    for before, after in pairwise(scale.numerals):
        if (after - before) % 5 == 0:
            for tick in range(before + 5, after, 5):
                lengths[tick] = long * 0.82
    arc = path(Outline.arc(pivot, scale.radius, scale.angles[0] - 90, scale.angles[-1] - 90), None, ink, 1.2)
    parts = [
        arc,
        dials.ticks(pivot, scale.radius, scale.angles, [scale.side * each for each in lengths], ink, f"ticks-{key}"),
    ]
    for tick, value in scale.numerals.items():
        words, edge = f"{value:g}".replace("-", "\u2212"), scale.radius + scale.side * long
        at = dials.numeral_place(look, words, size, pivot, edge, scale.angles[tick], scale.side, tilt)
        parts.append(look.text(words, at, size, "numeral", ink, turn=tilt, id=f"numeral-{key}-{tick}"))
    return parts


def _lettering(look: Look, finish: Finish, name: str, gauge: Gauge, pivot: Point, size: float) -> list[Element]:
    """Of twin scales, each has its unit in its own colour and on its own side of the arc."""
    outer, parts = gauge.scales[0], []
    tilt, twin = _tilt(outer), len(gauge.scales) == 2
    for index, (scale, ink) in enumerate(zip(gauge.scales, (finish.ink, finish.accent), strict=False)):
        if outer.is_fan:
            at = toward(pivot, outer.radius + (62 * scale.side if twin else -55), 0)
        else:
            alone = outer.radius * (0.72 if outer.radius > 80 else 0.6)  # On a small face it would reach the rim.
            at = toward(pivot, outer.radius + 22 * scale.side if twin else alone, tilt + 180)
        if scale.unit:
            parts.append(look.text(scale.unit, at, size + 1, "unit", ink, turn=tilt, id=f"unit-{name}-{index}"))
    if outer.radius > 150:
        below = (pivot[0] - 0.68 * outer.radius, pivot[1])
        at = below if outer.is_fan else toward(pivot, outer.radius * 0.3, tilt)
        words = look.stream("maker", name).choice(_MAKERS)
        parts.append(look.text(words, at, 10, "maker", mix(finish.ink, finish.face, 0.3), turn=tilt))
    return parts


def _switch(look: Look, finish: Finish, name: str, gauge: Gauge, box: Box) -> Element:
    centre, count = box.centre, len(gauge.ranges)
    angles = [300 * (index / (count - 1) - 0.5) for index in range(count)]
    parts = [path(Outline.rect(box, 8), finish.face)]
    parts.append(dials.ticks(centre, 50, angles, [9] * count, finish.ink, f"stops-{name}"))
    for index, (words, angle) in enumerate(zip(gauge.ranges, angles, strict=True)):
        x, y = toward(centre, 70, angle)
        at = (x + (look.font.width(words, 12) / 2 - 4) * (1 if angle > 0 else -1), y)
        parts.append(look.text(words, at, 12, "range", finish.ink, id=f"range-{name}-{index}"))
    parts.append(path(Outline.ellipse(centre, 34), mix(finish.face, finish.ink, 0.2), finish.metal[1], 2))
    angle = angles[gauge.ranges.index(gauge.selected)]
    parts.append(dials.needle("taper", centre, angle, 47, 17, 0.6, finish.ink, f"pointer-{name}"))
    return group([*parts, dials.hub(finish, centre, 8, f"knob-{name}")], id=f"switch-{name}")


def _register(look: Look, finish: Finish, name: str, register: tuple[Dial, ...], box: Box) -> Element:
    case = Box(box.x0, box.y0, box.x1, box.y1 - _PLATE_PX)
    parts = dials.square_case(finish, case, case.grown(-10))
    for index, dial in enumerate(register):
        key, pivot = f"{name}-{index}", (case.x0 + 20 + (index + 0.5) * _DIAL_PX, case.y0 + 141)
        way = 36 if dial.clockwise else -36
        own = [path(Outline.ellipse(pivot, 90), None, finish.ink, 1.4)]
        own.append(dials.ticks(pivot, 54, range(0, 360, 36), [9] * 10, finish.ink, f"ticks-{key}"))
        for digit in range(10):
            at = toward(pivot, 76, digit * way)
            own.append(look.text(str(digit), at, 13, "numeral", finish.ink, id=f"numeral-{key}-{digit}"))
        own.append(
            look.text(f"{dial.worth:,}", (pivot[0], case.y0 + 32), 14, "worth", finish.accent, id=f"worth-{key}")
        )
        own.append(dials.needle(finish.needle, pivot, dial.position * way, 55, 8, 0.28, finish.ink, f"needle-{key}"))
        parts.append(group([*own, dials.hub(finish, pivot, 6, f"hub-{key}")], id=f"dial-{key}"))
    plate = dials.name_plate(look, name, (box.centre[0], case.y1 + _PLATE_DROP_PX), f"plate-{name}")
    return group([*parts, plate], id=f"register-{name}")
