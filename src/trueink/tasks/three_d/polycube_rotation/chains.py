"""Chains of cubes, and the shape that a chain keeps in every pose.

A chain is straight arms at right angles. Any three arms in a row make a twist: flat, as a `U` or a `Z`, or out of
their plane, to the `L`eft or the `R`ight. A twist is the same from either end, and a mirror swaps L and R.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise, product
from typing import NamedTuple

from trueink.authoring import Rng, require
from trueink.kit.cubes import FRONT, RIGHT, Cell, Turn, at_origin, cross, neighbours, plus, reverse, turned

Chain = tuple[Cell, ...]
OTHER_TWIST = str.maketrans("LRUZ", "RLZU")
_LONGEST_ARM = 4


class Shape(NamedTuple):
    """Each arm's steps from cube to cube, and the twists, from one end."""

    arms: tuple[int, ...]
    twists: str

    @property
    def backwards(self) -> "Shape":
        return Shape(self.arms[::-1], self.twists[::-1])

    @property
    def standard(self) -> "Shape":
        """It is equal for two chains just if one can be turned into the other."""
        return min(self, self.backwards)

    @property
    def mirrored(self) -> "Shape":
        return Shape(self.arms, self.twists.translate(str.maketrans("LR", "RL"))).standard


def _third_arms(first: Cell, second: Cell) -> dict[str, Cell]:
    return {"R": cross(first, second), "L": cross(second, first), "Z": first, "U": reverse(first)}


def built(shape: Shape) -> Chain:
    ways, cells = [FRONT, RIGHT], [(0, 0, 0)]
    for twist in shape.twists:
        ways.append(_third_arms(*ways[-2:])[twist])
    for way, length in zip(ways, shape.arms, strict=True):
        cells += [plus(cells[-1], way, step + 1) for step in range(length)]
    return tuple(cells)


def arms_of(chain: Chain) -> list[tuple[Cell, int]]:
    """Each arm's direction and length."""
    return [(way, len(list(run))) for way, run in groupby(plus(b, a, -1) for a, b in pairwise(chain))]


@lru_cache(maxsize=256)
def shape_of(chain: Chain) -> Shape:
    ways, lengths = zip(*arms_of(chain), strict=True)
    triples = zip(ways, ways[1:], ways[2:], strict=False)
    return Shape(lengths, "".join(name for a, b, c in triples for name, way in _third_arms(a, b).items() if way == c))


def from_its_start(chain: Chain) -> Chain:
    """The chain from the end that gives its standard shape."""
    return min(chain, chain[::-1], key=lambda cells: (shape_of(cells), cells))


def posed(chain: Iterable[Cell], turn: Turn) -> Chain:
    """Turned, or reflected if the axes are, and slid to the origin."""
    return at_origin(turned(cell, turn) for cell in chain)


def keeps_apart(chain: Chain) -> bool:
    """Whether each cube touches only the one before it and the one after."""
    cells = set(chain)
    contacts = sum(near in cells for cell in chain for near in neighbours(cell))
    return len(cells) == len(chain) and contacts == 2 * (len(chain) - 1)


def random_arms(rng: Rng, count: int, cubes: int) -> tuple[int, ...]:
    """Lengths that read differently from the two ends. An inner arm is long enough to part its neighbours."""
    arms = [1, *[2] * (count - 2), 1]
    while sum(arms) < cubes - 1:
        arms[rng.choice([at for at, length in enumerate(arms) if length < _LONGEST_ARM])] += 1
    require(arms != arms[::-1], "the two ends are alike")
    return min(tuple(arms), tuple(arms[::-1]))


def every_mix(shape: Shape, varied: Sequence[int]) -> list[Shape]:
    """The shape with these twists set each way. No mix is more typical than another."""
    ways = [twist + twist.translate(OTHER_TWIST) * (at in varied) for at, twist in enumerate(shape.twists)]
    return [Shape(shape.arms, "".join(twists)) for twists in product(*ways)]


def family(rng: Rng, arm_count: int, cubes: int) -> list[Shape]:
    """Up to eight shapes with the same arms, which differ only in which twists go left and which right."""
    twists = ["L"] * min(3, arm_count - 2)
    if arm_count > 5:  # Eight cards can vary three twists, so a fourth is flat and the same on all.
        twists.insert(rng.choice((1, 2)), rng.choice("UZ"))
    varied = [at for at, twist in enumerate(twists) if twist == "L"]
    shapes = every_mix(Shape(random_arms(rng, arm_count, cubes), "".join(twists)), varied)
    require(all(keeps_apart(built(shape)) for shape in shapes), "a chain touches itself")
    return shapes
