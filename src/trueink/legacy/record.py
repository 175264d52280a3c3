"""The record and its trace, assembled from one accepted attempt."""

from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from trueink.frames import FRAMES
from trueink.kit.rng import digest
from trueink.legacy.entry import OldEntry as Entry
from trueink.legacy.prompts import word_prompt, word_solution
from trueink.legacy.task import Question, Solution
from trueink.picture.outline import as_rows
from trueink.protocol.params import TaskParams
from trueink.records.annotation import Annotation, rounded
from trueink.records.reframe import reframed


@dataclass(frozen=True)
class Request:
    entry: Entry
    seed: int
    level: int
    pins: Mapping[str, Any]

    def __str__(self) -> str:
        return f"{self.entry.id}, seed {self.seed}, level {self.level}" + (f", {self.pins}" if self.pins else "")


@dataclass(frozen=True)
class Attempt:
    params: TaskParams
    question: Question
    solution: Solution
    annotation: Annotation
    legibility: Mapping[str, Any]
    rejections: Mapping[str, int]


def instance_id(task_id: str, query_id: str, svg: str, operands: Mapping[str, Any]) -> str:
    return digest(task_id, query_id, sha256(svg.encode()).hexdigest(), operands).hex()[:32]


def make_record(request: Request, attempt: Attempt, svg: str) -> dict[str, Any]:
    entry, picture, query_id = request.entry, attempt.question.picture, attempt.params.query_id
    record = {
        "instance_id": instance_id(entry.id, query_id, svg, attempt.question.operands),
        "task": entry.id,
        "domain": entry.domain,
        "scene_id": entry.scene,
        "query_id": query_id,
        "instance_seed": request.seed,
        "level": request.level,
        "params": request.pins,
        **dict.fromkeys(("width", "height", "frame", "prompt_variants")),  # `reframed` fills these
        "answer_gt": {"type": entry.task.answer, "value": attempt.solution.answer},
        "annotation_gt": {"type": entry.task.annotation},
        "witness_ids": attempt.annotation.ids,
        "reward_contract": {
            "choices": None if entry.task.answer == "integer" else entry.answers,
            "chance": round(1 / len(entry.answers), 6),
        },
        "versions": entry.versions,
        "trace": _trace(request, attempt),
    }
    return reframed(record, (picture.width, picture.height), FRAMES["pixel"])


def _trace(request: Request, attempt: Attempt) -> dict[str, Any]:
    entry, params, question, solution = request.entry, attempt.params, attempt.question, attempt.solution
    picture, annotation, kind = question.picture, attempt.annotation, entry.task.annotation
    findings = {"query_id": params.query_id, "answer": solution.answer, **solution.findings, **question.notes}
    boxes = rounded(as_rows([element.box for element in picture.by_id.values()]))
    return {
        "scene_ir": {
            "facts": picture.facts,
            "entities": [
                {"id": id, **element.facts, **solution.entities.get(id, {})}
                for id, element in picture.by_id.items()
                if element.facts or id in solution.entities
            ],
        },
        "query_spec": {
            "query_id": params.query_id,
            "params": params.model_dump(),
            "operands": question.operands,
            "prompt": word_prompt(entry, request.seed, params.query_id, question.operands, picture, annotation.value),
        },
        "render_spec": {
            "canvas": {"width": picture.width, "height": picture.height},
            "style": {
                "theme": params.theme,
                "font": params.font,
                "texture": params.texture,
                **attempt.legibility,
            },
            "rejections": attempt.rejections,
        },
        "render_map": {"item_bboxes_px": dict(zip(picture.by_id, boxes, strict=True))},
        "execution_trace": {
            **findings,
            "worked_solution": word_solution(
                entry, params.query_id, {**question.operands, **findings}, has_witness=bool(annotation.ids)
            ),
        },
        "projected_annotation": {
            "type": kind,
            kind: annotation.value,
            f"pixel_{kind}": annotation.value,
            "anchors": annotation.anchors,
            "point_radius_px": annotation.radii,
        },
    }
