"""A figure is a ring of tips, written clockwise as letters. A capital is a filled tip, and a dot is a lost one."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import product

from trueink.authoring import Rng, require

SHAPES = {"d": "disc", "t": "triangle", "q": "square", "s": "star"}
TIPS = "".join(SHAPES) + "".join(SHAPES).upper()
LOST = "."  # As a pattern, it matches any tip.
FIRST_HANDED_LEVEL, _MOST_TOLD_APART = 3, 0.44


def turns(ring: str) -> list[str]:
    return [ring[start:] + ring[:start] for start in range(len(ring))]


def settled(ring: str) -> str:
    """The same for every turn of a ring."""
    return min(turns(ring))


def mirrored(ring: str) -> str:
    return settled(ring[::-1])


def swapped(ring: str, at: int) -> str:
    """The ring with this tip and the next in each other's places."""
    turn = turns(ring)[at]
    return settled(turn[1] + turn[0] + turn[2:])


def holds(ring: str, run: str) -> bool:
    """Whether the tips of the run follow each other somewhere in the ring. A lost tip stands for any."""
    return re.search(run, ring * 2) is not None if LOST in run else run in ring * 2


def runs(ring: str, length: int) -> set[str]:
    return {turn[:length] for turn in turns(ring)}


def shapes_of(ring: str) -> str:
    return settled(ring.upper())


def fills_of(ring: str) -> str:
    return settled("".join(tip if tip == LOST else "D" if tip.isupper() else "d" for tip in ring))


def neighbours_of(ring: str) -> str:
    """Which tips stand side by side, with no regard to which comes first."""
    return " ".join(sorted(min(a + b, b + a) for a, b in zip(ring, ring[1:] + ring[0], strict=True)))


def in_words(ring: str) -> list[str]:
    return [
        "a gap" if tip == LOST else f"{'filled' if tip.isupper() else 'hollow'} {SHAPES[tip.lower()]}" for tip in ring
    ]


def couples(rng: Rng, count: int, *, shapes_only: bool = False) -> list[str]:
    """Couples of tips, and a single tip last. Half differ in shape alone and half in fill alone, so both matter."""
    found = []
    for number in range(count):
        first, second = rng.sample(list(SHAPES), 2)
        if shapes_only:
            found.append((first + second).upper())
        elif number % 2:
            found.append(first + first.upper())
        else:
            found.append(rng.choice((str.lower, str.upper))(first + second))
    single = rng.choice(TIPS)
    return [*rng.shuffled(found), single.upper() if shapes_only else single]


def family(parts: Sequence[str]) -> list[str]:
    """The parts in a ring, with each couple either way round. So no member is more typical than another."""
    rings = ["".join(ways) for ways in product(*(dict.fromkeys((part, part[::-1])) for part in parts))]
    require(len(set(map(settled, rings))) == len(rings), "two members of a family are turns of each other")
    return rings


def close_relatives(rng: Rng, number: int, couple_count: int, level: int, *, shapes_only: bool = False) -> list[str]:
    """So many members of one family. If it has too few, its single tip may stand on either side of the last couple.

    From level 3 they mostly share their neighbouring tips with others, so that handedness matters.
    """
    *others, last, single = couples(rng, couple_count, shapes_only=shapes_only)
    rings = family([*others, last, single])
    if len(rings) < number:
        rings += family([*others, single, last])
        require(len(set(map(settled, rings))) == len(rings), "the single tip's place makes no difference")
    if level >= FIRST_HANDED_LEVEL:
        require(len(set(map(neighbours_of, rings))) <= _MOST_TOLD_APART * len(rings), "neighbouring tips tell too much")
    return rng.sample(rings, number)


def typicality(rings: Sequence[str]) -> list[int]:
    """For each ring, how often its neighbouring tips are neighbours in all the rings."""
    links = [[turn[:2] for turn in turns(ring)] for ring in rings]
    times = Counter(link for own in links for link in own)
    return [sum(times[link] for link in own) for own in links]
