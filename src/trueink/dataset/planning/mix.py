"""What a stream or a curriculum draws from: named tasks, weights, or one split of a recipe."""

import math
import os
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate
from pathlib import Path
from typing import Any

from trueink.dataset.planning.recipe import Recipe, Source, choices_for, load_recipe
from trueink.dataset.planning.shares import whole_shares
from trueink.dataset.planning.tables import checked_levels
from trueink.engine.entry import Entry
from trueink.engine.registry import select
from trueink.engine.request import MAX_SEED
from trueink.errors import UsageError, unknown, whole_number
from trueink.kit.rng import named_stream

Tasks = str | Iterable[str] | Mapping[str, float] | None
Levels = int | Sequence[int] | None
RecipePath = str | os.PathLike[str] | None

_LONG_ROUND = 1000


@dataclass(frozen=True)
class Mix:
    """`key` stands for the seed in every hash, so that mixes with other keys share no sample."""

    recipe: Recipe
    split: str
    key: object

    @property
    def sources(self) -> list[Source]:
        return self.recipe.sources(self.split)


def checked_mix(
    tasks: Tasks, seed: int, level: Levels, params: object, recipe: RecipePath, split: str | None, usual: Sequence[int]
) -> Mix:
    """`usual` are the levels where neither the caller nor a recipe gives any."""
    seed = whole_number("seed", seed, 0, MAX_SEED)
    if recipe is None:
        if split is not None:
            raise UsageError("split names a split of a recipe. Give recipe too, or leave split out.")
        levels = checked_levels(usual if level is None else level)
        sources = [Source(entry.id, share, levels, choices_for(entry, params), [""]) for entry, share in _shares(tasks)]
        return Mix(Recipe("", "", seed, None, {"": 1}, sources), "", seed)
    if tasks is not None or params is not None:
        raise UsageError("A recipe names its own tasks and params. Give either recipe or those.")
    if not isinstance(recipe, str | os.PathLike):
        raise UsageError(f"A recipe is named by its path, or as a starter, not by {recipe!r:.80}.")
    loaded = load_recipe(Path(recipe).expanduser(), level=level)
    split = "train" if split is None else split
    if not isinstance(split, str) or split not in loaded.splits:
        raise unknown("split", split, loaded.splits)
    return Mix(loaded, split, [seed, loaded.seed, split])


def _shares(tasks: Tasks) -> list[tuple[Entry, int]]:
    if not isinstance(tasks, Mapping):
        return [(entry, 1) for entry in select(tasks)]
    weights: dict[Entry, Fraction] = {}
    for selector, given in tasks.items():
        weight, entries = _checked_weight(selector, given), select(selector)
        for entry in entries if weight else ():
            weights[entry] = weights.get(entry, 0) + weight / len(entries)
    if not weights:
        raise UsageError("No task has a weight above 0. Give at least one.")
    return list(zip(weights, whole_shares(list(weights.values())), strict=True))


def _checked_weight(selector: str, given: Any) -> Fraction:
    weight = given.item() if getattr(given, "shape", None) == () else given  # a NumPy scalar
    if isinstance(weight, bool) or not isinstance(weight, int | float | Fraction) or not 0 <= weight < math.inf:
        raise UsageError(f"The weight of {selector!r} must be a number from 0 up, not {given!r:.80}.")
    return Fraction(str(weight))


@dataclass(eq=False)
class Rounds:
    """Whose turn it is at any place, without end. Each shuffled round gives every weight its share, rounded."""

    weights: Sequence[float | Fraction]
    key: object
    _last: tuple[int, list[int]] = field(default=(-1, []), init=False, repr=False)

    def __post_init__(self) -> None:
        self._ends = list(accumulate(whole_shares(self.weights)))
        self._length = min(self._ends[-1], max(_LONG_ROUND, len(self._ends)))

    def __getitem__(self, index: int) -> int:
        number, place = divmod(index, self._length)
        last = self._last
        if last[0] != number:
            last = self._last = number, self._round(number)
        return last[1][place]

    def _round(self, number: int) -> list[int]:
        rng, whole = named_stream("stream", self.key, number), self._ends[-1]
        # Shuffled, or a worker that takes every second sample would meet only every second task.
        places = rng.shuffled(range(self._length))
        # Evenly spaced marks along the shares, shifted at random so that even the least weight is sometimes met.
        shift = rng.randrange(whole)
        return [bisect_right(self._ends, (place * whole + shift) // self._length) for place in places]
