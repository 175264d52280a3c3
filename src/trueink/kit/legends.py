"""A legend, and its reader."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from trueink.errors import Misread
from trueink.kit.look import Look
from trueink.picture import Box, Element, Ink, Mark, Point

_SIZE, _ROW, _SWATCH_GAP, _ENTRY_GAP = 13, 28, 8, 24

# It draws a series' swatch in a box, with an id.
Swatch = Callable[[Box, str], Element]


@dataclass(frozen=True)
class Legend:
    """Entries run along a row, or fill columns if that is wider than `most_width`. With 0 they make one column.

    `name` begins the ids of its parts. Where a picture has several legends, number them, as in `legend-1`.
    """

    look: Look
    entries: Mapping[str, Swatch]
    most_width: float = 0
    swatch: Point = (22, 18)
    name: str = "legend"

    def _column_widths(self) -> list[float]:
        widths = [self.swatch[0] + _SWATCH_GAP + self.look.font.width(name, _SIZE) for name in self.entries]
        for rows in range(1, len(widths) + 1):
            count = -(-len(widths) // rows)
            columns = [max(widths[column::count]) + _ENTRY_GAP for column in range(count)]
            if sum(columns) - _ENTRY_GAP <= self.most_width:
                break
        return columns

    @property
    def size(self) -> Point:
        columns = self._column_widths()
        rows = -(-len(self.entries) // len(columns))
        return sum(columns) - _ENTRY_GAP, (rows - 1) * _ROW + self.swatch[1]

    def draw(self, top_left: Point) -> list[Element]:
        columns, (width, height) = self._column_widths(), self.swatch
        drawn = []
        for index, (name, swatch) in enumerate(self.entries.items()):
            row, column = divmod(index, len(columns))
            x, y = round(top_left[0] + sum(columns[:column])) + 0.5, round(top_left[1] + row * _ROW) + 0.5
            at = x + width + _SWATCH_GAP, y + height / 2
            drawn.append(swatch(Box(x, y, x + width, y + height), f"{self.name}-swatch-{index}"))
            drawn.append(self.look.text(name, at, _SIZE, "legend", align="left", id=f"{self.name}-label-{index}"))
        return drawn


class Key(NamedTuple):
    label: Mark
    swatch: Mark


def read_legend(ink: Ink | Mark) -> dict[str, Key]:
    """By name, each label with the swatch that stands just before it."""
    swatches, keys = ink.all("legend-swatch"), {}
    for label in ink.all("legend-label"):
        reach = Box(label.box.x0 - 2 * _SWATCH_GAP, label.centre[1] - 1, label.box.x0, label.centre[1] + 1)
        before = [swatch for swatch in swatches if swatch.box.overlaps(reach)]
        if len(before) != 1 or label.text in keys:
            raise Misread(f"the legend has not exactly one swatch for {label.text!r}")
        keys[label.text] = Key(label, before[0])
    return keys
