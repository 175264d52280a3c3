"""The tables that a recipe is written in, as pydantic models whose faults come out as plain messages."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from trueink.dataset.storage.manifest import SPLIT_NAME
from trueink.engine.request import MAX_SEED
from trueink.engine.twins import TWINS
from trueink.errors import UsageError, unknown, whole_number
from trueink.protocol.params import LEVELS

MAX_ROWS = 10**9
MAX_SPLITS = 100
# No split has these names. Any other key's name is taken for a split's if its value is a size.
_RESERVED = ("name", "description", "seed", "level", "levels", "shard_size", "splits", "tasks")


def checked_levels(given: object) -> list[int]:
    """One level or several, as a list."""
    levels = list(given) if isinstance(given, list | tuple | range) and given else [given]
    return [whole_number("level", level, LEVELS[0], LEVELS[-1]) for level in levels]


def lowered(given: object) -> dict[str, Any]:
    """A table with its keys in lower case."""
    if not isinstance(given, Mapping):
        raise UsageError(f"Expected a table of keys and values, not {given!r:.80}.")
    table: dict[str, Any] = {}
    for key, value in given.items():
        if key.lower() in table:
            raise UsageError(f"The key {key.lower()} is given twice. Keep one.")
        table[key.lower()] = value
    return table


def checked_splits(given: object) -> dict[str, int]:
    if not isinstance(given, Mapping) or not 1 <= len(given) <= MAX_SPLITS:
        raise UsageError(f"A recipe needs a [splits] table of 1 to {MAX_SPLITS} lines such as `train = 1000`.")
    splits: dict[str, int] = {}
    for name, rows in given.items():
        if name.lower() in _RESERVED or (name.lower() in TopTable.model_fields and type(rows) is not int):
            raise UsageError(f"The key {name} belongs above the line [splits]; below it, TOML makes it a split.")
        # These are the names that the `datasets` library accepts; it keeps "all" for itself.
        if not SPLIT_NAME.fullmatch(name) or name.lower() == "all" or len(name.encode()) > 100:
            raise UsageError(
                f"A split cannot be named {name!r:.120}. Use up to 100 letters, digits and underscores, "
                "as in test_hard, and not the word all."
            )
        if name.casefold() in map(str.casefold, splits):
            raise UsageError(f"The split {name!r} differs from another only in letter case. Rename one.")
        splits[name] = whole_number(f"The size of the split {name!r}", rows, 1, MAX_ROWS)
    if (total := sum(splits.values())) > MAX_ROWS:
        raise UsageError(f"The splits hold {total:,} rows, past the limit of {MAX_ROWS:,}. Make several builds.")
    return splits


def _listed(given: object) -> list[Any]:
    return list(given) if isinstance(given, list | tuple) else [given]


def _names(given: object) -> list[Any]:
    return [name.strip().lower() if isinstance(name, str) else name for name in _listed(given)]


def _twins(given: object) -> list[str]:
    kinds = _names(given)
    for kind in kinds:
        if kind not in TWINS:
            raise unknown("twin", kind, TWINS)
    return list(dict.fromkeys(kinds))


_Levels = Annotated[list[int] | None, BeforeValidator(checked_levels)]
_Selectors = Annotated[list[Any], BeforeValidator(_names)]
_Text = Annotated[str, Field(description="a string in quotes")]


class _Table(BaseModel):
    """What the top of a recipe and an entry share. A field's description completes "<key> must be ..."."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, defer_build=True)

    level: _Levels = None
    levels: _Levels = None
    exclude: _Selectors = []
    twins: Annotated[list[str] | None, BeforeValidator(_twins)] = None

    @model_validator(mode="after")
    def _has_one_kind_of_level(self) -> Self:
        if self.level and self.levels:
            raise UsageError("Both level and levels are given. Keep one.")
        return self

    @classmethod
    def checked(cls, given: object) -> Self:
        try:
            return cls.model_validate(lowered(given))
        except ValidationError as error:
            # A misspelt key comes first, since it explains a missing one.
            problem = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        if problem["type"] == "value_error":
            raise UsageError(str(problem["ctx"]["error"]))
        key = str(problem["loc"][0])
        if problem["type"] == "extra_forbidden":
            raise unknown("key", key, cls.model_fields)
        wanted = cls.model_fields[key].description
        if problem["type"] == "missing":
            raise UsageError(f"The key {key} is missing. Give {wanted}.")
        raise UsageError(f"{key} must be {wanted}, not {problem['input']!r:.80}.")


class TopTable(_Table):
    name: _Text = ""
    description: _Text = ""
    seed: int = Field(0, ge=0, le=MAX_SEED, description=f"a whole number from 0 to {MAX_SEED:,}")
    shard_size: int | None = Field(None, ge=1, le=MAX_ROWS, description=f"a whole number from 1 to {MAX_ROWS:,}")
    disjoint: bool = Field(False, description="true or false")
    splits: Annotated[dict[str, int], BeforeValidator(checked_splits)] = Field({}, validate_default=True)
    tasks: Annotated[list[Any], BeforeValidator(_listed)] = ["*"]


class EntryTable(_Table):
    task: _Selectors = Field(description='an id, a domain, a scene or a glob, as in task = "*"')
    weight: float = Field(1.0, gt=0, le=MAX_ROWS, description=f"a number above 0, up to {MAX_ROWS:,}")
    params: Any = {}
    splits: Annotated[list[Any] | None, BeforeValidator(_listed)] = None
