"""Graphs on a grid. They are measured in its columns and rows, from the bottom left, and in whole numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from trueink.kit.scales import Ticks
from trueink.picture import Point

NAMES = "fghkmprstwbcdnquvzaj"
# The row, above the grid or below it, at which a branch ends that runs off along an asymptote.
BEYOND = 99

Node = tuple[int, int]


class Arc(NamedTuple):
    """A graph across one column: the cubic with these rows and slopes at its two ends."""

    start: int
    end: int
    start_slope: int
    end_slope: int

    @classmethod
    def straight(cls, start: int, end: int) -> "Arc":
        return cls(start, end, end - start, end - start)

    @property
    def rise(self) -> int:
        return self.end - self.start

    @property
    def runs_off(self) -> bool:
        return BEYOND in (abs(self.start), abs(self.end))

    def controls(self, rows: int) -> list[Point]:
        """Those of its Bézier curve, across from 0 to 1. One that runs off leaves the grid short of the asymptote."""
        start, end, start_slope, end_slope = self
        if abs(start) == BEYOND:
            return [(1 - x, y) for x, y in reversed(Arc(end, start, -end_slope, 0).controls(rows))]
        if abs(end) == BEYOND:
            edge, way = (rows, 1) if end > 0 else (0, -1)
            return [(0, start), (0.5, start + start_slope / 2), (0.78, start + 2 * way), (0.84, edge)]
        return [(0, start), (1 / 3, start + start_slope / 3), (2 / 3, end - end_slope / 3), (1, end)]


class Curve(NamedTuple):
    """An arc for each column, and the function's row, if it has one, on each line between and beside them."""

    arcs: tuple[Arc, ...]
    values: tuple[int | None, ...]

    @classmethod
    def unbroken(cls, arcs: Sequence[Arc]) -> "Curve":
        return cls(tuple(arcs), (arcs[0].start, *(arc.end for arc in arcs)))

    @property
    def is_straight(self) -> bool:
        return all(arc.start_slope == arc.end_slope == arc.rise for arc in self.arcs)

    def limits(self, column: int) -> tuple[int, int]:
        """From the left and from the right. At an edge of the grid there is one, which is given twice."""
        left = self.arcs[column - 1].end if column else self.arcs[0].start
        return left, self.arcs[column].start if column < len(self.arcs) else left

    def breaks(self) -> list[int]:
        """The columns of its jumps, holes and asymptotes."""
        return [column for column, value in enumerate(self.values) if self.limits(column) != (value, value)]

    def dots(self) -> dict[Node, bool]:
        """What a textbook draws at each break: a filled dot on the value, and an open one on any other limit."""
        ends = [(column, row) for column in self.breaks() for row in (*self.limits(column), self.values[column])]
        return {
            (column, row): row == self.values[column] for column, row in ends if row is not None and abs(row) != BEYOND
        }


@dataclass(frozen=True)
class Plot:
    """Named curves. `options` are smaller plots under it, by letter, whose one curve has no name."""

    x: Ticks
    y: Ticks
    curves: Mapping[str, Curve]
    options: Mapping[str, "Plot"] = field(default_factory=dict)

    def x_at(self, column: int) -> int:
        return round(self.x.low + column * self.x.step)

    def y_at(self, row: int) -> int:
        return round(self.y.low + row * self.y.step)

    def column_of(self, x: float) -> int | None:
        """The line of this x, if it has one within the grid's edges."""
        column, rest = divmod(x - self.x.low, self.x.step)
        return int(column) if not rest and 0 < column < self.x.intervals else None

    def untangled(self) -> "Plot":
        """As one sees it who changes curves at every crossing, so that they keep the order of their names."""
        names = sorted(self.curves, key=lambda name: self.curves[name].arcs[-1].end)
        columns = [
            zip(*arcs, strict=True) for arcs in zip(*(curve.arcs for curve in self.curves.values()), strict=True)
        ]
        ranked = [list(map(Arc.straight, sorted(starts), sorted(ends))) for starts, ends, _, _ in columns]
        return replace(self, curves=dict(zip(names, map(Curve.unbroken, zip(*ranked, strict=True)), strict=True)))

    def with_curve(self, name: str, curve: Curve) -> "Plot":
        return replace(self, curves={**self.curves, name: curve})


def node(column: int, row: int) -> str:
    """The name of a point of the grid."""
    return f"node-{column}-{row}"
