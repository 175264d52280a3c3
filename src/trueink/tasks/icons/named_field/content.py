"""The icons of a panel, where they may stand, and the least changes to them."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from trueink.authoring import Rng
from trueink.picture import Box, Point
from trueink.tasks.icons.names import distinct_shapes

MARGIN_PX, HEADER_PX = 20, 50
_MOST_LARGE_ICONS, MOST_UNCROWDED = 28, 48


class Icon(NamedTuple):
    """Its centre is on a whole pixel. Its `label`, if it has one, goes just below it."""

    at: Point
    shape: str
    color: str
    label: str | None = None


class Region(NamedTuple):
    """A box with rounded corners, or the oval that fills it."""

    box: Box
    is_oval: bool

    def holds(self, point: Point) -> bool:
        (x, y), (left, top, right, bottom) = point, self.box
        if not self.is_oval:
            return left <= x <= right and top <= y <= bottom
        return math.hypot((2 * x - left - right) / (right - left), (2 * y - top - bottom) / (bottom - top)) <= 1

    def is_clear_of(self, square: Box) -> bool:
        """Whether the square lies wholly inside it, or wholly outside."""
        if self.holds(square.centre):
            return all(map(self.holds, square.corners))
        x, y = self.box.centre
        return not self.holds((min(max(x, square.x0), square.x1), min(max(y, square.y0), square.y1)))


class Sizes(NamedTuple):
    """In pixels: the least and the most of an icon's longer side, and the room that each icon gets."""

    smallest: int
    largest: int
    spacing: int


LARGE_ICONS, SMALL_ICONS, CROWDED_ICONS = Sizes(62, 88, 102), Sizes(54, 66, 76), Sizes(32, 36, 40)


@dataclass(frozen=True)
class Field:
    canvas: Box
    # From left to right, as `field_of` sorts them.
    icons: tuple[Icon, ...]
    region: Region | None = None

    @property
    def sizes(self) -> Sizes:
        return sizes_for(len(self.icons))

    def find(self, **traits: str) -> dict[str, Icon]:
        """The icons with this `shape` and this `color`, as far as they are given, by their ids."""
        found = list(enumerate(self.icons))
        for trait, value in traits.items():
            found = [(number, icon) for number, icon in found if getattr(icon, trait) == value]
        return {f"icon-{number}": icon for number, icon in found}

    def lettered(self) -> dict[str, str]:
        """The id of each letter's icon, from A on."""
        return dict(sorted((icon.label, id) for id, icon in self.find().items() if icon.label))

    def unlettered(self) -> list[Icon]:
        return [icon for icon in self.icons if not icon.label]

    def letters_by_distance(self, reference: Icon) -> list[str]:
        return [letter for _, letter in self._distances(reference)]

    def least_gap(self, reference: Icon) -> float:
        """The least difference between two lettered icons' distances from the reference."""
        return min(far - near for (near, _), (far, _) in pairwise(self._distances(reference)))

    def _distances(self, reference: Icon) -> list[tuple[float, str]]:
        return sorted((math.dist(icon.at, reference.at), icon.label) for icon in self.icons if icon.label)

    def in_percent(self, length: float) -> float:
        """A length in percent of the image's width, which holds at any size of the image."""
        return round(100 * length / self.canvas.width, 1)

    def with_icons(self, *changed: Icon) -> "Field":
        """Each of these takes the place of the icon that stands where it does."""
        by_place = {icon.at: icon for icon in changed}
        return replace(self, icons=tuple(by_place.get(icon.at, icon) for icon in self.icons))


class Crowd(Field):
    """A field whose icons are of the size at which hundreds fit."""

    @property
    def sizes(self) -> Sizes:
        return CROWDED_ICONS


def field_of(canvas: Box, icons: Iterable[Icon], region: Region | None = None, *, crowded: bool = False) -> Field:
    return (Crowd if crowded else Field)(canvas, tuple(sorted(icons, key=lambda icon: icon.at)), region)


def sizes_for(icon_count: int) -> Sizes:
    return LARGE_ICONS if icon_count <= _MOST_LARGE_ICONS else SMALL_ICONS


def below_header(canvas: Box) -> Box:
    return canvas.grown(-MARGIN_PX)._replace(y0=MARGIN_PX + HEADER_PX)


def centres(canvas: Box, sizes: Sizes) -> Box:
    """Where an icon's centre may lie."""
    return below_header(canvas).grown(-sizes.largest / 2 - 12)


def one_icon_changed(field: Field, rng: Rng, **operands: str) -> Iterator[Field]:
    """One icon takes another colour or, failing that, another shape. No look-alike of one shown or named comes in."""
    colors = {icon.color for icon in field.icons} | {name for key, name in operands.items() if key.endswith("color")}
    shapes = {icon.shape for icon in field.icons} | {name for key, name in operands.items() if key.endswith("shape")}
    icons = rng.shuffled(field.icons)
    if "color" in operands:
        for icon in icons:
            for color in rng.shuffled(sorted(colors - {icon.color})):
                yield field.with_icons(icon._replace(color=color))
    for icon in icons:
        for shape in [*rng.shuffled(sorted(shapes - {icon.shape})), *distinct_shapes(rng, 1, beside=shapes)]:
            yield field.with_icons(icon._replace(shape=shape))
