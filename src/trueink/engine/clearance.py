"""The check that text keeps clear of other text, and of lines that are not its own."""

from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from trueink.engine.visibility import is_opaque, overlapping
from trueink.errors import require
from trueink.picture import Box, Element, Picture, geometry
from trueink.picture.outline import as_rows

CLEARANCE_PX = 2.0


def check_clear(picture: Picture, words: Sequence[Element], own_lines: Iterable[Element] = ()) -> None:
    """Boxes find the few pairs that may be too near, and only those are measured by the text's convex hull."""
    if not words:
        return
    paths, positions = picture.paths, [picture.position(text) for text in words]
    grown = as_rows([text.box.grown(CLEARANCE_PX) for text in words])
    near = overlapping(picture, grown)
    near[np.arange(len(words)), positions] = False
    for row, column in np.argwhere(np.triu(near[:, positions])).tolist():
        require(_hull(words[row]).distance(_hull(words[column])) >= CLEARANCE_PX, "two texts are too near")

    half_widths = np.array([path.paint.width / 2 for path in paths])
    half_widths[[picture.position(path) for element in own_lines for path in element.paths]] = 0
    strokes = near & (half_widths > 0)
    for row in np.flatnonzero(strokes.any(axis=1)).tolist():
        # Most lines that come near a label pass under its plate.
        for at in reversed(np.flatnonzero(near[row, : positions[row]]).tolist()):
            if is_opaque(paths[at]) and geometry.plainly_encloses(paths[at].outline, words[row].box):
                strokes[row, :at] = False
                break
    rows, columns = np.nonzero(strokes)
    if not len(rows):
        return
    stroked, which = np.unique(columns, return_inverse=True)
    lines = geometry.centrelines([paths[at].outline for at in stroked.tolist()])[which]
    reach = np.outer(half_widths[columns], (-1, -1, 1, 1))
    plates = _Plates(picture)
    for at in np.flatnonzero(shapely.intersects(shapely.box(*(grown[rows] + reach).T), lines)).tolist():
        text, line = words[rows[at]], int(columns[at])
        between = [p for p in np.flatnonzero(near[rows[at]]).tolist() if line < p < positions[rows[at]]]
        if not plates.back(text.box, between):
            hull = _hull(text)
            is_clear = hull.distance(lines[at]) >= CLEARANCE_PX + half_widths[line] or plates.back(hull, between)
            require(is_clear, f"{text.facts['role']} text touches a line")


def _hull(text: Element) -> BaseGeometry:
    return shapely.LineString(text.outline.xy).convex_hull


class _Plates:
    """Opaque fills, which hide what lies lower. Each is made into geometry once, and only at need."""

    def __init__(self, picture: Picture) -> None:
        self._paths = picture.paths
        self._regions: dict[int, BaseGeometry] = {}

    def back(self, shape: Box | BaseGeometry, positions: Iterable[int]) -> bool:
        """Whether the path at one of these positions lies under all of the shape."""
        box = shape if isinstance(shape, Box) else Box(*shape.bounds)
        for at in positions:
            path = self._paths[at]
            if is_opaque(path) and path.box.contains(box):
                if at not in self._regions:
                    self._regions[at] = geometry.regions([path.outline])[0]
                    shapely.prepare(self._regions[at])
                if self._regions[at].covers(shapely.box(*box) if isinstance(shape, Box) else shape):
                    return True
        return False
