"""The reply that a model is taught: a worked solution, then the JSON that the prompt asks for."""

import json
from collections.abc import Mapping
from typing import Any

from trueink.records.reframe import worked_solution
from trueink.wording.bundles import common
from trueink.wording.slots import fill


def completion(record: Mapping[str, Any], mode: str) -> str:
    solution, final = worked_solution(record), {"answer": record["answer_gt"]["value"]}
    if mode == "answer_and_annotation":
        final["annotation"] = record["annotation_gt"]["value"]
    elif solution != record["trace"]["execution_trace"]["worked_solution"]:
        # It quotes coordinates, and this mode's prompt names no frame for them.
        units = fill(common().frames[record["frame"]], record)
        solution = f"{fill(common().solution_frame, {'units': units})} {solution}"
    return f"{solution}\n{json.dumps(final)}"
