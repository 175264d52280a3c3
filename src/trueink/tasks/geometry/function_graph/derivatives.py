"""Which small graph shows the derivative of a smooth function.

Up to level 3 the function is made of parabolas, so its derivative is made of straight lines. An option's rows stand for
slopes of 2 rows a column, which keeps the function on points of the grid. From level 4 it is one of many woven graphs,
and the options show only the columns farthest from its name.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, combinations, pairwise

from trueink.authoring import Letter, Operands, Rng, Shortcut, Solution, Step, Task, TaskParams, only, require
from trueink.kit.cards import LETTERS, lettered
from trueink.kit.scales import Ticks
from trueink.tasks.geometry.function_graph.content import NAMES, Arc, Curve, Plot, node
from trueink.tasks.geometry.function_graph.sampling import axis
from trueink.tasks.geometry.function_graph.scene import scene
from trueink.tasks.geometry.function_graph.weaving import woven

COLUMNS, SHAPES = (4, 6, 9), (6, 6, 2)
# From level 4: the columns, rows and graphs of the weave. An option has so many columns, and rows either side of zero.
WEAVES = {4: (26, 15, 6), 5: (44, 26, 13)}
_WINDOW, _WINDOW_REACH = 4, 4
_ROWS, _STEEPEST = 14, 2
# Up to level 2, the units to a column and to a row.
_ONE_SCALE = 2
# From level 3, the units to a row: of the three scales on offer, and also those that the function's own may be.
_Y_STEPS = ((2, 4, 8), (10, 20, 40))
_X_STEPS = (1, 2, 4)

# Half the function's slope, in rows a column, on each line of the grid.
Shape = tuple[int, ...]


def _heights(shape: Shape) -> list[int]:
    return list(accumulate((one + other for one, other in pairwise(shape)), initial=0))


def _fits(shape: Shape) -> bool:
    return max(_heights(shape)) - min(_heights(shape)) <= _ROWS - 4


def _shape(rng: Rng, columns: int) -> Shape:
    """It steers back when the function would stray, and is level on no two lines in a row."""
    shape, height = [rng.randint(-_STEEPEST, _STEEPEST)], 0
    for _ in range(columns):
        near = [each for each in range(-_STEEPEST, _STEEPEST + 1) if abs(each - shape[-1]) <= 2 and (each or shape[-1])]
        shape.append(rng.choice([each for each in near if abs(height + shape[-1] + 2 * each) <= 5] or near))
        height += shape[-2] + shape[-1]
    return tuple(shape)


def _shapes(rng: Rng, level: int) -> list[Shape]:
    """At level 3, each is one common shape with a slope of its own made steeper or gentler, but not reversed."""
    columns, count = COLUMNS[level - 1], SHAPES[level - 1]
    if level < 3:
        return [_shape(rng, columns) for _ in range(count)]
    base = _shape(rng, columns)
    changed = [
        (*base[:at], (3 if base[at] > 0 else -3) - base[at], *base[at + 1 :]) for at in range(2, columns) if base[at]
    ]
    return rng.shuffled(filter(_fits, changed))[:count]


def _option(x: Ticks, shape: Shape, step: int) -> Plot:
    rows = [half + _STEEPEST + 1 for half in shape]
    reach = (_STEEPEST + 1) * step
    return Plot(x, Ticks(-reach, reach, step), {"": Curve.unbroken([Arc.straight(*ends) for ends in pairwise(rows)])})


def _halves(option: Plot) -> Shape:
    arcs = option.curves[""].arcs
    return tuple(row - _STEEPEST - 1 for row in (arcs[0].start, *(arc.end for arc in arcs)))


def _antiderivative(option: Plot, rows_below_zero: int) -> Plot:
    """In the middle of its grid. Its rows are worth what makes a slope of 2 rows a column one of the option's rows."""
    shape, step = _halves(option), round(option.y.step * option.x.step / 2)
    heights = _heights(shape)
    lift = (_ROWS - max(heights) - min(heights)) // 2
    arcs = [Arc(lift + a, lift + b, 2 * m, 2 * n) for (a, m), (b, n) in pairwise(zip(heights, shape, strict=True))]
    return Plot(
        option.x, Ticks(-rows_below_zero * step, (_ROWS - rows_below_zero) * step, step), {"f": Curve.unbroken(arcs)}
    )


