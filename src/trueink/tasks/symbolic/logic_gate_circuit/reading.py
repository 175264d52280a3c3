"""Reads a circuit from its ink: each gate from its symbol, and what feeds it from where the wires end."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import islice

from trueink.authoring import Ink, Mark, Misread, Reading, Spot
from trueink.kit.connectors import touched
from trueink.tasks.symbolic.logic_gate_circuit.content import Bits, Circuit, Gate, Pin, middle, symbol
from trueink.tasks.symbolic.logic_gate_circuit.drawing import UNKNOWN
from trueink.tasks.symbolic.logic_gate_circuit.nets import loose_ends
from trueink.tasks.symbolic.logic_gate_circuit.symbols import read_kind


def read(ink: Ink) -> Reading:
    symbols = _named(ink, "gate", "symbol")
    inputs, outputs = _named(ink, "input", "terminal"), _named(ink, "output", "terminal")
    pins, inverted = _connections(ink, symbols | inputs | outputs)
    if any(len(pins[name]) != 1 for name in outputs):
        raise Misread("an output does not have exactly one wire")
    gates = [Gate(name, read_kind(mark), tuple(sorted(pins[name])), name in inverted) for name, mark in symbols.items()]
    cards = {card.text.split()[0]: card for card in ink.all("option")}
    circuit = Circuit(
        tuple(inputs),
        tuple(gates),
        tuple(pins[name][0].source for name in outputs),
        _bits(inputs),
        _bits(outputs),
        {letter: tuple(map(int, card.text.split()[1:])) for letter, card in cards.items()},
    )
    places: dict[str, Mark | Spot] = {symbol(name): mark for name, mark in symbols.items()}
    # Parts stand far apart, so the nearest rival would let a point lie well off its part.
    places |= {middle(name): mark.at(mark.centre, mark.box.height / 2) for name, mark in (symbols | inputs).items()}
    return Reading(circuit, places | {f"option-{letter}": card for letter, card in cards.items()})


def _named(ink: Ink, family: str, part: str) -> dict[str, Mark]:
    """The symbols or boxes of a family, in the order of their names."""
    found = {mark.one("name").text: mark.one(part) for mark in ink.all(family)}
    return {name: found[name] for name in sorted(found, key=lambda name: (len(name), name))}


def _bits(boxes: Mapping[str, Mark]) -> Bits:
    return tuple(int(box.text) for box in boxes.values() if box.text != UNKNOWN)


def _connections(ink: Ink, parts: Mapping[str, Mark]) -> tuple[dict[str, list[Pin]], set[str]]:
    """What feeds each part, and the parts whose wire leaves from a bubble. Signals leave on the right."""
    bubbles = {bubble for mark in parts.values() for bubble in mark.all("bubble")}
    shapes = [(name, shape) for name, mark in parts.items() for shape in mark.paths if not shape.text]
    nets = loose_ends(ink.all("wire"), ink.all("dot"))
    found = iter(touched([end for net in nets for end in net], [shape for _, shape in shapes]))
    pins, inverted = defaultdict(list), set()
    for net in nets:
        sources, sinks = list[tuple[str, bool]](), list[tuple[str, bool]]()
        for (x, _), index in zip(net, islice(found, len(net)), strict=True):
            name, shape = shapes[index]
            is_source = x > parts[name].paths[0].centre[0]
            (sources if is_source else sinks).append((name, shape in bubbles))
            bubbles.discard(shape)
        if len(sources) != 1:
            raise Misread(f"a net is driven {len(sources)} times, not once")
        [(source, has_bubble)] = sources
        if has_bubble:
            inverted.add(source)
        for name, has_bubble in sinks:
            pins[name].append(Pin(source, has_bubble))
    if bubbles:
        raise Misread("a bubble is on no wire")
    return pins, inverted
