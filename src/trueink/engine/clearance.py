"""The check that text keeps clear of other text, and of lines that are not its own."""

from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from trueink.engine.visibility import overlapping
from trueink.errors import require
from trueink.picture import Box, Element, Outline, Picture, geometry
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
    rows, columns = np.nonzero(near & (half_widths > 0))
    stroked, which = np.unique(columns, return_inverse=True)
    lines = geometry.centrelines([paths[at].outline for at in stroked.tolist()])[which]
    reach = np.outer(half_widths[columns], (-1, -1, 1, 1))
    for at in np.flatnonzero(shapely.intersects(shapely.box(*(grown[rows] + reach).T), lines)).tolist():
        text, line = words[rows[at]], int(columns[at])
        hull = _hull(text)
        if hull.distance(lines[at]) < CLEARANCE_PX + half_widths[line]:
            between = [paths[p] for p in np.flatnonzero(near[rows[at]]).tolist() if line < p < positions[rows[at]]]
            require(any(_backs(path, hull) for path in between), f"{text.facts['role']} text touches a line")


def _hull(text: Element) -> BaseGeometry:
    return shapely.LineString(text.outline.xy).convex_hull


def _backs(path: Element, hull: BaseGeometry) -> bool:
    """Whether the path is an opaque plate under the text, which hides what lies lower."""
    if not path.paint.fill or path.paint.fill_opacity < 1:
        return False
    if path.outline.ops == "MLLLZ" and path.outline == Outline.rect(box := path.outline.hull_box):
        return box.contains(Box(*hull.bounds))
    return bool(geometry.regions([path.outline])[0].covers(hull))
