"""A nomogram of parallel logarithmic scales and blank pivot lines: its content, its drawing and its reader."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from trueink.authoring import LARGE, SMALL, Ink, Look, Mark, Misread, Reading, Rng, Spot
from trueink.kit.axes import TITLE_SIZE, ValueAxis, read_value_axis
from trueink.kit.dashes import dashed
from trueink.kit.scales import LogScale
from trueink.picture import Box, Element, Outline, Picture, group, path
from trueink.tasks.charts.styles import paper_of, style_of
from trueink.tasks.charts.xy_frames import Ruler
from trueink.tasks.charts.xy_pages import titled_page
from trueink.tasks.charts.xy_pens import hues

DECADES = 2
# The multiples of a power of ten that have a long tick and a short one.
_LONG, _SHORT = (1, 2, 3, 4, 5, 6, 7, 8, 9), (1.5, 2.5, 3.5, 4.5)
_BOLD, _MARGIN, _REACH_PX = 3, 62, 16
# The result's scale has a place for each of this many parts, each under 2 px long.
_SPOTS = 400


class Column(NamedTuple):
    """`across` is its share of the way from the first column to the last. A pivot line has no `ruler`."""

    name: str
    across: float
    ruler: Ruler | None = None
    is_result: bool = False


@dataclass(frozen=True)
class Nomogram:
    """Its columns run from left to right."""

    title: str
    columns: tuple[Column, ...]

    @property
    def canvas(self) -> Box:
        return LARGE if len(self.columns) > 3 else SMALL

    @property
    def length(self) -> float:
        """About how long its scales are, in any look."""
        return self.canvas.height - 175

    @property
    def printed(self) -> tuple[int, ...]:
        """The multiples of a power of ten that have numbers. Crowded scales have fewer."""
        return (1, 3) if len(self.columns) > 5 else (1, 2, 5)

    def column(self, name: str) -> Column:
        return next(column for column in self.columns if column.name == name)


def ticked(ruler: Ruler, multiples: tuple[float, ...] = _LONG) -> list[float]:
    """These multiples of each power of ten but the last."""
    return [round(ruler.value(decade) * multiple, 6) for decade in range(DECADES) for multiple in multiples]


def height_of(ruler: Ruler, value: float) -> float:
    """As a share of the scale, from its foot."""
    share = ruler.place(value) / DECADES
    return 1 - share if ruler.reversed else share


def tick(name: str, value: float) -> str:
    return f"{name}-{value:f}"


def result_at(height: float) -> str:
    """The name of the result scale's nearest place. Each is of a kind of its own, as its neighbours are no rivals."""
    return f"result{round(height * _SPOTS)}"


def shown(chart: Nomogram) -> Nomogram:
    return replace(chart, title="")


def edits(chart: Nomogram, rng: Rng) -> Iterator[Nomogram]:
    """One scale is turned upside down, and the result's only if no other will do."""
    for column in sorted(rng.shuffled(chart.columns), key=lambda each: each.is_result):
        if ruler := column.ruler:
            turned = column._replace(ruler=ruler._replace(reversed=not ruler.reversed))
            yield replace(chart, columns=tuple(turned if each is column else each for each in chart.columns))


def draw(chart: Nomogram, look: Look) -> Picture:
    page, room = titled_page(look, chart.canvas, chart.title)
    margin = _MARGIN if len(chart.columns) > 5 else 2 * _MARGIN
    area = Box(room.x0 + margin, round(room.y0 + 66) + 0.5, room.x1 - margin, round(room.y1 - 14) + 0.5)
    if style_of(look).engraved:
        page.append(path(Outline.rect(room.grown(6.5)), stroke=look.theme.ink))
    for number, column in enumerate(chart.columns):
        x = area.x0 + column.across * area.width
        page.append(
            group(_column(look, column, area._replace(x0=x, x1=x), chart.printed, number), id=f"column-{number}")
        )
    return look.page(chart.canvas, page, paper_of(look))


def _column(look: Look, column: Column, line: Box, multiples: tuple[int, ...], number: int) -> list[Element]:
    x, ruler, ends = line.x0, column.ruler, [(line.x0, line.y0), (line.x0, line.y1)]
    name = look.text(column.name, (x, line.y0 - (52 if ruler else 28)), TITLE_SIZE, "scale title", id=f"name-{number}")
    if not ruler:
        stroke = dashed(ends, "long" if style_of(look).subtitled else "solid", 1.4)
        return [path(stroke, stroke=look.theme.ink, width=1.4, id=f"stem-{number}"), name]
    colour, high = hues(look)[1] if column.is_result else look.theme.ink, ruler.value(DECADES)
    scale = LogScale((ruler.low, high), (line.y0, line.y1) if ruler.reversed else (line.y1, line.y0))
    labelled = [*ticked(ruler, multiples), high]
    reaches = dict.fromkeys(ticked(ruler, _SHORT), 4) | dict.fromkeys(ticked(ruler), 7) | dict.fromkeys(labelled, 8)
    ticks = [((x - reach, scale(value)), (x + reach, scale(value))) for value, reach in reaches.items()]
    return [
        path(Outline.line(ends), stroke=colour, width=_BOLD if column.is_result else 1.6, id=f"stem-{number}"),
        path(Outline.line(ticks), stroke=colour, width=1.2, id=f"ticks-{number}"),
        *ValueAxis(f"scale-{number}", "left", labelled).draw(look, line, scale),
        name,
        look.text(f"({ruler.unit})", (x, line.y0 - 28), TITLE_SIZE - 1, "scale title", id=f"unit-{number}"),
    ]


def read(ink: Ink) -> Reading:
    marks = ink.all("column")
    stems = [mark.one("stem") for mark in marks]
    left, right, columns = stems[0].centre[0], stems[-1].centre[0], []
    places: dict[str, Mark | Spot] = {}
    spans = set()
    for mark, stem in zip(marks, stems, strict=True):
        x, name, is_result = stem.centre[0], mark.one("name").text, stem.paint.width == _BOLD
        column = Column(name, round((x - left) / (right - left), 3), None, is_result)
        places[f"title-{name}"] = mark.one("name")
        for ticks in mark.all("ticks"):
            scale, values, _ = read_value_axis(mark, "scale", ticks, LogScale)
            low, high = values[0], values[-1]
            title = f"{name} {mark.one('unit').text}"
            ruler = Ruler.decades(title, low, round(math.log10(high / low)))._replace(reversed=scale(low) < scale(high))
            column, (top, foot) = column._replace(ruler=ruler), sorted(scale.pixels)
            spans.add((top, foot))
            places |= {tick(name, value): stem.at((x, scale(value)), _REACH_PX) for value in ticked(ruler)}
            for height in (part / _SPOTS for part in range(_SPOTS * is_result)):
                places[result_at(height)] = stem.at((x, foot + height * (top - foot)), _REACH_PX)
        columns.append(column)
    if len(spans) != 1:
        raise Misread("the scales are not level with each other")
    return Reading(Nomogram("", tuple(columns)), places)
