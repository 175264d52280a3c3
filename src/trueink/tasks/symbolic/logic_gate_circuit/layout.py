"""Puts gates in columns, and runs each signal down a track of its own in the channel before a column."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from trueink.authoring import Box, Point, Reject, Rng, require
from trueink.tasks.symbolic.logic_gate_circuit.content import Circuit, Gate

# Every level wire lies on a row. A gate's two pins are a row above and below its middle.
ROW_PX = 16
# The rows that a gate with its name, an input, and a passing wire take up, and how far down them its middle lies.
_GATE, _INPUT, _PASS = (5, 3), (3, 1), (2, 1)
_COLUMN_PX, _NARROWEST_TRACK_PX, _WIDEST_TRACK_PX = 76, 14, 110
# The share of a column's spare rows that may be left above and below it, so that parts have no usual place.
_MOST_MARGIN = 0.5
_TRIES = 12


class Sink(NamedTuple):
    """Where a signal leaves a channel: at a pin of a gate or, with no gate, to pass the column."""

    row: int
    gate: str = ""


class Channel(NamedTuple):
    """By signal: the row where it enters, and where it leaves. `order` has the signals' tracks from the left."""

    sources: Mapping[str, int]
    sinks: Mapping[str, list[Sink]]
    order: list[str]


@dataclass(frozen=True)
class Run:
    """A signal's way through one channel. It starts at its own source, or at `start` if it has passed a column."""

    signal: str
    start: Point | None
    track: float
    # Each is a height, and a gate. Where there is none, the wire goes on to `onward`.
    ends: list[tuple[float, str]]
    onward: float


class Layout(NamedTuple):
    """`centres` has the middle of each gate, and the point where each input's wire begins."""

    centres: dict[str, Point]
    runs: list[Run]


def lay_out(circuit: Circuit, area: Box, rng: Rng) -> Layout:
    """It depends on the wiring alone, so a twin with another bit or bubble keeps it."""
    columns, height = circuit.columns(), int(area.height / ROW_PX)
    rows = dict(zip(circuit.inputs, _spread(rng, [_INPUT] * len(circuit.inputs), height), strict=True))
    entering, channels = dict(rows), []
    for depth, gates in enumerate(columns):
        needed = {pin.source for later in columns[depth + 1 :] for gate in later for pin in gate.pins}
        passing = [signal for signal in entering if signal in needed]
        channel, entering = _best_column(rng, entering, gates, passing, height)
        channels.append(channel)
        rows |= {gate.name: entering[gate.name] for gate in gates}

    gaps = sum(len(channel.order) + 1 for channel in channels)
    pitch = min(_WIDEST_TRACK_PX, (area.width - _COLUMN_PX * len(columns)) // gaps)
    require(pitch >= _NARROWEST_TRACK_PX, "the wires have no room")
    pitch = min(pitch, max(ROW_PX, round(pitch * rng.uniform(0.7, 1))))
    left = area.x0 + round((area.width - _COLUMN_PX * len(columns) - pitch * gaps) * rng.random())
    heights = [area.y0 + row * ROW_PX for row in range(height + 1)]
    centres, runs = {name: (left, heights[rows[name]]) for name in circuit.inputs}, []
    own = set(circuit.inputs)
    for gates, channel in zip(columns, channels, strict=True):
        right = left + pitch * (len(channel.order) + 1) + _COLUMN_PX
        for track, signal in enumerate(channel.order, 1):
            start = None if signal in own else (left, heights[channel.sources[signal]])
            ends = [(heights[row], gate) for row, gate in channel.sinks[signal]]
            runs.append(Run(signal, start, left + track * pitch, ends, right))
        centres |= {gate.name: (right - _COLUMN_PX / 2, heights[rows[gate.name]]) for gate in gates}
        left, own = right, {gate.name for gate in gates}
    return Layout(centres, runs)


def _spread(rng: Rng, sizes: Sequence[tuple[int, int]], height: int) -> list[int]:
    """The middle rows of things that stand one under another, with roughly even gaps."""
    spare = height - sum(size for size, _ in sizes)
    require(spare >= 0, "a column is too tall")
    margin = rng.uniform(0, _MOST_MARGIN) * spare
    middles, used, spare = [], round(margin * rng.random()), int(spare - margin)
    for index, (size, middle) in enumerate(sizes):
        middles.append(used + middle + round(spare * (index + rng.uniform(0.2, 0.8)) / len(sizes)))
        used += size
    return middles


def _best_column(
    rng: Rng, entering: Mapping[str, int], gates: Sequence[Gate], passing: Sequence[str], height: int
) -> tuple[Channel, dict[str, int]]:
    """The channel before a column, and the row of each signal after it. Few strangers' wires should be in line."""
    names = [gate.name for gate in gates]
    depths = {name: height * (index + 0.5) / len(names) for index, name in enumerate(names)}
    stack = sorted([*names, *passing], key={**entering, **depths}.__getitem__)
    tried = []
    for _ in range(_TRIES):
        middles = _spread(rng, [_GATE if name in names else _PASS for name in stack], height)
        leaving = dict(zip(stack, middles, strict=True))
        sinks = _sinks(entering, leaving, gates, passing)
        in_line = [(a, b) for a in entering for b in sinks if a != b and entering[a] in (s.row for s in sinks[b])]
        if order := _track_order(entering, sinks, in_line):
            jogs = sum(abs(sink.row - entering[signal]) == 1 for signal in sinks for sink in sinks[signal])
            tried.append((2 * len(in_line) + jogs, Channel(entering, sinks, order), leaving))
    if not tried:
        raise Reject("two wires would run together")
    return min(tried, key=lambda each: each[0])[1:]


def _sinks(
    entering: Mapping[str, int], leaving: Mapping[str, int], gates: Sequence[Gate], passing: Sequence[str]
) -> dict[str, list[Sink]]:
    sinks = defaultdict(list, {signal: [Sink(leaving[signal])] for signal in passing})
    for gate in gates:
        sources = sorted((pin.source for pin in gate.pins), key=entering.__getitem__)
        for source, offset in zip(sources, (-1, 1) if len(sources) == 2 else (0,), strict=True):
            sinks[source].append(Sink(leaving[gate.name] + offset, gate.name))
    return sinks


def _track_order(
    entering: Mapping[str, int], sinks: Mapping[str, list[Sink]], in_line: Sequence[tuple[str, str]]
) -> list[str]:
    """A signal that enters on the row where another leaves must turn off first. Empty if they cannot all."""

    def fewest_crossings(signal: str) -> int:
        goes_down = fmean(sink.row for sink in sinks[signal]) > entering[signal]
        return -entering[signal] if goes_down else entering[signal]

    waiting, order = sorted(entering, key=fewest_crossings), []
    while waiting:
        held = {second for first, second in in_line if first in waiting}
        free = [signal for signal in waiting if signal not in held]
        if not free:
            return []
        order.append(free[0])
        waiting.remove(free[0])
    return order
