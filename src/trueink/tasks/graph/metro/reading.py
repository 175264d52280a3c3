"""Reads a map. A line stops where it runs under a marker, and a name belongs to the marker that it is nearest to."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from trueink.authoring import Ink, Mark, Misread, Reading, Spot, sole
from trueink.kit.legends import read_legend
from trueink.picture.geometry import centrelines
from trueink.tasks.graph.metro.content import Line, Network

_LEAST_CLEARANCE_PX, _NAME_MARGIN_PX, _REACH_PX = 1, 4, 24


def read(ink: Ink) -> Reading:
    markers, drawn = ink.all("station"), ink.all("line")
    cores = centrelines([marker.outline for marker in markers])
    radius = max(marker.paint.width for marker in markers) / 2
    names = _names(ink.all("name"), cores)
    courses, lines = dict(zip(drawn, centrelines([line.outline for line in drawn]), strict=True)), {}
    for title, key in read_legend(ink).items():
        line = sole((each for each in drawn if _paints(each) == _paints(key.swatch)), f"line painted as {title}")
        stops, is_loop = _stops(line, courses[line].geoms[0], cores, radius)
        lines[title.removeprefix("Line ")] = Line.through([names[stop] for stop in stops], is_loop)
    if len(lines) != len(drawn):
        raise Misread("a line is not in the legend")
    named = dict(zip(names, markers, strict=True))
    places: dict[str, Mark | Spot] = {f"marker-{name}": marker for name, marker in named.items()}
    places |= {f"station-{name}": marker.at(marker.centre, _REACH_PX) for name, marker in named.items()}
    return Reading(Network(lines, {name: marker.centre for name, marker in named.items()}), places)


def _paints(mark: Mark) -> list[object]:
    return [each.paint.stroke for each in mark.paths]


def _names(labels: Sequence[Mark], cores: NDArray[Any]) -> list[str]:
    """The name of each marker."""
    boxes = np.asarray(shapely.box(*np.array([label.box for label in labels]).T))
    # Only a marker within a margin of the nearest can be a rival.
    tree, gaps = shapely.STRtree(cores), np.full((len(boxes), len(cores)), np.inf)
    _, least = tree.query_nearest(boxes, return_distance=True, all_matches=False)
    label, marker = tree.query(boxes, "dwithin", least + 2 * _NAME_MARGIN_PX)
    gaps[label, marker] = shapely.distance(boxes[label], cores[marker])
    nearest, ranked = gaps.argmin(axis=1), np.sort(gaps, axis=1)
    if sorted(nearest.tolist()) != list(range(len(cores))) or (ranked[:, 1] - ranked[:, 0] < _NAME_MARGIN_PX).any():
        raise Misread("names and markers do not plainly pair off")
    return [labels[index].text for index in nearest.argsort().tolist()]


def _stops(line: Mark, course: shapely.LineString, cores: NDArray[Any], radius: float) -> tuple[list[int], bool]:
    """The markers that it runs under, in order, and whether it comes back to where it began."""
    gaps = shapely.distance(course, cores)
    is_under = gaps < radius - line.paint.width / 2
    if (gaps[~is_under] < radius + line.paint.width / 2 + _LEAST_CLEARANCE_PX).any():
        raise Misread(f"{line} grazes a marker")
    stops = np.flatnonzero(is_under)
    if not course.is_closed and any(shapely.distance(end, cores).min() > radius for end in course.boundary.geoms):
        raise Misread(f"{line} ends at no station")
    along = shapely.line_locate_point(course, shapely.centroid(cores[stops]))
    return stops[along.argsort()].tolist(), course.is_closed
