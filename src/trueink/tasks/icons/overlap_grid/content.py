"""A pile, what can be seen of its order, and a tangle of outlines."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import combinations
from typing import Any

from trueink.authoring import Reject, Rng
from trueink.tasks.icons.overlap_grid.pieces import Shape

# For each piece, those that lie directly on it.
Covers = Sequence[Sequence[int]]
Tangle = tuple[Shape, ...]
_MOST_MOVES = 600


@dataclass(frozen=True)
class Pile:
    """Sticks or cards from left to right, the height of each, and the piece that each letter is on."""

    pieces: tuple[Any, ...]
    heights: tuple[float, ...]
    letters: Mapping[str, int] = field(default_factory=dict)

    @property
    def covers(self) -> Covers:
        return _covers(neighbours(self.pieces), self.heights)


@dataclass(frozen=True)
class View:
    """A pile as it is seen: only where two pieces overlap does their order show."""

    pieces: tuple[Any, ...]
    covers: Covers
    letters: Mapping[str, int]

    @property
    def overlap_count(self) -> int:
        return sum(map(len, self.covers))


@lru_cache(maxsize=16)
def neighbours(pieces: tuple[Any, ...]) -> Covers:
    """For each piece, those that it overlaps."""
    found: list[list[int]] = [[] for _ in pieces]
    for first, second in combinations(range(len(pieces)), 2):
        if pieces[first].meets(pieces[second]):
            found[first].append(second)
            found[second].append(first)
    return found


def _covers(met: Covers, heights: Sequence[float]) -> Covers:
    return [[other for other in near if heights[other] > own] for near, own in zip(met, heights, strict=True)]


def shown(content: Pile | Tangle) -> View | Tangle:
    if isinstance(content, Pile):
        return View(content.pieces, content.covers, content.letters)
    return content


def stacked(
    rng: Rng, pieces: tuple[Any, ...], missed_by: Callable[[Covers], int], start: Sequence[float] = ()
) -> tuple[float, ...]:
    """Heights at which `missed_by` is 0. The pieces lie as they fell, so their layout tells little of the answer."""
    met, heights = neighbours(pieces), list(start) or [rng.random() for _ in pieces]
    covers = _covers(met, heights)
    miss = missed_by(covers)
    for _ in range(_MOST_MOVES):
        if not miss:
            return tuple(heights)
        piece, moved, new_covers = rng.randrange(len(pieces)), heights.copy(), list(covers)
        moved[piece] = rng.random()
        for each in (piece, *met[piece]):
            new_covers[each] = [other for other in met[each] if moved[other] > moved[each]]
        if (new_miss := missed_by(new_covers)) <= miss:
            heights, covers, miss = moved, new_covers, new_miss
    raise Reject("no order of the pile gives that count")


def restacked(pile: Pile, rng: Rng) -> Iterator[Pile]:
    """One piece goes to another height. Failing that, the whole order is reversed."""
    for index in rng.shuffled(range(len(pile.pieces))):
        for height in (-1.0, *(height + 1e-9 for height in rng.shuffled(pile.heights))):
            yield replace(pile, heights=(*pile.heights[:index], height, *pile.heights[index + 1 :]))
    yield replace(pile, heights=tuple(-height for height in pile.heights))
