"""Witnesses to annotations: {box, point, segment} × {one, set, sequence, map, map of sets}."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from trueink.caching import cached_property
from trueink.errors import DataError
from trueink.frames import ANNOTATION_TYPES, map_parts, parts
from trueink.picture import Element, Picture, Point
from trueink.picture.ink import point_of

MIN_RADIUS_PX, MAX_RADIUS_PX = 8.0, 80.0


@dataclass(frozen=True)
class Anchor:
    """A named point of an element: see `picture.ink.point_of`.

    `rivals` are the points that it could be mistaken for; the nearest sets how strictly a point is scored,
    unless `reach` is less.
    """

    element: Element
    name: str = "centre"
    rivals: Sequence[Point] = ()
    reach: float = math.inf

    @cached_property
    def point(self) -> Point:
        return point_of(self.element, self.name)

    @cached_property
    def radius(self) -> float:
        gap = min(map(math.dist, repeat(self.point), self.rivals), default=math.inf)
        return round(max(MIN_RADIUS_PX, min(MAX_RADIUS_PX, self.reach, gap / 2)), 2)


@dataclass(frozen=True)
class Annotation:
    """Each field has the grouping of the annotation type. Boxes have neither `anchors` nor `radii`."""

    value: Any
    ids: Any
    anchors: Any = None
    radii: Any = None


def rounded(values: ArrayLike) -> Any:
    """A number, or nested lists of them, to 0.01: how every coordinate and distance enters a record."""
    return (np.round(np.asarray(values, dtype=float), 2) + 0.0).tolist()


def annotate(annotation_type: str, witnesses: Any) -> Annotation:
    """The geometry of the witnesses, in the SVG's pixels."""
    anchors = map_parts(annotation_type, witnesses, lambda it: it if isinstance(it, Anchor) else Anchor(it))

    def each(read: Any) -> Any:
        return map_parts(annotation_type, anchors, read)

    ids = each(lambda anchor: anchor.element.id)
    if ANNOTATION_TYPES[annotation_type][0] == "bbox":
        return Annotation(each(lambda anchor: rounded(anchor.element.box)), ids)
    return Annotation(each(lambda a: rounded(a.point)), ids, each(lambda a: a.name), each(lambda a: a.radius))


def annotation_from(picture: Picture, record: Mapping[str, Any]) -> Any:
    """The annotation that a record's witness ids have in a picture. It needs no task, so suits any version."""
    kind, ids = record["annotation_gt"]["type"], record["witness_ids"]
    if missing := [id for id in parts(kind, ids) if id not in picture.by_id]:
        raise DataError(f"The SVG has no element {missing[0]!r}, which the record names as a witness.")
    stored = record["trace"]["projected_annotation"]["anchors"]
    names = iter(parts(kind, stored) if stored else ())
    return annotate(kind, map_parts(kind, ids, lambda id: Anchor(picture[id], next(names, "centre")))).value
