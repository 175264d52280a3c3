"""Coordinate frames, output modes and annotation types: what prompts, records and scoring agree on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from trueink.errors import unknown

MODES = ("answer_only", "answer_and_annotation")
MARKS = ("bbox", "point", "segment")
GROUPINGS = ("one", "set", "sequence", "map", "set_map")
ANNOTATION_TYPES = {
    mark if grouping == "one" else f"{mark}_{grouping}": (mark, grouping) for mark in MARKS for grouping in GROUPINGS
}


@dataclass(frozen=True)
class Frame:
    """A way to write image coordinates. An `extent` of None means the image's own pixels."""

    name: str
    extent: int | None
    digits: int | None
    y_first: bool = False

    def from_pixels(self, flat: Sequence[float], width: float, height: float) -> list[float]:
        """Rewrite `[x, y, x, y, ...]` pixels in this frame, rounded."""
        values: list[float] = []
        for x, y in zip(flat[::2], flat[1::2], strict=True):
            if self.extent:
                x, y = x * self.extent / width, y * self.extent / height
            values += (y, x) if self.y_first else (x, y)
        return [round(value, self.digits) for value in values]

    def to_pixels(self, flat: Sequence[float], width: float, height: float) -> list[float]:
        """Take coordinates in this frame back to `[x, y, x, y, ...]` pixels."""
        values: list[float] = []
        for first, second in zip(flat[::2], flat[1::2], strict=True):
            x, y = (second, first) if self.y_first else (first, second)
            values += (x * width / self.extent, y * height / self.extent) if self.extent else (x, y)
        return values


FRAMES = {
    frame.name: frame
    for frame in (
        Frame("pixel", None, 2),
        Frame("unit1000", 1000, None),
        Frame("unit1000_yx", 1000, None, y_first=True),
        Frame("percent", 100, 1),
    )
}


def frame_named(name: object) -> Frame:
    if not isinstance(name, str) or name not in FRAMES:
        raise unknown("frame", name, FRAMES)
    return FRAMES[name]


def mode_named(name: object) -> str:
    if not isinstance(name, str) or name not in MODES:
        raise unknown("mode", name, MODES)
    return name


def map_marks(annotation_type: str, value: Any, change: Callable[[Any], Any]) -> Any:
    """`value` with `change` applied to each box, point or segment, in the same grouping."""
    match ANNOTATION_TYPES[annotation_type][1]:
        case "one":
            return change(value)
        case "set" | "sequence":
            return [change(mark) for mark in value]
        case "map":
            return {role: change(mark) for role, mark in value.items()}
        case _:
            return {role: [change(mark) for mark in marks] for role, marks in value.items()}


def map_parts(annotation_type: str, value: Any, change: Callable[[Any], Any]) -> Any:
    """Like `map_marks`, but the two ends of a segment are changed one by one."""
    if ANNOTATION_TYPES[annotation_type][0] == "segment":
        return map_marks(annotation_type, value, lambda ends: [change(end) for end in ends])
    return map_marks(annotation_type, value, change)


def parts(annotation_type: str, value: Any) -> list[Any]:
    """Every box, point or segment end in `value`, in order."""
    found: list[Any] = []
    map_parts(annotation_type, value, found.append)
    return found
