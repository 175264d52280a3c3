"""Draws a chart from the outside in: the heading, legend and axes take their room, and the plot has the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from trueink.authoring import (
    LARGE,
    SMALL,
    SQUARE,
    TALL,
    WIDE,
    Box,
    Element,
    Look,
    Outline,
    Picture,
    Point,
    group,
    ink_on,
    mix,
    path,
    require,
    standing_out,
)
from trueink.authoring.charts import (
    BandAxis,
    BandScale,
    Fill,
    Legend,
    LinearScale,
    Side,
    Swatch,
    Ticks,
    ValueAxis,
    filled,
    marker,
    rules,
    tick_marks,
)
from trueink.tasks.charts.multiseries.content import Bar, Chart, Line
from trueink.tasks.charts.multiseries.styles import fills_of, heading, line_color
from trueink.tasks.charts.multiseries.weeks import LABELLED_WEEKS, respaced
from trueink.tasks.charts.styles import backdrop, paper_of, style_of

_NUMBER_SIZE = 13
_LEGEND_GAP = 24
_MARKER_RADIUS, _CROWDED_MARKER_RADIUS = 5.5, 4.5
_LEAST_GRID_PX = 5
# The label of a long run's last week reaches beyond the plot.
_LAST_WEEK_ROOM = 16
# In a long run: the share of a band where the gridlines show, and a bar's thickness, to which its edge adds a pixel.
_LONG_GAP, _LONG_BAR_PX = 0.28, 7


@dataclass(frozen=True)
class Plot:
    """Where the bars go. In an `upright` plot they stand, and otherwise they lie."""

    box: Box
    upright: bool
    bands: BandScale

    def scale(self, ticks: Ticks) -> LinearScale:
        pixels = (self.box.y1, self.box.y0) if self.upright else (self.box.x0, self.box.x1)
        return LinearScale((ticks.low, ticks.high), pixels)


def draw(chart: Chart, look: Look) -> Picture:
    upright, fills = look.choices["direction"] == "vertical", fills_of(chart, look)
    canvas = _canvas(chart, look, upright)
    behind, room = backdrop(look, canvas)
    titles, room = heading(chart, look, room)
    legend, room = _legend(chart, look, fills, room)
    plot, labels = _axes(chart, look, upright, room)
    under, over = _ruling(chart, look, plot)
    bars = [_swatch(look, fills[bar.series], bar_box(chart, plot, bar), bar.id) for bar in chart.bars]
    numbers = _numbers(chart, look, plot, fills)
    line = _line(chart, chart.line, look, plot) if chart.line else []
    elements = [*behind, *titles, *under, *bars, *over, *numbers, *line, *labels, *legend]
    return look.page(canvas, elements, paper_of(look))


def _canvas(chart: Chart, look: Look, upright: bool) -> Box:
    """More bars get more room, so that none is ever thin."""
    many = len(chart.categories) > 8
    if chart.is_long:
        return LARGE if upright else TALL
    if chart.layout != "grouped":
        return (LARGE if upright or look.choices["legend"] == "right" else SQUARE) if many else SMALL
    if upright:
        return WIDE if many else SMALL
    return TALL if many else SQUARE if len(chart.series) > 2 else SMALL


def _legend(chart: Chart, look: Look, fills: Sequence[Fill], room: Box) -> tuple[list[Element], Box]:
    entries: dict[str, Swatch] = {
        name: partial(_swatch, look, fill) for name, fill in zip(chart.series, fills, strict=True)
    }
    place, upright = look.choices["legend"], look.choices["direction"] == "vertical"
    if place == "right" and upright and chart.is_long:
        place = "top"  # The stacks need the whole width.
    if place == "right" and upright and chart.layout != "grouped":
        entries = dict(reversed(entries.items()))  # It reads downwards, as the stacks do.
    if chart.line:
        entries[chart.line.name] = partial(_line_swatch, chart, look)
    legend = Legend(look, entries, 0 if place == "right" else room.width)
    width, height = legend.size
    if place == "right":
        corner = room.x1 - width, room.centre[1] - height / 2 - _LEGEND_GAP
        return legend.draw(corner), room._replace(x1=corner[0] - _LEGEND_GAP)
    x = room.x0 if style_of(look).subtitled else room.centre[0] - width / 2
    if place == "top":
        return legend.draw((x, room.y0)), room._replace(y0=room.y0 + height + _LEGEND_GAP - 8)
    return legend.draw((x, room.y1 - height)), room._replace(y1=room.y1 - height - _LEGEND_GAP)


def _axes(chart: Chart, look: Look, upright: bool, room: Box) -> tuple[Plot, list[Element]]:
    style, line = style_of(look), chart.line
    title = "" if style.subtitled and not line else f"{chart.measure} ({chart.unit})"
    values = ValueAxis("value_axis", _value_side(upright), chart.ticks.values, title, chart.layout == "diverging")
    labelled = LABELLED_WEEKS if chart.is_long else chart.categories
    names = BandAxis("category_axis", "bottom" if upright else "left", labelled)
    second = ValueAxis("line_axis", "right", line.ticks.values, f"{line.name} ({chart.unit})") if line else None

    if upright:
        left, right = _crisp(room.x0 + values.depth(look)), _crisp(room.x1 - (second.depth(look) if second else 0))
        right -= _LAST_WEEK_ROOM * (chart.is_long and not second)
        bottom = _crisp(room.y1 - names.depth(look, (right - left) / len(labelled)))
        top, bottom = _ruled_span(chart, room.y0 + 6, bottom)
        box = Box(left, top, right, bottom)
    else:
        left, bottom = _crisp(room.x0 + names.depth(look, 0)), _crisp(room.y1 - values.depth(look))
        left, right = _ruled_span(chart, left, room.x1 - 16)
        box = Box(left, _crisp(room.y0), right, bottom)
    widest_gap = 0.9 / len(chart.series) if chart.layout == "grouped" else 0.28 if chart.printed else 1
    gap = _LONG_GAP if chart.is_long else min(style.gap, widest_gap)
    plot = Plot(box, upright, BandScale(chart.categories, box[::2] if upright else box[1::2], gap))

    named = respaced(plot.bands, labelled) if chart.is_long else plot.bands
    labels = [*values.draw(look, box, plot.scale(chart.ticks)), *names.draw(look, box, named)]
    if line and second:
        labels += second.draw(look, box, plot.scale(line.ticks))
    return plot, labels


def _ruled_span(chart: Chart, start: float, end: float) -> tuple[float, float]:
    """The middle of this span that puts a whole number of pixels between gridlines, which keeps them crisp."""
    gaps = chart.ticks.intervals * chart.parts
    pitch, spare = divmod(end - start, gaps)
    require(pitch >= _LEAST_GRID_PX, "the gridlines are too close")
    first = _crisp(start + spare / 2 - 0.5)
    return first, first + pitch * gaps


def _value_side(upright: bool) -> Side:
    return "left" if upright else "bottom"


def _crisp(pixel: float) -> float:
    return round(pixel) + 0.5


def _ruling(chart: Chart, look: Look, plot: Plot) -> tuple[list[Element], list[Element]]:
    """The lines under the bars, and those over them."""
    ink, side, scale = look.theme.ink, _value_side(plot.upright), plot.scale(chart.ticks)
    pixels = [scale(value) for value in chart.ticks.values]
    # Thin lines need more contrast on a dark page.
    shade, boost = partial(standing_out, paper_of(look), paper_of(look)), 1.25 if look.theme.dark else 1
    under = [rules(plot.box, side, pixels, shade(boost * (4 if chart.parts > 2 else 2.6)), id="gridlines")]
    if minor := [scale(value) for value in chart.gridlines.values if value % chart.ticks.step]:
        under.append(rules(plot.box, side, minor, shade(boost * 1.55), id="minor_gridlines"))
    if style_of(look).engraved:
        middles = [plot.bands(name) for name in chart.categories]
        under += [path(Outline.rect(plot.box), stroke=ink, id="frame"), tick_marks(plot.box, side, pixels, ink)]
        under.append(tick_marks(plot.box, "bottom" if plot.upright else "left", middles, ink))
    baseline = scale(max(0, chart.ticks.low))
    return under, [rules(plot.box, side, [baseline], mix(ink, paper_of(look), 0.15), 1.5, id="baseline")]


def bar_box(chart: Chart, plot: Plot, bar: Bar) -> Box:
    beside = (bar.series, len(chart.series)) if chart.layout == "grouped" else ()
    near, far = map(_crisp, plot.bands.slot(chart.categories[bar.category], *beside))
    if chart.is_long:  # Among so many, a pixel more or less would show.
        far = near + _LONG_BAR_PX
    scale = plot.scale(chart.ticks)
    low, high = sorted(scale(max(end, chart.ticks.low)) for end in (bar.start, bar.end))
    return Box(near, low, far, high) if plot.upright else Box(low, near, high, far)


def _swatch(look: Look, fill: Fill, box: Box, id: str) -> Element:
    """A bar, or its sample in the legend. A pale one has a darker edge, to stand out from the paper."""
    edge = look.theme.ink if style_of(look).engraved else standing_out(fill.color, paper_of(look))
    return filled(box, fill, edge, id)


def _numbers(chart: Chart, look: Look, plot: Plot, fills: Sequence[Fill]) -> list[Element]:
    """The printed numbers. A plate under each keeps hatching away from it."""
    if chart.printed is None:
        return []
    drawn = []
    for bar in (bar for bar in chart.bars if chart.printed[bar.category][bar.series]):
        number, fill = str(chart.printed[bar.category][bar.series]), fills[bar.series]
        box, where = bar_box(chart, plot, bar), f"{bar.category}-{bar.series}"
        at = box.centre
        plate = Box.around(at, look.font.width(number, _NUMBER_SIZE) + 5, _NUMBER_SIZE + 6)
        require(box.contains(plate), "a number does not fit its bar")
        if fill.hatching != "plain":
            drawn.append(path(Outline.rect(plate), fill.color, id=f"plate-{where}"))
        drawn.append(look.text(number, at, _NUMBER_SIZE, "number", ink_on(fill.color), id=f"number-{where}"))
    return drawn


def _line(chart: Chart, line: Line, look: Look, plot: Plot) -> list[Element]:
    """A pale casing keeps it clear where it crosses dark bars."""
    scale, color, radius = plot.scale(line.ticks), line_color(chart, look), _marker_radius(chart)
    points = [(plot.bands(name), scale(value)) for name, value in zip(plot.bands.names, line.values, strict=True)]
    halos = [path(marker(_marker_shape(chart, look), point, radius + 1.8), paper_of(look)) for point in points]
    return [
        group([path(Outline.line(points), stroke=paper_of(look), width=5), *halos], id="casing"),
        path(Outline.line(points), stroke=color, width=2.5, id="line"),
        *(_marker(chart, look, point, color, f"marker-{index}") for index, point in enumerate(points)),
    ]


def _marker_shape(chart: Chart, look: Look) -> str:
    """Among close gridlines it is a diamond, whose tips point along the one that it lies on."""
    return "diamond" if chart.parts > 2 else style_of(look).marker


def _marker_radius(chart: Chart) -> float:
    return _CROWDED_MARKER_RADIUS if chart.is_long else _MARKER_RADIUS


def _marker(chart: Chart, look: Look, at: Point, color: str, id: str = "") -> Element:
    return path(marker(_marker_shape(chart, look), at, _marker_radius(chart)), color, id=id)


def _line_swatch(chart: Chart, look: Look, box: Box, id: str) -> Element:
    y, color = box.centre[1], line_color(chart, look)
    stroke = path(Outline.line([(box.x0 - 2, y), (box.x1 + 2, y)]), stroke=color, width=2.5)
    return group([stroke, _marker(chart, look, box.centre, color)], id=id)
