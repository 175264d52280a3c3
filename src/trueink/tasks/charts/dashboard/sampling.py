"""Makes dashboards. No two categories tie in any measure, and a task may say how they rank in each."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from trueink.authoring import Rng, TaskParams
from trueink.kit.scales import Ticks
from trueink.kit.words import labels
from trueink.tasks.charts.dashboard.content import KINDS, Board, Panel, counted_colors


class Level(NamedTuple):
    """`ticks` go round the pie, whose `thinnest` slice has so many. `bars` and `boxes` count steps of their axes."""

    categories: int
    ticks: int
    thinnest: int
    bars: int
    boxes: int
    weeks: int
    colors: int
    # How many cells of a row may have a colour that is counted.
    counted: range


LEVELS = {
    1: Level(4, 20, 2, 10, 12, 5, 4, range(6)),
    2: Level(5, 25, 2, 10, 20, 7, 5, range(8)),
    3: Level(7, 50, 3, 30, 30, 10, 6, range(1, 10)),
    4: Level(8, 100, 6, 40, 40, 16, 7, range(2, 12)),
    5: Level(10, 100, 5, 50, 50, 26, 7, range(5, 17)),
}


class Subject(NamedTuple):
    """The titles of the page and its panels. The heat map's scale has a lowest value and a step."""

    title: str
    pie: str
    bars: str
    boxes: str
    heat: str
    heat_scale: tuple[int, int]


_SUBJECTS = (
    Subject("Library service", "Share of members", "Loans (books)", "Loan length (days)", "Visits a day", (100, 50)),
    Subject("Bus network", "Share of the fleet", "Daily trips", "Journey time (minutes)", "Late arrivals (%)", (0, 5)),
    Subject(
        "Walk-in clinics", "Share of staff", "Patients seen", "Waiting time (minutes)", "Rooms in use (%)", (30, 10)
    ),
    Subject("Water supply", "Share of customers", "Use (megalitres)", "Repair time (hours)", "Rainfall (mm)", (0, 10)),
    Subject("Parcel depots", "Share of vans", "Parcels sent", "Delivery time (hours)", "Returns a day", (20, 20)),
    Subject("Recycling centres", "Share of sites", "Collected (tonnes)", "Load weight (kg)", "Visits a day", (40, 20)),
    Subject("Home sales", "Share of listings", "Homes sold", "Time to sell (days)", "Viewings", (10, 10)),
)


def sample(rng: Rng, params: TaskParams, ranks: Mapping[str, Sequence[int]] | None = None) -> Board:
    """`ranks` may give, by measure, each category's rank from 0 for the largest. The others fall at random."""
    level, subject, kind = LEVELS[params.level], rng.choice(_SUBJECTS), labels(rng.choice(("towns", "regions")))
    count, names = level.categories, sorted(kind.some(rng, level.categories))
    narrowest, centre = max(2, level.boxes // 8), level.boxes // 2
    pools = {
        "share": _shares(rng, level),
        "bar": rng.sample(range(level.bars // 5, level.bars), count),
        "median": rng.sample(range(centre - level.boxes // 5, centre + level.boxes // 5 + 1), count),
        "iqr": rng.sample(range(narrowest, narrowest + count + 2), count),
        "hot": rng.sample(level.counted, count),
    }
    ranked = {measure: (ranks or {}).get(measure) or rng.shuffled(range(count)) for measure in KINDS}
    steps = {each: [sorted(pools[each], reverse=True)[rank] for rank in ranked[each]] for each in KINDS}

    def panel(kind: str, title: str, low: int, step: int, intervals: int, rows: Sequence[Sequence[int]]) -> Panel:
        """From level 3, each has the categories in an order of its own."""
        named = [(name, tuple(low + step * each for each in row)) for name, row in zip(names, rows, strict=True)]
        scale = Ticks(low, low + intervals * step, step)
        return Panel(kind, title, scale, tuple(rng.shuffled(named) if params.level >= 3 else named))

    boxes = [_five_numbers(rng, *pair, level.boxes) for pair in zip(steps["median"], steps["iqr"], strict=True)]
    peak = rng.uniform(0, level.weeks)
    cells = [_weeks(rng, hot, peak, level) for hot in steps["hot"]]
    bar_step = rng.choice((10, 20, 40) if level.bars > 10 else (20, 50, 100))
    panels = [
        panel("pie", subject.pie, 0, 100 // level.ticks, level.ticks, [[each] for each in steps["share"]]),
        panel("bars", subject.bars, 0, bar_step, level.bars, [[each] for each in steps["bar"]]),
        panel("boxes", subject.boxes, 0, rng.choice((1, 2) if level.boxes > 12 else (2, 5)), level.boxes, boxes),
        panel("heat", subject.heat, *subject.heat_scale, level.colors, cells),
    ]
    return Board(f"{subject.title}, by {kind.noun}", tuple(rng.shuffled(panels)))


def _shares(rng: Rng, level: Level) -> list[int]:
    """Different numbers of ticks that fill the pie. Raising the largest few by one keeps them different."""
    sizes = list(range(level.thinnest, level.thinnest + level.categories))
    while spare := level.ticks - sum(sizes):
        first = level.categories - rng.randint(1, min(spare, level.categories))
        sizes[first:] = [size + 1 for size in sizes[first:]]
    return sizes


def _five_numbers(rng: Rng, median: int, spread: int, top: int) -> list[int]:
    """The upper whisker tends to be the longer, as with times and weights."""
    lower = median - rng.randint(max(1, spread // 4, spread - (top - 2 - median)), min(spread - 1, median - 2))
    upper = lower + spread
    return [rng.randint(max(1, lower - top // 5), lower - 1), lower, median, upper, rng.randint(upper + 1, top - 1)]


def _weeks(rng: Rng, hot: int, peak: float, level: Level) -> list[int]:
    """A season with noise, of which just so many weeks have a colour that is counted."""
    noisy = [math.cos((week - peak) * math.tau / level.weeks) + rng.gauss(0, 1.1) for week in range(level.weeks)]
    counted, rest = counted_colors(level.colors), level.weeks - hot
    above = sum(rng.chance(0.45) for _ in range(rest)) if counted.stop < level.colors else 0
    colors = rng.choices(range(counted.start), range(1, counted.start + 1), k=rest - above)
    colors += rng.choices(counted, k=hot) + [rng.randrange(counted.stop, level.colors) for _ in range(above)]
    by_value = dict(zip(sorted(noisy), sorted(colors), strict=True))
    return [by_value[each] for each in noisy]
