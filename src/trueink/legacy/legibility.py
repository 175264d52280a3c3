"""The checks of size and contrast, against what really lies behind each text or mark."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import shapely

from trueink.engine.visibility import overlapping
from trueink.errors import require
from trueink.picture import Element, Gradient, Picture, contrast, geometry, mix

MIN_CAP_HEIGHT_PX = 13
MIN_TEXT_CONTRAST = 4.5

# A paint, its opacity, and whether it lies under the whole box or only part of it.
Layer = tuple[str | Gradient, float, bool]


def texts(picture: Picture) -> list[Element]:
    return [path for path in picture.paths if "cap-height" in path.facts]


def check_legible(picture: Picture, marks: Mapping[str, float]) -> dict[str, Any]:
    """Reject a text that is small or faint, or a mark under its ratio. Returns the least figures, for the trace."""
    words = texts(picture)
    ratios = _contrasts(picture, words + [picture[id].paths[0] for id in marks])
    by_role: dict[str, list[tuple[float, float]]] = {}
    for text, ratio in zip(words, ratios, strict=False):
        by_role.setdefault(text.facts["role"], []).append((float(text.facts["cap-height"]), ratio))
    report = {}
    for role, found in by_role.items():
        size, ratio = map(min, zip(*found, strict=True))
        require(size >= MIN_CAP_HEIGHT_PX, f"{role} text is too small")
        require(ratio >= MIN_TEXT_CONTRAST, f"{role} text is too faint")
        report[role] = {"count": len(found), "min_cap_height_px": size, "min_contrast": ratio, "passed": True}
    mark_ratios = dict(zip(marks, ratios[len(words) :], strict=True))
    require(all(mark_ratios[id] >= least for id, least in marks.items()), "a mark is too faint")
    return {"text_legibility": report, "mark_contrast": mark_ratios}


def _contrasts(picture: Picture, subjects: Sequence[Element]) -> list[float]:
    """Each path's lowest contrast with anything painted earlier inside its box."""
    inks = [(p.stroke, p.stroke_opacity) if p.stroke else (p.fill, p.fill_opacity) for p in (s.paint for s in subjects)]
    return [_lowest(*ink, tuple(layers)) for ink, layers in zip(inks, _layers_under(picture, subjects), strict=True)]


def _layers_under(picture: Picture, subjects: Sequence[Element]) -> list[list[Layer]]:
    """What lies under each subject, from the top down to the first opaque fill that covers its box.

    All subjects go down a layer at a time, so that Shapely is called on arrays and never sees what is buried.
    """
    paths, order = picture.paths, np.arange(len(picture.paths))
    positions = np.array([picture.position(subject) for subject in subjects], dtype=int)
    bounds = picture.path_boxes[positions]
    boxes = shapely.box(*bounds.T)
    pending = overlapping(picture, bounds) & (order < positions[:, None])
    fills, strokes = (np.full(len(paths), None, dtype=object) for _ in range(2))
    reach = np.outer([path.paint.width / 2 for path in paths], (-1, -1, 1, 1))
    layers: list[list[Layer]] = [[] for _ in subjects]
    built: set[int] = set()
    while len(rows := np.flatnonzero(pending.any(axis=1))):
        tops = len(paths) - 1 - pending[rows, ::-1].argmax(axis=1)
        pending[rows, tops] = False
        if new := sorted(set(tops.tolist()) - built):
            built.update(new)
            filled, stroked = ([at for at in new if paths[at].paint[part]] for part in (0, 1))
            fills[filled] = geometry.regions([paths[at].outline for at in filled])
            strokes[stroked] = geometry.centrelines([paths[at].outline for at in stroked])
        touched = shapely.intersects(boxes[rows], fills[tops])
        # A box grown by half the stroke is a little stricter than a distance, and much quicker to test.
        crossed = reach[tops, 2] > 0
        grown = shapely.box(*(bounds[rows] + reach[tops])[crossed].T)
        crossed[crossed] = shapely.intersects(grown, strokes[tops[crossed]])
        shapely.prepare(fills[tops[touched]])
        covered = shapely.covers(np.where(touched, fills[tops], None), boxes[rows])
        for at in np.flatnonzero(crossed | touched).tolist():
            row, paint = rows[at], paths[tops[at]].paint
            if paint.stroke and crossed[at]:
                layers[row].append((paint.stroke, paint.stroke_opacity, False))
            if paint.fill and touched[at]:
                layers[row].append((paint.fill, paint.fill_opacity, bool(covered[at])))
                if covered[at] and all(alpha == 1 for _, alpha in _stops(paint.fill, paint.fill_opacity)):
                    pending[row] = False
    return layers


def _stops(paint: str | Gradient, opacity: float) -> list[tuple[str, float]]:
    return [(paint, opacity)] if isinstance(paint, str) else [(c, alpha * opacity) for _, c, alpha in paint.stops]


@lru_cache(maxsize=4096)
def _lowest(ink: str | Gradient, opacity: float, layers: tuple[Layer, ...]) -> float:
    behind = {"#000000"}
    for paint, alpha, covers in reversed(layers):
        painted = {mix(under, color, share) for under in behind for color, share in _stops(paint, alpha)}
        behind = painted if covers else behind | painted
    ratio = min(contrast(under, mix(under, *stop)) for under in behind for stop in _stops(ink, opacity))
    return math.floor(ratio * 100) / 100
