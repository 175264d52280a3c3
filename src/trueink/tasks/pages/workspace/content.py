"""Windows as plain data, and their small edits."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

from trueink.kit.rng import Rng
from trueink.resources import TEMPLATES
from trueink.tasks.pages.braids import Route

CHECKBOX, SWITCH, SLIDER = "checkbox", "switch", "slider"
NOTCHES = 10


@cache
def applications() -> Any:
    return json.loads((TEMPLATES / "words" / "applications.json").read_bytes())


class Row(NamedTuple):
    """`active` has whichever are set of its checkbox, its switch and its buttons, which go by their icons."""

    name: str
    active: frozenset[str]
    notch: int

    def meets(self, wanted: Mapping[str, bool]) -> bool:
        return all((control in self.active) == state for control, state in wanted.items())

    def set_to(self, wanted: Mapping[str, bool]) -> "Row":
        return self._replace(active=self.active.difference(wanted) | {each for each in wanted if wanted[each]})

    def flipped(self, control: str) -> "Row":
        return self._replace(active=self.active ^ {control})


class Pane(NamedTuple):
    """Its sliders run from 0 to `top`."""

    title: str
    top: int
    icons: tuple[str, ...]
    rows: tuple[Row, ...]

    def index_of(self, name: str) -> int:
        return [row.name for row in self.rows].index(name)


class Node(NamedTuple):
    name: str
    depth: int
    selected: bool = False


class Button(NamedTuple):
    pane: int
    row: int
    icon: str


@dataclass(frozen=True)
class Window:
    """`cables` has a route from each row of the first pane to one of the second. `lettered` runs from A on."""

    title: str
    panes: tuple[Pane, ...]
    tree: tuple[Node, ...] = ()
    cables: tuple[Route, ...] = ()
    lettered: tuple[Button, ...] = ()

    def pane_named(self, title: str) -> int:
        return [pane.title for pane in self.panes].index(title)

    def row(self, pane: int, row: int) -> Row:
        return self.panes[pane].rows[row]

    def far_end(self, pane: int, row: int) -> tuple[int, int]:
        return (0, [cable[-1] for cable in self.cables].index(row)) if pane else (1, self.cables[row][-1])

    def with_rows(self, rows: Mapping[tuple[int, int], Row]) -> "Window":
        panes = [
            pane._replace(rows=tuple(rows.get((number, index), row) for index, row in enumerate(pane.rows)))
            for number, pane in enumerate(self.panes)
        ]
        return replace(self, panes=tuple(panes))


# One window, or the same one before and after a change.
Screen = tuple[Window, ...]


def shown(screen: Screen) -> Screen:
    """Of a cable, only its ends matter."""
    return tuple(replace(window, cables=tuple((c[0], c[-1]) for c in window.cables)) for window in screen)


def edits(screen: Screen, rng: Rng) -> Iterator[Screen]:
    """A checkbox or a switch is flipped; failing that, two rows of a pane exchange their settings."""
    (window,) = screen
    places = rng.shuffled((number, row) for number, pane in enumerate(window.panes) for row in range(len(pane.rows)))
    for place in places:
        yield (window.with_rows({place: window.row(*place).flipped(rng.choice((CHECKBOX, SWITCH)))}),)
    for index, first in enumerate(places):
        for second in places[:index]:
            if first[0] == second[0]:
                one, other = window.row(*first), window.row(*second)
                yield (window.with_rows({first: other._replace(name=one.name), second: one._replace(name=other.name)}),)


def control_at(pane: int, row: int, control: str, window: int = 0) -> str:
    """The name of a control's place. A row's label is the control `name`, and a slider's place is its handle.

    The control `notch` is the point in the middle of that handle.
    """
    kind = control if control in (CHECKBOX, SWITCH, SLIDER, "name", "notch") else f"button-{control}"
    return f"{kind}-at-{window}-{pane}-{row}"
