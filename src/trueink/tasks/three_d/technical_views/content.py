"""A drawing sheet as plain data."""

from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import NamedTuple

from trueink.tasks.three_d.technical_views.parts import AXES, Cut, Part, View, X, Y, Z, section_of, view_of

MM_A_SQUARE = 10
UNKNOWN = "?"


class Dimension(NamedTuple):
    """It runs between two lines of a view's grid, along one of the part's axes."""

    view: str
    axis: int
    start: int
    end: int
    label: str

    @property
    def name(self) -> str:
        return f"dimension-{self.view.upper()}-{self.axis}-{self.start}-{self.end}"


@dataclass(frozen=True)
class Sheet:
    """A sheet with options has the `rivals` that they are taken from. A viewer sees only the `options`.

    They are sections by the plane through `row` of the top view if there is one, and else the missing right view.
    """

    part: Part
    dimensions: tuple[Dimension, ...]
    to_scale: bool = True
    row: int | None = None
    rivals: tuple[Part, ...] = ()
    options: tuple[View, ...] = ()

    @property
    def views(self) -> tuple[str, ...]:
        return ("front", "top") if (self.rivals or self.options) and self.row is None else tuple(AXES)

    @property
    def lettered(self) -> dict[str, View]:
        return dict(zip(ascii_uppercase, self.options, strict=False))

    def option_of(self, part: Part) -> View:
        return view_of(part, "right") if self.row is None else section_of(part, self.row)


def shown(sheet: Sheet) -> Sheet:
    return replace(sheet, rivals=(), options=tuple(map(sheet.option_of, sheet.rivals)))


def overall(part: Part, depth: bool = True) -> tuple[Dimension, ...]:
    """The block's width and height, and its depth if that is wanted."""
    sides = [("front", X), ("front", Z), ("top", Y)][: 2 + depth]
    return tuple(Dimension(view, axis, 0, part.size[axis], str(MM_A_SQUARE * part.size[axis])) for view, axis in sides)


def middle(cut: Cut, view: str) -> str:
    """The name of the middle of a cut's rectangle or circle in a view. Cuts that share that point share the name."""
    across, up, _ = AXES[view]
    return f"middle-{view}-{sum(cut.spans[across])}-{sum(cut.spans[up])}"
