"""Draws numbered scales on panels, or one mobile."""

from itertools import cycle
from typing import NamedTuple

from trueink.authoring import LARGE, SMALL, SQUARE, Look
from trueink.kit import cards
from trueink.picture import Box, Element, Outline, Picture, Point, group, mix, path
from trueink.picture.outline import polar
from trueink.tasks.puzzles.balance_scale.content import ASKED, BEAM_TICKS, Mobile, Pan, Scale, Scales
from trueink.tasks.puzzles.balance_scale.parts import Parts
from trueink.tasks.puzzles.tokens import SHAPES

# In pixels, before a scale is zoomed: a tick's step, half a pan's width, and the cord above its bail.
_PITCH, _HALF_PAN, _CORD = 19.5, 82, 30
_TILT_DEGREES, _KEY_HEIGHT = 7, 60
# From the pivot to a seesaw's foot, and to the top of a hanging scale's bracket.
_FOOT, _BRACKET = 47, 36
# By their number, for scales that have the whole width.
_ZOOMS = {1: (1.45, 1.6), 2: (1.35, 1.5)}


class _Build(NamedTuple):
    """A scale's measures, before it is zoomed. The rows of a load take the lengths `abreast` in turn."""

    abreast: tuple[int, ...]
    cell_width: float
    cell_height: float
    bail_height: int
    shoulder_height: int
    seesaw_below_centre: int
    half_height: int


_IN_ROWS, _HEAPED = _Build((5,), 31, 31, 126, 100, 66, 122), _Build((6, 5), 27, 26, 144, 132, 76, 132)


def draw(content: Scales | Mobile, look: Look) -> Picture:
    parts = Parts.of(look)
    return _mobile(content, parts) if isinstance(content, Mobile) else _scales(content, parts)


