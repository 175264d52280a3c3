"""Which parts of a chain show from every viewpoint that is drawn.

A pose is *clear* if each two cubes in a row show a seam, with some of both faces beside it. Then each cube's place
follows from that of the one before, and the picture has no second reading.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import pairwise, product

import numpy as np

from trueink.authoring import Reject, Rng
from trueink.kit.cubes import TURNS, Cell, Turn, plus
from trueink.tasks.three_d.polycube_rotation.chains import Chain, posed

YAWS, PITCHES = (33, 37), (27, 31)
_FARTHEST, _BESIDE_THE_SEAM = 12, 0.25
Probe = tuple[float, ...]


@cache
def _blockers(*probes: Probe) -> frozenset[Cell]:
    """The cells that can hide any of these points of the cube at the origin."""
    yaw, pitch = np.radians(list(product(YAWS, PITCHES))).T
    ways = np.column_stack([np.cos(pitch) * np.cos(yaw), np.cos(pitch) * np.sin(yaw), np.sin(pitch)])
    passed = np.array(probes)[:, None, None] + np.arange(0.01, _FARTHEST, 0.04)[:, None, None] * ways
    return frozenset((x, y, z) for x, y, z in passed.reshape(-1, 3).astype(int).tolist())


@cache
def _seam_blockers(along: int) -> list[frozenset[Cell]]:
    """For each half of the two seams between the cube at the origin and the next one along an axis."""
    found = []
    for facing, half in product(sorted({0, 1, 2} - {along}), (0.3, 0.7)):
        points = [{along: 1 + side * _BESIDE_THE_SEAM, facing: 1} for side in (-1, 1)]
        found.append(_blockers(*(tuple(point.get(axis, half) for axis in range(3)) for point in points)))
    return found


def _around(chain: Chain, cell: Cell) -> list[Cell]:
    a, b, c = cell
    return [(x - a, y - b, z - c) for x, y, z in chain if x >= a and y >= b and z >= c]


@lru_cache(maxsize=256)
def is_clear(chain: Chain) -> bool:
    for low, high in map(sorted, pairwise(chain)):
        others = _around(chain, low)
        if not any(blockers.isdisjoint(others) for blockers in _seam_blockers(plus(high, low, -1).index(1))):
            return False
    return True


def free_face(chain: Chain, cell: Cell) -> int | None:
    """The axis of a face of this cube whose middle is wide open, if there is one."""
    others = _around(chain, cell)
    for axis in (0, 2, 1):
        probes = [(*across[:axis], 1, *across[axis:]) for across in product((0.2, 0.8), repeat=2)]
        if _blockers(*probes).isdisjoint(others):
            return axis
    return None


def clear_poses(rng: Rng, chain: Chain, turns: Iterable[Turn] = TURNS) -> Iterator[Chain]:
    """In random order. It rejects when they run out."""
    yield from filter(is_clear, (posed(chain, turn) for turn in rng.shuffled(turns)))
    raise Reject("no pose is clear")
