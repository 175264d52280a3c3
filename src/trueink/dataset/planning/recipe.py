"""A recipe, from a TOML file and flags to a checked form that names every task."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from trueink.dataset.planning.choices import checked_choices
from trueink.dataset.planning.recipe_file import located, read_toml
from trueink.dataset.planning.tables import MAX_ROWS, EntryTable, TopTable, checked_levels, checked_splits, lowered
from trueink.engine.entry import Entry
from trueink.engine.registry import select
from trueink.engine.request import MAX_SEED
from trueink.errors import UsageError, unknown, whole_number

MAX_SOURCES = 10_000
MAX_SHARDS = 2_000_000
DEFAULT_ROWS = 100
DEFAULT_LEVEL = 3


@dataclass(frozen=True)
class Source:
    """One task as a recipe asks for it."""

    task: str
    weight: float
    levels: Sequence[int]
    params: Mapping[str, Any]
    splits: Sequence[str]
    twins: Sequence[str] = ()


@dataclass(frozen=True)
class Recipe:
    name: str
    description: str
    seed: int
    shard_size: int | None
    splits: Mapping[str, int]
    tasks: Sequence[Source]
    disjoint: bool = False

    def sources(self, split: str) -> list[Source]:
        return [source for source in self.tasks if split in source.splits]

    def rows_a_place(self, split: str) -> int:
        """A place holds a sample and its twins."""
        return 1 + len(self.sources(split)[0].twins)


def load_recipe(
    file: Path | None = None,
    *,
    tasks: Sequence[str] | None = None,
    count: int | None = None,
    seed: int | None = None,
    level: int | Sequence[int] | None = None,
    shard_size: int | None = None,
) -> Recipe:
    """The recipe in a file, or the starter with that name. Each flag replaces what the file says on its subject."""
    flags = {
        "tasks": tasks or None,
        "splits": None if count is None else {"train": whole_number("--count", count, 1, MAX_ROWS)},
        "seed": None if seed is None else whole_number("--seed", seed, 0, MAX_SEED),
        "shard_size": None if shard_size is None else whole_number("--shard-size", shard_size, 1, MAX_ROWS),
    }
    given = {key: value for key, value in flags.items() if value is not None}
    levels = None if level is None else checked_levels(level)
    if file is None:
        return _resolved(TopTable.checked({"splits": {"train": DEFAULT_ROWS}, **given}), levels, [])
    file = located(file)
    with _within(str(file)):
        table = lowered(read_toml(file))
        top = TopTable.checked({**table, **given})
        return _resolved(top, levels, list(checked_splits(table.get("splits", top.splits))))


def choices_for(entry: Entry, params: object) -> dict[str, Any]:
    with _within(entry.id):
        return checked_choices(entry, params)


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except UsageError as error:
        raise UsageError(f"{place}: {error}") from None


def _resolved(top: TopTable, forced_levels: list[int] | None, own_splits: list[str]) -> Recipe:
    """`own_splits` are the file's, which its entries may still name when --count has replaced them."""
    known = list(dict.fromkeys([*top.splits, *own_splits]))
    if all(isinstance(entry, str) for entry in top.tasks):
        sources = _sources({"task": top.tasks}, top, forced_levels, known)
    else:
        sources = []
        for number, entry in enumerate(top.tasks, 1):
            with _within(f"tasks entry {number}"):
                sources += _sources({"task": entry} if isinstance(entry, str) else entry, top, forced_levels, known)
            if len(sources) > MAX_SOURCES:
                raise UsageError(f"The entries come to more than the limit of {MAX_SOURCES:,} tasks. Merge some.")
    if top.shard_size is not None:
        whole_number("shard_size", top.shard_size, -(-sum(top.splits.values()) // MAX_SHARDS), MAX_ROWS)
    recipe = Recipe(top.name, top.description, top.seed, top.shard_size, top.splits, sources, top.disjoint)
    for split in recipe.splits:
        _check_split(recipe, split)
    return recipe


def _sources(given: object, top: TopTable, forced_levels: list[int] | None, splits: list[str]) -> list[Source]:
    table = EntryTable.checked(given)
    feeds = splits if table.splits is None else table.splits
    for name in feeds or [feeds]:
        if not isinstance(name, str) or name not in splits:
            raise unknown("split", name, splits)
    with _within("params"):
        params = lowered(table.params)
    with _within("exclude"):
        left_out = {entry.id for entry in select(names)} if (names := top.exclude + table.exclude) else set()
    entries = [entry for entry in select(table.task) if entry.id not in left_out]
    if not entries:
        raise UsageError(f"exclude leaves no task of {', '.join(table.task):.200}. Exclude fewer, or name others.")
    levels = forced_levels or table.level or table.levels or top.level or top.levels or [DEFAULT_LEVEL]
    twins = (top.twins or []) if table.twins is None else table.twins
    feeds = sorted(set(feeds))
    return [Source(entry.id, table.weight, levels, choices_for(entry, params), feeds, twins) for entry in entries]


def _check_split(recipe: Recipe, split: str) -> None:
    if not recipe.sources(split):
        raise UsageError(f"No task feeds the split {split!r}. Add it to the splits of a tasks entry.")
    if len({tuple(source.twins) for source in recipe.sources(split)}) > 1:
        raise UsageError(f"The entries that feed the split {split!r} ask for different twins. Give them the same.")
    rows, size = recipe.splits[split], recipe.rows_a_place(split)
    if rows % size:
        raise UsageError(
            f"A sample and its twins take {size} rows, so the split {split!r} cannot have {rows:,}. "
            f"Give it a multiple of {size}, such as {rows + -rows % size}."
        )
