"""Prompts and worked solutions from wording.

What depends on the image's size and frame stays as a `<<marker>>` in the trace, so that a stored record can be
worded for any size and frame without the task that made it.
"""

import json
from collections.abc import Mapping
from string import Formatter
from typing import TYPE_CHECKING, Any

from trueink.frames import ANNOTATION_TYPES, map_marks
from trueink.kit.rng import Rng, named_stream
from trueink.kit.themes import NAMED_COLORS
from trueink.picture import Picture
from trueink.wording.bundles import common

if TYPE_CHECKING:
    from trueink.legacy.entry import OldEntry as Entry


VARIANTS = 5


class _Filler(Formatter):
    def format_field(self, value: Any, form: str) -> str:
        words = common()
        match form:
            case "a":
                return f"{words.articles['vowel' if value[0] in 'aeiou' else 'consonant']} {value}"
            case "plural":
                return words.plurals.get(value, f"{value}s")
            case "color":
                return f"{value} [{NAMED_COLORS[value]}]"
            case "words":
                return str(value).replace("_", " ")
            case "list":
                *most, last = map(str, value)
                return f"{', '.join(most)} {words.conjunction} {last}" if most else last
            case "box" | "point":
                return f"<<{form}:{value}>>"
            case "boxes":
                return self.format_field([f"<<box:{id}>>" for id in value], "list")
        return str(value)


def fill(template: str, values: Mapping[str, Any]) -> str:
    return _Filler().vformat(template, (), values)


def word_prompt(
    entry: "Entry", seed: int, query_id: str, operands: Mapping[str, Any], picture: Picture, truth: Any
) -> dict[str, Any]:
    """The prompt's entry in the trace. Of the true annotation, only its roles and a sequence's length are used."""
    words, task = common(), entry.wording
    query = task.queries[query_id]
    chosen = {
        layer: named_stream(entry.id, seed, "wording", layer).randrange(VARIANTS)
        for layer in ("scene", "query", "output")
    }
    layers = entry.bundle.scenes[task.scene_key][chosen["scene"]], query.variants[chosen["query"]]
    mark, grouping = ANNOTATION_TYPES[entry.task.annotation]
    example = _example(named_stream(entry.id, seed, "example"), entry, picture, truth)
    subject = {"mark": words.marks[mark], "subject": fill(task.annotation_hint, operands)}
    slots = {
        **words.contracts,
        "answer_hint": fill(words.answers[entry.task.answer], {"subject": fill(task.answer_hint, operands)}),
        "annotation_hint": fill(words.groupings[grouping], subject) + " <<coordinates>>",
        "json_example_answer_only": json.dumps({"answer": example["answer"]}),
        "json_example": "<<example>>",
    }
    question = fill(" ".join(layers), operands)
    return {
        "bundle_id": entry.bundle.bundle_id,
        "scene_key": task.scene_key,
        "task_key": task.task_key,
        "query_key": query.query_key or query_id,
        "variants": chosen,
        "templates": {mode: f"{question}\n{fill(v[chosen['output']], slots)}" for mode, v in words.outputs.items()},
        "example": example,
    }


def _example(rng: Rng, entry: "Entry", picture: Picture, truth: Any) -> dict[str, Any]:
    """A valid reply that owes nothing to the sample's answer."""
    kind = entry.task.annotation
    mark, grouping = ANNOTATION_TYPES[kind]
    # A small count keeps the example short.
    answer = rng.choice([value for value in entry.answers if isinstance(value, str) or 1 <= value <= 3])

    def point() -> list[int]:
        return [rng.randrange(20, picture.width - 160), rng.randrange(20, picture.height - 160)]

    def invented(_: object) -> Any:
        if mark == "bbox":
            corner = point()
            return corner + [value + rng.randrange(40, 140) for value in corner]
        return point() if mark == "point" else [point(), point()]

    some = range(answer if isinstance(answer, int) else 2)
    shape = some if grouping == "set" else dict.fromkeys(truth, some) if grouping == "set_map" else truth
    return {"answer": answer, "annotation": map_marks(kind, shape, invented)}


def word_solution(entry: "Entry", query_id: str, values: Mapping[str, Any], *, has_witness: bool) -> str:
    query = entry.wording.queries[query_id]
    return fill((query.solution if has_witness else query.solution_if_none or query.solution) or "", values)
