"""Makes tables: a topic, its headers and labels, and figures of unequal sizes."""

import json
from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from trueink.authoring import Rng, TaskParams, require
from trueink.resources import TEMPLATES
from trueink.tasks.charts.figures import figures
from trueink.tasks.charts.table.content import SUBTOTAL, Column, Page, Row, Table, fits


class Shape(NamedTuple):
    """`tiers` has the number of headers under each parent, before `dropped` columns make the spans uneven."""

    tiers: tuple[int, ...]
    sections: int
    rows: int
    typical: int
    dropped: int = 0
    negative_share: float = 0.0
    subtotals: bool = False


SHAPES = {
    1: Shape((2, 2), 0, 6, 35),
    2: Shape((3, 2), 3, 9, 70),
    3: Shape((4, 2), 4, 16, 150, negative_share=0.3, subtotals=True),
    4: Shape((2, 2, 3), 4, 22, 170, dropped=2, negative_share=0.3, subtotals=True),
    5: Shape((2, 2, 4), 5, 30, 190, dropped=4, negative_share=0.3, subtotals=True),
}
# A table's figures differ more in size than a chart's bars.
_SPREAD = 1.5


@cache
def vocabulary() -> Any:
    return json.loads((TEMPLATES / "words" / "tables.json").read_bytes())


def sample(rng: Rng, params: TaskParams) -> Page:
    return (table_of(rng, SHAPES[params.level]),)


def table_of(rng: Rng, shape: Shape) -> Table:
    topic = rng.choice(vocabulary()["topics"])
    columns = _columns(rng, topic, shape)
    cells = [
        tuple(_figure(rng, size, shape) for size in sizes) for sizes in figures(rng, "set", shape.rows, len(columns))
    ]
    rows = labelled(rng, topic, shape.sections, cells)
    return Table(topic["title"], topic["unit"], topic["noun"], columns, subtotalled(rows) if shape.subtotals else rows)


def _figure(rng: Rng, size: float, shape: Shape) -> int:
    magnitude = max(2, min(round(shape.typical * size**_SPREAD), 990))
    return -magnitude if rng.chance(shape.negative_share) else int(magnitude)


def years(rng: Rng, count: int) -> list[str]:
    first = rng.randint(2012, 2025 - count)
    return [str(first + step) for step in range(count)]


def _some(rng: Rng, names: list[str], count: int) -> list[str]:
    return sorted(rng.sample(names, count), key=names.index)


def _columns(rng: Rng, topic: Any, shape: Shape) -> tuple[Column, ...]:
    leaves = _some(rng, topic["leaves"], shape.tiers[-1])
    tiers = [years(rng, shape.tiers[0]), topic["halves"]][: len(shape.tiers) - 1]
    columns = list(product(*tiers, leaves))
    # Each loses another leaf, so every leaf still comes more than once, and every parent keeps two.
    parents = rng.shuffled(product(*tiers))
    for leaf in rng.sample(leaves, shape.dropped):
        parent = rng.choice([each for each in parents if sum(column[:-1] == each for column in columns) > 2])
        columns.remove((*parent, leaf))
    return tuple(columns)


def labelled(rng: Rng, topic: Any, sections: int, cells: Sequence[tuple[int | str, ...]]) -> tuple[Row, ...]:
    """Rows of these cells, in sections of slightly unequal lengths, each sorted by label."""
    names = _some(rng, vocabulary()["names"][topic["sections"]], sections) or [""]
    members = [index % len(names) for index in range(len(cells))]
    if sections and len(cells) > 3 * sections:
        members[rng.randrange(len(members))] = rng.randrange(sections)
    labels = rng.sample(vocabulary()["names"][topic["rows"]], len(cells))
    ordered = sorted(zip(members, labels, strict=True))
    return tuple(Row(names[member], label, row) for (member, label), row in zip(ordered, cells, strict=True))


def subtotalled(items: Sequence[Row]) -> tuple[Row, ...]:
    rows: list[Row] = []
    for section in dict.fromkeys(row.section for row in items):
        members = [row for row in items if row.section == section]
        sums = tuple(sum(row.figure(column) for row in members) for column in range(len(members[0].cells)))
        require(all(map(fits, sums)), "a subtotal is too wide for its column")
        rows += [*members, Row(section, SUBTOTAL, sums)]
    return tuple(rows)
