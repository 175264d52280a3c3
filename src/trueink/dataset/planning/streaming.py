"""An endless stream of fresh samples."""

import sys
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from trueink.dataset.planning.drawing import Drawer
from trueink.dataset.planning.mix import Levels, Mix, RecipePath, Rounds, Tasks, checked_mix
from trueink.dataset.planning.plan import hashed_seed
from trueink.dataset.planning.recipe import DEFAULT_LEVEL
from trueink.engine.request import MAX_SEED
from trueink.errors import whole_number
from trueink.records.sample import Sample

_TORCH_DATA = "torch.utils.data"


class Stream(Iterator[Sample]):
    """An iterator that pickles with its position. Its rounds deal out kinds: a task at a level."""

    def __init__(self, mix: Mix, position: int) -> None:
        self._mix, self._position = mix, position
        self._kinds = [(source, level) for source in mix.sources for level in source.levels]
        self._rounds = Rounds([Fraction(str(source.weight)) / len(source.levels) for source, _ in self._kinds], mix.key)
        self._drawer, self._rows_a_place = Drawer(mix.recipe, mix.split), mix.recipe.rows_a_place(mix.split)
        self._last: tuple[int, list[Sample]] = (-1, [])

    def __next__(self) -> Sample:
        worker, workers = loader_worker() or (0, 1)
        place, member = divmod(self._position, self._rows_a_place)
        # A sample and its twins come from one worker, which then steps over the other workers' places.
        is_last = member == self._rows_a_place - 1
        self._position += 1 + is_last * (workers - 1) * self._rows_a_place
        return self._samples_at(place + worker)[member]

    def _samples_at(self, place: int) -> list[Sample]:
        last = self._last
        if last[0] != place:
            source, level = self._kinds[self._rounds[place]]
            seed = hashed_seed("stream", self._mix.key, place, source.task, level)
            last = self._last = place, self._drawer.samples(source, seed, level)
        return last[1]


def stream(
    tasks: Tasks = None,
    seed: int = 0,
    level: Levels = None,
    params: Mapping[str, Any] | None = None,
    *,
    start: int = 0,
    recipe: RecipePath = None,
    split: str | None = None,
) -> Iterator[Sample]:
    """Fresh samples without end, the same for the same arguments, spread evenly over the tasks and levels.

    `tasks` are ids, domains, scenes or globs, or a mapping of those to weights; None means all. Or else `recipe`
    gives the mix of its `split`, by default "train". `level` defaults to the recipe's levels, or 3. `start` skips
    that many samples at no cost. The workers of a torch DataLoader share the samples out, so that none comes twice.
    """
    mix = checked_mix(tasks, seed, level, params, recipe, split, [DEFAULT_LEVEL])
    offer_to_loaders(Stream)
    return Stream(mix, whole_number("start", start, 0, MAX_SEED))


def offer_to_loaders(kind: type) -> None:
    """With this, a torch DataLoader takes an iterator of this kind as it is."""
    if register := getattr(getattr(sys.modules.get(_TORCH_DATA), "IterableDataset", None), "register", None):
        register(kind)


def loader_worker() -> tuple[int, int] | None:
    """Which worker of a torch DataLoader this process is, if any, and of how many. Torch is never imported here."""
    data = sys.modules.get(_TORCH_DATA)
    info = data and data.get_worker_info()
    return (info.id, info.num_workers) if info else None
