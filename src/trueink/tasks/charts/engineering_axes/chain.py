"""Lookups in a row of plots, where each reading is carried to the x axis of the next."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise

from trueink.authoring import (
    WIDE,
    Number,
    Operands,
    Reject,
    Rng,
    Shortcut,
    Solution,
    Step,
    Task,
    TaskParams,
    require,
)
from trueink.tasks.charts.engineering_axes import lookups
from trueink.tasks.charts.engineering_axes.content import Plot, Sheet, frame_size, gridlines, spot
from trueink.tasks.charts.engineering_axes.sampling import codes, fanned, rippled, ruler, traces
from trueink.tasks.charts.engineering_axes.scene import SCENE
from trueink.tasks.charts.engineering_axes.topics import CHAINS
from trueink.tasks.charts.engineering_axes.weaving import woven
from trueink.tasks.charts.xy_frames import Ruler

# By level: plots, curves in each, and how many resonances a curve has, unless they are woven.
_LEVELS = {1: (2, 2, 0), 2: (2, 3, 0), 3: (3, 4, 0), 4: (3, 6, 0.5), 5: (3, 16, None)}
_DECADES, _TRIES = 2, 6
# The least slope on the page where a curve with resonances is read. On flat stretches, earlier steps would not matter.
_FLATTEST = 0.6
# In decades: how far curves may be moved to put a reading on a gridline, and how exactly it must then lie there.
_MOST_LIFT, _ON_A_GRIDLINE = 0.09, 0.002
# In decades. Among woven curves, a higher reading would enter the next plot too near its labels.
_HIGHEST_CARRIED = 1.2


def _nearest_minor(ruler: Ruler, place: float) -> tuple[float, float]:
    """Its value and its place."""
    return min(((value, at) for value, at in gridlines(ruler).items() if at % 1), key=lambda each: abs(each[1] - place))


def propose(rng: Rng, params: TaskParams, aim: float) -> tuple[Sheet, Operands]:
    """Each plot's curves are moved a little, all together, so that the reading to carry on lies on a gridline."""
    (count, curves, waves), topic = _LEVELS[params.level], rng.choice(CHAINS)
    rulers = [ruler(rng, quantity, _DECADES) for quantity in topic.quantities[: count + 1]]
    blank = Sheet(topic.title, tuple(Plot(x, y) for x, y in pairwise(rulers)))
    crossing = waves != 0
    start, place = _nearest_minor(rulers[0], rng.uniform(0.2, 1 if crossing else 1.8))
    plots: list[Plot] = []
    asked = []
    for plot, quantity, letter in zip(blank.plots, topic.quantities, topic.letters, strict=False):
        names = codes(rng, letter, curves)
        if waves is None:
            shares = woven(rng, curves, frame_size(WIDE, count))
        else:
            shares = rippled(rng, curves, quantity.sign, waves) if waves else fanned(rng, curves, quantity.sign)
        plot = plot._replace(curves=traces(rng.shuffled(names) if crossing else names, shares, plot.x, plot.y))
        highest = _HIGHEST_CARRIED if waves is None and len(plots) < count - 1 else _DECADES
        number, height = _some_fair_curve(rng, blank, plot, place, _FLATTEST if crossing else 0, highest)
        if len(plots) < count - 1:
            _, place = _nearest_minor(plot.y, height)
            plot = plot.lifted(round(place - height, 3))
            require(abs(place - height) < _MOST_LIFT and plot.fits, "no gridline is near the reading")
        plots.append(plot)
        asked.append(plot.curves[number].name)
    operands = {"curves": asked, "x": lookups.plain(start), "x_name": rulers[0].name, "y_name": rulers[-1].name}
    return Sheet(topic.title, tuple(plots), alike=crossing), operands


def _some_fair_curve(
    rng: Rng, sheet: Sheet, plot: Plot, x: float, flattest: float, highest: float
) -> tuple[int, float]:
    low = (number for number, curve in enumerate(plot.curves) if curve.height(x) < highest)
    sloping = [number for number in low if lookups.slope(sheet, plot, number, x) >= flattest]
    for number in rng.shuffled(sloping)[:_TRIES]:
        with suppress(Reject):
            return number, lookups.fair_height(sheet, plot, number, x)
    raise Reject("no curve can be followed")


def solve(sheet: Sheet, curves: Sequence[str], x: float) -> Solution:
    marks, steps = [], []
    for at, (plot, curve) in enumerate(zip(sheet.plots, curves, strict=True)):
        number = plot.number(curve)
        height = lookups.fair_height(sheet, plot, number, plot.x.place(x))
        marks.append(spot(at, number, "x", x))
        steps.append(Step("meets", curve=curve, label=f"name-{curve}", name=plot.x.name, value=x, point=marks[-1]))
        if at < len(curves) - 1:
            x, place = _nearest_minor(plot.y, height)
            require(abs(place - height) < _ON_A_GRIDLINE, "a reading is off the gridlines")
            steps.append(Step("carried", name=plot.y.name, value=x))
    return lookups.reading(plot.y, height, sheet.pitch(plot)[1], marks, steps)


def _carried(look_up: Callable[[Plot, int, float], float], sheet: Sheet, curves: Sequence[str], x: float) -> float:
    for plot, curve in zip(sheet.plots, curves, strict=True):
        x = look_up(plot, plot.number(curve), x)
    return x


def _as_if_linear(plot: Plot, number: int, x: float) -> float:
    return lookups.as_if_linear(plot.y, plot.curves[number].height(lookups.placed_as_if_linear(plot.x, x)))


def _by_printed_numbers(plot: Plot, number: int, x: float) -> float:
    return plot.y.value(plot.curves[number].height(round(plot.x.place(x))))


def _entered_at(first: int, place: float, sheet: Sheet, curves: Sequence[str]) -> float:
    """The plots before this one are skipped."""
    for plot, curve in zip(sheet.plots[first:], curves[first:], strict=True):
        place = plot.curves[plot.number(curve)].height(place)
    return sheet.plots[-1].y.value(place)


def _from_the_usual_start(sheet: Sheet, curves: Sequence[str]) -> float:
    """Where there are many curves, the start lies in the first decade."""
    return _entered_at(0, 0.6 if len(sheet.plots[0].curves) > 4 else _DECADES / 2, sheet, curves)


def _from_a_linear_start(sheet: Sheet, curves: Sequence[str], x: float) -> float:
    return _entered_at(0, lookups.placed_as_if_linear(sheet.plots[0].x, x), sheet, curves)


CHAINED_PANEL_LOOKUP_VALUE = Task(
    SCENE,
    "What value results when a reading is carried through two or three plots?",
    solve,
    propose=propose,
    version=2,
    answer=Number(),
    annotation="point_sequence",
    shortcuts=[
        Shortcut("read every axis as linear", partial(_carried, _as_if_linear)),
        Shortcut("enter each plot at the nearest printed number", partial(_carried, _by_printed_numbers)),
        Shortcut("skip the first plot", partial(_entered_at, 1, _DECADES / 2)),
        Shortcut("read only the last plot", partial(_entered_at, -1, _DECADES / 2)),
        Shortcut("ignore the starting value", _from_the_usual_start),
        Shortcut("read only the first axis as linear", _from_a_linear_start),
    ],
)
