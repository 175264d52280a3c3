"""The standard symbols: each one's outline along the x axis, and its kind again from an outline in a picture."""

import math

from trueink.authoring import Mark, Misread, Outline

_ORIGIN = (0.0, 0.0)
_RING = Outline.ellipse(_ORIGIN, 15)
_CONTACTS = Outline.ellipse((-16, 0), 4) + Outline.ellipse((16, 0), 4)
_ZIGZAG = [(-21, 0), *((-17.5 + 7 * n, 8 if n % 2 else -8) for n in range(6)), (21, 0)]

# Each symbol, and how far from its middle its leads stop.
SYMBOLS = {
    "zigzag": (Outline.line(_ZIGZAG), 21.0),
    "box": (Outline.polygon([(-20, -8), (20, -8), (20, 8), (-20, 8)]), 20.0),
    "bulb": (_RING + Outline.line([[(-10.6, -10.6), (10.6, 10.6)], [(-10.6, 10.6), (10.6, -10.6)]]), 15.0),
    "ammeter": (Outline.ellipse(_ORIGIN, 16), 16.0),
    "battery": (Outline.line([[(x, -h), (x, h)] for x, h in ((-12, 15), (-4, 7), (4, 15), (12, 7))]), 12.0),
    "open": (_CONTACTS + Outline.line([(-13, -2), (12, -17)]), 20.0),
    "closed": (_CONTACTS + Outline.line([(-12, 0), (12, 0)]), 20.0),
    "pad": (Outline.ellipse(_ORIGIN, 12), 12.0),
    "ground": (Outline.line([[(x, -h), (x, h)] for x, h in ((-8, 20), (0, 13), (8, 6))]), 8.0),
}
_SWITCH = SYMBOLS["open"][0].ops
_BY_STROKES = {SYMBOLS[name][0].ops: name for name in ("bulb", "battery", "pad", "ground")}
_BY_STROKES |= {SYMBOLS[name][0].ops: "resistor" for name in ("zigzag", "box")}


def kind_of(symbol: Mark) -> str:
    outline = symbol.outline
    if outline.ops == _SWITCH:
        hinge, contact, blade = outline.ends
        return "closed" if math.dist(blade[1], contact[0]) < math.dist(hinge[0], contact[0]) / 3 else "open"
    if outline.ops == _RING.ops and symbol.text == "A":
        return "ammeter"
    if outline.ops not in _BY_STROKES:
        raise Misread(f"{symbol} is no known symbol")
    return _BY_STROKES[outline.ops]
