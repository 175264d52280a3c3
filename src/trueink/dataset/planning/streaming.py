"""An endless stream of fresh samples."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from trueink.dataset.planning.choices import pins_of
from trueink.dataset.planning.plan import hashed_seed
from trueink.dataset.planning.recipe import choices_for
from trueink.dataset.planning.tables import checked_levels
from trueink.engine.generate import MAX_SEED, generate
from trueink.engine.registry import select
from trueink.errors import whole_number
from trueink.kit.rng import named_stream
from trueink.records.sample import Sample

_TORCH_DATA = "torch.utils.data"


@dataclass(eq=False)
class Stream(Iterator[Sample]):
    """An iterator that pickles with its position. A round holds each kind, a task at a level, once."""

    _kinds: Sequence[tuple[str, int, Mapping[str, Any]]] = field(repr=False)
    _seed: int
    _position: int

    def __next__(self) -> Sample:
        worker, workers = _loader_worker()
        index = self._position + worker
        self._position += workers
        number, place = divmod(index, len(self._kinds))
        # Shuffled, or a worker that takes every second sample would meet only every second task.
        task, level, choices = named_stream("stream", self._seed, number).shuffled(self._kinds)[place]
        seed = hashed_seed("stream", self._seed, index, task, level)
        return generate(task, seed, level, pins_of(task, choices, seed, level))


def stream(
    tasks: str | Iterable[str] | None = None,
    seed: int = 0,
    level: int | Sequence[int] = 3,
    params: Mapping[str, Any] | None = None,
    *,
    start: int = 0,
) -> Iterator[Sample]:
    """Fresh samples without end, the same for the same arguments, spread evenly over the tasks and levels.

    `tasks` are ids, domains, scenes or globs; None means all. `start` skips that many samples at no cost. The
    workers of a torch DataLoader share the samples out, so that none comes twice.
    """
    levels = checked_levels(level)
    kinds = [(entry.id, each, choices_for(entry, params)) for entry in select(tasks) for each in levels]
    # With this, a DataLoader takes the stream as it is.
    if register := getattr(getattr(sys.modules.get(_TORCH_DATA), "IterableDataset", None), "register", None):
        register(Stream)
    return Stream(kinds, whole_number("seed", seed, 0, MAX_SEED), whole_number("start", start, 0, MAX_SEED))


def _loader_worker() -> tuple[int, int]:
    """Which worker of a torch DataLoader this process is, and of how many. Torch is never imported here."""
    data = sys.modules.get(_TORCH_DATA)
    info = data and data.get_worker_info()
    return (info.id, info.num_workers) if info else (0, 1)
