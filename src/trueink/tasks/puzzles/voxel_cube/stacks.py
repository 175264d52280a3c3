"""Stacks as tables of heights: the rows run from the back, and the towers of a row from the left.

A stack is *clear* if no tower is taller than the one behind it, or than the one to the left of that. From up to 30°
right of the front, the middle of every top then shows, and so does the foot of every step. So heights can be counted
from the board upwards, and nothing can stand unseen behind a tower.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple, TypeVar

from trueink.authoring import Reject, Rng
from trueink.kit.cubes import Cell

T = TypeVar("T")
Heights = tuple[tuple[int, ...], ...]
Tower = tuple[int, int]
# What the tower on a square adds to a count. It may depend on that tower and on the four beside it.
Share = Callable[[Heights, int, int], int]
_NEAR = ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1))
_SWEEPS, _MOST_NUDGES, _NUDGES_A_TOWER = 4, 300, 4


class Size(NamedTuple):
    rows: int
    columns: int
    tallest: int


def height_at(heights: Sequence[Sequence[int]], x: int, y: int, outside: int = 0) -> int:
    return heights[x][y] if 0 <= x < len(heights) and 0 <= y < len(heights[0]) else outside


def squares(heights: Heights) -> list[Tower]:
    return list(product(range(len(heights)), range(len(heights[0]))))


def towers(heights: Heights) -> list[Tower]:
    return [(x, y) for x, y in squares(heights) if heights[x][y]]


def cubes(heights: Heights) -> set[Cell]:
    return {(x, y, z) for x, y in squares(heights) for z in range(heights[x][y])}


def volume(heights: Heights) -> int:
    return sum(map(sum, heights))


def hidden_in(heights: Heights, x: int, y: int) -> int:
    """How many of a tower's cubes have a cube above, one in front and one to the right. All others show."""
    return max(0, min(heights[x][y] - 1, height_at(heights, x + 1, y), height_at(heights, x, y + 1)))


def visible(heights: Heights) -> list[Cell]:
    return [(x, y, z) for x, y in squares(heights) for z in range(hidden_in(heights, x, y), heights[x][y])]


def allowed(heights: Heights, x: int, y: int, tallest: int) -> range:
    """The heights that keep a tower clear. The back row and the left side have no gaps, so they span the board."""
    lowest = max(height_at(heights, x + 1, y), height_at(heights, x + 1, y + 1), int(0 in (x, y)))
    return range(lowest, min(height_at(heights, x - 1, y, tallest), height_at(heights, x - 1, y - 1, tallest)) + 1)


def is_clear(heights: Heights) -> bool:
    tallest = max(heights[0])
    return all(heights[x][y] in allowed(heights, x, y, tallest) for x, y in squares(heights))


def with_entry(table: tuple[tuple[T, ...], ...], x: int, y: int, value: T) -> tuple[tuple[T, ...], ...]:
    return (*table[:x], (*table[x][:y], value, *table[x][y + 1 :]), *table[x + 1 :])


def _redrawn(rng: Rng, heights: Heights, tower: Tower, tallest: int) -> Heights:
    return with_entry(heights, *tower, rng.choice(allowed(heights, *tower, tallest)))


def random_heights(rng: Rng, size: Size) -> Heights:
    """A staircase, with each tower then drawn afresh several times."""
    heights = tuple((size.tallest - x * size.tallest // size.rows,) * size.columns for x in range(size.rows))
    for tower in rng.shuffled(squares(heights) * _SWEEPS):
        heights = _redrawn(rng, heights, tower, size.tallest)
    return heights


def steered(rng: Rng, size: Size, total: int, *shares: Share) -> Heights:
    """A random stack, nudged a tower at a time until each of the shares adds up to `total` over the board."""
    heights = random_heights(rng, size)
    everywhere = squares(heights)
    excesses = [sum(share(heights, *tower) for tower in everywhere) - total for share in shares]
    for _ in range(max(_MOST_NUDGES, _NUDGES_A_TOWER * len(everywhere))):
        if not any(excesses):
            return heights
        x, y = rng.choice(everywhere)
        if (nudged := _redrawn(rng, heights, (x, y), size.tallest)) == heights:
            continue
        near = [(x + a, y + b) for a, b in _NEAR if 0 <= x + a < size.rows and 0 <= y + b < size.columns]
        changed = [
            excess + sum(share(nudged, *tower) - share(heights, *tower) for tower in near)
            for excess, share in zip(excesses, shares, strict=True)
        ]
        if sum(map(abs, changed)) <= sum(map(abs, excesses)):
            heights, excesses = nudged, changed
    raise Reject("no stack gives the answer")


def one_cube_off(heights: Heights, tallest: int, changes: Sequence[int] = (1, -1)) -> Iterator[Heights]:
    """The clear stacks with a cube more or a cube fewer."""
    for (x, y), change in product(squares(heights), changes):
        if heights[x][y] + change in allowed(heights, x, y, tallest):
            yield with_entry(heights, x, y, heights[x][y] + change)


def every_mix(rows: Sequence[T], others: Mapping[int, T]) -> list[tuple[T, ...]]:
    """The rows, with each subset of `others` in their places. No mix is more typical than another."""
    return list(product(*([row, others[x]] if x in others else [row] for x, row in enumerate(rows))))
