"""Which sample stands at each place of a split, and which shard holds it. No row needs the rows before it."""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, islice

from trueink.dataset.planning.recipe import Recipe, Source
from trueink.dataset.planning.shares import Claim, allotted
from trueink.engine.request import MAX_SEED
from trueink.kit.rng import digest

# Raise this whenever the same recipe would put other samples in a split, so that no build mixes two plans.
PLAN_VERSION = 2
MAX_SHARD_ROWS = 1000
# A shard is one job. A small split is cut finer, so that it still keeps every core busy to the end.
_MIN_SHARD_ROWS = 8
_WANTED_SHARDS = 128


@dataclass(frozen=True)
class Span:
    """The rows of a split that one shard holds."""

    split: str
    path: str
    start: int
    rows: int


def spans(recipe: Recipe) -> Iterator[Span]:
    for split, rows in recipe.splits.items():
        usual = min(MAX_SHARD_ROWS, max(_MIN_SHARD_ROWS, math.ceil(rows / _WANTED_SHARDS)))
        size = recipe.shard_size or usual - usual % recipe.rows_a_place(split)
        starts = range(0, rows, size)
        digits = max(5, len(str(len(starts) - 1)))  # one width, so that names sort as numbers do
        for number, start in enumerate(starts):
            yield Span(split, f"data/{split}-{number:0{digits}}.parquet", start, min(size, rows - start))


def hashed_seed(*names: object) -> int:
    """A sample's seed. Those whose names differ at all are unrelated."""
    return int.from_bytes(digest(*names)) & MAX_SEED


def requests(recipe: Recipe, span: Span) -> Iterator[tuple[Source, int, int]]:
    """The source, seed and level of each place that has a row in the span. A place holds a sample and its twins."""
    size = recipe.rows_a_place(span.split)
    sources, total = recipe.sources(span.split), recipe.splits[span.split] // size
    first, last = span.start // size, (span.start + span.rows - 1) // size
    shares, counts, cycles = allotted(tuple(Claim(s.task, s.weight, tuple(s.levels)) for s in sources), total)
    turns = interleaved(shares, counts, first)
    for index, (which, earlier) in enumerate(islice(turns, last + 1 - first), first):
        source, level = sources[which], cycles[which][earlier % len(cycles[which])]
        yield source, hashed_seed("row", recipe.seed, span.split, index, source.task, level), level


def interleaved(shares: Sequence[int], totals: Sequence[int], start: int) -> Iterator[tuple[int, int]]:
    """From place `start`: whose turn it is, and how many turns it has had before.

    The shares make a round that repeats, and a last, shorter, round brings each one to its total.
    """
    length = sum(shares)
    whole_rounds = sum(totals) // length
    last = [total - whole_rounds * share for total, share in zip(totals, shares, strict=True)]
    first, offset = divmod(start, length)
    for number in range(first, whole_rounds + 1):
        for which, earlier in _round(shares if number < whole_rounds else last, offset if number == first else 0):
            yield which, number * shares[which] + earlier


def _round(shares: Sequence[int], start: int) -> Iterator[tuple[int, int]]:
    """Each one's turns fall evenly over the time from 0 to 1, a little later than those of the one before it."""
    length, many = sum(shares), len(shares)
    if start >= length:
        return
    phases = [Fraction(2 * which + 1, 2 * many) for which in range(many)]
    # By this time fewer than `start` turns have passed, but not many fewer.
    time = Fraction(max(0, start - many), length)
    passed = [math.ceil(time * share - phase) for share, phase in zip(shares, phases, strict=True)]

    def turns(which: int) -> Iterator[tuple[Fraction, int, int]]:
        return (((turn + phases[which]) / shares[which], which, turn) for turn in count(passed[which]))

    merged = heapq.merge(*(turns(which) for which in range(many) if shares[which]))
    for _, which, turn in islice(merged, start - sum(passed), None):
        if turn >= shares[which]:
            return
        yield which, turn
