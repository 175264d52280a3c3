"""Loads level scales, each of which settles one more shape's weight."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from trueink.authoring import Reject, Rng
from trueink.tasks.puzzles.balance_scale.content import BEAM_TICKS, PANS_APART, Pan, Scale, Scales

# By level, the fewest and most shapes on a pan.
_PILES = ((1, 5), (1, 5), (3, 7), (8, 13), (19, 25))
_PILES_TRIED, _HEAVIEST_NUMBER = 300, 60


def arms_at(level: int) -> Sequence[int]:
    return (6,) if level < 3 else range(3, BEAM_TICKS + 1)


def arms_suit(left: int, right: int, level: int) -> bool:
    return left + right >= PANS_APART and (level < 3 or left != right)


def pile(rng: Rng, shapes: Sequence[str], level: int) -> list[str]:
    return rng.choices(shapes, k=rng.randint(*_PILES[level - 1]))


def level_scale(rng: Rng, weights: Mapping[str, int], level: int, *, numbered: bool) -> Scale:
    """A scale on which the last two shapes of `weights` do not cancel. Piles are drawn until two pull alike."""
    shapes, by_pull = list(weights), defaultdict[int, list[Pan]](list)
    for _ in range(_PILES_TRIED):
        load = pile(rng, shapes if level > 1 else [rng.choice(shapes)], level)
        number = rng.randint(1, _HEAVIEST_NUMBER) if numbered and rng.chance(0.5) else 0
        if level == 1 and number and rng.chance(0.7):
            load = []
        total = number + sum(weights[shape] for shape in load)
        for arm in rng.shuffled(arms_at(level)):
            pan = Pan.of(arm, load, str(number or ""))
            for other in by_pull[arm * total]:
                scale = Scale(pan, other) if rng.chance(0.5) else Scale(other, pan)
                plain = level > 1 or not set(pan.shapes) & set(other.shapes)
                if plain and arms_suit(arm, other.arm, level) and scale.net.keys() >= set(shapes[-2:]):
                    return scale
            by_pull[arm * total].append(pan)
    raise Reject("no two piles balance")


def numbered_at_random(rng: Rng, scales: Sequence[Scale]) -> Scales:
    return Scales(dict(enumerate(rng.shuffled(scales), 1)))
