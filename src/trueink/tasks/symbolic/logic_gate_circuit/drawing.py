"""Draws a circuit on its sheet, with a key above it and any options below."""

from collections.abc import Iterator, Sequence

from trueink.authoring import LARGE, SMALL, Box, Element, Look, Outline, Picture, Point, group, path
from trueink.kit.cards import slots, text_options
from trueink.kit.connectors import connectors
from trueink.tasks.symbolic.logic_gate_circuit.bundles import sway_of
from trueink.tasks.symbolic.logic_gate_circuit.content import Circuit, Gate, symbol, terminal
from trueink.tasks.symbolic.logic_gate_circuit.layout import BUNDLED, ROOMY, Layout, Run, lay_out
from trueink.tasks.symbolic.logic_gate_circuit.styles import STYLES, Style
from trueink.tasks.symbolic.logic_gate_circuit.symbols import BUBBLE_PX

UNKNOWN = "?"
_TERMINAL_PX, _OUTPUT_WIRE_PX, _OPTION_ROW_PX = 30, 56, 48
# A circuit with more inputs has its wires in swaying bundles.
_MOST_ROOMY_INPUTS = 8
_KEY = {"and": "AND", "or": "OR", "xor": "XOR", "buffer": "NOT"}


def draw(circuit: Circuit, look: Look) -> Picture:
    canvas = SMALL if len(circuit.columns()) < 3 else LARGE
    frame = canvas.grown(-12)
    style = STYLES[look.choices["style"]](frame, look)
    below = 30 + _OPTION_ROW_PX * (len(circuit.options) // 4) if circuit.options else 0
    area = Box(frame.x0 + 76, frame.y0 + 72, frame.x1 - 102, frame.y1 - 46 - below)
    if len(circuit.inputs) > _MOST_ROOMY_INPUTS:
        layout = lay_out(circuit, area.grown(-10), BUNDLED, look.stream("layout"))
        layout = layout._replace(sway=sway_of(layout, area, look.stream("sway")))
        # Hops so close together would blur a bundle.
        pen = style.pen._replace(width=min(style.pen.width, 1.9), corner=5, jump=0)
        style = style._replace(symbols=style.symbols._replace(scale=BUNDLED.scale), pen=pen)
    else:
        layout = lay_out(circuit, area, ROOMY, look.stream("layout"))
    elements = [
        *style.sheet,
        *_key(frame, style, look),
        *_wires(circuit, layout, style),
        *(_gate(gate, layout, style, look) for gate in circuit.gates),
        *_terminals(circuit, layout, style, look),
        *(_options(circuit, Box(frame.x0 + 24, area.y1, frame.x1 - 24, area.y1 + below), look) if below else ()),
    ]
    return look.page(canvas, elements)


def _key(frame: Box, style: Style, look: Look) -> Iterator[Element]:
    left, y, symbols = frame.centre[0] - 310, frame.y0 + 36, style.symbols._replace(scale=0.8)
    for index, (kind, name) in enumerate(_KEY.items()):
        x = left + 130 * index
        yield from symbols.body(kind, (x, y), look)
        if kind == "buffer":
            yield symbols.bubble((x + symbols.reach(kind)[1] + BUBBLE_PX, y))
        yield look.text(name, (x + (38 if kind == "buffer" else 30), y), 13, "key", align="left")
    yield symbols.bubble((left + 530, y))
    yield look.text("inverts", (left + 544, y), 13, "key", align="left")
    yield path(Outline.line([(frame.x0 + 24, y + 28), (frame.x1 - 24, y + 28)]), None, look.theme.line, 0.8)


def _outlet(gate: Gate, layout: Layout, style: Style) -> Point:
    x, y = layout.centres[gate.name]
    return x + style.symbols.reach(gate.kind)[1] + 2 * BUBBLE_PX * gate.inverted, y


def _inlet(gate: Gate, source: str, y: float, layout: Layout, style: Style) -> Point:
    """Where a wire must end before it is swayed. A gate moves as one piece, with its middle."""
    left, middle = layout.centres[gate.name]
    x = left - style.symbols.reach(gate.kind)[0] - 2 * BUBBLE_PX * dict(gate.pins)[source]
    if layout.sway:
        x += float(layout.sway.across(middle) - layout.sway.across(y))
    return x, y


def _wires(circuit: Circuit, layout: Layout, style: Style) -> list[Element]:
    gates = {gate.name: gate for gate in circuit.gates}
    starts = layout.centres | {name: _outlet(gate, layout, style) for name, gate in gates.items()}
    routes, dots = [], set[Point]()
    for run in layout.runs:
        ends = [_inlet(gates[name], run.signal, y, layout, style) if name else (run.onward, y) for y, name in run.ends]
        trunk, *branches = _routes(run, run.start or starts[run.signal], ends)
        routes += [trunk, *branches]
        dots.update(branch[0] for branch in branches)
    routes += [[starts[name], _output_at(name, layout)] for name in circuit.outputs]
    wires = connectors(routes, style.pen, (f"wire-{number}" for number in range(len(routes))))
    radius = 3 + style.pen.width * 0.8
    if layout.sway:
        wires, dots = list(map(layout.sway.bent, wires)), set(map(layout.sway.moved, dots))
    return wires + [
        path(Outline.ellipse(at, radius), style.pen.color, id=f"dot-{n}") for n, at in enumerate(sorted(dots))
    ]


def _routes(run: Run, start: Point, ends: Sequence[Point]) -> list[list[Point]]:
    """First the route from the start to the farthest end, and then each branch from where it leaves the track."""
    x, y = run.track, start[1]
    routes: list[list[Point]] = []
    top = bottom = y
    for end in sorted(ends, key=lambda end: -abs(end[1] - y)):
        fork = (x, min(max(end[1], top), bottom))
        routes.append(list(dict.fromkeys([fork, (x, end[1]), end])))
        top, bottom = min(top, end[1]), max(bottom, end[1])
    return [[start, *routes[0]], *routes[1:]]


def _gate(gate: Gate, layout: Layout, style: Style, look: Look) -> Element:
    x, y = layout.shown(layout.centres[gate.name])
    heights = {run.signal: at for run in layout.runs for at, name in run.ends if name == gate.name}
    ends = [(_inlet(gate, pin.source, heights[pin.source], layout, style), 1) for pin in gate.pins if pin.inverted]
    ends += [(_outlet(gate, layout, style), -1)] if gate.inverted else []
    bubbles = [layout.shown((left + side * BUBBLE_PX, top)) for (left, top), side in ends]
    parts = style.symbols.body(gate.kind, (x, y), look)
    parts += [style.symbols.bubble(at, f"bubble-{gate.name}-{number}") for number, at in enumerate(bubbles)]
    name = look.text(gate.name, (x - 2, y - 13 - 24 * style.symbols.scale), 13, "gate_name", id=f"name-{gate.name}")
    return group([group(parts, id=symbol(gate.name)), name], id=f"gate-{gate.name}")


def _output_at(gate: str, layout: Layout) -> Point:
    x, y = layout.centres[gate]
    return x + _OUTPUT_WIRE_PX, y


def _terminals(circuit: Circuit, layout: Layout, style: Style, look: Look) -> Iterator[Element]:
    for index, name in enumerate(circuit.inputs):
        bit = str(circuit.bits[index]) if circuit.bits else UNKNOWN
        yield group(_terminal(name, bit, layout.shown(layout.centres[name]), -1, style, look), id=f"input-{name}")
    for index, gate in enumerate(circuit.outputs):
        name, bit = f"Y{index + 1}", str(circuit.wanted[index]) if circuit.wanted else UNKNOWN
        yield group(_terminal(name, bit, layout.shown(_output_at(gate, layout)), 1, style, look), id=f"output-{name}")


def _terminal(name: str, bit: str, wire: Point, side: int, style: Style, look: Look) -> list[Element]:
    """A box with a value, to the left (-1) or right (1) of its wire's end, and its name beyond it."""
    x, y = wire[0] + side * _TERMINAL_PX / 2, wire[1]
    outline = Outline.rect(Box.around((x, y), _TERMINAL_PX, _TERMINAL_PX), 0 if style.symbols.rectangular else 6)
    box = [path(outline, look.theme.card, style.symbols.ink, 1.8), look.text(bit, (x, y), 15, "bit")]
    label = look.text(
        name, (x + side * 22, y), 15, "terminal", align="left" if side > 0 else "right", id=f"name-{name}"
    )
    return [group(box, id=terminal(name)), label]


def _options(circuit: Circuit, room: Box, look: Look) -> list[Element]:
    rng = look.stream("options")
    width = rng.uniform(min(4 * (90 + 22 * len(circuit.inputs)), room.width), room.width)
    left = room.x0 + (room.width - width) * rng.random()
    boxes = slots(Box(left, room.y0 + 34, left + width, room.y1), 4, len(circuit.options) // 4, 8)
    heading = look.text(f"Settings of {', '.join(circuit.inputs)}", (left, room.y0 + 18), 13, "heading", align="left")
    words = {letter: " ".join(map(str, bits)) for letter, bits in sorted(circuit.options.items())}
    return [heading, *text_options(look, words, boxes, 16)]
