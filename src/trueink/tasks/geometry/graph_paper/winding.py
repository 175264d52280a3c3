"""Curved arrows that weave through each other on unseen hexagonal tiles, whose centres are nodes of square paper."""

from collections.abc import Iterable, Sequence
from functools import cache

from trueink.authoring import Rng, require
from trueink.kit.tiles import Paths, Steps, Tiling
from trueink.picture import Box
from trueink.tasks.geometry.graph_paper.content import Paper, Shape
from trueink.tasks.geometry.graph_paper.lattices import Node

_DETOURS_TRIED, _GATES_TRIED = 10, 40
# In tiles, the stretch that a detour replaces, and how far off it goes.
_STRETCH, _REACH = 4, 8
# So many pairs of tiles stay empty, for a point and for its twin.
_CLEARINGS = 3


@cache
def _tiling(paper: Paper) -> Tiling:
    """A tile is two steps wide, and its rows are stretched to lie two steps apart."""
    columns = paper.columns // 2
    return Tiling(columns, paper.rows // 2, Box(0, 0, paper.columns, paper.rows), 0)


@cache
def _nodes(paper: Paper) -> list[Node]:
    tiling = _tiling(paper)
    top = tiling.centres[0].imag
    return [(round(at.real), 1 + 2 * round((at.imag - top) / (1.5 * tiling.side))) for at in tiling.centres]


def clear_nodes(paper: Paper, arrows: Iterable[Shape]) -> list[Node]:
    """The centres of the tiles that no arrow enters."""
    return sorted(set(_nodes(paper)).difference(*(corners for corners, _ in arrows)))


def _exit(steps: Steps) -> int:
    gate, side = steps[-1]
    return gate - gate % 6 + side


class _Loom(Paths):
    def joined(self, tail: int, tip: int) -> Steps:
        """A short way from one filled tile to another."""
        exits, entries = ([gate for gate in self.tiling.gates_round(tile) if gate is not None] for tile in (tail, tip))
        steps = self.way(exits, entries, self.tiling.centres[tip])
        require(steps, "an arrow is walled in")
        self.mark_all(steps)
        return steps

    def lengthened(self, steps: Steps) -> Steps:
        """A short stretch is led round by one of the emptier tiles nearby. If it cannot be, it stays."""
        tiling, at = self.tiling, self.rng.randrange(max(1, len(steps) - _STRETCH + 1))
        old, new = steps[at : at + _STRETCH], Steps()
        start, goal = old[0][0], _exit(old)
        near = [
            gate
            for gate in self.rng.choices(range(len(tiling.gates)), k=_GATES_TRIED)
            if not self.is_shut[gate] and 2 < abs(tiling.gates[gate] - tiling.gates[start]) / tiling.stride < _REACH
        ]
        if not near:
            return steps
        via = min(near, key=lambda gate: len(self.tiles[gate // 6]))
        self.mark_all(old, -1)
        self.shut(goal)
        if first := self.way([start], (via, tiling.beyond[via] or 0), tiling.gates[via]):
            self.mark_all(first)
            if rest := self.way([tiling.beyond[_exit(first)] or 0], [goal], tiling.gates[goal]):
                new = first + rest
            self.mark_all(first, -1)
        self.mark_all(new or old)
        return [*steps[:at], *(new or old), *steps[at + _STRETCH :]]


def _apart(loom: _Loom, tiles: Sequence[int], count: int) -> list[int]:
    """So many of these tiles, none of which touches another."""
    chosen, near = list[int](), set[int]()
    for tile in loom.rng.shuffled(tiles):
        if tile not in near and len(chosen) < count:
            chosen.append(tile)
            near.update(gate // 6 for gate in loom.tiling.gates_round(tile) if gate is not None)
    return chosen


def wound(rng: Rng, paper: Paper, count: int, length: int) -> list[Shape]:
    """Tails are paired with tips before anything is laid, and each has a tile to itself. Detours then add length."""
    loom, nodes = _Loom(rng, _tiling(paper)), _nodes(paper)
    inner = loom.tiling.inner_tiles()
    clearings = [tile + beside for tile in rng.sample(inner, _CLEARINGS) for beside in (0, 1)]
    ends = _apart(loom, [tile for tile in inner if tile not in clearings], 2 * count)
    for tile in (*clearings, *ends):
        loom.fill(tile)
    pairs = list(zip(ends[::2], ends[1::2], strict=True))
    courses = [loom.joined(*pair) for pair in pairs]
    for at in [*range(count)] * _DETOURS_TRIED:
        if len(courses[at]) < length:
            courses[at] = loom.lengthened(courses[at])
    return [
        Shape((nodes[tail], *(nodes[gate // 6] for gate, _ in steps), nodes[tip]), "curve")
        for (tail, tip), steps in zip(pairs, courses, strict=True)
    ]