def _scales(rng: Rng, ladders: Sequence[Sequence[int]] = _Y_STEPS) -> tuple[Sequence[int], int, int]:
    """The options' units to a row, the right one of them, and the units to a column.

    Each is right equally often, and then either of the function's axes alone tells it just half the time.
    """
    steps = rng.choice(ladders)
    right = rng.choice(steps)
    return steps, right, rng.choice([x_step for x_step in _X_STEPS if right * x_step / 2 in steps])


def _window(curve: Curve, x_step: int, step: int) -> Plot:
    """The derivative of its first columns, where a slope of 1 row a column is worth `step`. A cubic's is a parabola."""
    arcs = [
        Arc(m + _WINDOW_REACH, n + _WINDOW_REACH, 6 * (b - a) - 4 * m - 2 * n, 2 * m + 4 * n - 6 * (b - a))
        for a, b, m, n in curve.arcs[:_WINDOW]
    ]
    reach = _WINDOW_REACH * step
    return Plot(Ticks(0, _WINDOW * x_step, x_step), Ticks(-reach, reach, step), {"": Curve.unbroken(arcs)})


def _are_rivals(pair: tuple[Curve, Curve]) -> bool:
    """They start alike, and then one rises where the other falls."""
    (first, other_first), *rest = (
        (a.rise, b.rise) for a, b in zip(*(each.arcs[:_WINDOW] for each in pair), strict=True)
    )
    return first == other_first and any(a * b < 0 for a, b in rest)


def _crossings(pair: tuple[Curve, Curve]) -> int:
    return sum((a.start > b.start) != (a.end > b.end) for a, b in zip(pair[0].arcs, pair[1].arcs, strict=True))


