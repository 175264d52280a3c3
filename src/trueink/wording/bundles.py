"""The wording in prompts/, validated as it is loaded."""

import json
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError

from trueink.errors import DataError
from trueink.resources import PROMPTS

FEWEST_VARIANTS = 3
SLOT_FORMS = ("", "a", "plural", "color", "words", "list", "box", "boxes", "point", "points", "number", "nth")
_OUTPUT_SLOTS = {
    "answer_only": {"json_output_contract_answer_only", "answer_hint", "json_example_answer_only"},
    "answer_and_annotation": {"json_output_contract", "annotation_hint", "answer_hint", "json_example"},
}


def slots_of(template: str) -> set[str]:
    fields = [(name, form) for _, name, form, _ in Formatter().parse(template) if name is not None]
    for name, form in fields:
        if not name or form not in SLOT_FORMS:
            raise ValueError(f"a slot is {{name}} or {{name:form}}, with a form among {SLOT_FORMS[1:]}")
    return {name for name, _ in fields}


def _template(template: str) -> str:
    slots_of(template)
    return template


def _layer(variants: list[str]) -> list[str]:
    if len(set(variants)) != len(variants) or len(variants) < FEWEST_VARIANTS:
        raise ValueError(f"a layer has at least {FEWEST_VARIANTS} variants, all different")
    for number, variant in enumerate(variants, 1):
        if unshared := sorted(slots_of(variant) ^ slots_of(variants[0])):
            raise ValueError(f"all variants must have the same slots, but 1 and {number} differ in {unshared}")
    return variants


def _outputs(outputs: dict[str, list[str]]) -> dict[str, list[str]]:
    if {mode: slots_of(variants[0]) for mode, variants in outputs.items()} != _OUTPUT_SLOTS:
        raise ValueError(f"the output modes and their slots are {_OUTPUT_SLOTS}")
    return outputs


Template = Annotated[str, AfterValidator(_template)]
Layer = Annotated[list[str], AfterValidator(_layer)]


class _Wording(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class QueryWording(_Wording):
    """`solution` is the worked solution, in which `{steps}` stands for the solver's steps.

    `solution_if_none` replaces it when there is no witness.
    """

    query_key: str | None = None
    variants: Layer
    solution: Template | None = None
    solution_if_none: Template | None = None


class TaskWording(_Wording):
    """`task_key` is the task's name unless given. `example_marks` is the length of the example's sequence.

    It is "answer" where the answer counts the sequence's marks.
    """

    scene_key: str
    task_key: str | None = None
    example_marks: int | Literal["answer"] = 3
    answer_hint: Template
    annotation_hint: Template
    queries: dict[str, QueryWording]


class Bundle(_Wording):
    """The wording of one scene and its tasks. `steps` has a sentence for each kind of step of its solutions.

    `phrases` has, by an operand's name and value, the words that stand for it in a prompt: a rule that it brings, say.
    A phrase may have slots for other operands.
    """

    bundle_id: str
    version: int
    scenes: dict[str, Layer]
    phrases: dict[str, dict[str, str]] = {}
    steps: dict[str, Template] = {}
    tasks: dict[str, TaskWording]


class Common(_Wording):
    """What all bundles share: the output-mode layer, and the words for each type and frame."""

    outputs: Annotated[dict[str, Layer], AfterValidator(_outputs)]
    contracts: dict[str, str]
    answers: dict[str, Template]
    groupings: dict[str, Template]
    marks: dict[str, str]
    coordinates: dict[str, Template]
    frames: dict[str, Template]
    solution: Template
    solution_frame: Template
    steps: dict[str, Template]
    ranks: list[str]
    nothing: str
    plurals: dict[str, str]
    conjunction: str
    articles: dict[str, str]


W = TypeVar("W", bound=_Wording)


def read_wording(kind: type[W], file: Path) -> W:
    try:
        return kind.model_validate(json.loads(file.read_bytes()))
    except ValidationError as error:
        first = error.errors()[0]
        raise DataError(f"{file}: at {'.'.join(map(str, first['loc']))}: {first['msg']}.") from None
    except ValueError as error:
        raise DataError(f"{file} is not valid JSON: {error}.") from None


@cache
def common() -> Common:
    return read_wording(Common, PROMPTS / "common.json")


@cache
def bundle(folder: Path) -> Bundle:
    files = sorted(folder.glob("*.json"))
    if len(files) != 1:
        raise DataError(f"{folder} must hold one prompt bundle, not {len(files)}.")
    loaded = read_wording(Bundle, files[0])
    if loaded.bundle_id != files[0].stem:
        raise DataError(f"{files[0]}: the bundle_id {loaded.bundle_id!r} is not the file's name.")
    for name, task in loaded.tasks.items():
        if task.scene_key not in loaded.scenes:
            raise DataError(f"{files[0]}: the scene_key {task.scene_key!r} of {name} is not among the scenes.")
    return loaded
