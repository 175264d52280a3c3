"""From the names that a solution uses to the ink that the reader found under them."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from trueink.errors import Misread, UsageError, did_you_mean
from trueink.frames import ANNOTATION_TYPES, map_parts, parts
from trueink.picture import Element, Mark, Picture, Point, Spot
from trueink.picture.ink import element_of
from trueink.records.annotation import Anchor, Annotation, annotate


def _fits(kind: str, witnesses: Any) -> bool:
    """A string where a list belongs would be taken letter by letter."""
    mark, grouping = ANNOTATION_TYPES[kind]
    if grouping.endswith("map") != isinstance(witnesses, Mapping):
        return False
    if isinstance(witnesses, str):
        return grouping == "one" and mark != "segment"
    return all(isinstance(name, str) for name in parts(kind, witnesses))


class Places:
    def __init__(self, picture: Picture, places: Mapping[str, Mark | Spot]) -> None:
        self._places = places
        self._centres: dict[str, dict[str, Point]] = {}
        for name, place in places.items():
            if isinstance(place, Mark) and picture.by_id.get(name, element_of(place)) is not element_of(place):
                raise Misread(f"the id {name!r} is on another element than the one that reads as {name!r}")

    def __getitem__(self, name: str) -> Mark | Spot:
        if name not in self._places:
            raise Misread(f"the reader found no place {name!r}.{did_you_mean(name, self._places)}".rstrip("."))
        return self._places[name]

    def element(self, name: str) -> Element:
        """The place's own element or, for a spot, the one that it was worked out from."""
        place = self[name]
        element = element_of(place.mark if isinstance(place, Spot) else place)
        if not element.id:
            raise Misread(f"the place {name!r} is on an element with no id")
        return element

    def elements(self, names: Iterable[str]) -> list[Element]:
        """The elements of those places that are whole marks."""
        return [self.element(name) for name in names if isinstance(self[name], Mark)]

    def annotate(self, kind: str, witnesses: Any) -> Annotation:
        if not _fits(kind, witnesses):
            raise UsageError(f"The witnesses {witnesses!r:.200} are not names that are grouped as a {kind} is.")
        as_box = ANNOTATION_TYPES[kind][0] == "bbox"
        # One point may be a corner of many witnesses.
        return annotate(kind, map_parts(kind, witnesses, self._boxed if as_box else cache(self._anchor)))

    def _boxed(self, name: str) -> Element:
        if isinstance(self[name], Spot):
            raise Misread(f"the place {name!r} is a point, and has no box")
        return self.element(name)

    def _anchor(self, name: str) -> Anchor:
        place, kind = self[name], name.partition("-")[0] + "-"
        if kind not in self._centres:
            self._centres[kind] = {other: each.centre for other, each in self._places.items() if other.startswith(kind)}
        rivals = [centre for other, centre in self._centres[kind].items() if other != name]
        if isinstance(place, Spot):
            return Anchor(self.element(name), place.anchor, rivals, place.reach)
        return Anchor(self.element(name), "centre", rivals)

    def marker(self, form: str, name: str) -> str:
        """What stands in a worked solution for the place's `box` or `point`. A spot has only a point."""
        if isinstance(place := self[name], Spot):
            return f"<<at:{place.centre[0]:.2f},{place.centre[1]:.2f}>>"
        return f"<<{form}:{self.element(name).id}>>"
