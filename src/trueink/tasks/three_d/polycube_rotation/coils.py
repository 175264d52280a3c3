"""The long chains of level 5, which wind round themselves."""

from functools import lru_cache

from trueink.authoring import Rng, require
from trueink.tasks.three_d.polycube_rotation.chains import OTHER_TWIST, Chain, Shape, built, random_arms

# How much smaller than its reach a coil may be. In a tighter one, the arms would hide too much of each other.
_SLACK = 2


def _stands_clear(chain: Chain) -> bool:
    """No cube meets a distant one even at a corner, where the two would look joined."""
    return not any(
        abs(a - x) <= 1 and abs(b - y) <= 1 and abs(c - z) <= 1
        for at, (a, b, c) in enumerate(chain)
        for x, y, z in chain[at + 3 :]
    )


@lru_cache(maxsize=1024)
def is_snug(shape: Shape, reach: int) -> bool:
    """Whether its chain stands clear of itself, in a box whose three sides add up to `reach` steps or a little less.

    The smaller the box, the larger its cubes can be drawn.
    """
    chain = built(shape)
    sides = sum(max(along) - min(along) for along in zip(*chain, strict=True))
    return reach - _SLACK <= sides <= reach and _stands_clear(chain)


def flipped(shape: Shape, at: int) -> Shape:
    """With one twist set the other way."""
    twists = shape.twists
    return Shape(shape.arms, twists[:at] + twists[at].translate(OTHER_TWIST) + twists[at + 1 :])


def near_misses(shape: Shape, reach: int) -> list[Shape]:
    return [other for at in range(len(shape.twists)) if is_snug(other := flipped(shape, at), reach)]


def _twists(rng: Rng, count: int) -> str:
    """Most have a hand."""
    return "".join(rng.choices("LRUZ", (3, 3, 1, 1), k=count))


def coil(rng: Rng, arm_count: int, cubes: int, reach: int) -> Shape:
    shape = Shape(random_arms(rng, arm_count, cubes), _twists(rng, arm_count - 2))
    require(is_snug(shape, reach), "the chain touches itself, or is too tight or too loose")
    return shape


def nearly_reversible(rng: Rng, arm_count: int, reach: int) -> Shape:
    """A coil of an even number of arms that reads the same from both ends, but for the hand of one inner twist."""
    arms, twists = rng.choices((2, 2, 2, 3), k=arm_count // 2), _twists(rng, arm_count // 2 - 1)
    odd_one = rng.randrange(1, len(twists))
    shape = flipped(Shape((*arms, *arms[::-1]), twists + twists[::-1]), odd_one)
    require(twists[odd_one] in "LR", "a flat twist tells the ends apart")
    require(is_snug(shape, reach), "the chain touches itself, or is too tight or too loose")
    return shape
