"""Reading one curve on log-log axes, either way round."""

from collections.abc import Callable
from functools import partial

from trueink.authoring import LARGE, Number, Operands, Rng, Shortcut, Solution, Step, Task, TaskParams, require
from trueink.tasks.charts.engineering_axes import lookups
from trueink.tasks.charts.engineering_axes.content import Plot, Sheet, frame_size, gridlines, spot
from trueink.tasks.charts.engineering_axes.sampling import codes, fanned, last_tangles, rippled, ruler, traces
from trueink.tasks.charts.engineering_axes.scene import SCENE
from trueink.tasks.charts.engineering_axes.topics import DATASHEETS
from trueink.tasks.charts.engineering_axes.weaving import woven
from trueink.tasks.charts.xy_frames import Ruler

# By level: curves, the decades of each axis, and how many resonances a curve has, unless they are woven.
_LEVELS = {1: (2, 2, 0), 2: (4, 3, 0), 3: (6, 3, 0), 4: (8, 4, 1.2), 5: (17, 4, None)}
# Where curves cross, the point lies in this share of the frame, far from their labels.
_FAR_SHARE = 0.3
# The least slope at which a curve may cross a level gridline, and how near it may come without crossing.
_FLATTEST, _GRAZE_PX = 0.25, 5


def sample(rng: Rng, params: TaskParams) -> Sheet:
    (count, decades, waves), topic = _LEVELS[params.level], rng.choice(DATASHEETS)
    x, y, names = ruler(rng, topic.x, decades), ruler(rng, topic.y, decades), codes(rng, topic.letter, count)
    if waves is None:
        plot = Plot(x, y, curves=traces(rng.shuffled(names), woven(rng, count, frame_size(LARGE)), x, y))
    elif waves:
        plot = Plot(x, y, curves=traces(rng.shuffled(names), rippled(rng, count, topic.x.sign, waves), x, y))
    else:
        plot = Plot(x, y, family=traces(names[:: topic.x.sign], fanned(rng, count, topic.x.sign), x, y))
    return Sheet(topic.title, (plot,), alike=bool(plot.curves))


def _names(plot: Plot) -> Operands:
    return {"x_name": plot.x.name, "y_name": plot.y.name}


def ask_at_x(rng: Rng, sheet: Sheet, params: TaskParams) -> Operands:
    """At level 1 it may be a printed number. Beyond that it is always a minor gridline."""
    (plot,) = sheet.plots
    reach = plot.x.intervals * (_FAR_SHARE if plot.curves else 1)
    xs = [value for value, place in gridlines(plot.x).items() if place < reach and (place % 1 or params.level == 1)]
    return {"curve": rng.choice(plot.traces).name, "x": lookups.plain(rng.choice(xs)), **_names(plot)}


def read_y(sheet: Sheet, curve: str, x: float) -> Solution:
    (plot,) = sheet.plots
    number = plot.number(curve)
    height, at = lookups.fair_height(sheet, plot, number, plot.x.place(x)), spot(0, number, "x", x)
    step = Step("meets", curve=curve, label=f"name-{curve}", name=plot.x.name, value=x, point=at)
    return lookups.reading(plot.y, height, sheet.pitch(plot)[1], at, [step])


def _y_by(
    height: Callable[[Plot, int, float], float],
    value: Callable[[Ruler, float], float],
    sheet: Sheet,
    curve: str,
    x: float,
) -> float:
    (plot,) = sheet.plots
    return value(plot.y, height(plot, plot.number(curve), x))


def _height(plot: Plot, number: int, x: float) -> float:
    return plot.traces[number].height(plot.x.place(x))


LOG_AXIS_READOUT_VALUE = Task(
    SCENE,
    "What is a curve's value at some x, on logarithmic axes?",
    read_y,
    sample=sample,
    ask=ask_at_x,
    version=2,
    answer=Number(),
    annotation="point",
    shortcuts=[
        Shortcut("read the y axis as linear", partial(_y_by, _height, lookups.as_if_linear)),
        Shortcut("the nearest printed number", partial(_y_by, _height, lookups.nearest_printed)),
        Shortcut(
            "read the x axis as linear",
            partial(
                _y_by, lambda plot, at, x: plot.traces[at].height(lookups.placed_as_if_linear(plot.x, x)), Ruler.value
            ),
        ),
        Shortcut("read the next curve", partial(_y_by, lambda plot, at, x: _height(plot, at - 1, x), Ruler.value)),
        Shortcut("read the curve's end", partial(_y_by, lambda plot, at, x: plot.traces[at].ys[-1], Ruler.value)),
    ],
)


def ask_at_y(rng: Rng, sheet: Sheet, params: TaskParams) -> Operands:
    """It is the gridline nearest to the curve at some x that could be the answer."""
    (plot,) = sheet.plots
    trace, ruled = rng.choice(plot.traces), gridlines(plot.y)
    height = trace.height(plot.x.intervals * rng.uniform(0.03, _FAR_SHARE if plot.curves else 0.68))
    y = min(ruled, key=lambda value: abs(ruled[value] - height))
    return {"curve": trace.name, "y": lookups.plain(y), **_names(plot)}


def read_x(sheet: Sheet, curve: str, y: float) -> Solution:
    """The first crossing is plain only if the curve does not turn back just short of the gridline before it."""
    (plot,) = sheet.plots
    number, height = plot.number(curve), plot.y.place(y)
    trace, (across, up) = plot.traces[number], sheet.pitch(plot)
    found = trace.reaches(height)
    require(found, "the curve never has that value")
    for nudge in (-_GRAZE_PX, _GRAZE_PX):
        near = trace.reaches(height + nudge / up)
        require(near and abs(near[0] - found[0]) * across < _GRAZE_PX / _FLATTEST, "the curve grazes the gridline")
    lookups.fair_height(sheet, plot, number, found[0])
    require(last_tangles(plot, (across, up))[number] < 0, "an earlier crossing cannot be ruled out")
    require(not plot.curves or found[0] < _FAR_SHARE * plot.x.intervals, "the point is near the labels")
    at, slack = spot(0, number, "y", y), max(lookups.TOLERANCE_PX, 1.5 / lookups.slope(sheet, plot, number, found[0]))
    step = Step("meets", curve=curve, label=f"name-{curve}", name=plot.y.name, value=y, point=at)
    return lookups.reading(plot.x, found[0], across, at, [step], slack)


def _x_by(
    value: Callable[[Ruler, float], float],
    place: Callable[[Ruler, float], float],
    slip: int,
    sheet: Sheet,
    curve: str,
    y: float,
) -> float | None:
    (plot,) = sheet.plots
    found = plot.traces[plot.number(curve) - slip].reaches(place(plot.y, y))
    return value(plot.x, found[0]) if found else None


INVERSE_READOUT_VALUE = Task(
    SCENE,
    "At what x does a curve first have some value, on logarithmic axes?",
    read_x,
    sample=sample,
    ask=ask_at_y,
    version=2,
    answer=Number(),
    annotation="point",
    shortcuts=[
        Shortcut("read the x axis as linear", partial(_x_by, lookups.as_if_linear, Ruler.place, 0)),
        Shortcut("the nearest printed number", partial(_x_by, lookups.nearest_printed, Ruler.place, 0)),
        Shortcut("read the y axis as linear", partial(_x_by, Ruler.value, lookups.placed_as_if_linear, 0)),
        Shortcut("read the next curve", partial(_x_by, Ruler.value, Ruler.place, 1)),
    ],
)
