"""A record for another image size or coordinate frame. It needs only the record, so suits any task version."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from trueink.frames import Frame, frame_named, map_parts
from trueink.picture import Box
from trueink.wording.prompts import finish_prompt


def canvas_size(record: Mapping[str, Any]) -> tuple[int, int]:
    """The size of the SVG, in whose pixels the whole trace is."""
    canvas = record["trace"]["render_spec"]["canvas"]
    return canvas["width"], canvas["height"]


def _converted(flat: Any, canvas: tuple[int, int], size: tuple[int, int], frame: Frame) -> list[float]:
    if frame.extent:
        return frame.from_pixels(flat, *canvas)
    return frame.from_pixels([value * (size[i % 2] / canvas[i % 2]) for i, value in enumerate(flat)], *size)


def reframed(record: Mapping[str, Any], size: tuple[int, int], frame: Frame) -> dict[str, Any]:
    """The record with its annotation, point radii and prompts made afresh from its trace."""
    trace, kind, canvas = record["trace"], record["annotation_gt"]["type"], canvas_size(record)
    projected, prompt = trace["projected_annotation"], trace["query_spec"]["prompt"]
    zoom = (size[0] / canvas[0] * size[1] / canvas[1]) ** 0.5
    radii = projected["point_radius_px"] and map_parts(kind, projected["point_radius_px"], lambda r: round(r * zoom, 2))
    value = map_parts(kind, projected[kind], lambda part: _converted(part, canvas, size, frame))
    shown = map_parts(
        kind,
        prompt["example"]["annotation"],
        lambda part: _short(_converted(part, canvas, size, frame), frame),
    )
    example = {**prompt["example"], "annotation": shown}
    return {
        **record,
        "width": size[0],
        "height": size[1],
        "frame": frame.name,
        "prompt_variants": {m: finish_prompt(t, kind, example, frame, size) for m, t in prompt["templates"].items()},
        "annotation_gt": {"type": kind, "value": value},
        "reward_contract": {**record["reward_contract"], "point_radius": radii},
    }


def _short(flat: list[float], frame: Frame) -> list[float]:
    """Coordinates as prose quotes them: pixels without their decimals."""
    return flat if frame.extent else [round(value) for value in flat]


def worked_solution(record: Mapping[str, Any]) -> str:
    """The solver's reasoning in words, with coordinates in the record's size and frame."""
    trace, frame = record["trace"], frame_named(record["frame"])

    def coordinates(marker: re.Match[str]) -> str:
        flat: Sequence[float]
        if marker[1] == "at":
            flat = [float(value) for value in marker[2].split(",")]
        else:
            box = Box(*trace["render_map"]["item_bboxes_px"][marker[2]])
            flat = box if marker[1] == "box" else box.centre
        return json.dumps(
            _short(_converted(flat, canvas_size(record), (record["width"], record["height"]), frame), frame)
        )

    return re.sub(r"<<(box|point|at):([\w.,-]+)>>", coordinates, trace["execution_trace"]["worked_solution"])
