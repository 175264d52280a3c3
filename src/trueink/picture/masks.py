"""The visible part of an element, as geometry and as pixels."""

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from trueink.picture.element import Element, Picture
from trueink.picture.geometry import ink
from trueink.picture.paint import Gradient

# Paint that is thinner than this, such as a shadow or a glow, tints what lies below it and does not hide it.
HIDING_OPACITY = 0.5


def visible_part(picture: Picture, element: Element) -> BaseGeometry:
    """What the element covers within the canvas, less what is painted over it."""
    x0, y0, x1, y1 = element.box
    first = picture.position(element.paths[-1]) + 1
    left, top, right, bottom = picture.path_boxes[first:].T
    near = first + np.flatnonzero((x0 < right) & (left < x1) & (y0 < bottom) & (top < y1))
    seen = element.geometry.intersection(shapely.box(*picture.box))
    covers = np.array([_hidden_by(picture.paths[at]) for at in near.tolist()], dtype=object)
    shapely.prepare(seen)
    for cover in covers[shapely.intersects(seen, covers)]:  # one by one, since their union would cost far more
        seen = seen.difference(cover)
    # Where edges coincide, lines and specks of no area are left over.
    return shapely.MultiPolygon([part for part in shapely.get_parts(shapely.get_parts(seen)) if part.area > 1e-3])


def _hidden_by(path: Element) -> BaseGeometry:
    paint = path.paint
    thinnest = (
        min((opacity for _, _, opacity in paint.fill.stops), default=0) if isinstance(paint.fill, Gradient) else 1
    )
    hiding = paint._replace(
        fill=paint.fill if paint.fill_opacity * thinnest >= HIDING_OPACITY else None,
        stroke=paint.stroke if paint.stroke_opacity >= HIDING_OPACITY else None,
    )
    return path.geometry if hiding == paint else ink(path.outline, hiding)


def runs(picture: Picture, region: BaseGeometry, size: tuple[int, int]) -> NDArray[np.int64]:
    """The pixels of an image of this size whose centres lie in the region.

    They are given as the lengths of runs down each column in turn: one outside, one inside, and so on.
    """
    width, height = size
    points, ring = shapely.get_coordinates(shapely.get_rings(shapely.get_parts(region)), return_index=True)
    points = points * (width / picture.width, height / picture.height) - 0.5
    is_edge = ring[:-1] == ring[1:]
    (x0, y0), (x1, y1) = points[:-1][is_edge].T, points[1:][is_edge].T
    first, stop = (np.ceil(x).clip(0, width).astype(np.int64) for x in (np.minimum(x0, x1), np.maximum(x0, x1)))
    # Inside and outside swap wherever an edge crosses the middle of a column.
    counts = stop - first
    edge = np.arange(len(counts)).repeat(counts)
    column = np.arange(len(edge)) + (first - counts.cumsum() + counts)[edge]
    y = y0[edge] + (column - x0[edge]) / (x1 - x0)[edge] * (y1 - y0)[edge]
    swaps, times = np.unique(column * height + np.ceil(y).clip(0, height).astype(np.int64), return_counts=True)
    kept: NDArray[np.int64] = swaps[(times % 2 == 1) & (swaps < width * height)]
    return np.diff(kept, prepend=0, append=width * height)


def mask(picture: Picture, element: Element, size: tuple[int, int]) -> NDArray[np.bool_]:
    lengths = runs(picture, visible_part(picture, element), size)
    return np.ascontiguousarray((np.arange(len(lengths)) % 2 == 1).repeat(lengths).reshape(size).T)
