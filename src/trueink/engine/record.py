"""The record and its trace, assembled from one accepted drawing."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from trueink.engine.drawing import Drawing
from trueink.engine.request import Request
from trueink.engine.search import content_id
from trueink.engine.twins import changed_ids, roles
from trueink.errors import DataError
from trueink.frames import ANNOTATION_TYPES, FRAMES
from trueink.picture.outline import as_rows
from trueink.protocol.solution import Step
from trueink.records.annotation import rounded
from trueink.records.identity import instance_id, short_hash
from trueink.records.reframe import reframed
from trueink.wording.bundles import Bundle, common
from trueink.wording.prompts import example_marks, word_prompt
from trueink.wording.slots import Locate, fill


@dataclass(frozen=True)
class Made:
    """`drawing` is the `original` itself, unless it is a `twin` of it."""

    request: Request
    drawing: Drawing
    svg: str
    original: Drawing
    twin: str | None
    rejections: Mapping[str, int]


def make_record(made: Made) -> dict[str, Any]:
    request, puzzle, picture = made.request, made.drawing.puzzle, made.drawing.picture
    entry, task, query_id = request.entry, request.entry.task, puzzle.params.query_id
    original_id = content_id(request, made.original.puzzle)
    is_sequence = ANNOTATION_TYPES[task.annotation][1] == "sequence"
    record = {
        "instance_id": instance_id(entry.id, query_id, made.svg, puzzle.operands),
        "content_id": content_id(request, puzzle) if made.twin == "counterfactual" else original_id,
        "pair_id": short_hash(original_id, request.seed, request.level, made.original.puzzle.params.model_dump()),
        "twin": made.twin,
        "task": entry.id,
        "domain": entry.domain,
        "scene_id": entry.scene,
        "query_id": query_id,
        "instance_seed": request.seed,
        "level": request.level,
        "params": request.pins,
        **dict.fromkeys(("width", "height", "frame", "prompt_variants")),  # `reframed` fills these
        "answer_gt": {"type": task.answer.kind, "value": puzzle.solution.answer},
        "annotation_gt": {"type": task.annotation},
        "witness_ids": made.drawing.annotation.ids,
        "reward_contract": {
            **task.answer.contract(puzzle.solution, request.level),
            **({"sequence_match": task.sequence_match} if is_sequence else {}),
        },
        "versions": entry.versions,
        "trace": _trace(made),
    }
    return reframed(record, (picture.width, picture.height), FRAMES["pixel"])


def _trace(made: Made) -> dict[str, Any]:
    drawing, task = made.drawing, made.request.entry.task
    picture, annotation, kind = drawing.picture, drawing.annotation, task.annotation
    params, solution = drawing.puzzle.params, drawing.puzzle.solution
    notes = task.scene.notes(drawing.puzzle.content) if task.scene.notes else {}
    findings = {"query_id": params.query_id, "answer": solution.answer, **solution.findings, **notes}
    findings |= {name: getattr(params, name) for name in task.scene.noted_looks}
    found = {drawing.places.element(name).id: facts for name, facts in solution.entities.items()}
    boxes = rounded(as_rows([element.box for element in picture.by_id.values()]))
    changes = {"changed_ids": changed_ids(made.original.picture, picture)} if made.twin == "counterfactual" else {}
    return {
        "scene_ir": {
            "facts": picture.facts,
            "entities": [
                {"id": id, **element.facts, **found.get(id, {})}
                for id, element in picture.by_id.items()
                if element.facts or id in found
            ],
        },
        "query_spec": {
            "query_id": params.query_id,
            "params": params.model_dump(),
            "operands": drawing.puzzle.operands,
            "prompt": _prompt(made.request, drawing),
        },
        "render_spec": {
            "canvas": {"width": picture.width, "height": picture.height},
            "style": {"theme": params.theme, "font": params.font, "texture": params.texture, **drawing.legibility},
            "rejections": made.rejections,
        },
        "render_map": {"item_bboxes_px": dict(zip(picture.by_id, boxes, strict=True)), **changes},
        "execution_trace": {**findings, "worked_solution": _worked_solution(made.request, drawing, findings)},
        "projected_annotation": {
            "type": kind,
            kind: annotation.value,
            f"pixel_{kind}": annotation.value,
            "anchors": annotation.anchors,
            "point_radius_px": annotation.radii,
        },
    }


def example_answer(request: Request) -> Any:
    return request.entry.task.answer.example(request.stream("example", "answer"), request.level)


def _prompt(request: Request, drawing: Drawing) -> dict[str, Any]:
    entry, task, puzzle = request.entry, request.entry.task, drawing.puzzle
    answer, count = example_answer(request), entry.wording.example_marks
    if count == "answer" or ANNOTATION_TYPES[task.annotation][1] != "sequence":
        count = answer if isinstance(answer, int) else 2
    size = drawing.picture.width, drawing.picture.height
    marks = example_marks(request.stream("example", "marks"), task.annotation, roles(drawing), count, size)
    return word_prompt(
        entry.bundle,
        entry.name,
        puzzle.params.query_id,
        puzzle.operands,
        (task.answer.kind, task.annotation),
        {"answer": answer, "annotation": marks},
        (entry.id, request.seed, "wording"),
    )


def _worked_solution(request: Request, drawing: Drawing, findings: Mapping[str, Any]) -> str:
    entry, puzzle = request.entry, drawing.puzzle
    values = {**puzzle.operands, **findings}
    query = entry.wording.queries[puzzle.params.query_id]
    template = (None if drawing.annotation.ids else query.solution_if_none) or query.solution or common().solution
    steps = [_worded(step, entry.bundle, values, drawing.places.marker) for step in puzzle.solution.steps]
    return fill(template, {**values, "steps": " ".join(steps)}, drawing.places.marker)


def _worded(value: Any, bundle: Bundle, values: Mapping[str, Any], locate: Locate) -> Any:
    """A step's values may be steps themselves, or lists of them."""
    if isinstance(value, list):
        return [_worded(each, bundle, values, locate) for each in value]
    if not isinstance(value, Step):
        return value
    wording = bundle.steps.get(value.key) or common().steps.get(value.key)
    if wording is None:
        raise DataError(f"{bundle.bundle_id} has no wording for the step {value.key!r}.")
    own = {name: _worded(each, bundle, values, locate) for name, each in value.values.items()}
    return fill(wording, {**values, **own}, locate)
