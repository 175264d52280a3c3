"""A Sankey diagram as plain data, how one is made, and its smallest changes."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, combinations_with_replacement, pairwise
from typing import Any, NamedTuple

from trueink.authoring import Rng, require
from trueink.caching import cached_property
from trueink.resources import TEMPLATES
from trueink.tasks.charts.figures import course

# In steps: the widths that ribbons have, and what passes through a node.
WIDTHS, TOTALS = range(1, 5), range(3, 11)
Ribbon = tuple[str, str]


@dataclass(frozen=True)
class Sankey:
    """`columns` name their nodes from the top down. A ribbon carries its width times `step`.

    If it is `spread`, all bars are equally tall, so that they do not show what passes through them.
    """

    title: str
    unit: str
    step: int
    columns: tuple[tuple[str, ...], ...]
    widths: Mapping[Ribbon, int]
    stages: tuple[str, ...] = ()
    spread: bool = False

    @cached_property
    def cells(self) -> dict[str, tuple[int, int]]:
        """Each node's column and row."""
        return {name: (column, row) for column, names in enumerate(self.columns) for row, name in enumerate(names)}

    @cached_property
    def _sides(self) -> dict[tuple[str, int], list[Ribbon]]:
        sides: dict[tuple[str, int], list[Ribbon]] = {(name, end): [] for name in self.cells for end in (0, 1)}
        for ribbon in self.ribbons:
            sides[ribbon[0], 0].append(ribbon)
            sides[ribbon[1], 1].append(ribbon)
        return sides

    @cached_property
    def ribbons(self) -> list[Ribbon]:
        return sorted(self.widths, key=lambda ribbon: (self.cells[ribbon[0]], self.cells[ribbon[1]]))

    @property
    def rows(self) -> int:
        return len(self.columns[0])

    @property
    def inner(self) -> list[str]:
        return [name for names in self.columns[1:-1] for name in names]

    def leaving(self, name: str) -> list[Ribbon]:
        return self._sides[name, 0]

    def entering(self, name: str) -> list[Ribbon]:
        return self._sides[name, 1]

    def total(self, ribbons: Sequence[Ribbon]) -> int:
        return sum(self.widths[ribbon] for ribbon in ribbons)

    def surplus(self, name: str) -> int:
        return self.total(self.entering(name)) - self.total(self.leaving(name))


def node_place(name: str) -> str:
    return f"node-{name.upper()}"


def ribbon_place(ribbon: Ribbon) -> str:
    return "mouth-" + "-".join(ribbon).upper()


class Size(NamedTuple):
    """A node of the first column sends one of `totals` along so many `ribbons`, at most `span` rows up or down."""

    columns: int
    rows: int
    totals: range
    ribbons: tuple[int, ...]
    span: int


SIZES = (
    Size(3, 3, range(3, 8), (2,), 2),
    Size(3, 4, range(4, 9), (2, 3), 2),
    Size(4, 5, range(4, 10), (2, 3), 2),
    Size(4, 6, range(6, 11), (3,), 3),
    Size(4, 7, range(6, 10), (4,), 4),
)


@cache
def _topics() -> list[dict[str, Any]]:
    return list(json.loads((TEMPLATES / "words" / "flows.json").read_bytes()))


@cache
def _splits(total: int, counts: tuple[int, ...]) -> list[tuple[int, ...]]:
    """The ways to share a total among ribbons, the one widest first: among so many if it can be, or else any."""
    every = (way[::-1] for count in (2, 3, 4) for way in combinations_with_replacement(WIDTHS, count))
    ways = [way for way in every if sum(way) == total and way[0] > way[1]]
    return [way for way in ways if len(way) in counts] or [min(ways, key=lambda way: abs(len(way) - counts[0]))]


