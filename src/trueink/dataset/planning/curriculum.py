"""A stream that follows a policy's rewards, to keep each task at a level where there is something to learn."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, SupportsFloat

from trueink.dataset.planning.drawing import Drawer
from trueink.dataset.planning.mix import Levels, RecipePath, Rounds, Tasks, checked_mix
from trueink.dataset.planning.plan import hashed_seed
from trueink.dataset.planning.recipe import Source
from trueink.dataset.planning.streaming import loader_worker, offer_to_loaders
from trueink.errors import DataError, UsageError
from trueink.kit.rng import named_stream
from trueink.protocol.params import LEVELS
from trueink.records.sample import Sample

# Of a task's samples, these shares go to any of its levels, and to the one next to the best on the target's side.
ANY_LEVEL = 0.15
NEXT_LEVEL = 0.15
# A level's mean follows about this many of its latest rewards.
MEMORY = 32
# Levels with the same mean count as this much apart, so all wrong leads to the easiest, and all right to the hardest.
_TILT = 0.01


@dataclass
class _Mean:
    value: float = 0.0
    count: int = 0

    def add(self, reward: float) -> None:
        self.count += 1
        self.value += (reward - self.value) / min(self.count, MEMORY)


class Curriculum(Iterator[Sample]):
    """Fresh samples without end, mostly at the level where each task's mean reward is nearest to `target`.

    The other arguments are those of `stream`, but `level` defaults to all five. The same arguments and rewards give
    the same samples. It pickles with its position and all that it has been told.
    """

    def __init__(
        self,
        tasks: Tasks = None,
        seed: int = 0,
        target: float = 0.5,
        *,
        level: Levels = None,
        params: Mapping[str, Any] | None = None,
        recipe: RecipePath = None,
        split: str | None = None,
    ) -> None:
        if isinstance(target, bool) or not isinstance(target, SupportsFloat) or not 0 < float(target) < 1:
            raise UsageError(f"target must be a number between 0 and 1, not {target!r:.80}.")
        self._target = float(target)
        self._mix = checked_mix(tasks, seed, level, params, recipe, split, LEVELS)
        self._sources = [replace(source, twins=()) for source in self._mix.sources]
        self._drawer = Drawer(self._mix.recipe, self._mix.split)
        self._rounds = Rounds([source.weight for source in self._sources], self._mix.key)
        self._means: dict[str, dict[int, _Mean]] = {source.task: {} for source in self._sources}
        self._position = 0
        offer_to_loaders(Curriculum)

    def __next__(self) -> Sample:
        if loader_worker():
            raise UsageError("A copy of a Curriculum in a DataLoader's worker would get no rewards. Use num_workers=0.")
        return self._drawer.samples(*self._next_request())[0]

    def update(self, record: Any, reward: Any) -> None:
        """Takes the reward, from 0 to 1, for a sample, its record, a trainer's row or that row's ground truth.

        `reward` may be a list, of several tries at one record, or of one for each in a list of records. Rewards may
        come late and in any order. If any part of a call is refused, none of it counts.
        """
        rewards = [_checked_reward(each) for each in _as_list(reward)]
        places = [self._place_of(each) for each in _as_list(record)]
        if not _is_many(record):
            places *= len(rewards)
        if len(places) != len(rewards):
            raise UsageError(f"There are {len(places)} records but {len(rewards)} rewards. Give one reward for each.")
        for (task, level), each in zip(places, rewards, strict=True):
            self._means[task].setdefault(level, _Mean()).add(each)

    def levels(self) -> dict[str, int]:
        """The level that each task is now mostly drawn at."""
        allowed: dict[str, set[int]] = {task: set() for task in self._means}
        for source in self._sources:
            allowed[source.task].update(source.levels)
        return {task: self._best(task, sorted(levels)) for task, levels in allowed.items()}

    def _next_request(self) -> tuple[Source, int, int]:
        """The source, seed and level of the next sample."""
        index, key = self._position, self._mix.key
        self._position += 1
        source, rng = self._sources[self._rounds[index]], named_stream("curriculum", key, index, "level")
        levels = sorted(set(source.levels))
        level, luck = self._best(source.task, levels), rng.random()
        if luck < ANY_LEVEL:
            level = rng.choice(levels)
        elif luck < ANY_LEVEL + NEXT_LEVEL:
            place = levels.index(level) + (1 if self._excess(source.task, level) >= 0 else -1)
            level = levels[place] if 0 <= place < len(levels) else level
        return source, hashed_seed("curriculum", key, index, source.task, level), level

    def _best(self, task: str, levels: Sequence[int]) -> int:
        """The level nearest to the target. One without rewards is tried once the level below it proves too easy."""
        known = self._means[task]
        reached = [levels[0]] + [
            level
            for below, level in pairwise(levels)
            if level in known or (below in known and self._excess(task, below) > 0)
        ]
        return min(reached, key=lambda level: abs(self._excess(task, level)))

    def _excess(self, task: str, level: int) -> float:
        """How far the level's mean reward is above the target. One without rewards is taken to be on it."""
        mean = self._means[task].get(level)
        return 0.0 if mean is None else mean.value - self._target + _TILT * (LEVELS[2] - level)

    def _place_of(self, given: Any) -> tuple[str, int]:
        fields = given.record() if isinstance(given, Sample) else given
        if isinstance(fields, Mapping) and "task" not in fields:
            fields = fields.get("extra_info", fields.get("ground_truth"))  # a verl row keeps its labels in the first
        if isinstance(fields, str | bytes):
            try:
                fields = json.loads(fields)
            except (ValueError, RecursionError):
                fields = None
        task, level = (fields.get("task"), fields.get("level")) if isinstance(fields, Mapping) else (None, None)
        if not isinstance(task, str) or level is None or level not in LEVELS:
            raise DataError(f"{given!r:.80} has no task and level. Pass a sample, its record, a row or a ground truth.")
        if task not in self._means:
            raise UsageError(f"The task {task!r:.200} is not in this curriculum. Leave its rewards out.")
        return task, int(level)


def _is_many(given: Any) -> bool:
    """Whether it is a list or the like, or an array or a tensor with an axis."""
    return bool(getattr(given, "ndim", 0)) or (isinstance(given, Sequence) and not isinstance(given, str | bytes))


def _as_list(given: Any) -> list[Any]:
    return list(given) if _is_many(given) else [given]


def _checked_reward(given: Any) -> float:
    reward: Any = given.get("score") if isinstance(given, Mapping) else given  # what `trueink.score` returns
    reward = reward.item() if getattr(reward, "ndim", None) == 0 else reward
    if not isinstance(reward, int | float) or not 0 <= reward <= 1:
        raise UsageError(f"A reward must be a number from 0 to 1, not {given!r:.80}.")
    return float(reward)
