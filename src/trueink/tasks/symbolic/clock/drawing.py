"""Draws clocks and stopwatches."""

from dataclasses import replace

from trueink.authoring import LARGE, SMALL, TALL, WIDE, Look
from trueink.kit import dials
from trueink.kit.dials import FINISHES, Finish, toward
from trueink.picture import Element, Outline, Picture, Point, group, mix, path
from trueink.tasks.symbolic.clock.content import Clock, Counter, Face, Stopwatch, Wall

# By the number of faces: the canvas, the columns, and a case's radius.
_WALLS = {
    1: (SMALL, 1, 240),
    2: (WIDE, 2, 255),
    3: (WIDE, 3, 208),
    4: (LARGE, 2, 188),
    6: (LARGE, 3, 168),
    9: (TALL, 3, 136),
    12: (LARGE, 4, 122),
}
# So many faces fill a canvas. They hang in either of two ways, or their pivots would be where they always are.
_FULL_WALLS = ((LARGE, 6, 86), (TALL, 5, 86))
# A plate laps over its own case, so that it is never taken for that of the face below.
_PLATE_PX, _PLATE_DROP_PX = 34, 8
ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")
# By a counter's unit and its full turn: how much lies between two bold ticks, and between two numerals.
_MARKINGS = {
    ("SEC", 60): (5, 5),
    ("MIN", 15): (5, 5),
    ("MIN", 20): (5, 5),
    ("MIN", 30): (5, 10),
    ("MIN", 45): (5, 15),
    ("HR", 6): (1, 2),
    ("HR", 12): (1, 3),
}


def draw(wall: Wall, look: Look) -> Picture:
    finish, names = FINISHES[look.choices["style"]], [*wall.clocks, *wall.stopwatches]
    canvas, columns, radius = _WALLS.get(len(names)) or look.stream("wall").choice(_FULL_WALLS)
    boxes = dials.stands(look, canvas, len(names), columns, (2 * radius + 4, 2 * radius + _PLATE_PX))
    elements = []
    for name, box in zip(names, boxes, strict=True):
        pivot, ring = (box.centre[0], box.y0 + radius), round(radius * 0.85)
        if wall.clocks:
            parts = _clock(look, finish, name, wall.clocks[name], pivot, ring)
        else:
            parts = _stopwatch(look, finish, name, wall.stopwatches[name], pivot, ring)
        plate = dials.name_plate(look, name, (pivot[0], pivot[1] + radius + _PLATE_DROP_PX), f"plate-{name}")
        family = "clock" if wall.clocks else "stopwatch"
        elements.append(group([*dials.round_case(finish, pivot, radius), *parts, plate], id=f"{family}-{name}"))
    return look.page(canvas, elements)


def _clock(look: Look, finish: Finish, name: str, clock: Clock, pivot: Point, ring: int) -> list[Element]:
    face, long = clock.face, ring * 0.11
    lengths = [-long if tick % 5 == 0 else -long * 0.55 for tick in range(60)]
    parts = [
        dials.ticks(pivot, ring, [face.turn + 6 * tick for tick in range(60)], lengths, finish.ink, f"ticks-{name}")
    ]
    if finish.needle == "spade":
        parts.append(path(Outline.ellipse(pivot, ring), None, finish.ink, 1))
    roman = finish.needle == "spade" and len(face.numerals) >= 4 and face.hours == 12 and not face.mirrored
    size = ring * (0.095 if roman else 0.13) if len(face.numerals) > 2 else max(18, ring * 0.16)
    for numeral in face.numerals:
        words, angle = ROMAN[numeral - 1] if roman else str(numeral), face.seen_at(360 * numeral / face.hours)
        at = dials.numeral_place(look, words, max(13, size), pivot, ring - long - 2, angle, -1, face.turn)
        parts.append(_numeral(look, words, at, max(13, size), face, finish.ink, f"numeral-{name}-{numeral}"))
    hour = (0.78, 0.075) if face.like_hands else (0.58, 0.1)
    shapes = (
        (finish.needle, *hour, finish.ink),
        (finish.needle, 0.96, 0.075, finish.ink),
        ("hair", 0.98, 2.4 / ring, finish.accent),
    )
    for index, (angle, (shape, length, width, ink)) in enumerate(zip(clock.hands, shapes, strict=False)):
        seen = face.seen_at(angle)
        parts.append(dials.needle(shape, pivot, seen, ring * length, ring * width, 0.15, ink, f"hand-{name}-{index}"))
    return [*parts, dials.hub(finish, pivot, ring * 0.055, f"hub-{name}")]


def _numeral(look: Look, words: str, at: Point, size: float, face: Face, ink: str, id: str) -> Element:
    text = look.text(words, at, size, "numeral", ink, turn=-face.turn if face.mirrored else face.turn, id=id)
    return replace(text, outline=text.outline.placed((2 * at[0], 0), (-1, 1)).rounded()) if face.mirrored else text


def _stopwatch(look: Look, finish: Finish, name: str, watch: Stopwatch, pivot: Point, ring: int) -> list[Element]:
    parts = []
    for index, counter in enumerate(watch.counters):
        if counter.place is None:
            centre, radius = pivot, ring
        else:
            centre, radius = toward(pivot, ring * 0.47, watch.turn + counter.place), round(ring * 0.365)
            well = mix(finish.face, finish.ink, 0.08)
            parts.append(path(Outline.ellipse(centre, radius + 3), well, mix(finish.face, finish.ink, 0.5), 1))
        parts.append(_counter(look, finish, f"{name}-{index}", counter, centre, radius, watch))
    return parts


def _counter(
    look: Look, finish: Finish, key: str, counter: Counter, pivot: Point, radius: int, watch: Stopwatch
) -> Element:
    turn, taken = watch.turn, [each.place for each in watch.counters]
    main, (bold, numbered) = counter.place is None, _MARKINGS[counter.unit, counter.full]
    long, size = (13, 13) if main else (9, 10 if radius < 68 else 11)
    lengths = [-long * (0.55 if tick * counter.full % (bold * counter.ticks) else 1) for tick in range(counter.ticks)]
    angles = [turn + 360 * tick / counter.ticks for tick in range(counter.ticks)]
    parts = [dials.ticks(pivot, radius, angles, lengths, finish.ink, f"ticks-{key}")]
    for value in range(numbered, counter.full + 1, numbered):
        if main and 6 * value in taken:  # a subdial stands in its place
            continue
        angle = turn + 360 * value / counter.full
        at = dials.numeral_place(look, str(value), size, pivot, radius - long + 1, angle, -1, turn)
        parts.append(look.text(str(value), at, size, "numeral", finish.ink, turn=turn, id=f"numeral-{key}-{value}"))
    if not main:
        # The unit keeps to the half that the hand is not in.
        at = toward(pivot, 15, turn + (0 if 0.25 < counter.tick / counter.ticks < 0.75 else 180))
        parts.append(look.text(counter.unit, at, 10, "unit", finish.accent, turn=turn, id=f"unit-{key}"))
    shape, width, tail, ink = ("hair", 2.6, 0.07, finish.accent) if main else ("taper", 4.5, 0.1, finish.ink)
    parts.append(dials.needle(shape, pivot, angles[counter.tick], radius - 2, width, tail, ink, f"hand-{key}"))
    return group([*parts, dials.hub(finish, pivot, 7 if main else 4.5, f"hub-{key}")], id=f"counter-{key}")
