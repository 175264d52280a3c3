"""A dashboard as plain data, the measures that its panels show, and its least changes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from typing import NamedTuple

from trueink.authoring import Rng
from trueink.kit.scales import Ticks

LETTERS = "ABCD"
# Two bounds on the colour bar.
Band = Sequence[int]
# By measure, the kind of panel that shows it. `hot` counts a row's cells within some band of values.
KINDS = {"share": "pie", "bar": "bars", "median": "boxes", "iqr": "boxes", "hot": "heat"}


class Panel(NamedTuple):
    """`rows` has each category's numbers, in the panel's own order. All of them lie on the `scale`.

    They are a percentage, a bar's value, a box plot's five numbers, or the lower bound of each cell's colour.
    """

    kind: str
    title: str
    scale: Ticks
    rows: tuple[tuple[str, tuple[int, ...]], ...]

    @property
    def names(self) -> list[str]:
        return [name for name, _ in self.rows]

    def with_rows(self, changed: Mapping[str, tuple[int, ...]]) -> "Panel":
        return self._replace(rows=tuple((name, changed.get(name, numbers)) for name, numbers in self.rows))

    def swapped(self, one: str, other: str) -> "Panel":
        numbers = dict(self.rows)
        return self.with_rows({one: numbers[other], other: numbers[one]})


@dataclass(frozen=True)
class Board:
    """The panels are in the order of their letters."""

    title: str
    panels: tuple[Panel, ...]

    def panel(self, kind: str) -> Panel:
        return next(panel for panel in self.panels if panel.kind == kind)

    def letter(self, kind: str) -> str:
        return LETTERS[self.panels.index(self.panel(kind))]

    @property
    def names(self) -> list[str]:
        return sorted(self.panels[0].names)

    def measured(self, measure: str, band: Band = ()) -> dict[str, int]:
        """By category, in its panel's order."""
        rows = self.panel(KINDS[measure]).rows
        if measure == "hot":
            return {name: sum(band[0] <= cell < band[1] for cell in cells) for name, cells in rows}
        if measure == "iqr":
            return {name: five[3] - five[1] for name, five in rows}
        return {name: numbers[len(numbers) // 2] for name, numbers in rows}

    def with_panels(self, *changed: Panel) -> "Board":
        by_kind = {panel.kind: panel for panel in (*self.panels, *changed)}
        return replace(self, panels=tuple(by_kind.values()))


def counted_colors(colors: int) -> range:
    """The steps of a colour bar that prompts ask about: its upper half or, of seven steps, two in the middle."""
    middle = (colors + 1) // 2
    return range(middle, colors) if colors < 7 else range(middle - 1, middle + 1)


def shown(board: Board) -> Board:
    """No question needs the title."""
    return replace(board, title="")


def _nudges(panel: Panel, rng: Rng) -> Iterator[Panel]:
    """One number moves a step. In a pie, the next slice makes up for it."""
    low, high, step = map(round, panel.scale)
    if panel.kind == "pie":
        least = min(share for _, (share,) in panel.rows)
        for (one, (share,)), (other, (rival,)) in pairwise(panel.rows):
            for gain in (gain for gain in (step, -step) if min(share + gain, rival - gain) >= least):
                yield panel.with_rows({one: (share + gain,), other: (rival - gain,)})
        return
    for name, numbers in panel.rows:
        for index in rng.sample(range(len(numbers)), min(5, len(numbers))):
            for gain in (step, -step):
                moved = (*numbers[:index], numbers[index] + gain, *numbers[index + 1 :])
                rising = panel.kind == "heat" or all(a < b for a, b in pairwise((low, *moved)))
                if rising and low <= moved[index] < high:
                    yield panel.with_rows({name: moved})


def edits(board: Board, rng: Rng) -> Iterator[Board]:
    """One mark moves or, failing that, two categories trade their marks in one panel."""
    yield from map(board.with_panels, rng.shuffled(each for panel in board.panels for each in _nudges(panel, rng)))
    for panel, pair in rng.shuffled((panel, pair) for panel in board.panels for pair in combinations(board.names, 2)):
        yield board.with_panels(panel.swapped(*pair))
