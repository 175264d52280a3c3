"""A picture as a scene's reader gets it: outlines, paint, the family of each id, and certified facts.

Ids and drawing order are withheld, and so are the facts that a scene wrote itself. So a reader can learn the content
only the way a viewer does.
"""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from shapely.geometry.base import BaseGeometry

from trueink.errors import DataError, Misread
from trueink.picture.element import Element, Picture
from trueink.picture.outline import Box, Outline, Point
from trueink.picture.paint import Paint

WITHIN = re.compile(r"within:(-?\d{1,4}\.\d+),(-?\d{1,4}\.\d+)")


@lru_cache(maxsize=8192)
def family_of(id: str) -> str:
    """The words of an id that are all small letters: `lamp-base` for `lamp-A-base`, and `cell` for `cell-3-4`."""
    return "-".join(word for word in id.split("-") if re.fullmatch(r"[a-z_]+", word))


def point_of(element: Element, anchor: str) -> Point:
    """A named point of an element.

    `centre` is that of its box, and `within:<across>,<down>` is at these shares of its box. A path also has `start`,
    `end` and `vertex-<n>`.
    """
    if anchor == "centre":
        return element.centre
    if shares := WITHIN.fullmatch(anchor):
        box = element.box
        return box.x0 + float(shares[1]) * box.width, box.y0 + float(shares[2]) * box.height
    vertices = element.outline.vertices
    named = {f"vertex-{index}": vertex for index, vertex in enumerate(vertices)}
    named |= dict(zip(("start", "end"), vertices[:1] + vertices[-1:], strict=False))
    if anchor not in named:
        raise DataError(f"The element {element.id!r} has no anchor {anchor!r}.")
    return named[anchor]


class Mark:
    """An element as a reader may see it."""

    __slots__ = ("_element", "_ink")

    def __init__(self, element: Element, ink: "Ink") -> None:
        self._element, self._ink = element, ink

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Mark) and other._element is self._element

    def __hash__(self) -> int:
        return id(self._element)

    def __repr__(self) -> str:
        return f"<{self.family or 'mark'} at {self.centre[0]:.0f}, {self.centre[1]:.0f}>"

    @property
    def family(self) -> str:
        return family_of(self._element.id)

    @property
    def box(self) -> Box:
        return self._element.box

    @property
    def centre(self) -> Point:
        return self._element.centre

    @property
    def geometry(self) -> BaseGeometry:
        """All that it covers, strokes included. This is slow beside `box` and `outline`."""
        return self._element.geometry

    @property
    def outline(self) -> Outline:
        """Its outline or, for a group, that of its first path."""
        return self._element.paths[0].outline

    @property
    def paint(self) -> Paint:
        """Its paint or, for a group, that of its first path."""
        return self._element.paths[0].paint

    @property
    def paths(self) -> list["Mark"]:
        """The paths that make it up, the lowest first."""
        return [Mark(path, self._ink) for path in self._element.paths]

    @property
    def text(self) -> str:
        """All the words written in it, joined by spaces."""
        return " ".join(path.facts["text"] for path in self._element.paths if "text" in path.certified)

    def fact(self, name: str) -> str:
        """A certified fact of it, or of the one element inside it that has such a fact."""
        found = [element.facts[name] for element in self._element.walk() if name in element.certified]
        if len(found) != 1:
            raise Misread(f"{self} has the certified fact {name!r} {len(found)} times, not once")
        return found[0]

    def all(self, family: str) -> list["Mark"]:
        """The marks of a family inside it, from left to right and then from the top down."""
        return self._ink._shown(element for element in self._element.walk() if family_of(element.id) == family)

    def one(self, family: str) -> "Mark":
        return sole(self.all(family), f"{family} in {self}")

    def lies_over(self, other: "Mark") -> bool:
        """Whether it is painted later than `other`."""
        position = self._ink._picture.position
        return position(self._element.paths[0]) > position(other._element.paths[0])

    def at(self, point: Point, reach: float = math.inf) -> "Spot":
        """A point that was worked out from its geometry, and need have no ink of its own.

        `reach` limits how far off a reply may point, where the nearest rival would allow too much.
        """
        box = self.box
        across, down = (point[0] - box.x0) / box.width, (point[1] - box.y0) / box.height
        return Spot(self, f"within:{across:.6f},{down:.6f}", point, reach)

    def vertex(self, number: int) -> "Spot":
        """A point that this path passes through. Negative numbers count from the end."""
        vertices = self._element.outline.vertices
        return Spot(self, f"vertex-{number % len(vertices)}", vertices[number])


@dataclass(frozen=True)
class Spot:
    """A point of a mark. Made by `Mark.at` and `Mark.vertex`."""

    mark: Mark
    anchor: str
    centre: Point
    reach: float = math.inf


class Ink:
    """A picture's marks by family. The engine checks that each one that the reader takes can really be seen."""

    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self._taken: dict[int, Element] = {}
        self._families: dict[str, list[Element]] = {}
        for id, element in picture.by_id.items():
            self._families.setdefault(family_of(id), []).append(element)

    @property
    def box(self) -> Box:
        return self._picture.box

    def all(self, family: str) -> list[Mark]:
        """The marks of a family, from left to right and then from the top down."""
        return self._shown(self._families.get(family, ()))

    def one(self, family: str) -> Mark:
        return sole(self.all(family), family)

    def _shown(self, elements: Iterable[Element]) -> list[Mark]:
        ordered = sorted(elements, key=lambda element: (round(element.centre[0], 1), element.centre[1]))
        self._taken.update((id(element), element) for element in ordered)
        return [Mark(element, self) for element in ordered]


def sole(marks: Iterable[Mark], what: str) -> Mark:
    """The one mark. With none or several, the picture does not say what it should."""
    found = list(marks)
    if len(found) != 1:
        raise Misread(f"expected one {what}, but found {len(found)}")
    return found[0]


def taken(ink: Ink) -> list[Element]:
    """For the engine: the elements that the reader took."""
    return list(ink._taken.values())


def element_of(mark: Mark) -> Element:
    """For the engine: the element behind a mark."""
    return mark._element
