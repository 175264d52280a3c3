"""The looks of a schematic: its sheet, its symbols and its wires."""

from collections.abc import Callable
from typing import NamedTuple

from trueink.authoring import Box, Element, Look, Outline, mix, path
from trueink.kit.cards import panel
from trueink.kit.connectors import Pen
from trueink.tasks.symbolic.logic_gate_circuit.symbols import Symbols

KINDS = ("and", "or", "xor", "buffer")
_TITLES = ("Interlock logic", "Alarm decoder", "Enable logic", "Status encoder", "Select logic", "Fault monitor")


class Style(NamedTuple):
    sheet: list[Element]
    symbols: Symbols
    pen: Pen


def _textbook(frame: Box, look: Look) -> Style:
    theme, rng = look.theme, look.stream("caption")
    words = f"Figure {rng.randint(2, 12)}.{rng.randint(1, 30)}  {rng.choice(_TITLES)}"
    sheet = [
        panel(look, frame, radius=0),
        look.text(words, (frame.x0 + 20, frame.y1 - 20), 13, "caption", align="left"),
    ]
    symbols = Symbols(False, theme.ink, 2.4, dict.fromkeys(KINDS, theme.panel), theme.panel)
    return Style(sheet, symbols, Pen(theme.ink, 1.8, jump=5))


def _cad(frame: Box, look: Look) -> Style:
    theme, rng, inner = look.theme, look.stream("caption"), frame.grown(-7)
    zones = [frame.x0 + frame.width * share / 6 for share in range(1, 6)]
    rules = [[(x, a), (x, b)] for x in zones for a, b in ((frame.y0, inner.y0), (inner.y1, frame.y1))]
    cells = [
        (rng.choice(_TITLES).upper(), 250),
        (f"DWG {rng.randint(1000, 9999)}", 130),
        (f"REV {rng.randint(1, 9)}", 90),
    ]
    left, boxes, words = inner.x1 - sum(width for _, width in cells), [frame, inner], []
    for line, width in cells:
        boxes.append(Box(left, inner.y1 - 28, left + width, inner.y1))
        words.append(look.text(line, boxes[-1].centre, 13, "caption"))
        left += width
    lines = Outline.polygon([box.corners for box in boxes]) + Outline.line(rules)
    sheet = [path(Outline.rect(frame), theme.panel), path(lines, None, theme.line, 1.4), *words]
    symbols = Symbols(True, theme.ink, 2, dict.fromkeys(KINDS, theme.card), theme.card)
    return Style(sheet, symbols, Pen("#6fdc95" if theme.dark else "#0d6b34", 2))


def _simulator(frame: Box, look: Look) -> Style:
    theme, rng = look.theme, look.stream("caption")
    bar = Box(frame.x0 + 6, frame.y1 - 34, frame.x1 - 6, frame.y1 - 6)
    file = rng.choice(_TITLES).lower().replace(" ", "_")
    sheet = [
        panel(look, frame, radius=14),
        path(Outline.rect(bar, 9), mix(theme.panel, theme.accent, 0.12)),
        look.text(f"{file}.sch", (bar.x0 + 14, bar.centre[1]), 13, "caption", align="left"),
        look.text("Simulation paused", (bar.x1 - 14, bar.centre[1]), 13, "caption", align="right"),
    ]
    symbols = Symbols(False, theme.ink, 2, dict(zip(KINDS, rng.shuffled(theme.tints), strict=True)), theme.card)
    return Style(sheet, symbols, Pen(theme.accent, 2.6, jump=5.5))


STYLES: dict[str, Callable[[Box, Look], Style]] = {"textbook": _textbook, "cad": _cad, "simulator": _simulator}
