"""Lays out a sheet in third-angle projection, with any options to the right of the views."""

from trueink.authoring import LARGE, Look
from trueink.kit import cards
from trueink.kit.arrows import arrowhead
from trueink.picture import Box, Element, Outline, Picture, group, mix, path
from trueink.tasks.three_d.technical_views.content import MM_A_SQUARE, Sheet, shown
from trueink.tasks.three_d.technical_views.dimensions import TIER_PX, drawn_dimensions, tiers
from trueink.tasks.three_d.technical_views.linework import Frame, drawn_view, grid
from trueink.tasks.three_d.technical_views.parts import AXES, X, Y, Z, view_of
from trueink.tasks.three_d.technical_views.styles import Pens, pens_of, stationery

_ROOM = Box(36, 36, 1084, 818)
_BETWEEN_PX, _CAPTION_PX = 54, 36
# A grid square is as large as there is room for, or any size between these two.
_ROOMY_UNIT_PX, _LARGEST_UNIT_PX = 34, 48


def draw(sheet: Sheet, look: Look) -> Picture:
    pens = pens_of(look)
    elements = stationery(look, pens, f"Grid {MM_A_SQUARE} mm" if sheet.to_scale else "In mm, not to scale")
    split = _ROOM.x1 if not sheet.rivals else 530 if sheet.row is None else 650
    frames = _frames(sheet, _ROOM._replace(x1=split), look)
    for name in sheet.views:
        frame, view, key = frames[name], view_of(sheet.part, name), name.upper()
        parts = [grid(frame, pens, key)] if sheet.to_scale else []
        if name == "top" and sheet.row is not None:
            parts += _cutting_plane(frame, sheet.row, look, pens)
        parts += drawn_view(view, frame, pens, key)
        parts += drawn_dimensions([each for each in sheet.dimensions if each.view == name], view, frame, look, pens)
        at = frame.box.centre[0], frame.box.y0 - 27
        parts.append(look.text(f"{key} VIEW", at, 13, "caption", pens.edge, id=f"caption-{key}"))
        elements.append(group(parts, id=f"view-{key}"))
    if sheet.rivals:
        elements += _options(shown(sheet), _ROOM._replace(x0=split + 14), look, pens)
    return look.page(LARGE, elements)


def _frames(sheet: Sheet, room: Box, look: Look) -> dict[str, Frame]:
    width, depth, height = sheet.part.size
    out = tiers(sheet.dimensions)
    left = TIER_PX * max(tier for each, tier in out.items() if each.axis != AXES[each.view][0]) + 28
    below = TIER_PX * max(tier for each, tier in out.items() if each.axis == AXES[each.view][0]) + 10
    beside = "right" in sheet.views
    across = room.width - left - 14 - _BETWEEN_PX * beside
    down = room.height - below - _CAPTION_PX - _BETWEEN_PX
    rng = look.stream("layout")
    largest = int(min(_LARGEST_UNIT_PX, across / (width + depth * beside), down / (height + depth)))
    unit = rng.randint(min(largest, _ROOMY_UNIT_PX), largest)
    x = round(room.x0 + left + rng.uniform(0.05, 0.95) * (across - unit * (width + depth * beside))) + 0.5
    y = round(room.y1 - below - rng.uniform(0.05, 0.95) * (down - unit * (height + depth))) + 0.5
    return {
        "front": Frame((x, y), unit, width, height),
        "top": Frame((x, y - unit * height - _BETWEEN_PX), unit, width, depth),
        "right": Frame((x + unit * width + _BETWEEN_PX, y), unit, depth, height),
    }


def _cutting_plane(frame: Frame, row: int, look: Look, pens: Pens) -> list[Element]:
    """Thick ends with arrows that look from the front, and between them a pale band that hides no line."""
    box, y = frame.box, frame.pixel(0, row + 0.5)[1]
    ends = [
        [(edge + 12 * way, y), (edge + 38 * way, y), (edge + 38 * way, y - 20)]
        for edge, way in ((box.x0, -1), (box.x1, 1))
    ]
    tips = [(points[-1][0], y - 32) for points in ends]
    return [
        path(Outline.rect(Box(box.x0 - 12, y - 4, box.x1 + 12, y + 4)), pens.note, opacity=0.22),
        path(Outline.line(ends), stroke=pens.note, width=3.2, id="plane"),
        path(Outline.join(arrowhead(tip, -90, 15, spread=0.36) for tip in tips), pens.note),
        *(look.text("X", (x, top - 14), 15, "plane", pens.note) for x, top in tips),
    ]


def _options(sheet: Sheet, room: Box, look: Look, pens: Pens) -> list[Element]:
    count, size = len(sheet.options), sheet.part.size
    width, height = size[Y if sheet.row is None else X], size[Z]
    columns = 3 if sheet.row is None and count == 12 else 2
    elements = []
    for (letter, view), slot in zip(
        sheet.lettered.items(), cards.slots(room, columns, count // columns, 8), strict=True
    ):
        # The letter stands above a narrow view, and beside a wide one.
        inner = slot.grown(-9)._replace(y0=slot.y0 + 34) if columns == 3 else slot.grown(-9)._replace(x0=slot.x0 + 32)
        unit = int(min(inner.width / width, inner.height / height, 32))
        x, y = round(inner.centre[0] - unit * width / 2) + 0.5, round(inner.centre[1] + unit * height / 2) + 0.5
        frame = Frame((x, y), unit, width, height)
        parts = [
            path(Outline.rect(slot, 5), pens.paper, mix(pens.edge, pens.paper, 0.35)),
            look.text(letter, (slot.x0 + 16, slot.y0 + 18), 16, "candidate_label", pens.edge),
            grid(frame, pens, letter),
            *drawn_view(view, frame, pens, letter),
        ]
        elements.append(group(parts, id=f"option-{letter}"))
    return elements
