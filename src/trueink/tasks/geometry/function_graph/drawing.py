"""Draws a plot: its grid and axes, its curves with their dots and names, and any options under it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from trueink.authoring import LARGE, Look
from trueink.kit.axes import ValueAxis, rules
from trueink.kit.cards import slots
from trueink.kit.dashes import dashed
from trueink.kit.palettes import ink_on, standing_out
from trueink.kit.scales import LinearScale
from trueink.picture import Box, Element, Outline, Picture, Point, group, path
from trueink.tasks.geometry.function_graph.content import BEYOND, Curve, Plot
from trueink.tasks.geometry.styles import Style, style_of

_ALONE, _ABOVE_OPTIONS, _OPTIONS = (
    Box(110.5, 52.5, 1040.5, 816.5),
    Box(110.5, 52.5, 1040.5, 420.5),
    Box(44, 462, 1092, 852),
)
# A weave needs more room, so its options stand in one row.
_WEAVE_ABOVE_OPTIONS, _ROW_OF_OPTIONS = Box(110.5, 52.5, 1040.5, 598.5), Box(44, 634, 1092, 852)
# Blue and orange, by the ink that reads best on the ground.
_COLOURS = {"#000000": ("#1457b8", "#a34700"), "#ffffff": ("#8cc4ff", "#ffb066")}
_GRID_CONTRAST = 1.6
# A row lower than this takes smaller dots and names, and thinner lines.
_FINE_ROW_PX = 26


class _Panel:
    """A plot in its box. `tag` keeps its ids apart from those of other panels."""

    def __init__(self, plot: Plot, box: Box, look: Look, style: Style, tag: str = "") -> None:
        self.plot, self.box, self.style, self.tag = plot, box, style, tag
        self.look = replace(look, theme=replace(look.theme, ink=style.name))

    def pixel(self, column: float, row: float) -> Point:
        box, plot = self.box, self.plot
        return box.x0 + column * box.width / plot.x.intervals, box.y1 - row * box.height / plot.y.intervals

    def axes(self) -> Iterator[Element]:
        box, plot, style = self.box, self.plot, self.style
        across, up = LinearScale(plot.x[:2], (box.x0, box.x1)), LinearScale(plot.y[:2], (box.y1, box.y0))
        faint = standing_out(style.ground, style.ground, _GRID_CONTRAST)
        yield path(Outline.rect(box), style.ground)
        yield rules(box, "bottom", [across(x) for x in plot.x.values], faint, id=f"columns{self.tag}")
        yield rules(box, "left", [up(y) for y in plot.y.values], faint, id=f"rows{self.tag}")
        zeros = [[(box.x0, up(0)), (box.x1, up(0))], [(across(0), box.y0), (across(0), box.y1)]]
        yield path(Outline.line(zeros), stroke=standing_out(style.ground, style.ground, 3.2), width=1.5)
        yield from ValueAxis(f"x{self.tag}", "bottom", plot.x.values).draw(self.look, box, across)
        yield from ValueAxis(f"y{self.tag}", "left", plot.y.values).draw(self.look, box, up)

    def _outline(self, curve: Curve) -> Outline:
        ops, points = "", list[Point]()
        for column, arc in enumerate(curve.arcs):
            is_joined = column and curve.arcs[column - 1].end == arc.start and abs(arc.start) != BEYOND
            ops += "C" if is_joined else "MC"
            points += [self.pixel(column + x, y) for x, y in arc.controls(self.plot.y.intervals)[bool(is_joined) :]]
        return Outline(ops, np.array(points))

    def curves(self) -> Iterator[Element]:
        """Two curves differ in colour. More are drawn alike, and must be followed from their names."""
        style, curves = self.style, self.plot.curves
        colours = {1: [style.mark], 2: _COLOURS[ink_on(style.ground)]}.get(len(curves), [style.line] * len(curves))
        width = min(style.width, 2.4) if len(curves) > 2 or self.tag else style.width + 0.6
        radius, name_size = 6.0, 18
        if len(curves) > 2 and self.box.height / self.plot.y.intervals < _FINE_ROW_PX:
            radius, name_size, width = 4.5, 13, min(width, 2)
        dots = []
        for number, ((name, curve), colour) in enumerate(zip(curves.items(), colours, strict=True)):
            for column in (column for column, arc in enumerate(curve.arcs) if abs(arc.start) == BEYOND):
                line = dashed([self.pixel(column, 0), self.pixel(column, self.plot.y.intervals)], "long", 1.6)
                yield path(line, stroke=style.line, width=1.6, id=f"asymptote-{column}")
            yield path(self._outline(curve), stroke=colour, width=width, id=f"curve{self.tag}-{number}")
            for (column, row), is_filled in curve.dots().items():
                disc = Outline.ellipse(self.pixel(column, row), radius)
                dots.append(path(disc, colour if is_filled else style.ground, colour, 2.2, id=f"dot-{column}-{row}"))
            if name:
                x, y = self.pixel(len(curve.arcs), curve.arcs[-1].end)
                yield self.look.text(
                    name, (x + 12, y - 2), name_size, "name", colour, align="left", id=f"name-{number}"
                )
        yield from dots


def draw(plot: Plot, look: Look) -> Picture:
    style = style_of(LARGE, look)
    above, cards, (left, right) = _ABOVE_OPTIONS, slots(_OPTIONS, 3, 2, 8), (60, 24)
    if len(plot.curves) > 1:
        above, cards, (left, right) = _WEAVE_ABOVE_OPTIONS, slots(_ROW_OF_OPTIONS, 6, 1, 6), (54, 14)
    main = _Panel(plot, above if plot.options else _ALONE, look, style)
    box = main.box
    letters = [
        look.text("x", (box.x1 + 34, box.y1 + 17), 16, "axis title", style.name),
        look.text("y", (box.x0 - 68, box.centre[1]), 16, "axis title", style.name),
    ]
    elements = [*style.furniture, group([*main.axes(), *main.curves(), *letters], id="plot")]
    for (letter, option), card in zip(plot.options.items(), cards, strict=False):
        box = Box(card.x0 + left, card.y0 + 34, card.x1 - right, card.y1 - 32)
        panel = _Panel(option, box, look, style, f"-{letter}")
        edge = path(Outline.rect(card, 8), style.ground, standing_out(style.ground, style.ground, _GRID_CONTRAST))
        title = look.text(
            letter, (card.centre[0], card.y0 + 17), 16, "candidate_label", style.name, id=f"title-{letter}"
        )
        elements.append(group([edge, *panel.axes(), *panel.curves(), title], id=f"option-{letter}"))
    return look.page(LARGE, elements)
