"""Makes the samples for one place of a split: a sample and its twins, with content that is the split's to use."""

from bisect import bisect_right
from collections import defaultdict
from itertools import accumulate

from trueink.dataset.planning.choices import pins_of
from trueink.dataset.planning.plan import hashed_seed
from trueink.dataset.planning.recipe import Recipe, Source
from trueink.engine.generate import content_id_of, with_twins
from trueink.engine.twins import NoTwin
from trueink.errors import GenerationError
from trueink.records.sample import Sample

# The search gives up after this many times the seeds that it should need, or this many in a row without a twin.
_PATIENCE = 50
# In dealing out content, a split counts as at least 1 in this many of the rows. That bounds the search for its seeds.
_LEAST_SHARE = 10


class Drawer:
    """Where a seed does not serve, it tries others that are hashed from it. No place depends on any other."""

    def __init__(self, recipe: Recipe, split: str) -> None:
        self._recipe, self._split = recipe, split
        self._fed_splits: dict[str, set[str]] = defaultdict(set)
        for source in recipe.tasks:
            self._fed_splits[source.task].update(name for name in source.splits if name in recipe.splits)

    def samples(self, source: Source, first_seed: int, level: int) -> list[Sample]:
        """A sample, and then each of the source's twins of it."""
        shares = self._shares(source.task)
        odds = sum(shares.values()) / shares[self._split]
        tries = round(_PATIENCE * odds ** (2 if "counterfactual" in source.twins else 1))
        without_twin = 0
        for attempt in range(tries):
            seed = hashed_seed("again", first_seed, attempt) if attempt else first_seed
            pins = pins_of(source.task, source.params, seed, level)
            if len(shares) > 1 and _owner(content_id_of(source.task, seed, level, pins), shares) != self._split:
                continue
            try:
                samples = with_twins(source.task, seed, level, pins, source.twins)
            except NoTwin as error:
                without_twin += 1
                if without_twin < _PATIENCE:
                    continue
                raise GenerationError(
                    f"{_PATIENCE} seeds in a row gave no twins, so exclude this task or drop twins. The last: {error}"
                ) from None
            without_twin = 0
            # The records decide: a counterfactual has content of its own, and a drawing may turn a puzzle down.
            if self._owns(samples, shares):
                return samples
        raise GenerationError(
            f"{source.task} has too few puzzles at level {level} to keep the splits disjoint: none of {tries:,} seeds "
            f"gave one for {self._split}. Pin fewer parameters, exclude the task or drop disjoint."
        )

    def _shares(self, task: str) -> dict[str, int]:
        """How much of the task's content belongs to each split. A content_id is never that of two tasks."""
        if not self._recipe.disjoint:
            return {self._split: 1}
        sizes = {name: self._recipe.splits[name] for name in sorted(self._fed_splits[task])}
        return {name: max(rows * _LEAST_SHARE, sum(sizes.values())) for name, rows in sizes.items()}

    def _owns(self, samples: list[Sample], shares: dict[str, int]) -> bool:
        return len(shares) == 1 or all(_owner(each.record()["content_id"], shares) == self._split for each in samples)


def _owner(content_id: str, shares: dict[str, int]) -> str:
    """The recipe's seed plays no part, so builds and streams that differ only in their seeds agree."""
    ends = list(accumulate(shares.values()))
    return list(shares)[bisect_right(ends, hashed_seed("owner", content_id) % ends[-1])]
