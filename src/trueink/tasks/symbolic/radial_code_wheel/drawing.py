"""Draws the wheel on its paper, beside its cards."""

import math
from itertools import pairwise

import numpy as np

from trueink.authoring import LARGE, Look
from trueink.kit import cards
from trueink.picture import Box, Element, Outline, Picture, Point, group, mix, path
from trueink.picture.outline import polar
from trueink.tasks.symbolic.radial_code_wheel.content import Wheel

_RADII = (0, 138, 266, 362, 422)
_TEXT_RADII, _TEXT_SIZES = (82, 206, 326, 394), (40, 27, 16, 13.6)


def draw(wheel: Wheel, look: Look) -> Picture:
    left = look.stream("side").choice((0, 224))
    sheet, side = Box(left + 10, 10, left + 886, 886), (904 if left == 0 else 20)
    column = Box(side, 28, side + 196, 868)
    if wheel.options:
        tops, boxes = [column.y0], cards.slots(column._replace(y0=228), 1, len(wheel.options), 14)
        options = cards.text_options(look, dict(wheel.options), boxes, 26)
    else:
        tops, options = [column.centre[1] - 192, column.centre[1] + 12], []
    given = [
        (id, words, shift, wheel.counts)
        for id, words, shift in (("code", wheel.code, 0), ("output", wheel.output, wheel.shift))
        if words
    ]
    shown = [_card(look, column._replace(y0=top, y1=top + 180), *card) for card, top in zip(given, tops, strict=True)]
    drawing = [*_paper(look, look.choices["scene_variant"], sheet), *_wheel(look, wheel, sheet.centre)]
    return look.page(LARGE, [*drawing, *shown, *options])


def _card(look: Look, box: Box, id: str, words: str, shift: int, counts: int) -> Element:
    theme, x = look.theme, box.centre[0]
    top = box.y0 + (0 if shift else 20)
    parts = [path(Outline.rect(box, 12), theme.card, theme.accent, 3)]
    parts.append(look.text(id.capitalize(), (x, top + 26), 17, "card_header", theme.accent))
    cells = list(words) if id == "code" else [words]
    slots = cards.slots(Box(box.x0 + 14, top + 50, box.x1 - 14, top + 118), len(cells), 1, 6)
    for number, (cell, slot) in enumerate(zip(cells, slots, strict=True)):
        parts.append(path(Outline.rect(slot, 8), theme.tints[0]))
        parts.append(look.text(cell, slot.centre, 30, "card_text", id=f"{id}-text-{number}"))
    if shift:
        way = "clockwise" if shift > 0 else "anticlockwise"
        count = f"then {abs(shift)}" if counts == 1 else f"{counts} counts of {abs(shift)}"
        parts.append(look.text(count, (x, top + 136), 14, "card_text", id="shift-count"))
        parts.append(look.text(way, (x, top + 160), 14, "card_text", id="shift-way"))
    return group(parts, id=id, text=words)


def _paper(look: Look, variant: str, sheet: Box) -> list[Element]:
    theme, uniform = look.theme, look.stream("scan").uniform
    if variant == "clean_wheel":
        return [cards.panel(look, sheet, radius=18)]
    if variant == "notebook_wheel":
        rules = [[(sheet.x0, y), (sheet.x1, y)] for y in np.arange(66.5, sheet.y1 - 10, 27)]
        holes = Outline.join(Outline.ellipse((sheet.x0 + 30, y), 11) for y in (80, 160, 736, 816))
        margin = Outline.line([(sheet.x0 + 61, sheet.y0), (sheet.x0 + 61, sheet.y1)])
        return [
            cards.panel(look, sheet, radius=4),
            path(Outline.line(rules), None, mix(theme.panel, "#4d8fdb", 0.4)),
            path(margin, None, mix(theme.panel, "#e0515c", 0.6), 2),
            path(holes, theme.page, mix(theme.line, theme.panel, 0.35)),
        ]
    skewed = Outline.rect(Box.around((0, 0), sheet.width - 4, sheet.height - 4)).placed(
        sheet.centre, 1, uniform(-0.7, 0.7)
    )
    spots = [(uniform(sheet.x0 + 12, sheet.x1 - 12), uniform(22, 874), uniform(0.5, 1.7)) for _ in range(320)]
    off_the_wheel = [(x, y, r) for x, y, r in spots if math.dist((x, y), sheet.centre) > _RADII[-1] + 6]
    specks = [Box.around((x, y), 2 * r, 1.5 * r).corners for x, y, r in off_the_wheel]
    streaks = [[(x, 16), (x + 3, 880)] for x in (sheet.x0 + uniform(14, 150), sheet.x1 - uniform(14, 150))]
    paper = mix(theme.panel, "#808080", 0.07)
    return [
        path(skewed.placed((4, 3)), mix(theme.page, "#000000", 0.3)),
        path(skewed, paper, mix(paper, theme.ink, 0.45)),
        path(Outline.line(streaks), None, mix(paper, theme.ink, 0.08), 2),
        path(Outline.polygon(specks), mix(paper, theme.ink, 0.4)),
    ]


def _wheel(look: Look, wheel: Wheel, centre: Point) -> list[Element]:
    theme, codes = look.theme, wheel.codes
    variant, turn = look.choices["scene_variant"], look.choices["wheel_turn_deg"]
    pen = theme.accent if variant == "notebook_wheel" else theme.ink
    greys = [mix(theme.panel, "#808080", share) for share in (0.2, 0.45) * 2]
    tints = greys if variant == "exam_scan" else look.stream("tints").shuffled(theme.tints)
    if not wheel.tinted_rings:
        tints = tints[:1] * 4
    sectors, spokes, words = [path(Outline.ellipse(centre, _RADII[-1]), theme.card)], [], []
    for ring, (near, far) in enumerate(pairwise(_RADII[:4])):
        stride = 4 ** (2 - ring)
        span, starts = stride * 360 / 64, range(0, 64, stride)
        wedge = Outline.loop(Outline.arc((0, 0), far, 0, span), Outline.arc((0, 0), near, span, 0))
        for place in starts:
            name, angle = codes[place][: ring + 1], turn + place * 360 / 64
            paler = ring > 0 and wheel.tinted_rings == 2 and place // 4 % 2
            fill = mix(tints[place // 16], theme.card, 0.5 if paler else 0.06 * ring)
            sectors.append(path(wedge.placed(centre, 1, angle), fill, id=f"sector-{name}"))
            at = polar(centre, _TEXT_RADII[ring], angle + span / 2)
            words.append(look.text(name[-1], at, _TEXT_SIZES[ring], "ring_symbol", id=f"symbol-{name}"))
        own = [turn + place * 360 / 64 for place in starts if ring == 0 or place % (4 * stride)]
        lines = Outline.line([[polar(centre, near, angle), polar(centre, _RADII[-1], angle)] for angle in own])
        spokes.append(path(lines, None, mix(pen, theme.card, (0, 0.1, 0.45)[ring]), (4.5, 2.4, 1)[ring]))
    for place, (code, label) in enumerate(wheel.rim):
        at = polar(centre, _TEXT_RADII[3], turn + (place + 0.5) * 360 / 64)
        words.append(look.text(label, at, _TEXT_SIZES[3], "terminal_label", id=f"terminal-{code}"))
    circles = [
        path(Outline.ellipse(centre, r), None, pen, width)
        for r, width in zip(_RADII[1:], (2.4, 2.4, 1.2, 4.5), strict=True)
    ]
    return [*sectors, *reversed(spokes), *circles, path(Outline.ellipse(centre, 9), pen, id="hub"), *words]
