"""Small plain shapes that puzzles name and count, and their reader."""

import numpy as np

from trueink.authoring import Mark, Misread
from trueink.kit.markers import MARKERS
from trueink.picture import Outline, Point

_CROSS_ARM = Outline.line([(-0.36, -0.36), (-0.36, -1), (0.36, -1)])


def _fitted(outline: Outline) -> Outline:
    """With its box centred on the origin, and 2 across its longer side."""
    box = outline.hull_box
    return Outline(outline.ops, (outline.xy - box.centre) * 2 / max(box.width, box.height))


_MODELS = {name: _fitted(MARKERS[name]) for name in ("circle", "square", "triangle", "diamond", "star")}
_MODELS["cross"] = Outline.loop(*(_CROSS_ARM.placed(turn=turn) for turn in range(0, 360, 90)))
SHAPES = tuple(_MODELS)


def token(shape: str, at: Point, radius: float) -> Outline:
    """A square is drawn smaller, or it would look the heaviest."""
    return _MODELS[shape].placed(at, radius * (0.86 if shape == "square" else 1))


def read_token(mark: Mark) -> str:
    seen = _fitted(mark.outline)
    for shape, model in _MODELS.items():
        if model.ops == seen.ops and np.abs(model.xy - seen.xy).max() < 0.02:
            return shape
    raise Misread(f"{mark} has no known shape")
