"""Makes breakdowns: a topic, wholes of unequal size, and figures that are rounded to whole ticks."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from trueink.authoring import Rng
from trueink.kit.words import labels, topics
from trueink.tasks.charts.dials import apportioned
from trueink.tasks.charts.figures import figures
from trueink.tasks.charts.part_whole.content import LEAST, Breakdown, Part, Whole

if TYPE_CHECKING:
    from trueink.tasks.charts.part_whole.scene import Params


class Level(NamedTuple):
    """`pie` and `rings` are the ticks round each, and `grid` is a treemap's columns and rows."""

    wholes: int
    series: int
    pie: int
    rings: int
    grid: tuple[int, int]


LEVELS = {
    1: Level(1, 4, 20, 50, (20, 15)),
    2: Level(2, 4, 25, 60, (30, 20)),
    3: Level(4, 5, 50, 150, (45, 30)),
    4: Level(6, 6, 100, 250, (60, 40)),
    5: Level(12, 6, 100, 400, (60, 40)),
}
# Rings and treemaps need a few wholes, and a treemap has room for the names of only so many.
_FEWEST_NESTED, _MOST_COLUMNS = 3, 6


def sample(
    rng: Rng, params: "Params", wholes: int = 0, *, in_time: bool = False, totals: Sequence[float] = ()
) -> Breakdown:
    """`wholes` replaces the level's. The series' totals are about in the proportions of any `totals`."""
    level, form = LEVELS[params.level], params.form
    count = max(wholes or level.wholes, 1 if form == "pies" else _FEWEST_NESTED)
    count = min(count, _MOST_COLUMNS) if form == "treemap" else count
    topic = rng.choice([topic for topic in topics() if not topic.opposed and topic.unit != "thousands"])
    kind = rng.choice([kind for kind in map(labels, topic.categories) if kind.order != "set" or not in_time])
    series = tuple(rng.sample(topic.series, level.series))
    rows = figures(rng, kind.order, max(2, count), len(series), spread=1.2, unevenness=4)[:count]
    rows = _balanced(rows, totals) if totals else rows
    sizes, step = [sum(row) for row in rows], rng.choice(topic.steps)

    cell = rng.choice((2, 3, 4, 5, 6, 8))
    if form == "pies":
        scale = (step + 10) * rng.uniform(0.8, 1.6) / len(series)
        ticks, worths = [level.pie] * count, [max(2, round(size * scale)) for size in sizes]
    elif form == "rings":
        least = max(3 * len(series), level.rings // (2 * count)) - (params.level < 3)
        ticks, worths = apportioned(sizes, level.rings, min(least, level.rings // count)), [cell] * count
    else:
        columns, height = level.grid
        ticks, worths = [height] * count, [cell * width for width in apportioned(sizes, columns, columns // 8 + 1)]
    made = (
        Whole(name, worth, _parts(rng, series, apportioned(row, size, LEAST), params))
        for name, worth, row, size in zip(kind.some(rng, count), worths, rows, ticks, strict=True)
    )
    title = topic.title.format(noun=kind.noun)
    return Breakdown(title, topic.unit, form, series, tuple(made), cell if form == "treemap" else 0)


def _balanced(rows: list[list[float]], wanted: Sequence[float]) -> list[list[float]]:
    """Each series is scaled, so that their totals are in the wanted proportions."""
    totals = [sum(column) for column in zip(*rows, strict=True)]
    factors = [each / sum(wanted) * sum(totals) / total for each, total in zip(wanted, totals, strict=True)]
    return [[figure * factor for figure, factor in zip(row, factors, strict=True)] for row in rows]


def _parts(rng: Rng, series: Sequence[str], ticks: Sequence[int], params: "Params") -> tuple[Part, ...]:
    """In the legend's order or, from level 4, in one of their own, so that only its colour tells a part's series."""
    first, *rest = map(Part, series, ticks)
    if params.level < 4:
        return first, *rest
    return (first, *rng.shuffled(rest)) if params.form == "pies" else tuple(rng.shuffled([first, *rest]))
