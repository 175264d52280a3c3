"""A wheel of three rings of symbols, on which every three-symbol code leads outward to one output label."""

from collections.abc import Mapping
from itertools import pairwise, product
from typing import Annotated, Any, NamedTuple

import numpy as np

from trueink.kit import cards
from trueink.legacy.vocabulary import LARGE, Anchor, Axis, Between, Rng, Style, TaskParams, only
from trueink.picture import Box, Element, Outline, Picture, Point, group, mix, path
from trueink.picture.outline import polar

VERSION = 1
SYMBOLS = "ABCD"
RINGS = ("inner", "middle", "outer")
# No two of these characters look alike, and none is a symbol or an option letter.
LABEL_LETTERS, LABEL_DIGITS = "HJKLNPRTVXY", "2345679"
_RADII = (0, 138, 266, 362, 422)
_TEXT_RADII, _TEXT_SIZES = (82, 206, 326, 394), (40, 27, 16, 13.6)


class WheelParams(TaskParams):
    scene_variant: Annotated[str, Axis("How the wheel is printed.", ("clean_wheel", "notebook_wheel", "exam_scan"))]
    wheel_turn_deg: Annotated[float, Axis("How far the wheel is turned.", Between(0, 360))]
    symbol_order: Annotated[
        str,
        Axis(
            "The order of the four symbols inside each parent.",
            ("fixed", "shifted", "shuffled"),
            levels=("fixed", "shifted", "shuffled", "shuffled", "shuffled"),
        ),
    ]
    tinted_rings: Annotated[
        int,
        Axis("How many rings, from the centre, mark their branches by tint.", range(3), levels=(2, 2, 2, 1, 0)),
    ]


class Route(NamedTuple):
    """The symbols that a code passes, from the centre outward, and the output label that it reaches."""

    symbols: tuple[Element, ...]
    terminal: Element


def random_wheel(rng: Rng, params: WheelParams, placed: Mapping[str, str] = {}) -> dict[str, str]:
    """Each code's output label, clockwise. The codes in `placed` get the labels given there."""

    def order() -> list[str]:
        shift = rng.randrange(4) if params.symbol_order == "shifted" else 0
        return rng.shuffled(SYMBOLS) if params.symbol_order == "shuffled" else [*SYMBOLS[shift:], *SYMBOLS[:shift]]

    codes = [a + b + c for a in order() for b in order() for c in order()]
    free = rng.shuffled(a + b for a, b in product(LABEL_LETTERS, LABEL_DIGITS) if a + b not in placed.values())
    return {code: placed.get(code) or free.pop() for code in codes}


def rival_codes(rng: Rng) -> list[str]:
    """Six codes in random order, among which no two rings settle the choice."""
    (a, b), (m, n), outers = (rng.sample(SYMBOLS, 2) for _ in RINGS)
    return rng.shuffled(prefix + outer for prefix in (a + m, a + n, b + m) for outer in outers)


def draw(
    style: Style,
    params: WheelParams,
    wheel: Mapping[str, str],
    given: Mapping[str, str],
    offered: Mapping[str, str],
) -> Picture:
    """The wheel, beside the `given` cards (`code`, `output`) and a card for each offered option."""
    left = style.rng.choice((0, 224))
    sheet, side = Box(left + 10, 10, left + 886, 886), (904 if left == 0 else 20)
    column = Box(side, 28, side + 196, 868)
    if offered:
        tops, boxes = [column.y0], cards.slots(column._replace(y0=228), 1, len(offered), 18)
        options = cards.text_options(style, offered, boxes, 26)
    else:
        tops, options = [column.centre[1] - 172, column.centre[1] + 12], []
    shown = [
        _card(style, id, words, column._replace(y0=top, y1=top + 160))
        for (id, words), top in zip(given.items(), tops, strict=True)
    ]
    drawing = [*_paper(style, params.scene_variant, sheet), *_wheel(style, params, wheel, sheet.centre)]
    return style.page(LARGE, [*drawing, *shown, *options])


def _card(style: Style, id: str, words: str, box: Box) -> Element:
    theme, (x, y) = style.theme, box.centre
    parts = [path(Outline.rect(box, 12), theme.card, theme.accent, 3)]
    parts.append(style.text(id.capitalize(), (x, box.y0 + 34), 17, "card_header", theme.accent))
    cells = list(words) if id == "code" else [words]
    for cell, slot in zip(
        cells, cards.slots(Box(box.x0 + 14, y - 14, box.x1 - 14, y + 58), len(cells), 1, 6), strict=True
    ):
        parts += [path(Outline.rect(slot, 8), theme.tints[0]), style.text(cell, slot.centre, 30, "card_text")]
    return group(parts, id=id, text=words)


