"""Where leader lines may run."""

import numpy as np
from numpy.typing import NDArray

from trueink.picture import Point
from trueink.tasks.charts.scatter_points.content import Scatter

Points = NDArray[np.complex128]

_CELLS_A_STEP, _HEADINGS = 14, 14
# In cells, how far a leader keeps from the points of others.
_POINT_ROOM = 3


def bezier(count: int) -> NDArray[np.float64]:
    """The matrix that takes a cubic curve's four controls to so many points along it."""
    shares = np.linspace(0, 1, count)
    return np.array([(1 - shares) ** (3 - n) * shares**n * weight for n, weight in enumerate((1, 3, 3, 1))])


class Traffic:
    """A fine grid over the plot. A cell has a bit for each heading that a new leader may not take through it.

    So leaders cross at a plain angle, never run side by side, and keep off points and the frame.
    """

    def __init__(self, plot: Scatter) -> None:
        self._size = plot.x.intervals * _CELLS_A_STEP + 1, plot.y.intervals * _CELLS_A_STEP + 1
        self._barred = np.zeros(self._size, dtype=np.int64)
        self._passed = np.zeros(self._size, dtype=bool)
        self._awaiting = np.zeros(self._size, dtype=np.int8)
        self._barred[:3], self._barred[:, :3] = -1, -1
        along_the_right, along_the_top = self._around(np.array([_HEADINGS // 2, 0]))
        self._barred[-3:] |= along_the_right
        self._barred[:, -3:] |= along_the_top

    @staticmethod
    def _cells(points: Points) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        columns, rows = (np.rint(part * _CELLS_A_STEP).astype(np.intp) for part in (points.real, points.imag))
        return columns, rows

    @staticmethod
    def _headings(curves: Points) -> NDArray[np.intp]:
        return np.asarray(np.rint(np.angle(np.diff(curves)) * (_HEADINGS / np.pi)).astype(np.intp) % _HEADINGS)

    @staticmethod
    def _around(headings: NDArray[np.intp]) -> NDArray[np.int64]:
        return np.asarray(1 << headings | 1 << (headings + 1) % _HEADINGS | 1 << (headings - 1) % _HEADINGS)

    @staticmethod
    def _window(point: Point) -> tuple[slice, slice]:
        column, row = (round(each * _CELLS_A_STEP) for each in point)
        return np.s_[
            max(0, column - _POINT_ROOM) : column + _POINT_ROOM + 1, max(0, row - _POINT_ROOM) : row + _POINT_ROOM + 1
        ]

    def is_quiet(self, point: Point) -> bool:
        return not self._passed[self._window(point)].any()

    def reserve(self, point: Point) -> None:
        """Keeps all leaders off a point, but for one that ends on it."""
        self._awaiting[self._window(point)] += 1

    def admits(self, curves: Points, *, to_reserved: bool = False) -> NDArray[np.bool_]:
        """For each row of points, whether a leader may follow it."""
        columns, rows = self._cells(curves[:, 1:])
        inside = (columns >= 0) & (columns < self._size[0]) & (rows >= 0) & (rows < self._size[1])
        cells = columns * inside, rows * inside
        own = to_reserved and np.maximum(abs(columns - columns[:, -1:]), abs(rows - rows[:, -1:])) <= _POINT_ROOM
        barred = self._barred[cells] >> self._headings(curves) & 1 | (self._awaiting[cells] > own)
        return np.asarray(~barred.any(axis=1))

    def add(self, curve: Points, end: Point) -> None:
        columns, rows = self._cells(curve[1:])
        self._passed[columns, rows] = True
        across, up = np.mgrid[-1:2, -1:2].reshape(2, -1, 1)
        near = np.minimum(columns + across, self._size[0] - 1), np.minimum(rows + up, self._size[1] - 1)
        np.bitwise_or.at(self._barred, near, self._around(self._headings(curve)))
        self._barred[self._window(end)] = -1
