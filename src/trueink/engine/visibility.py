"""The check that no witness, candidate or text is cropped or hidden."""

from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

from trueink.errors import require
from trueink.picture import Box, Element, Picture, geometry
from trueink.picture.outline import Array, as_rows

MIN_VISIBLE_SHARE = 0.9


def is_opaque(path: Element) -> bool:
    return bool(path.paint.fill) and path.paint.fill_opacity == 1


def overlapping(picture: Picture, boxes: Array) -> NDArray[np.bool_]:
    """For each of `boxes` a row: which of the picture's paths have boxes that overlap it."""
    x0, y0, x1, y1 = boxes.T[:, :, None]
    left, top, right, bottom = np.ascontiguousarray(picture.path_boxes.T)
    return np.asarray((x0 < right) & (left < x1) & (y0 < bottom) & (top < y1))


def check_visible(picture: Picture, elements: Sequence[Element], overlaps: Iterable[Element] = ()) -> None:
    """Reject unless each element's visible part has the element's own bounds and 90% of its area."""
    if not elements:
        return
    boxes = as_rows([element.box for element in elements])
    covers = overlapping(picture, boxes)
    last_paths = np.array([picture.position(element.paths[-1]) for element in elements], dtype=int)
    covers &= np.arange(len(picture.paths)) > last_paths[:, None]
    covers[:, [picture.position(path) for element in overlaps for path in element.paths]] = False
    require((boxes >= 0).all() and (boxes[:, 2:] <= picture.box[2:]).all(), "an element is cropped")
    for row in np.flatnonzero(covers.any(axis=1)).tolist():
        element = elements[row]
        frame = shapely.box(*element.box)
        later = (picture.paths[at] for at in np.flatnonzero(covers[row]))
        above = [path.geometry for path in later if geometry.may_touch(path.outline, path.paint, element.box)]
        if above := [cover for cover in above if cover.intersects(frame)]:
            whole = element.geometry
            visible = whole.difference(shapely.union_all(above))
            require(visible.area >= MIN_VISIBLE_SHARE * whole.area, "an element is hidden")
            require(np.allclose(visible.bounds, whole.bounds, rtol=0, atol=0.01), "an element's edge is hidden")


def check_unburied(picture: Picture, elements: Sequence[Element]) -> None:
    """Reject if an element is off the canvas, or wholly under one opaque fill. Far quicker than `check_visible`."""
    if not elements:
        return
    boxes, paths = as_rows([element.box for element in elements]), picture.paths
    require((boxes[:, 2:] > 0).all() and (boxes[:, :2] < picture.box[2:]).all(), "a mark is off the canvas")
    x0, y0, x1, y1 = boxes.T[:, :, None]
    left, top, right, bottom = np.ascontiguousarray(picture.path_boxes.T)
    inside = (left <= x0) & (top <= y0) & (x1 <= right) & (y1 <= bottom)
    inside &= np.arange(len(paths)) > np.array([picture.position(e.paths[-1]) for e in elements])[:, None]
    inside &= [is_opaque(path) for path in paths]
    for row, at in np.argwhere(inside).tolist():
        cover, start = paths[at], Box.around(elements[row].paths[0].outline.xy[0].tolist(), 0, 0)
        if geometry.may_touch(cover.outline, cover.paint, start):
            require(not cover.geometry.covers(elements[row].geometry), "a mark is buried")