def _paper(style: Style, variant: str, sheet: Box) -> list[Element]:
    theme, uniform = style.theme, style.noise.uniform
    if variant == "clean_wheel":
        return [cards.panel(style, sheet, radius=18)]
    if variant == "notebook_wheel":
        rules = [[(sheet.x0, y), (sheet.x1, y)] for y in np.arange(66.5, sheet.y1 - 10, 27)]
        holes = Outline.join(Outline.ellipse((sheet.x0 + 30, y), 11) for y in (80, 160, 736, 816))
        margin = Outline.line([(sheet.x0 + 61, sheet.y0), (sheet.x0 + 61, sheet.y1)])
        return [
            cards.panel(style, sheet, radius=4),
            path(Outline.line(rules), None, mix(theme.panel, "#4d8fdb", 0.4)),
            path(margin, None, mix(theme.panel, "#e0515c", 0.6), 2),
            path(holes, theme.page, mix(theme.line, theme.panel, 0.35)),
        ]
    skewed = Outline.rect(Box.around((0, 0), sheet.width - 4, sheet.height - 4)).placed(
        sheet.centre, 1, uniform(-0.7, 0.7)
    )
    spots = [(uniform(sheet.x0 + 12, sheet.x1 - 12), uniform(22, 874), uniform(0.5, 1.7)) for _ in range(320)]
    specks = [
        Box.around((x, y), 2 * r, 1.5 * r).corners
        for x, y, r in spots
        if abs(complex(x - sheet.centre[0], y - 448)) > 428
    ]
    streaks = [[(x, 16), (x + 3, 880)] for x in (sheet.x0 + uniform(14, 150), sheet.x1 - uniform(14, 150))]
    paper = mix(theme.panel, "#808080", 0.07)
    return [
        path(skewed.placed((4, 3)), mix(theme.page, "#000000", 0.3)),
        path(skewed, paper, mix(paper, theme.ink, 0.45)),
        path(Outline.line(streaks), None, mix(paper, theme.ink, 0.08), 2),
        path(Outline.polygon(specks), mix(paper, theme.ink, 0.4)),
    ]


def _wheel(style: Style, params: WheelParams, wheel: Mapping[str, str], centre: Point) -> list[Element]:
    theme, codes, turn = style.theme, list(wheel), params.wheel_turn_deg
    pen = theme.accent if params.scene_variant == "notebook_wheel" else theme.ink
    greys = [mix(theme.panel, "#808080", share) for share in (0.2, 0.45) * 2]
    tints = greys if params.scene_variant == "exam_scan" else style.rng.shuffled(theme.tints)
    if not params.tinted_rings:
        tints = tints[:1] * 4
    sectors, spokes, words = [path(Outline.ellipse(centre, _RADII[-1]), theme.card)], [], []
    for ring, (near, far) in enumerate(pairwise(_RADII[:4])):
        stride = 4 ** (2 - ring)
        span, starts = stride * 360 / 64, range(0, 64, stride)
        wedge = Outline.loop(Outline.arc((0, 0), far, 0, span), Outline.arc((0, 0), near, span, 0))
        for place in starts:
            name, angle = codes[place][: ring + 1], turn + place * 360 / 64
            paler = ring > 0 and params.tinted_rings == 2 and place // 4 % 2
            fill = mix(tints[place // 16], theme.card, 0.5 if paler else 0.06 * ring)
            sectors.append(path(wedge.placed(centre, 1, angle), fill, id=f"sector-{name}"))
            at = polar(centre, _TEXT_RADII[ring], angle + span / 2)
            words.append(style.text(name[-1], at, _TEXT_SIZES[ring], "ring_symbol", id=f"symbol-{name}"))
        own = [turn + place * 360 / 64 for place in starts if ring == 0 or place % (4 * stride)]
        lines = Outline.line([[polar(centre, near, angle), polar(centre, _RADII[-1], angle)] for angle in own])
        spokes.append(path(lines, None, mix(pen, theme.card, (0, 0.1, 0.45)[ring]), (4.5, 2.4, 1)[ring]))
    for place, (code, label) in enumerate(wheel.items()):
        at = polar(centre, _TEXT_RADII[3], turn + (place + 0.5) * 360 / 64)
        words.append(style.text(label, at, _TEXT_SIZES[3], "terminal_label", id=f"terminal-{code}"))
    circles = [
        path(Outline.ellipse(centre, r), None, pen, width)
        for r, width in zip(_RADII[1:], (2.4, 2.4, 1.2, 4.5), strict=True)
    ]
    return [*sectors, *reversed(spokes), *circles, path(Outline.ellipse(centre, 9), pen), *words]


def rings(picture: Picture) -> list[list[Element]]:
    """The symbols of each ring, from the centre outward."""
    symbols = picture.find("symbol")
    return [[symbol for symbol in symbols if len(symbol.id) == len("symbol-") + depth] for depth in (1, 2, 3)]


def routes(picture: Picture) -> dict[str, Route]:
    """Every code's route, read as a viewer reads it: from each label inward, by the nearest bearing on each ring."""
    terminals, symbols = picture.find("terminal"), rings(picture)
    centre = complex(*Box.enclosing(sector.box for sector in picture.find("sector")).centre)

    def directions(elements: list[Element]) -> np.ndarray:
        offsets = np.array([complex(*element.centre) - centre for element in elements])
        return np.asarray(offsets / abs(offsets))

    outward = directions(terminals)[:, None]
    passed = [[ring[at] for at in abs(outward - directions(ring)).argmin(axis=1)] for ring in symbols]
    found = [Route(tuple(route), terminal) for terminal, *route in zip(terminals, *passed, strict=True)]
    return {"".join([symbol.facts["text"] for symbol in route.symbols]): route for route in found}


def ring_anchors(picture: Picture, route: Route) -> dict[str, object]:
    """The centre of each symbol on a route, by role. Its rivals are the other symbols of its ring."""
    triples = zip(RINGS, route.symbols, rings(picture), strict=True)
    return {f"{name}_ring_symbol": Anchor(symbol, rivals=ring) for name, symbol, ring in triples}


def route_findings(code: str, route: Route) -> dict[str, Any]:
    ids = {f"{name}_id": symbol.id for name, symbol in zip(RINGS, route.symbols, strict=True)}
    symbols = {f"{name}_symbol": symbol for name, symbol in zip(RINGS, code, strict=True)}
    return {
        "code": code,
        "output": route.terminal.facts["text"],
        "terminal_id": route.terminal.id,
        **ids,
        **symbols,
    }


def route_to(picture: Picture, output: str) -> tuple[str, Route]:
    return only(
        ((c, r) for c, r in routes(picture).items() if r.terminal.facts["text"] == output),
        "such output label",
    )
