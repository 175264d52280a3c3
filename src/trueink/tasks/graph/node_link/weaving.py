"""Edges that weave between the nodes and across each other, for graphs too dense for arcs."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache

import numpy as np

from trueink.authoring import Reject, Rng
from trueink.kit.tiles import Paths, Steps, Tiling, curve_of, is_roomy
from trueink.tasks.graph.node_link.content import Edge
from trueink.tasks.graph.node_link.wiring import LEVELS, Wiring, node_places

# By level: the tiles' columns and rows, and about how many tiles all edges run through together.
_WEAVES = {4: (18, 17, 380), 5: (24, 22, 850)}
_TRIES, _LABELS_APART_PX = 6, 40


@cache
def _tiling(level: int) -> Tiling:
    columns, rows, _ = _WEAVES[level]
    return Tiling(columns, rows, LEVELS[level - 1].canvas, 40)


class _LabelledPaths(Paths):
    """No new piece passes near a side that has a weight on it."""

    def __init__(self, rng: Rng, tiling: Tiling) -> None:
        super().__init__(rng, tiling)
        self._labelled: defaultdict[int, list[int]] = defaultdict(list)
        self._labels: list[complex] = []

    def ways_on(self, gate: int, goals: Collection[int] = ()) -> list[tuple[int, float]]:
        ways = super().ways_on(gate, goals)
        for labelled in self._labelled.get(gate // 6, ()):
            ways = [way for way in ways if is_roomy([(gate % 6, way[0])], labelled)]
        return ways

    def label(self, steps: Steps) -> complex | None:
        """Takes a place for a weight between two of these steps that bend gently, if there is one."""
        is_gentle = [(side - gate) % 6 in (2, 3, 4) for gate, side in steps]
        for gate in self.rng.shuffled(steps[at][0] for at in range(1, len(steps)) if all(is_gentle[at - 1 : at + 1])):
            at, both = self.tiling.gates[gate], (gate, self.tiling.beyond[gate] or 0)
            has_room = all(is_roomy(self.tiles[each // 6], each % 6) for each in both)
            if has_room and all(abs(at - other) > _LABELS_APART_PX for other in self._labels):
                self._labels.append(at)
                for each in both:
                    self._labelled[each // 6].append(each % 6)
                return at
        return None


class Weave(Wiring):
    """Each node fills a tile, and no two of those touch. Its `doors` are the gates around it that are still free."""

    def __init__(self, rng: Rng, level: int, layout: str, *, weights: bool) -> None:
        tiling, self._has_weights = _tiling(level), weights
        self._length = _WEAVES[level][2] * (0.88 if weights else 1)  # Weights take room.
        self._paths = _LabelledPaths(rng, tiling)
        self._doors: dict[complex, list[int]] = {}
        free = np.array(tiling.centres)
        for point in node_places(rng, LEVELS[level - 1], layout):
            tile = int(abs(free - complex(*point)).argmin())
            doors = [door for door in tiling.beyond[6 * tile : 6 * tile + 6] if door is not None]
            free[[tile, *(door // 6 for door in doors)]] = np.inf
            self._doors[tiling.centres[tile]] = doors
            for door in doors:
                self._paths.shut(door)
        super().__init__(rng, LEVELS[level - 1], list(self._doors))

    def _course_for_one_of(self, pairs: Sequence[Edge]) -> tuple[Edge, Sequence[complex], complex | None]:
        span = self._paths.tiling.stride * (self._length - self._paths.length) / (self.level.edges - len(self.courses))
        for _ in range(_TRIES):
            pair = min(self.rng.choices(pairs, k=5), key=lambda pair: abs(self.length(pair) - span))
            # A search fails quickly from a node that is walled in, and slowly towards one.
            start, end = sorted((self.at[node] for node in pair), key=self._ways_out)
            steps = self._paths.way(self._doors[start], self._doors[end], end)
            label_at = self._paths.label(steps) if self._has_weights else None
            if steps and (label_at is not None or not self._has_weights):
                for step in steps:
                    self._paths.mark(*step)
                gate, side = steps[-1]
                self._doors[start].remove(steps[0][0])
                self._doors[end].remove(gate - gate % 6 + side)
                controls = self._controls(start, steps, end)
                return pair, controls if start == self.at[pair[0]] else controls[::-1], label_at
        raise Reject("there is no room for an edge")

    def _ways_out(self, node: complex) -> int:
        return sum(len(self._paths.ways_on(door)) for door in self._doors[node])

    def _controls(self, start: complex, steps: Steps, end: complex) -> list[complex]:
        """It runs straight from the middle of each node to its door."""
        tiling = self._paths.tiling
        door = tiling.gates[steps[0][0]]
        controls = [start, start, door, door]
        for gate, side in steps:
            controls += [tiling.centres[gate // 6] + tiling.side * each for each in curve_of((gate % 6, side))[1:]]
        return [*controls, controls[-1], end, end]