def _stage(rng: Rng, size: Size, totals: Sequence[int]) -> dict[tuple[int, int], int]:
    """The widths between two columns, by rows. Each node receives the widest ribbon of just one other."""
    for _ in range(20):
        splits = [rng.choice(_splits(total, size.ribbons)) for total in totals]
        senders = sorted(range(size.rows), key=lambda row: row + rng.uniform(0, size.span + 1) * 1.5)
        widths = {(source, target): splits[source][0] for target, source in enumerate(senders)}
        loads, shares = [splits[source][0] for source in senders], course(rng, "set", size.rows)
        rest = rng.shuffled((width, source) for source, split in enumerate(splits) for width in split[1:])
        for width, source in sorted(rest, key=lambda part: -part[0]):
            near = range(max(0, source - size.span), min(size.rows, source + size.span + 1))
            free = [row for row in near if (source, row) not in widths and loads[row] + width <= TOTALS[-1]]
            if not free:
                break
            target = min(free, key=lambda row: loads[row] / shares[row])
            widths[source, target] = width
            loads[target] += width
        else:
            if min(loads) in TOTALS:
                return widths
    require(False, "the ribbons cannot be shared out")
    return {}


def made(rng: Rng, level: int, unbalanced: int | None = None) -> Sankey:
    """Every inner node passes on what it receives, but for the one of this number, which is a step out."""
    size, topic = SIZES[level - 1], rng.choice(_topics())
    stages = tuple(list(topic["stages"])[at] for at in sorted(rng.sample(range(4), size.columns)))
    columns = tuple(tuple(rng.sample(topic["stages"][stage], size.rows)) for stage in stages)
    widths, totals = {}, rng.choices(size.totals, k=size.rows)
    for column, (sources, targets) in enumerate(pairwise(columns)):
        if unbalanced is not None and unbalanced // size.rows == column - 1:
            row = unbalanced % size.rows
            totals[row] = rng.choice([total for total in (totals[row] - 1, totals[row] + 1) if total in TOTALS])
        stage, totals = _stage(rng, size, totals), [0] * size.rows
        for (source, target), width in stage.items():
            widths[sources[source], targets[target]] = width
            totals[target] += width
    return Sankey(
        topic["title"], topic["unit"], rng.choice(topic["steps"]), columns, widths, stages, unbalanced is not None
    )


def with_targets_swapped(sankey: Sankey, rng: Rng) -> Iterator[Sankey]:
    """Two ribbons of one width exchange their targets, so every node keeps its totals."""
    ribbons = rng.shuffled(sankey.ribbons)
    for at, (first, one) in enumerate(ribbons):
        for second, other in ribbons[:at]:
            width, swapped = sankey.widths[first, one], {(first, other), (second, one)}
            alike = sankey.cells[one][0] == sankey.cells[other][0] and sankey.widths[second, other] == width
            if alike and swapped.isdisjoint(sankey.widths):
                kept = {
                    each: value for each, value in sankey.widths.items() if each not in ((first, one), (second, other))
                }
                yield replace(sankey, widths=kept | dict.fromkeys(swapped, width))


def with_outflow_changed(sankey: Sankey, name: str, change: int) -> Iterator[Sankey]:
    """A node sends `change` steps more, and the nodes after it pass that on."""
    if not sankey.leaving(name):
        yield sankey
    for ribbon in sankey.leaving(name):
        width = sankey.widths[ribbon] + change
        if width in WIDTHS and sankey.total(sankey.entering(ribbon[1])) + change in TOTALS:
            yield from with_outflow_changed(replace(sankey, widths={**sankey.widths, ribbon: width}), ribbon[1], change)


def with_a_route_changed(sankey: Sankey, rng: Rng) -> Iterator[Sankey]:
    """One route from the first column to the last grows or shrinks by a step."""
    for name, change in rng.shuffled((name, change) for name in sankey.columns[0] for change in (-1, 1)):
        if sankey.total(sankey.leaving(name)) + change in TOTALS:
            yield from with_outflow_changed(sankey, name, change)


def with_names_swapped(sankey: Sankey, rng: Rng) -> Iterator[Sankey]:
    """Two nodes of a column exchange their names, and the ribbons stay where they are."""
    for one, other in rng.shuffled(pair for names in sankey.columns for pair in combinations(names, 2)):
        new = {name: name for name in sankey.cells} | {one: other, other: one}
        columns = tuple(tuple(new[name] for name in names) for names in sankey.columns)
        yield replace(sankey, columns=columns, widths={(new[a], new[b]): w for (a, b), w in sankey.widths.items()})


def edits(sankey: Sankey, rng: Rng) -> Iterator[Sankey]:
    yield from with_targets_swapped(sankey, rng)
    yield from with_a_route_changed(sankey, rng)
    yield from with_names_swapped(sankey, rng)
