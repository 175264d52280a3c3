"""A figure is a set of sites, in half cells from its top left corner.

A site with two odd coordinates is a disc in a cell, one with two even ones is a diamond on a lattice point, and any
other is the middle of a line between two lattice points.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import product

from trueink.authoring import Rng

Site = tuple[int, int]
Figure = frozenset[Site]
LAYERS = ("discs", "lines", "diamonds")
# By name: whether x and y swap, and then whether each is reversed.
MOTIONS = {
    "still": (False, False, False),
    "clockwise": (True, True, False),
    "half_turn": (False, True, True),
    "anticlockwise": (True, False, True),
    "flip_across": (False, True, False),
    "flip_down": (False, False, True),
    "flip_falling": (True, False, False),
    "flip_rising": (True, True, True),
}


@dataclass(frozen=True)
class Puzzle:
    """`given` is in reading order: eight figures of a matrix, the members of a group, or nothing."""

    size: int
    given: tuple[Figure, ...]
    options: Mapping[str, Figure]

    @property
    def layers(self) -> list[str]:
        used = {layer_of(site) for figure in self.options.values() for site in figure}
        return [layer for layer in LAYERS if layer in used]


def layer_of(site: Site) -> str:
    return ("diamonds", "lines", "discs")[site[0] % 2 + site[1] % 2]


@cache
def sites(size: int, layer: str) -> Figure:
    return frozenset(site for site in product(range(2 * size + 1), range(2 * size + 1)) if layer_of(site) == layer)


def merged(parts: Iterable[Figure]) -> Figure:
    return frozenset[Site]().union(*parts)


def scattered(rng: Rng, size: int, layer: str, share: float) -> Figure:
    every = sorted(sites(size, layer))
    return frozenset(rng.sample(every, round(share * len(every))))


@cache
def _images(motion: str, size: int) -> dict[Site, Site]:
    (swaps, across, down), far = MOTIONS[motion], 2 * size
    swapped = {site: site[::-1] if swaps else site for site in product(range(far + 1), range(far + 1))}
    return {(a, b): (far - x if across else x, far - y if down else y) for (a, b), (x, y) in swapped.items()}


def moved(figure: Figure, motion: str, size: int) -> Figure:
    return frozenset(map(_images(motion, size).__getitem__, figure))


@cache
def ends(line: Site) -> tuple[Site, Site]:
    x, y = line
    return ((x - 1, y), (x + 1, y)) if x % 2 else ((x, y - 1), (x, y + 1))


def closing_lines(lines: Iterable[Site]) -> list[Site]:
    """Those that close a loop when the lines are drawn in this order. Each encloses one more region."""
    parents: dict[Site, Site] = {}
    closing = []
    for line in lines:
        one, other = ends(line)
        while one in parents:
            one = parents[one]
        while other in parents:
            other = parents[other]
        if one == other:
            closing.append(line)
        else:
            parents[one] = other
    return closing


def degrees(lines: Iterable[Site]) -> Counter[Site]:
    """How many lines meet at each lattice point."""
    return Counter(end for line in lines for end in ends(line))


def count(figure: Figure, layer: str, size: int) -> int:
    """The discs, the diamonds, or the regions that the lines enclose."""
    part = figure & sites(size, layer)
    return len(closing_lines(part)) if layer == "lines" else len(part)


def with_count(rng: Rng, size: int, layer: str, wanted: int) -> Figure:
    """Lines are a spanning tree with some loops closed, less a varying number of lines that close nothing."""
    every = sorted(sites(size, layer))
    if layer != "lines":
        return frozenset(rng.sample(every, wanted))
    rng.shuffle(every)
    lines = set(every) - set(closing_lines(every)[wanted:])
    meeting = degrees(lines)
    spare = [line for line in every if line in lines and 1 in map(meeting.__getitem__, ends(line))]
    return frozenset(lines.difference(spare[: rng.randint(0, len(spare))]))


def recounted(rng: Rng, figure: Figure, layer: str, size: int, wanted: int) -> Figure:
    """The figure with marks of one layer added, or taken away, until their count is the one wanted."""
    adding = wanted > count(figure, layer, size)
    for site in rng.shuffled(sorted(sites(size, layer) - figure if adding else sites(size, layer) & figure)):
        if count(figure, layer, size) == wanted:
            break
        figure ^= {site}
    return figure