def _in_a_weave(rng: Rng, level: int, letter: str) -> Plot:
    """The options come from the two rivals that cross most often. Either of them is then named f."""
    columns, rows, count = WEAVES[level]
    curves = woven(rng, columns, rows, count, 0, straight=False)
    pairs = list(filter(_are_rivals, combinations(curves, 2)))
    require(pairs, "no two graphs start alike")
    function, rival = rng.shuffled(max(pairs, key=_crossings))
    steps, right_step, x_step = _scales(rng, _Y_STEPS[:1])
    options = [_window(curve, x_step, step // 2) for curve in (function, rival) for step in steps]
    right = options.pop(steps.index(right_step))
    named = zip(NAMES, [function, *rng.shuffled(curve for curve in curves if curve != function)], strict=False)
    x, y = Ticks(0, columns * x_step, x_step), axis(rng, rows, right_step * x_step // 2)
    return Plot(x, y, dict(sorted(named)), lettered(rng, right, rng.shuffled(options), letter))


def propose(rng: Rng, params: TaskParams, letter: str) -> tuple[Plot, Operands]:
    """The options come first: each shape at each scale. The function is then made from any one of them."""
    if params.level in WEAVES:
        return _in_a_weave(rng, params.level, letter), {"graphs": "woven"}
    at = params.level - 1
    steps, right_step, x_step = ([_ONE_SCALE], _ONE_SCALE, _ONE_SCALE) if params.level < 3 else _scales(rng)
    shapes, x = _shapes(rng, params.level), axis(rng, COLUMNS[at], x_step)
    require(len(set(shapes)) == SHAPES[at] and all(map(_fits, shapes)), "too few shapes fit the grid")
    options = rng.shuffled(_option(x, shape, step) for shape in shapes for step in steps)
    right = next(option for option in options if option.y.step == right_step)
    wrong = [option for option in options if option != right]
    plot = replace(_antiderivative(right, rng.randint(3, _ROWS - 3)), options=lettered(rng, right, wrong, letter))
    return plot, {"graphs": "alone"}


def _slopes(plot: Plot) -> list[Fraction]:
    """The mean slope of the function across each column that the options show."""
    arcs = plot.curves["f"].arcs[: plot.options["A"].x.intervals]
    return [Fraction(arc.rise * round(plot.y.step), round(plot.x.step)) for arc in arcs]


def _means(option: Plot) -> list[Fraction]:
    return [
        Fraction(option.y_at(start) + option.y_at(end), 2)
        + Fraction((start_slope - end_slope) * round(option.y.step), 12)
        for start, end, start_slope, end_slope in option.curves[""].arcs
    ]


def _matching(plot: Plot, trait: Callable[[Sequence[Fraction]], Hashable] = tuple) -> set[str]:
    wanted = trait(_slopes(plot))
    return {letter for letter, option in plot.options.items() if trait(_means(option)) == wanted}


def match(plot: Plot) -> Solution:
    letter, slopes, arcs = only(_matching(plot), "option that fits"), _slopes(plot), plot.curves["f"].arcs
    steps = [Step("scales", across=plot.x.step, up=plot.y.step), Step("mean_slope")]
    if len(plot.curves) > 1:
        steps.insert(0, Step("follow", via=[node(at, arcs[at].start) for at in range(len(arcs) - 2, -1, -2)]))
    for other, option in plot.options.items():
        means = _means(option)
        for at in [at for at, slope in enumerate(slopes) if slope != means[at]][:1]:
            ends = {"start": node(at, arcs[at].start), "end": node(at + 1, arcs[at].end)}
            numbers = {"a": plot.x_at(at), "b": plot.x_at(at + 1), "slope": slopes[at], "mean": means[at]}
            steps.append(Step("not_derivative", letter=other, **ends, **numbers))
    steps.append(Step("derivative", letter=letter, option=f"option-{letter}"))
    return Solution(letter, f"option-{letter}", steps, options={each: f"option-{each}" for each in plot.options})


def _with_names_swapped(plot: Plot) -> Iterator[Plot]:
    swaps = (plot.with_curve("f", curve).with_curve(name, plot.curves["f"]) for name, curve in plot.curves.items())
    return (swapped for swapped in swaps if _matching(swapped) - _matching(plot))


def _from_another_option(plot: Plot, rng: Rng) -> Iterator[Plot]:
    if len(plot.curves) > 1:
        yield from _with_names_swapped(plot)
        return
    for option in rng.shuffled(plot.options.values()):
        yield replace(_antiderivative(option, round(-plot.y.low / plot.y.step)), options=plot.options)


def _signs(slopes: Sequence[Fraction]) -> Hashable:
    return tuple(slope > 0 for slope in slopes)


def _in_proportion(slopes: Sequence[Fraction]) -> Hashable:
    steepest = max(map(abs, slopes)) or 1
    return tuple(slope / steepest for slope in slopes)


def _at_the_functions_scale(plot: Plot) -> set[str]:
    alike = _matching(plot, _in_proportion)
    return {letter for letter in alike if plot.options[letter].y.step == plot.y.step} or alike


def _by_one_axis(plot: Plot, step: float, steps: Sequence[float]) -> set[str]:
    """The right shape, at the scale that is likeliest when one of the function's axes has this one of its `steps`."""
    alike = sorted(_matching(plot, _in_proportion), key=lambda letter: plot.options[letter].y.step)
    return {alike[0]} if step == steps[0] else {alike[-1]} if step == steps[-1] else {alike[0], alike[-1]}


def _without_the_x_axis(plot: Plot) -> set[str]:
    steps = _Y_STEPS[0] if len(plot.curves) > 1 else sorted(option.y.step for option in plot.options.values())
    return _by_one_axis(plot, plot.y.step, steps)


def _features(plot: Plot) -> dict[str, list[float]]:
    shapes = {letter: _halves(option) for letter, option in plot.options.items()}
    return {
        letter: [
            plot.options[letter].y.step,
            sum(shape),
            sum(map(abs, shape)),
            sum(abs(a - b) for a, b in pairwise(shape)),
        ]
        for letter, shape in shapes.items()
    }


DERIVATIVE_MATCH_LABEL = Task(
    scene(),
    "Which small graph shows the derivative of the function?",
    match,
    answer=Letter(LETTERS),
    annotation="bbox",
    propose=propose,
    edits=_from_another_option,
    features=_features,
    identity=lambda plot: (plot, {}),
    shortcuts=(
        Shortcut("only where it rises and falls", lambda plot: _matching(plot, _signs)),
        Shortcut("the shape, but not the scale", lambda plot: _matching(plot, _in_proportion)),
        Shortcut("the shape, on a y axis with the function's own step", _at_the_functions_scale),
        Shortcut("the shape, and never the x axis", _without_the_x_axis),
        Shortcut(
            "the shape, and never the function's y axis", lambda plot: _by_one_axis(plot, plot.x.step, _X_STEPS[::-1])
        ),
        Shortcut("only the first column", lambda plot: _matching(plot, lambda slopes: slopes[0])),
    ),
    version=3,
)
