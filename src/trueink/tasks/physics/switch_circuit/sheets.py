"""The paper under a schematic: its frame, and a caption or a title block."""

from itertools import accumulate, pairwise

from trueink.authoring import Box, Element, Look, Outline, path
from trueink.tasks.physics.switch_circuit.pens import pen_for

FOOTER_HEIGHT = 30
_BOARDS = ("BENCH RIG", "TEST JIG", "DEMO PANEL", "TRAINER UNIT", "PATCH BOARD", "LOAD BANK")
_TOPICS = ("Tracing a circuit", "Reading a schematic", "Following the wires", "Wires and junctions")


def frame(box: Box, look: Look) -> list[Element]:
    pen = pen_for(look)
    match look.choices["style"]:
        case "cad":
            inner = box.grown(-7)
            xs, ys = ([low + (high - low) * n / 6 for n in range(1, 6)] for low, high in (box[::2], box[1::2]))
            ticks = [[(x, a), (x, b)] for x in xs for a, b in ((box.y0, inner.y0), (box.y1, inner.y1))]
            ticks += [[(a, y), (b, y)] for y in ys for a, b in ((box.x0, inner.x0), (box.x1, inner.x1))]
            border = Outline.rect(inner) + Outline.line(ticks)
            return [path(Outline.rect(box), pen.paper, pen.symbol), path(border, None, pen.symbol)]
        case "worksheet":
            return [path(Outline.rect(box, 16), pen.paper, look.theme.line, 2)]
    return [path(Outline.rect(box), pen.paper, look.theme.line)]


def _title_block(inner: Box, look: Look) -> list[Element]:
    rng, top = look.stream("footer"), inner.y1 - FOOTER_HEIGHT
    cells = (f"REV {rng.randint(1, 9)}", f"DWG {rng.randint(1000, 9999)}", rng.choice(_BOARDS))
    sides = list(accumulate((inner.x1, -90, -140, -190)))
    rules = [[(sides[-1], top), (inner.x1, top)], *([(x, top), (x, inner.y1)] for x in sides[1:])]
    middles = [((right + left) / 2, top + FOOTER_HEIGHT / 2) for right, left in pairwise(sides)]
    texts = [look.text(words, at, 12, "caption") for words, at in zip(cells, middles, strict=True)]
    return [path(Outline.line(rules), None, pen_for(look).symbol), *texts]


def footer(box: Box, look: Look) -> list[Element]:
    if look.choices["style"] == "cad":
        return _title_block(box.grown(-7), look)
    rng, noun = look.stream("footer"), "Exercise" if look.choices["style"] == "worksheet" else "Figure"
    words = f"{noun} {rng.randint(2, 24)}.{rng.randint(1, 9)}  {rng.choice(_TOPICS)}"
    return [look.text(words, (box.x0 + 22, box.y1 - 22), 13, "caption", align="left")]
