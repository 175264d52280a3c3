"""Reads a plot as a viewer does: a point's kinds from the keys, and its label from the far end of its leader line."""

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from trueink.authoring import Ink, Mark, Misread, Reading, sole
from trueink.kit.legends import read_legend
from trueink.kit.markers import MARKERS, read_marker
from trueink.picture import Point
from trueink.tasks.charts.scatter_points.content import CHANNELS, Dot, Key, Scatter, Tag, Trend
from trueink.tasks.charts.xy_frames import Frame, read_frame

_LEAST_APART_PX = 19


def shown(plot: Scatter) -> Scatter:
    """No question needs the title."""
    return replace(plot, title="")


def _radius(mark: Mark, shape: str) -> float:
    return round(mark.outline.hull_box.width / MARKERS[shape].hull_box.width, 1)


_OF_A_SWATCH: Mapping[str, Callable[[Mark], Hashable]] = {
    "colour": lambda swatch: swatch.paint.fill,
    "shape": lambda swatch: read_marker(swatch)[0],
    "size": lambda swatch: _radius(swatch, "circle"),
}


def read(ink: Ink) -> Reading:
    frame, keys, meanings = read_frame(ink), [], []
    places: dict[str, Mark] = {}
    for channel, mark in ((each, key) for each in CHANNELS for key in ink.all(f"key-{each}")):
        entries = read_legend(mark)
        keys.append(Key(mark.one("key_title").text.removesuffix(":"), tuple(entries)))
        meanings.append({_OF_A_SWATCH[channel](entry.swatch): name for name, entry in entries.items()})
        places |= {f"entry-{name}": entry.label for name, entry in entries.items()}
        if len(meanings[-1]) < len(entries):
            raise Misread(f"two swatches for {channel} look alike")

    marks = ink.all("point")
    shapes, centres = zip(*map(read_marker, marks), strict=True)
    tags, dots = _tags(ink, frame, centres, places), {}
    for number, (mark, shape, (x, y)) in enumerate(zip(marks, shapes, frame.places(centres), strict=True)):
        traits = [mark.paint.fill, shape, _radius(mark, shape) if len(keys) > 2 else None]
        kinds = tuple(_meaning(known, trait, mark) for known, trait in zip(meanings, traits, strict=False))
        dots[mark] = Dot(round(x, 2), round(y, 2), kinds, tags.get(number))
    _check_apart(centres)
    places |= {dot.id: mark for mark, dot in dots.items()}

    trends = []
    for mark in ink.all("trend"):
        (_, left), (_, right) = frame.places(mark.outline.vertices)
        trends.append(Trend(_meaning(meanings[0], mark.paths[-1].paint.stroke, mark), left, right))
    return Reading(
        Scatter("", frame.x, frame.y, tuple(keys), tuple(sorted(dots.values())), tuple(sorted(trends))), places
    )


def _meaning(known: Mapping[Hashable, str], trait: Hashable, mark: Mark) -> str:
    if trait not in known:
        raise Misread(f"{mark} matches nothing in the keys")
    return known[trait]


def _check_apart(centres: Sequence[Point]) -> None:
    points = np.array(centres).view(complex)
    if (abs(points - points.T) < _LEAST_APART_PX).sum() > len(points):
        raise Misread("two points touch")


def _tags(ink: Ink, frame: Frame, centres: Sequence[Point], places: dict[str, Mark]) -> dict[int, Tag]:
    """By the number of the point on which each leader line ends. The labels are added to `places`."""
    labels, tags = {label: label.box.grown(9) for label in ink.all("label")}, {}
    for leader in ink.all("leader"):
        (x, y), *controls, end = leader.outline.xy.tolist()
        beside = (label for label, box in labels.items() if box.x0 < x < box.x1 and box.y0 < y < box.y1)
        label = sole(beside, f"label at the start of {leader}")
        number = min(range(len(centres)), key=lambda each: math.dist(centres[each], end))
        if math.dist(centres[number], end) > 1 or number in tags:
            raise Misread(f"{leader} has no point of its own")
        start, *bends = frame.places(controls)
        tags[number], places[f"tag-{label.text}"] = Tag(label.text, *start, tuple(bends)), label
    return tags
