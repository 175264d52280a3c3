"""The integral of a piecewise linear function, or of one less some others."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, TaskParams, require
from trueink.tasks.geometry.function_graph import sampling
from trueink.tasks.geometry.function_graph.content import Curve, Node, Plot, node
from trueink.tasks.geometry.function_graph.scene import scene
from trueink.wording.slots import as_sum

CURVES, ASKED = (1, 1, 1, 7, 18), (1, 1, 1, 2, 4)
WIDTHS = (range(2, 4), range(4, 8), range(8, 14), range(16, 23), range(36, 43))


def _ask(rng: Rng, plot: Plot, params: TaskParams) -> Operands:
    curves, width = rng.sample(list(plot.curves), ASKED[params.level - 1]), rng.choice(WIDTHS[params.level - 1])
    first = rng.randint(1, plot.x.intervals - 1 - width)
    integrand = " - ".join(f"{name}(x)" for name in curves)
    return {"curves": curves, "a": plot.x_at(first), "b": plot.x_at(first + width), "expression": integrand}


def _columns(plot: Plot, a: int, b: int) -> range:
    first, last = (round((x - plot.x.low) / plot.x.step) for x in (a, b))
    return range(first, last)


def _stretches(curve: Curve, columns: range) -> list[tuple[Node, Node]]:
    """The two ends of each straight stretch of the curve across these columns."""
    arcs = curve.arcs
    bends = [at for at in columns[1:] if (arcs[at - 1].end, arcs[at - 1].rise) != (arcs[at].start, arcs[at].rise)]
    stops = [columns.start, *bends, columns.stop]
    return [((start, arcs[start].start), (end, arcs[end - 1].end)) for start, end in pairwise(stops)]


def _doubled(plot: Plot, stretch: tuple[Node, Node]) -> int:
    """Twice the signed area of the trapezoid under a stretch."""
    (start, start_row), (end, end_row) = stretch
    return (plot.x_at(end) - plot.x_at(start)) * (plot.y_at(start_row) + plot.y_at(end_row))


def integrate(plot: Plot, curves: Sequence[str], a: int, b: int) -> Solution:
    columns, steps = _columns(plot, a, b), [Step("scales", across=plot.x.step, up=plot.y.step), Step("trapezoids")]
    doubled, corners = [], list[str]()
    for name in curves:
        curve = plot.curves[name]
        require({columns.start, columns.stop}.isdisjoint(curve.breaks()), "a limit falls on a break")
        stretches = _stretches(curve, columns)
        ends = list(dict.fromkeys(end for stretch in stretches for end in stretch))
        terms = [_doubled(plot, stretch) for stretch in stretches]
        doubled.append(sum(terms))
        corners += [node(*end) for end in ends]
        via = [Step("point", x=plot.x_at(column), y=plot.y_at(row), at=node(column, row)) for column, row in ends]
        steps.append(
            Step("integral", name=name, via=via, terms=as_sum(term / 2 for term in terms), total=sum(terms) / 2)
        )
    total = doubled[0] - sum(doubled[1:])
    require(total % 2 == 0, "the area is not whole")
    steps += [Step("subtract_integrals", total=total // 2)] * (len(curves) > 1)
    return Solution(total // 2, corners, steps, among=2 * plot.y.intervals)


def _heights(plot: Plot, curves: Sequence[str], a: int, b: int) -> list[float]:
    """The integrand in the middle of each column."""
    arcs = [[plot.curves[name].arcs[column] for name in curves] for column in _columns(plot, a, b)]
    middles = [[(plot.y_at(arc.start) + plot.y_at(arc.end)) / 2 for arc in its] for its in arcs]
    return [first - sum(rest) for first, *rest in middles]


def _unsigned(plot: Plot, curves: Sequence[str], a: int, b: int) -> float:
    return sum(map(abs, _heights(plot, curves, a, b))) * plot.x.step


def _by_its_ends(plot: Plot, curves: Sequence[str], a: int, b: int) -> float:
    heights = _heights(plot, curves, a, b)
    return (heights[0] + heights[-1]) * (b - a) / 2


def _in_cells(plot: Plot, curves: Sequence[str], a: int, b: int) -> float:
    return sum(_heights(plot, curves, a, b)) / plot.y.step


def _edits(plot: Plot, rng: Rng, curves: Sequence[str]) -> Iterator[Plot]:
    return sampling.redrawn(plot, rng, curves)


SIGNED_AREA_VALUE = Task(
    scene(),
    "What is the integral of a piecewise linear function, or of one less some others?",
    integrate,
    answer=Integer(),
    annotation="point_set",
    sample=lambda rng, params: sampling.plot(rng, params.level, CURVES[params.level - 1], straight=True),
    ask=_ask,
    edits=_edits,
    shortcuts=(
        Shortcut("a cell as one unit", _in_cells),
        Shortcut("every area as positive", _unsigned),
        Shortcut("one trapezoid", _by_its_ends),
    ),
)
