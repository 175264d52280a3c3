"""What the tasks that rank share: the ranking, and the ways of misreading a figure that must not find its answer."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from trueink.authoring import Shortcut, require
from trueink.tasks.charts.curve_panels.content import Curve, Figure, Panel
from trueink.tasks.charts.curve_panels.sampling import may_be_reversed

T = TypeVar("T")
# It takes a figure and the operands, and gives each option a score. The highest ranks first.
Scores = Callable[..., Mapping[Any, float]]
Mistake = Callable[[Figure], Figure]


def ranked(scores: Mapping[T, float], rank: int = 1) -> list[T]:
    """From the highest down to this rank, which no other may share."""
    order = sorted(scores, key=scores.__getitem__, reverse=True)[:rank]
    require(sum(abs(score - scores[order[-1]]) < 1e-6 for score in scores.values()) == 1, "the rank is shared")
    return order


def _at_rank(scores: Scores, mistake: Mistake | None, figure: Figure, rank: int = 1, **operands: Any) -> set[Any]:
    found = scores(mistake(figure) if mistake else figure, **operands)
    wanted = sorted(found.values(), reverse=True)[rank - 1]
    return {option for option, score in found.items() if score == wanted}


def shortcut(name: str, scores: Scores, mistake: Mistake | None = None) -> Shortcut:
    """It ranks by these scores, in a figure that may be misread."""
    return Shortcut(name, partial(_at_rank, scores, mistake))


def unsigned(scores: Scores) -> Scores:
    """A fall counts as much as a rise."""
    return lambda figure, **operands: {option: abs(score) for option, score in scores(figure, **operands).items()}


def untangled(figure: Figure) -> Figure:
    """As if no curves crossed: each keeps the rank that it has at its end."""
    panels = []
    for panel in figure.panels:
        layers = list(zip(*map(sorted, zip(*(curve.heights for curve in panel.curves), strict=True)), strict=True))
        by_end = {layer[-1]: Curve(layer) for layer in layers}
        panels.append(panel._replace(curves=tuple(by_end[curve.heights[-1]] for curve in panel.curves)))
    return replace(figure, panels=tuple(panels))


def mixed_up(figure: Figure) -> Figure:
    """Each curve is taken for the one that ends just below it, and the lowest for the highest."""
    panels = []
    for panel in figure.panels:
        order = sorted(panel.curves, key=lambda curve: curve.heights[-1])
        panels.append(panel._replace(curves=tuple(order[order.index(curve) - 1] for curve in panel.curves)))
    return replace(figure, panels=tuple(panels))


def _flipped(panel: Panel) -> Panel:
    curves = (Curve(tuple(panel.y.intervals - height for height in curve.heights)) for curve in panel.curves)
    return panel._replace(curves=tuple(curves))


def upright(figure: Figure) -> Figure:
    """Higher on the page is taken for more. Where no axis ever runs downwards that is no mistake, and has no guess."""
    require(may_be_reversed(figure), "every axis runs upwards")
    return replace(figure, panels=tuple(_flipped(panel) if panel.y.reversed else panel for panel in figure.panels))


def on_one_axis(figure: Figure) -> Figure:
    """Every panel is read by its pixels, as if it had the first panel's axis."""
    y = figure.panels[0].y
    panels = (panel if panel.y.reversed == y.reversed else _flipped(panel) for panel in figure.panels)
    return replace(figure, panels=tuple(panel._replace(y=y) for panel in panels))


def misreadings(scores: Scores) -> list[Shortcut]:
    return [
        shortcut("ignore the crossings", scores, untangled),
        shortcut("follow another curve", scores, mixed_up),
        shortcut("ignore that an axis is reversed", scores, upright),
    ]
