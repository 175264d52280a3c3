"""Whether the recipe that a manifest keeps describes the dataset. No task is looked up, so an old recipe passes."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from trueink.dataset.planning.choices import admits
from trueink.dataset.storage.manifest import MANIFEST, Manifest, Stored, first_problem
from trueink.errors import DataError

_Not = Annotated[dict[Literal["not"], list[Any]], Field(min_length=1)]


class _Source(Stored):
    task: str
    weight: Annotated[float, Field(gt=0)]
    levels: Annotated[list[int], Field(min_length=1)]
    params: dict[str, _Not | list[Any] | str | bool | int | float]
    splits: Annotated[list[str], Field(min_length=1)]
    twins: list[str] = Field([])

    def could_give(self, split: str, index: int, record: Mapping[str, Any]) -> bool:
        pins, members = record["params"], [None, *self.twins]
        return (
            (record["task"] == self.task and record["level"] in self.levels and split in self.splits)
            and record.get("twin") == members[index % len(members)]
            and pins.keys() == self.params.keys()
            and all(admits(choice, pins[name]) for name, choice in self.params.items())
        )


class StoredRecipe(Stored):
    name: str
    description: str
    seed: Annotated[int, Field(ge=0)]
    shard_size: int | None
    splits: dict[str, int]
    tasks: Annotated[list[_Source], Field(min_length=1)]
    disjoint: bool = False

    def check_asks_for(self, split: str, index: int, record: Mapping[str, Any]) -> None:
        if not any(source.could_give(split, index, record) for source in self.tasks):
            what = f"a {record['twin']} twin" if record.get("twin") else "a sample"
            raise DataError(
                f"The manifest's recipe does not put {what} of {record['task']} here, in {split} "
                f"at level {record['level']} with the parameters {record['params']!r:.200}."
            )


def stored_recipe(manifest: Manifest) -> StoredRecipe:
    try:
        recipe = StoredRecipe.model_validate(manifest.recipe)
    except ValidationError as error:
        raise _fault(f"has a damaged recipe: {first_problem(error)}") from None
    if recipe.splits != (sizes := {name: split.rows for name, split in manifest.splits.items()}):
        raise _fault(f"lists the splits {sizes!r:.200}, but its recipe asks for {recipe.splits!r:.200}")
    if not manifest.versions or not all(manifest.versions.values()):
        raise _fault("lacks the versions of its tasks")
    return recipe


def _fault(reason: str) -> DataError:
    return DataError(f"{MANIFEST} {reason}. Copy or build the dataset again.")
