"""Edges as straight lines and single arcs, for graphs that are sparse enough.

A coarse raster holds, for each cell, the directions that a new edge may not have there. Near an edge those are the
ones like its own. Near a node, a weight, a crossing or the frame they are all.
"""

import cmath
import math
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trueink.authoring import Reject, Rng
from trueink.kit.curves import Complexes, point_at
from trueink.kit.placement import uniforms
from trueink.tasks.graph.node_link.content import Edge
from trueink.tasks.graph.node_link.wiring import LEVELS, Wiring, node_places

# By level, how many degrees off the straight line an edge may leave a node, and how long it is if it can be.
_BENDS, _LONGEST_PX = (0, 22, 45), (520, 520, 760)
_CELL_PX, _DIRECTIONS, _ALL = 4, 32, 2**32 - 1
# For each direction, the bits of those within 6 steps, or 34 degrees.
_ALIKE = np.array([sum(1 << (way + step) % _DIRECTIONS for step in range(-6, 7)) for way in range(_DIRECTIONS)])
_EDGE_CLEAR_PX, _LABEL_CLEAR_PX, _NODE_CLEAR_PX, _ARROW_PX, _FRAME_PX = 10, 24, 12, 11, 32
_LEAST_FORK = math.radians(36)
_BATCH, _ROUNDS = 12, 7
_BASIS = np.array([point_at(control, np.linspace(0, 1, 90)) for control in np.eye(4)], dtype=complex)

Cells = NDArray[np.intp]


@cache
def _disc(radius: float, columns: int) -> Cells:
    """The offsets of the cells within a radius."""
    steps = np.arange(-12, 13)
    down, across = np.nonzero(np.hypot(steps[:, None], steps) * _CELL_PX <= radius)
    return np.asarray(steps[down] * columns + steps[across])


class Arcs(Wiring):
    def __init__(self, rng: Rng, level: int, layout: str, *, arrows: bool, weights: bool) -> None:
        super().__init__(rng, LEVELS[level - 1], [complex(*at) for at in node_places(rng, LEVELS[level - 1], layout)])
        self._bend, self._longest, self._has_weights = _BENDS[level - 1], _LONGEST_PX[level - 1], weights
        self._forks: dict[str, list[complex]] = {name: [] for name in self.names}
        self._node_clear = self.level.radius + _NODE_CLEAR_PX + _ARROW_PX * arrows
        self._columns, frame = int(self.level.canvas.width) // _CELL_PX, _FRAME_PX // _CELL_PX
        barred = np.full((int(self.level.canvas.height) // _CELL_PX, self._columns), _ALL)
        barred[frame:-frame, frame:-frame] = 0
        self._barred = barred.ravel()
        self._barred[self._around(np.array(list(self.at.values())), self._node_clear)] = _ALL

    def _cells(self, points: Any) -> Cells:
        across, down = (points.real / _CELL_PX).astype(np.intp), (points.imag / _CELL_PX).astype(np.intp)
        return np.asarray(down * self._columns + across)

    def _around(self, points: Any, radius: float) -> Cells:
        return self._cells(points)[..., None] + _disc(radius, self._columns)

    def _course_for_one_of(self, pairs: Sequence[Edge]) -> tuple[Edge, Sequence[complex], complex | None]:
        """Each round tries a batch of arcs, and allows more bend than the last."""
        pairs = [pair for pair in pairs if self.length(pair) <= self._longest] or pairs
        for eased in range(_ROUNDS):
            tried = self.rng.choices(pairs, k=_BATCH)
            controls = self._arcs(tried, max(self._bend, 10 * eased))
            points = controls @ _BASIS
            turns = np.angle(points[:, 1:] - points[:, :-1])
            ways = (turns * (_DIRECTIONS / math.pi) + _DIRECTIONS).astype(np.intp) % _DIRECTIONS
            points = (points[:, 1:] + points[:, :-1]) / 2
            to_an_end = np.minimum(abs(points - controls[:, :1]), abs(points - controls[:, 3:]))
            is_out = to_an_end > self._node_clear + 5
            clashes = ((self._barred.take(self._cells(points), mode="clip") >> ways) & is_out).any(axis=1)
            for row in np.flatnonzero(~clashes & is_out.any(axis=1)).tolist():
                clear = points[row, is_out[row]]
                if self._forks_plainly(tried[row], clear) and (spots := self._spots_for_a_weight(clear)):
                    self._take(tried[row], clear, ways[row, is_out[row]], spots[0])
                    return tried[row], controls[row].tolist(), spots[0]
        raise Reject("there is no room for an edge")

    def _arcs(self, pairs: Sequence[Edge], bend: float) -> Complexes:
        """A short edge bends less, so that it does not curl."""
        starts, ends = np.array([(self.at[one], self.at[other]) for one, other in pairs]).T
        chords = ends - starts
        turns = (2 * uniforms(self.rng, 2, len(pairs)) - 1) * math.radians(bend) * np.minimum(1, abs(chords) / 420)
        handles = 0.4 * chords * np.exp(1j * turns)
        return np.column_stack([starts, starts + handles[0], ends - handles[1], ends])

    def _forks_plainly(self, pair: Edge, clear: Complexes) -> bool:
        """`clear` has the edge's points that lie clear of its own nodes."""
        return all(
            abs(cmath.phase((point - self.at[node]) / fork)) >= _LEAST_FORK
            for node, point in zip(pair, clear[[0, -1]].tolist(), strict=True)
            for fork in self._forks[node]
        )

    def _spots_for_a_weight(self, clear: Complexes) -> list[complex | None]:
        """Those nearest the middle come first. An edge with no weight has the one spot None."""
        if not self._has_weights:
            return [None]
        roomy = np.flatnonzero(~self._barred[self._around(clear, _LABEL_CLEAR_PX - _EDGE_CLEAR_PX)].any(axis=1))
        return list(clear[roomy[abs(roomy - len(clear) / 2).argsort(kind="stable")]])

    def _take(self, pair: Edge, clear: Complexes, ways: Cells, label_at: complex | None) -> None:
        beside = self._around(clear, _EDGE_CLEAR_PX)
        self._barred[beside] = np.where(self._barred[beside], _ALL, _ALIKE[ways, None])
        if label_at is not None:
            self._barred[self._around(np.array(label_at), _LABEL_CLEAR_PX)] = _ALL
        for node, point in zip(pair, clear[[0, -1]].tolist(), strict=True):
            self._forks[node].append(point - self.at[node])
