"""The checks of size and contrast, against what really lies behind each text or mark."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from trueink.engine.visibility import overlapping
from trueink.errors import Reject, require
from trueink.picture import Box, Element, Gradient, Picture, Point, contrast, geometry, mix
from trueink.picture.geometry import Indices
from trueink.picture.ink import family_of
from trueink.picture.outline import Array, as_rows

MIN_CAP_HEIGHT_PX, MIN_DENSE_CAP_HEIGHT_PX = 13, 10
MIN_TEXT_CONTRAST, MIN_WITNESS_CONTRAST, MIN_MARK_CONTRAST = 4.5, 3.0, 1.5

# A paint, its opacity, and whether it lies under the whole box or only part of it.
Layer = tuple[str | Gradient, float, bool]


def texts(picture: Picture) -> list[Element]:
    return [path for path in picture.paths if "cap-height" in path.facts]


def check_texts(picture: Picture, words: Sequence[Element], *, dense: bool = False) -> dict[str, Any]:
    """Reject a text that is small, or faint against anything under its box. Returns each role's least figures."""
    layers = _layers_under(picture, [text.box for text in words], words, strokes_count=True)
    by_role: dict[str, list[tuple[float, float]]] = {}
    for text, under in zip(words, layers, strict=True):
        by_role.setdefault(text.facts["role"], []).append((float(text.facts["cap-height"]), _contrast(text, under)))
    report = {}
    for role, found in by_role.items():
        size, ratio = map(min, zip(*found, strict=True))
        require(size >= (MIN_DENSE_CAP_HEIGHT_PX if dense else MIN_CAP_HEIGHT_PX), f"{role} text is too small")
        require(ratio >= MIN_TEXT_CONTRAST, f"{role} text is too faint")
        report[role] = {"count": len(found), "min_cap_height_px": size, "min_contrast": ratio, "passed": True}
    return report


def check_marks(picture: Picture, least: Mapping[str, float]) -> dict[str, float]:
    """Reject unless each of these ids has a path that reaches its ratio against the fills behind the element.

    Returns the ratios that were found. Most marks pass by their first path, so the others are tried only at need.
    """
    ratios = dict.fromkeys(least, 1.0)
    for tried in (slice(1), slice(1, None)):
        faint = [picture[id] for id, ratio in ratios.items() if ratio < least[id]]
        pairs = [(mark, path) for mark in faint for path in mark.paths[tried]]
        boxes = [Box.around(_on_the_ink(path), 0.02, 0.02) for _, path in pairs]
        layers = _layers_under(picture, boxes, [mark.paths[0] for mark, _ in pairs], strokes_count=False)
        for (mark, path), under in zip(pairs, layers, strict=True):
            ratios[mark.id] = max(ratios[mark.id], _contrast(path, under))
    for id, ratio in ratios.items():
        if ratio < least[id]:
            # The reason is counted in the trace, so the figures go in a note.
            reject = Reject(f"a mark of the family {family_of(id)} is too faint")
            reject.add_note(
                f"The last was {id}, at {ratio:.2f}:1 against what lies behind it. It needs {least[id]:g}:1."
            )
            raise reject
    return ratios


def _on_the_ink(path: Element) -> Point:
    if path.paint.fill:
        return path.centre
    (x0, y0), (x1, y1) = path.outline.xy[:2].tolist()
    return ((x0 + x1) / 2, (y0 + y1) / 2) if path.outline.ops[1] == "L" else (x0, y0)


def _contrast(path: Element, under: Sequence[Layer]) -> float:
    """That of its fill or its stroke, whichever stands out more."""
    paint = path.paint
    inks = [(paint.fill, paint.fill_opacity), (paint.stroke, paint.stroke_opacity)]
    return max(_lowest(ink, opacity, tuple(under)) for ink, opacity in inks if ink)


def _layers_under(
    picture: Picture, windows: Sequence[Box], subjects: Sequence[Element], *, strokes_count: bool
) -> list[list[Layer]]:
    """What lies in each window under the path that is its subject, down to the first opaque fill that covers it.

    All subjects go down a layer at a time, so that Shapely is called on arrays and never sees what is buried.
    """
    if not subjects:
        return []
    paths, order = picture.paths, np.arange(len(picture.paths))
    positions = np.array([picture.position(subject) for subject in subjects], dtype=int)
    bounds = as_rows(windows)
    pending = overlapping(picture, bounds) & (order < positions[:, None])
    if not strokes_count:
        pending &= [bool(path.paint.fill) for path in paths]
    shapes = _Shapes(paths, bounds, strokes_count=strokes_count)
    layers: list[list[Layer]] = [[] for _ in subjects]
    while len(rows := np.flatnonzero(pending.any(axis=1))):
        tops = len(paths) - 1 - pending[rows, ::-1].argmax(axis=1)
        pending[rows, tops] = False
        pairs = [(row, paths[top]) for row, top in zip(rows.tolist(), tops.tolist(), strict=True)]
        unsure = np.array(
            [not geometry.plainly_encloses(path.outline, windows[row], path.paint.width / 2) for row, path in pairs]
        )
        met = np.tile((False, True, True), (len(rows), 1))
        if unsure.any():
            met[unsure] = shapes.meet(rows[unsure], tops[unsure])
        for (row, path), (crossed, touched, covered) in zip(pairs, met.tolist(), strict=True):
            paint = path.paint
            if paint.stroke and crossed:
                layers[row].append((paint.stroke, paint.stroke_opacity, False))
            if paint.fill and touched:
                layers[row].append((paint.fill, paint.fill_opacity, covered))
                if covered and all(alpha == 1 for _, alpha in _stops(paint.fill, paint.fill_opacity)):
                    pending[row] = False
    return layers


class _Shapes:
    """The fills and strokes of paths, as far as they reach these windows. Each is made once, and only at need."""

    def __init__(self, paths: Sequence[Element], windows: Array, *, strokes_count: bool) -> None:
        self._paths, self._windows, self._strokes_count = paths, windows, strokes_count
        self._fills, self._strokes = (np.full(len(paths), None, dtype=object) for _ in range(2))
        self._half_widths = np.zeros(len(paths))
        self._built: set[int] = set()

    def _build(self, positions: Indices) -> None:
        paths, new = self._paths, sorted(set(positions.tolist()) - self._built)
        self._built.update(new)
        filled = [at for at in new if paths[at].paint.fill]
        self._fills[filled] = geometry.regions([geometry.near(paths[at].outline, self._windows) for at in filled])
        stroked = [at for at in new if paths[at].paint.stroke and self._strokes_count]
        self._strokes[stroked] = geometry.centrelines([paths[at].outline for at in stroked])
        self._half_widths[stroked] = [paths[at].paint.width / 2 for at in stroked]

    def meet(self, rows: Indices, positions: Indices) -> NDArray[np.bool_]:
        """For each window and path, whether the stroke crosses it, the fill touches it, and the fill covers it."""
        self._build(positions)
        bounds, fills, reach = self._windows[rows], self._fills[positions], self._half_widths[positions]
        boxes = shapely.box(*bounds.T)
        touched = shapely.intersects(boxes, fills)
        # A box grown by half the stroke is a little stricter than a distance, and much quicker to test.
        if (crossed := reach > 0).any():
            grown = shapely.box(*(bounds + np.outer(reach, (-1, -1, 1, 1)))[crossed].T)
            crossed[crossed] = shapely.intersects(grown, self._strokes[positions[crossed]])
        fills[~touched] = None
        shapely.prepare(fills)
        return np.column_stack([crossed, touched, shapely.covers(fills, boxes)])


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