def _scales(content: Scales, parts: Parts) -> Picture:
    look, count = parts.look, len(content.scales)
    canvas, columns = {1: (SMALL, 1), 2: (SQUARE, 1)}.get(count, (LARGE, 2))
    area = canvas.grown(-10)._replace(y0=10 + (_KEY_HEIGHT if content.key else 0))
    slots = cards.slots(area, columns, -(-count // columns), 10)
    if count > 1 and count % 2:
        slots[count - 1] = Box.around((area.centre[0], slots[-1].centre[1]), slots[0].width, slots[0].height)
    elements, build = [], _HEAPED if content.is_heaped else _IN_ROWS
    for (number, scale), slot in zip(sorted(content.scales.items()), slots, strict=False):
        rng = look.stream("place", number)
        zoom = rng.uniform(*_ZOOMS[count]) if count in _ZOOMS else 1
        slack = slot.width / 2 - 266 * zoom, max(0, slot.height / 2 - build.half_height * zoom)
        x, y = (round(at + rng.uniform(-1, 1) * min(free, 80)) for at, free in zip(slot.centre, slack, strict=True))
        pivot = x, y + zoom * (build.seesaw_below_centre if parts.style == "wood" else -(_CORD + build.bail_height) / 2)
        badge = cards.badge(look, str(number), (slot.x0 + 22, slot.y0 + 22), id=f"number-{number}")
        balance = group([badge, *_scale(parts, build, number, scale, pivot, zoom)], id=f"scale-{number}")
        elements += [cards.panel(look, slot), *_footing(parts, slot, pivot, zoom), balance]
    for index, (letter, shape) in enumerate(content.key.items()):
        middle = canvas.centre[0] + 130 * (index - (len(content.key) - 1) / 2)
        box, badge = Box.around((middle, 35), 104, 50), cards.badge(look, letter, (middle - 24, 35))
        entry = [cards.panel(look, box), badge, parts.shape(shape, (middle + 22, 35), 17, f"sample-{letter}")]
        elements.append(group(entry, id=f"key-{letter}"))
    return look.page(canvas, elements)


def _footing(parts: Parts, slot: Box, pivot: Point, zoom: float) -> list[Element]:
    """A table under a seesaw, or the rods that hold a bracket to the top of its panel."""
    (x, y), theme = pivot, parts.look.theme
    shade = mix(theme.panel, theme.line, 0.35)
    if parts.style != "wood":
        rods = [[(x + aside * zoom, slot.y0 + 3), (x + aside * zoom, y - _BRACKET * zoom)] for aside in (-30, 30)]
        ceiling = Outline.rect(Box(x - 150 * zoom, slot.y0 + 1, x + 150 * zoom, slot.y0 + 7))
        return [path(Outline.line(rods), stroke=theme.line, width=3), path(ceiling, shade)]
    top = Box(x - 230 * zoom, y + _FOOT * zoom, x + 230 * zoom, min(slot.y1 - 1, y + (_FOOT + 12) * zoom))
    legs = [Box(at - 8 * zoom, top.y0, at + 8 * zoom, slot.y1 - 1) for at in (x - 190 * zoom, x + 190 * zoom)]
    return [path(Outline.join(map(Outline.rect, (top, *legs))), shade)]


def _scale(parts: Parts, build: _Build, number: int, scale: Scale, pivot: Point, zoom: float) -> list[Element]:
    """Wooden pans stand on a seesaw. The others hang from their beam."""
    turn = -_TILT_DEGREES * scale.tilt
    if parts.style == "wood":
        support = Outline.polygon([(0, 0), (22, 40), (60, 40), (60, _FOOT), (-60, _FOOT), (-60, 40), (-22, 40)])
    else:
        top = -_BRACKET
        support = Outline.polygon([(0, 0), (7, -30), (40, -30), (40, top), (-40, top), (-40, -30), (-7, -30)])
    pans = []
    for side, pan in scale.pans.items():
        hook = polar(pivot, pan.arm * _PITCH * zoom * (-1 if side == "left" else 1), turn)
        pans.append(_pan(parts, build, f"{number}-{side[0].upper()}", pan, hook, zoom))
    beam = parts.beam(str(number), pivot, (BEAM_TICKS, BEAM_TICKS), _PITCH * zoom, turn)
    return [parts.solid(support.placed(pivot, zoom)), *beam, *pans]


def _pan(parts: Parts, build: _Build, name: str, pan: Pan, hook: Point, zoom: float) -> Element:
    x, y = hook
    floor = x, y + (-36 if parts.style == "wood" else _CORD + build.bail_height) * zoom
    dish = [(-_HALF_PAN, 0), (_HALF_PAN, 0), (_HALF_PAN - 14, 9), (14 - _HALF_PAN, 9)]
    if parts.style == "wood":
        frame = [parts.cord([hook, floor], f"cord-{name}", 4)]
    else:
        shoulder = -build.bail_height if parts.style == "textbook" else -build.shoulder_height
        bail = [(-_HALF_PAN, 0), (-_HALF_PAN, shoulder), (0, -build.bail_height), (_HALF_PAN, shoulder), (_HALF_PAN, 0)]
        wire = path(Outline.line(bail).placed(floor, zoom), stroke=parts.look.theme.line, width=1.6)
        frame = [wire, parts.cord([hook, (x, floor[1] - build.bail_height * zoom)], f"cord-{name}", 3)]
    tray = parts.solid(Outline.polygon(dish).placed(floor, zoom), f"tray-{name}")
    knot = path(Outline.ellipse(hook, 4.5), parts.look.theme.ink)
    return group([*frame, tray, knot, *_load(parts, build, name, pan, floor, zoom)], id=f"pan-{name}")


def _piled(count: int, build: _Build, floor: Point, zoom: float) -> list[Point]:
    centres: list[Point] = []
    for row, most in enumerate(cycle(build.abreast)):
        if not (abreast := min(most, count - len(centres))):
            break
        y = floor[1] - 1 - (row + 0.5) * build.cell_height * zoom
        centres += [(floor[0] + (n - (abreast - 1) / 2) * build.cell_width * zoom, y) for n in range(abreast)]
    return centres


def _load(parts: Parts, build: _Build, name: str, pan: Pan, floor: Point, zoom: float) -> list[Element]:
    """Shapes in rows from the floor up. A label takes the room of the first two."""
    look, theme = parts.look, parts.look.theme
    things = ["", ""] * bool(pan.label) + look.stream("pile", name).shuffled(pan.shapes)
    centres, cell = _piled(len(things), build, floor, zoom), build.cell_width * zoom
    drawn = [
        parts.shape(shape, centres[index], cell * 0.46, f"shape-{name}-{index}")
        for index, shape in enumerate(things)
        if shape
    ]
    at = centres[0][0] + cell / 2, centres[0][1]
    if pan.label == ASKED:
        drawn.append(look.text(ASKED, (at[0], at[1] - cell / 3), cell, "label", theme.accent, id=f"label-{name}"))
    elif pan.label:
        block = Outline.polygon([(-0.9, 0.5), (-0.72, -0.42), (0.72, -0.42), (0.9, 0.5)]).placed(at, cell)
        words = look.text(
            pan.label, (at[0], at[1] + 1), max(13.5, cell * 0.47), "label", theme.panel, id=f"label-{name}"
        )
        drawn += [path(block, theme.ink), words]
    return drawn


def _mobile(mobile: Mobile, parts: Parts) -> Picture:
    look, offsets, rng = parts.look, mobile.offsets, parts.look.stream("place")
    rows = 1 + max(map(len, mobile.rods))
    canvas, zoom = {1: (SMALL, 1.7), 2: (SMALL, 1.3)}.get(rows, (LARGE, 1))
    low, high = min(offsets.values()), max(offsets.values())
    room = canvas.width - 110 * zoom
    pitch = int(min(max(32, rng.uniform(0.65, 1) * room / (high - low)), room / (high - low)))
    drop = min(180, int(canvas.height - 110) // rows)
    left = round(55 * zoom + rng.uniform(0.2, 0.8) * (room - (high - low) * pitch))
    top = round(75 + rng.uniform(0.2, 0.75) * (canvas.height - 95 - (rows - 1) * drop - 122 * zoom))
    points = {address: (left + (x - low) * pitch, top + len(address) * drop) for address, x in offsets.items()}
    ceiling = parts.solid(Outline.rect(Box.around((points[""][0], 24), 90, 10)))
    cords, hung = [parts.cord([(points[""][0], 29), points[""]], "cord-T")], []
    for address, (x, y) in points.items():
        end = x, y if address in mobile.rods else y - drop + look.stream("cord", address).randint(56, 76) * zoom
        if address:
            cords.append(parts.cord([(x, y - drop), end], f"cord-T{address}"))
        if address in mobile.rods:
            beam = parts.beam(f"T{address}", end, mobile.rods[address], pitch, zoom=zoom)
            hung.append(group(beam, id=f"rod-T{address}"))
        else:
            hung.append(_ornament(parts, address, end, mobile.labels.get(address, ""), zoom))
    return look.page(canvas, [cards.panel(look, canvas.grown(-10)), ceiling, *cords, *hung])


def _ornament(parts: Parts, address: str, top: Point, label: str, zoom: float) -> Element:
    look, rng, id = parts.look, parts.look.stream("ornament", address), f"ornament-T{address}"
    if not label:
        radius = rng.uniform(16, 26) * zoom
        return parts.shape(rng.choice(SHAPES), (top[0], top[1] + radius * 0.7), radius, id)
    at, size = (top[0], top[1] + 22 * zoom), (15 if len(label) > 2 else 19) * zoom
    tag = Outline.ellipse((0, 0), 27, 23) if parts.style == "brass" else Outline.rect(Box(-27, -23, 27, 23), 6)
    fill, ink = (look.theme.accent, look.theme.on_accent) if label == ASKED else (look.theme.ink, look.theme.panel)
    return group([path(tag.placed(at, zoom), fill), look.text(label, at, size, "label", ink)], id=id)
