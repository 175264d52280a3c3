"""Prompts from wording.

What depends on the image's size and frame stays as a `<<marker>>` in the trace, so that a stored record can be
worded for any size and frame without the task that made it.
"""

import json
from collections.abc import Mapping
from typing import Any

from trueink.errors import DataError
from trueink.frames import ANNOTATION_TYPES, Frame, map_marks
from trueink.kit.rng import Rng, named_stream
from trueink.wording.bundles import Bundle, common
from trueink.wording.slots import fill


def word_prompt(
    bundle: Bundle,
    name: str,
    query_id: str,
    operands: Mapping[str, Any],
    kinds: tuple[str, str],
    example: Mapping[str, Any],
    stream: tuple[object, ...],
) -> dict[str, Any]:
    """The entry in the trace for the prompt of the task `name`, whose answer and annotation are of these `kinds`."""
    words, task = common(), bundle.tasks[name]
    query = task.queries[query_id]
    operands = {key: _phrase(bundle, key, operands) for key in operands}
    layers = {"scene": bundle.scenes[task.scene_key], "query": query.variants, "output": words.outputs["answer_only"]}
    chosen = {layer: named_stream(*stream, layer).randrange(len(variants)) for layer, variants in layers.items()}
    question = fill(" ".join(layers[layer][chosen[layer]] for layer in ("scene", "query")), operands)
    answer_kind, (mark, grouping) = kinds[0], ANNOTATION_TYPES[kinds[1]]
    subject = {"mark": words.marks[mark], "subject": fill(task.annotation_hint, operands)}
    slots = {
        **words.contracts,
        "answer_hint": fill(words.answers[answer_kind], {"subject": fill(task.answer_hint, operands)}),
        "annotation_hint": fill(words.groupings[grouping], subject) + " <<coordinates>>",
        "json_example_answer_only": json.dumps({"answer": example["answer"]}),
        "json_example": "<<example>>",
    }
    return {
        "bundle_id": bundle.bundle_id,
        "scene_key": task.scene_key,
        "task_key": task.task_key or name,
        "query_key": query.query_key or query_id,
        "variants": chosen,
        "templates": {mode: f"{question}\n{fill(v[chosen['output']], slots)}" for mode, v in words.outputs.items()},
        "example": example,
    }


def _phrase(bundle: Bundle, operand: str, operands: Mapping[str, Any]) -> Any:
    value = operands[operand]
    if operand not in bundle.phrases:
        return value
    if value not in bundle.phrases[operand]:
        raise DataError(f"{bundle.bundle_id} has no phrase for {value!r} as the operand {operand}.")
    return fill(bundle.phrases[operand][value], operands)


def example_marks(rng: Rng, kind: str, roles: list[str], count: int, size: tuple[int, int]) -> Any:
    """A valid annotation that owes nothing to the true one but its `roles`. Each list in it has `count` marks."""
    mark, grouping = ANNOTATION_TYPES[kind]

    def point() -> list[int]:
        return [rng.randrange(20, side - 160) for side in size]

    def invented(_: object) -> Any:
        if mark == "bbox":
            corner = point()
            return corner + [value + rng.randrange(40, 140) for value in corner]
        return point() if mark == "point" else [point(), point()]

    some = range(count)
    return map_marks(kind, dict.fromkeys(roles, some) if grouping.endswith("map") else some, invented)


def finish_prompt(template: str, kind: str, example: Mapping[str, Any], frame: Frame, size: tuple[int, int]) -> str:
    """A prompt for an image of this size. The example is already in the frame."""
    words = common()
    first, second = "yx" if frame.y_first else "xy"
    units = fill(words.frames[frame.name], {"width": size[0], "height": size[1]})
    coordinates = fill(words.coordinates[ANNOTATION_TYPES[kind][0]], {"a": first, "b": second, "units": units})
    return template.replace("<<coordinates>>", coordinates).replace("<<example>>", json.dumps(example))
