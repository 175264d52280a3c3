"""The symbols of gates, in distinctive shapes or as rectangles, and their reader."""

from typing import NamedTuple

import numpy as np

from trueink.authoring import Box, Element, Look, Mark, Misread, Outline, Point, path

BUBBLE_PX = 5.5
_HALF = 24
_SHIELD = [(-24, -24), (0, -24), (14, -18), (26, 0), (14, 18), (0, 24), (-24, 24), (-14, 8), (-14, -8), (-24, -24)]
_SHAPES = {
    "and": Outline.loop(Outline.line([(-24, 24), (-24, -24)]), Outline.arc((2, 0), 24, -90, 90)),
    "or": Outline("MCCCZ", np.array(_SHIELD, dtype=float)),
    "buffer": Outline.polygon([(-18, -20), (18, 0), (-18, 20)]),
}
_XOR_ARC = Outline("MC", np.array(_SHIELD[6:], dtype=float)).placed((-8, 0))
# From a distinctive shape's middle: how far to the left it meets its input wires, and to the right its output.
_REACH = {"and": (24, 26), "or": (19.8, 26), "xor": (27.8, 26), "buffer": (18, 18)}
_SIGNS = {"and": "&", "or": "≥1", "xor": "=1", "buffer": "1"}


class Symbols(NamedTuple):
    """`fills` has a colour for each kind of gate, and `paper` is the colour inside a bubble, which `scale` spares."""

    rectangular: bool
    ink: str
    width: float
    fills: dict[str, str]
    paper: str
    scale: float = 1

    def reach(self, kind: str) -> tuple[float, float]:
        left, right = (_HALF - 2, _HALF - 2) if self.rectangular else _REACH[kind]
        return left * self.scale, right * self.scale

    def body(self, kind: str, at: Point, look: Look) -> list[Element]:
        scale = self.scale
        if self.rectangular:
            frame = Outline.rect(Box.around(at, 2 * (_HALF - 2) * scale, 2 * _HALF * scale))
            sign = look.text(_SIGNS[kind], at, max(13, 15 * scale), "gate_sign")
            return [path(frame, self.fills[kind], self.ink, self.width), sign]
        shape = _SHAPES["or" if kind == "xor" else kind].placed(at, scale)
        arcs = [path(_XOR_ARC.placed(at, scale), None, self.ink, self.width)] if kind == "xor" else []
        return [path(shape, self.fills[kind], self.ink, self.width), *arcs]

    def bubble(self, at: Point, id: str = "") -> Element:
        return path(Outline.ellipse(at, BUBBLE_PX), self.paper, self.ink, self.width, id=id)


def read_kind(symbol: Mark) -> str:
    """By the sign in a rectangle, or else by the lines and curves of its outline."""
    kinds = {sign: kind for kind, sign in _SIGNS.items()} | {shape.ops: kind for kind, shape in _SHAPES.items()}
    kind = kinds.get(symbol.text or symbol.outline.ops)
    if kind is None:
        raise Misread(f"{symbol} is no known gate")
    has_arc = any(part.outline.ops == _XOR_ARC.ops for part in symbol.paths)
    return "xor" if kind == "or" and has_arc else kind
