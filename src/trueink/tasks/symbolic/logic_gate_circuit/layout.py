"""Puts gates in columns, and runs each signal down a track of its own in the channel before a column."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from trueink.authoring import Box, Point, Reject, Rng, require
from trueink.kit.sway import Sway
from trueink.tasks.symbolic.logic_gate_circuit.content import Circuit, Gate

# The share of a column's spare rows that may be left above and below it, so that parts have no usual place.
_MOST_MARGIN = 0.5
_TRIES = 12


class Grid(NamedTuple):
    """Every level wire lies on a row. A gate's two pins are a row above and below its middle.

    `gate`, `input` and `passing` are the rows that each takes up, a gate with its name, and how far down them its
    middle lies. `scale` is that of the gates' symbols, and `lead_px` keeps the inputs' boxes back from the first track.
    """

    row_px: int
    column_px: int
    narrowest_track_px: int
    widest_track_px: int
    gate: tuple[int, int]
    input: tuple[int, int]
    passing: tuple[int, int]
    scale: float
    lead_px: int


ROOMY = Grid(16, 76, 14, 110, (5, 3), (3, 1), (2, 1), 1, 0)
BUNDLED = Grid(11, 64, 10, 11, (6, 4), (4, 2), (1, 1), 0.75, 10)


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
    """`centres` has the middle of each gate, and the point where each input's wire begins.

    `channels` has the left and right side of the space before each column. All are as they are before any `sway`.
    """

    centres: dict[str, Point]
    runs: list[Run]
    channels: list[tuple[float, float]]
    sway: Sway | None = None

    def shown(self, point: Point) -> Point:
        return self.sway.moved(point) if self.sway else point


def lay_out(circuit: Circuit, area: Box, grid: Grid, rng: Rng) -> Layout:
    """It depends on the wiring alone, so a twin with another bit or bubble keeps it."""
    columns, height = circuit.columns(), int(area.height / grid.row_px)
    rows = dict(zip(circuit.inputs, _spread(rng, [grid.input] * len(circuit.inputs), height), strict=True))
    entering, channels = dict(rows), []
    for depth, gates in enumerate(columns):
        needed = {pin.source for later in columns[depth + 1 :] for gate in later for pin in gate.pins}
        passing = [signal for signal in entering if signal in needed]
        channel, entering = _best_column(rng, grid, entering, gates, passing, height)
        channels.append(channel)
        rows |= {gate.name: entering[gate.name] for gate in gates}

    gaps = sum(len(channel.order) + 1 for channel in channels)
    pitch = min(grid.widest_track_px, (area.width - grid.column_px * len(columns)) // gaps)
    require(pitch >= grid.narrowest_track_px, "the wires have no room")
    pitch = min(pitch, max(grid.row_px, round(pitch * rng.uniform(0.7, 1))))
    left = area.x0 + round((area.width - grid.column_px * len(columns) - pitch * gaps) * rng.random())
    heights = [area.y0 + row * grid.row_px for row in range(height + 1)]
    centres, runs = {name: (left - grid.lead_px, heights[rows[name]]) for name in circuit.inputs}, []
    own, sides = set(circuit.inputs), []
    for gates, channel in zip(columns, channels, strict=True):
        right = left + pitch * (len(channel.order) + 1) + grid.column_px
        for track, signal in enumerate(channel.order, 1):
            start = None if signal in own else (left, heights[channel.sources[signal]])
            ends = [(heights[row], gate) for row, gate in channel.sinks[signal]]
            runs.append(Run(signal, start, left + track * pitch, ends, right))
        centres |= {gate.name: (right - grid.column_px / 2, heights[rows[gate.name]]) for gate in gates}
        sides.append((left, right - grid.column_px))
        left, own = right, {gate.name for gate in gates}
    return Layout(centres, runs, sides)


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
    rng: Rng, grid: Grid, entering: Mapping[str, int], gates: Sequence[Gate], passing: Sequence[str], height: int
) -> tuple[Channel, dict[str, int]]:
    """The channel before a column, and the row of each signal after it. Few strangers' wires should be in line."""
    names = [gate.name for gate in gates]
    depths = {name: height * (index + 0.5) / len(names) for index, name in enumerate(names)}
    stack = sorted([*names, *passing], key={**entering, **depths}.__getitem__)
    tried = []
    for _ in range(_TRIES):
        if grid is BUNDLED:
            stack = _with_wires_anywhere(rng, names, passing)
        middles = _spread(rng, [grid.gate if name in names else grid.passing for name in stack], height)
        leaving = dict(zip(stack, middles, strict=True))
        sinks = _sinks(entering, leaving, gates, passing)
        in_line = [(a, b) for a in entering for b in sinks if a != b and entering[a] in (s.row for s in sinks[b])]
        wished = rng.shuffled(entering) if grid is BUNDLED else _with_fewest_crossings(entering, sinks)
        if order := _track_order(wished, in_line):
            jogs = sum(abs(sink.row - entering[signal]) == 1 for signal in sinks for sink in sinks[signal])
            tried.append((2 * len(in_line) + jogs, Channel(entering, sinks, order), leaving))
    if not tried:
        raise Reject("two wires would run together")
    return min(tried, key=lambda each: each[0])[1:]


def _with_wires_anywhere(rng: Rng, gates: Sequence[str], passing: Sequence[str]) -> list[str]:
    """The gates keep their order, and the wires pass between them in two bundles, whatever their way."""
    gaps = rng.sample(range(len(gates) + 1), 2)
    depths = {name: index + 0.5 for index, name in enumerate(gates)} | {name: rng.choice(gaps) for name in passing}
    return sorted(rng.shuffled(depths), key=depths.__getitem__)


def _sinks(
    entering: Mapping[str, int], leaving: Mapping[str, int], gates: Sequence[Gate], passing: Sequence[str]
) -> dict[str, list[Sink]]:
    sinks = defaultdict(list, {signal: [Sink(leaving[signal])] for signal in passing})
    for gate in gates:
        sources = sorted((pin.source for pin in gate.pins), key=entering.__getitem__)
        for source, offset in zip(sources, (-1, 1) if len(sources) == 2 else (0,), strict=True):
            sinks[source].append(Sink(leaving[gate.name] + offset, gate.name))
    return sinks


def _with_fewest_crossings(entering: Mapping[str, int], sinks: Mapping[str, list[Sink]]) -> list[str]:
    def rank(signal: str) -> int:
        goes_down = fmean(sink.row for sink in sinks[signal]) > entering[signal]
        return -entering[signal] if goes_down else entering[signal]

    return sorted(entering, key=rank)


def _track_order(wished: Sequence[str], in_line: Sequence[tuple[str, str]]) -> list[str]:
    """A signal that enters on the row where another leaves must turn off first. Empty if they cannot all."""
    waiting, order = list(wished), []
    while waiting:
        held = {second for first, second in in_line if first in waiting}
        free = [signal for signal in waiting if signal not in held]
        if not free:
            return []
        order.append(free[0])
        waiting.remove(free[0])
    return order
