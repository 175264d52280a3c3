"""The reply that a model is taught: a worked solution, then the JSON that the prompt asks for."""

import json
from collections.abc import Mapping
from typing import Any

from trueink.frames import map_parts
from trueink.records.reframe import worked_solution
from trueink.wording.bundles import common
from trueink.wording.slots import fill


def as_taught(record: Mapping[str, Any]) -> Mapping[str, Any]:
    """The record with its pixels whole, as prose quotes them. Against this one a completion earns 1."""
    if record["frame"] != "pixel":
        return record
    kind, value = record["annotation_gt"]["type"], record["annotation_gt"]["value"]
    whole = map_parts(kind, value, lambda part: [round(number) for number in part])
    return {**record, "annotation_gt": {"type": kind, "value": whole}}


def completion(record: Mapping[str, Any], mode: str, thinking: bool = False) -> str:
    """With `thinking`, the worked solution is the model's thought, which it must close."""
    solution, final = worked_solution(record), {"answer": record["answer_gt"]["value"]}
    if mode == "answer_and_annotation":
        final["annotation"] = as_taught(record)["annotation_gt"]["value"]
    elif solution != record["trace"]["execution_trace"]["worked_solution"]:
        # It quotes coordinates, and this mode's prompt names no frame for them.
        units = fill(common().frames[record["frame"]], record)
        solution = f"{fill(common().solution_frame, {'units': units})} {solution}"
    if thinking:
        solution = f"<think>\n{solution}\n</think>\n"
    return f"{solution}\n{json.dumps(final, ensure_ascii=False)}"
