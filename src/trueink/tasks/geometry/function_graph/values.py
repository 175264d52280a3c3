"""The value of a composition of functions, and its average rate of change."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, islice

from trueink.authoring import (
    Integer,
    Number,
    Operands,
    Reject,
    Rng,
    Shortcut,
    Solution,
    Step,
    Task,
    TaskParams,
    require,
)
from trueink.kit.scales import Ticks
from trueink.tasks.geometry.function_graph import sampling
from trueink.tasks.geometry.function_graph.content import Curve, Node, Plot, node
from trueink.tasks.geometry.function_graph.scene import scene

CURVES = (1, 2, 2, 8, 18)
DEPTHS, RATE_DEPTHS = (1, 2, 3, 6, 14), (1, 1, 2, 4, 8)
_CHAINS_TRIED, _WALKS_COMPARED = 40, 8
# Here a question must read a filled dot. Higher levels have none, and long chains.
_DOTTED_LEVEL = 3
# From level 3, a rate's units to a column and a row. No one factor turns a slope in cells into the rate.
_RATE_SCALES = ((1, 2), (5, 10), (2, 1), (10, 5), (1, 3), (2, 6), (3, 1), (2, 2))


def _sample(rng: Rng, params: TaskParams) -> Plot:
    return sampling.plot(rng, params.level, CURVES[params.level - 1])


def _sample_for_rate(rng: Rng, params: TaskParams) -> Plot:
    scales = _RATE_SCALES if params.level >= 3 else ()
    return sampling.plot(rng, params.level, CURVES[params.level - 1], scales=scales)


def _nodes(plot: Plot, chain: Sequence[str], x: int) -> list[Node]:
    """Where each function of the chain, the innermost first, is read. It stops early at one that cannot be."""
    found = []
    for name in chain:
        column = plot.column_of(x)
        if column is None or (row := plot.curves[name].values[column]) is None:
            break
        found.append((column, row))
        x = plot.y_at(row)
    return found


def _read(plot: Plot, chain: Sequence[str], x: int) -> list[Node]:
    found = _nodes(plot, chain, x)
    require(len(found) == len(chain), "a value cannot be read from the grid")
    return found


def _value(plot: Plot, chain: Sequence[str], x: int) -> int:
    return plot.y_at(_read(plot, chain, x)[-1][1]) if chain else x


def _chains(rng: Rng, plot: Plot, depth: int) -> Iterator[tuple[list[str], list[int]]]:
    """Chains that take every function before they repeat one, with the inputs for which no point is read twice."""
    names, inputs = list(plot.curves), [plot.x_at(column) for column in range(1, plot.x.intervals)]
    for _ in range(_CHAINS_TRIED):
        chain = rng.shuffled([*rng.shuffled(names), *rng.shuffled(names)][:depth])
        yield chain, [x for x in inputs if len(set(_nodes(plot, chain, x))) == depth]


def _next_function(rng: Rng, plot: Plot, chain: Sequence[str], values: Sequence[int]) -> tuple[str, list[int]] | None:
    """One that is not yet in the chain, and takes these values to as many others on the grid."""
    for name in rng.shuffled(name for name in plot.curves if name not in chain):
        outputs = [plot.y_at(row) for x in values for _, row in _nodes(plot, [name], x)]
        if len(set(outputs)) == len(values) and all(map(plot.column_of, outputs)):
            return name, outputs
    return None


def _walks(rng: Rng, plot: Plot, depth: int, count: int) -> Iterator[tuple[list[str], list[int]]]:
    """Chains with so many inputs, grown a function at a time: a long one that is drawn blindly leaves the grid."""
    for _ in range(_CHAINS_TRIED):
        inputs = [plot.x_at(column) for column in sorted(rng.sample(range(1, plot.x.intervals), count))]
        chain, values = list[str](), inputs
        while len(chain) < depth and (found := _next_function(rng, plot, chain, values)):
            name, values = found
            chain.append(name)
        if len(chain) == depth:
            yield chain, inputs


def _far_from_the_names(rng: Rng, plot: Plot, depth: int, count: int) -> tuple[list[str], list[int]]:
    """Of a few walks, the one whose readings lie furthest left, where curves must be followed longest."""
    few = list(islice(_walks(rng, plot, depth, count), _WALKS_COMPARED))
    require(few, "no chain stays on the grid")
    return min(few, key=lambda walk: sum(column for x in walk[1] for column, _ in _nodes(plot, walk[0], x)))


def _suits(plot: Plot, level: int, chain: Sequence[str], *inputs: int) -> bool:
    readings = (reading for x in inputs for reading in zip(chain, _nodes(plot, chain, x), strict=True))
    return level < _DOTTED_LEVEL or any(
        plot.curves[name].limits(column) != (row, row) for name, (column, row) in readings
    )


def _written(chain: Sequence[str], inner: object) -> str:
    return "".join(f"{name}(" for name in reversed(chain)) + str(inner) + ")" * len(chain)


def _scales(plot: Plot) -> Step:
    return Step("scales", across=plot.x.step, up=plot.y.step)


def _readings(plot: Plot, chain: Sequence[str], found: Sequence[Node]) -> list[Step]:
    return [
        Step(
            "dot" if column in plot.curves[name].breaks() else "read",
            name=name,
            x=plot.x_at(column),
            y=plot.y_at(row),
            at=node(column, row),
        )
        for name, (column, row) in zip(chain, found, strict=True)
    ]


def _ask_composition(rng: Rng, plot: Plot, params: TaskParams) -> Operands:
    depth = DEPTHS[params.level - 1]
    if params.level > _DOTTED_LEVEL:
        chain, (x,) = _far_from_the_names(rng, plot, depth, 1)
    else:
        chain, x = _short_composition(rng, plot, depth, params.level)
    return {"chain": chain, "x": x, "expression": _written(chain, x)}


def _short_composition(rng: Rng, plot: Plot, depth: int, level: int) -> tuple[list[str], int]:
    for chain, inputs in _chains(rng, plot, depth):
        if suited := [x for x in inputs if _suits(plot, level, chain, x)]:
            return chain, rng.choice(suited)
    raise Reject("no chain stays on the grid")


def compose(plot: Plot, chain: Sequence[str], x: int) -> Solution:
    found = _read(plot, chain, x)
    steps = [_scales(plot), *_readings(plot, chain, found)]
    return Solution(plot.y_at(found[-1][1]), [node(*at) for at in found], steps, among=plot.y.intervals - 1)


def _in_cells(plot: Plot) -> Plot:
    """The plot as one reads it who takes a cell for one unit."""
    x, y = (Ticks(ticks.low / ticks.step, ticks.high / ticks.step, 1) for ticks in (plot.x, plot.y))
    return replace(plot, x=x, y=y)


def _without_dots(plot: Plot, side: int) -> Plot:
    """The plot as one reads it who takes the limit from the left (0) or the right (1) for the value."""
    require(any(True in curve.dots().values() for curve in plot.curves.values()), "there is no dot to overlook")
    curves = {
        name: Curve(curve.arcs, tuple(curve.limits(column)[side] for column in range(len(curve.values))))
        for name, curve in plot.curves.items()
    }
    return replace(plot, curves=curves)


def _edits(plot: Plot, rng: Rng, chain: Sequence[str]) -> Iterator[Plot]:
    """A change to the outermost function leaves the chain readable. One further in may not."""
    yield from sampling.redrawn(plot, rng, chain[-1:])
    yield from sampling.redrawn(plot, rng, chain[:-1])


COMPOSITION_VALUE = Task(
    scene(),
    "What is the value of a composition of the graphed functions?",
    compose,
    answer=Integer(),
    annotation="point_sequence",
    sample=_sample,
    edits=_edits,
    ask=_ask_composition,
    shortcuts=(
        Shortcut("leave out the outermost function", lambda plot, chain, x: _value(plot, chain[:-1], x)),
        Shortcut("leave out the innermost function", lambda plot, chain, x: _value(plot, chain[1:], x)),
        Shortcut("only the outermost function", lambda plot, chain, x: _value(plot, chain[-1:], x)),
        Shortcut("only the outer half", lambda plot, chain, x: _value(plot, chain[len(chain) // 2 :], x)),
        Shortcut("from the outside in", lambda plot, chain, x: _value(plot, chain[::-1], x)),
        Shortcut("a cell as one unit", lambda plot, chain, x: _value(_in_cells(plot), chain, x)),
        Shortcut("limits from the left", lambda plot, chain, x: _value(_without_dots(plot, 0), chain, x)),
        Shortcut("limits from the right", lambda plot, chain, x: _value(_without_dots(plot, 1), chain, x)),
        Shortcut("curves that never cross", lambda plot, chain, x: _value(plot.untangled(), chain, x)),
    ),
)


def _ask_rate(rng: Rng, plot: Plot, params: TaskParams) -> Operands:
    """The two values differ, since a rate of 0 would be the same at any scale."""
    depth = RATE_DEPTHS[params.level - 1]
    if params.level > _DOTTED_LEVEL:
        chain, (a, b) = _far_from_the_names(rng, plot, depth, 2)
    else:
        chain, (a, b) = _short_rate(rng, plot, depth, params.level)
    return {"chain": chain, "a": a, "b": b, "expression": _written(chain, "x")}


def _short_rate(rng: Rng, plot: Plot, depth: int, level: int) -> tuple[list[str], tuple[int, int]]:
    for chain, inputs in _chains(rng, plot, depth):
        values = {x: _value(plot, chain, x) for x in inputs}
        pairs = [(a, b) for a, b in combinations(inputs, 2) if values[a] != values[b] and b - a > plot.x.step]
        if pairs := [pair for pair in pairs if _suits(plot, level, chain, *pair)]:
            return chain, rng.choice(pairs)
    raise Reject("no chain stays on the grid")


def _rate(plot: Plot, chain: Sequence[str], a: int, b: int) -> float:
    return round(float(Fraction(_value(plot, chain, b) - _value(plot, chain, a), b - a)), 3)


def find_rate(plot: Plot, chain: Sequence[str], a: int, b: int) -> Solution:
    start, end = (_read(plot, chain, x) for x in (a, b))
    rise, rate = plot.y_at(end[-1][1]) - plot.y_at(start[-1][1]), _rate(plot, chain, a, b)
    steps = [_scales(plot), *_readings(plot, chain, start), *_readings(plot, chain, end)]
    steps.append(Step("rate", rise=rise, run=b - a, rate=rate))
    return Solution(rate, {"start": node(*start[-1]), "end": node(*end[-1])}, steps, among=plot.y.intervals)


AVERAGE_RATE_VALUE = Task(
    scene(),
    "What is the average rate of change of a function, or of a composition, between two inputs?",
    find_rate,
    answer=Number(tolerance=0.006),
    annotation="point_map",
    sample=_sample_for_rate,
    edits=_edits,
    ask=_ask_rate,
    shortcuts=(
        Shortcut("a cell as one unit", lambda plot, chain, a, b: _rate(plot, chain, a, b) * plot.x.step / plot.y.step),
        Shortcut("limits from the left", lambda plot, chain, a, b: _rate(_without_dots(plot, 0), chain, a, b)),
        Shortcut("limits from the right", lambda plot, chain, a, b: _rate(_without_dots(plot, 1), chain, a, b)),
        Shortcut("the rise alone", lambda plot, chain, a, b: _value(plot, chain, b) - _value(plot, chain, a)),
        Shortcut("only the innermost function", lambda plot, chain, a, b: _rate(plot, chain[:1], a, b)),
        Shortcut("only the outermost function", lambda plot, chain, a, b: _rate(plot, chain[-1:], a, b)),
    ),
)
