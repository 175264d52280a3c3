"""The task that compares a window before and after its controls were changed."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from trueink.authoring import Operands, Rng, Shortcut, Solution, Step, Task, Text, only
from trueink.tasks.pages.workspace.content import CHECKBOX, NOTCHES, SLIDER, SWITCH, Row, Screen, Window, control_at
from trueink.tasks.pages.workspace.controls import ICONS
from trueink.tasks.pages.workspace.sampling import Size, states_step, window_of
from trueink.tasks.pages.workspace.scene import SCENE, Params

# Rows in each pane, how many notches a slider moves, and the rows in which two controls change.
_LEVELS = {1: (4, 5, 0), 2: (5, 3, 0), 3: (7, 2, 8), 4: (10, 1, 12), 5: (12, 1, 17)}
_KINDS = {CHECKBOX: 2, SWITCH: 2, SLIDER: 3, "button": 3}
# The pane, the row before and after, and the control.
Change = tuple[int, int, int, str]


def _changed(rng: Rng, window: Window, pane: int, name: str, notches: int, count: int = 1) -> Window:
    """So many controls of the row change, each of another kind."""
    place, kinds = (pane, window.panes[pane].index_of(name)), dict(_KINDS)
    row = window.row(*place)
    for _ in range(count):
        (kind,) = rng.choices(list(kinds), list(kinds.values()))
        del kinds[kind]
        if kind == SLIDER:
            reachable = [notch for notch in (row.notch - notches, row.notch + notches) if 0 <= notch <= NOTCHES]
            row = row._replace(notch=rng.choice(reachable))
        else:
            row = row.flipped(rng.choice(window.panes[pane].icons) if kind == "button" else kind)
    return window.with_rows({place: row})


def propose(rng: Rng, params: Params, aim: float) -> tuple[Screen, Operands]:
    """From level 3 the rows are sorted anew, and from level 4 the buttons are too.

    A row with two changes passes for the answer with one who overlooks either, so no kind of control can be skipped.
    """
    rows, notches, decoys = _LEVELS[params.level]
    before = after = window_of(rng, Size(rows))
    if params.level >= 3:
        panes = [pane._replace(rows=tuple(rng.shuffled(pane.rows))) for pane in before.panes]
        if params.level >= 4:
            panes = [pane._replace(icons=tuple(rng.shuffled(pane.icons))) for pane in panes]
        after = replace(before, panes=tuple(panes))
    chosen = int(aim * 2 * rows)
    others = rng.sample([at for at in range(2 * rows) if at != chosen], decoys) if decoys else []
    for at in (chosen, *others):
        pane, row = divmod(at, rows)
        after = _changed(rng, after, pane, before.row(pane, row).name, notches, 1 if at == chosen else 2)
    return (before, after), {"changes": "several" if decoys else "one"}


def _differences(one: Row, other: Row) -> frozenset[str]:
    return one.active ^ other.active | ({SLIDER} if one.notch != other.notch else set())


def _changes(screen: Screen) -> list[Change]:
    return [
        (number, index, new.index_of(row.name), control)
        for number, (old, new) in enumerate(zip(*(window.panes for window in screen), strict=True))
        for index, row in enumerate(old.rows)
        for control in sorted(_differences(row, new.rows[new.index_of(row.name)]))
    ]


def _lone(changes: Sequence[Change]) -> list[Change]:
    """Those that are the only one in their row."""
    counts = Counter(change[:2] for change in changes)
    return [change for change in changes if counts[change[:2]] == 1]


def _label(window: Window, pane: int, row: int) -> str:
    return f"{window.panes[pane].title}/{window.row(pane, row).name}"


def _labels(window: Window) -> dict[str, str]:
    places = [(number, index) for number, pane in enumerate(window.panes) for index in range(len(pane.rows))]
    return {_label(window, *place): control_at(*place, "name") for place in places}


def _named(control: str) -> Step:
    return Step("the_button", icon=control) if control in ICONS else Step("the_control", control=control)


def solve(screen: Screen) -> Solution:
    changes = _changes(screen)
    pane, old, new, control = only(_lone(changes), "row with one changed control")
    answer, marks = _label(screen[0], pane, old), {}
    pairs = [
        Step("pair", label=_label(screen[0], *place), controls=[_named(change[3]) for change in both])
        for place, both in groupby(changes, key=lambda change: change[:2])
        if place != (pane, old)
    ]
    steps = [*pairs, Step("lone" if pairs else "differing", label=answer)]
    for number, (when, index) in enumerate((("before", old), ("after", new))):
        row, marks[when] = screen[number].row(pane, index), control_at(pane, index, control, number)
        steps.append(Step(when, place=marks[when]))
        steps.append(Step("notch", notch=row.notch) if control == SLIDER else states_step(row, [control]))
    return Solution(answer, marks, steps, options=_labels(screen[0]))


def move_the_change(screen: Screen, rng: Rng) -> Iterator[Screen]:
    """The row that answers exchanges its number of changes with another."""
    (before, after), changes = screen, _changes(screen)
    ((pane, old, new, _),), counts = _lone(changes), Counter(change[:2] for change in changes)
    for index, row in rng.shuffled(enumerate(before.panes[pane].rows)):
        if index != old:
            was = {(pane, new): before.row(pane, old), (pane, after.panes[pane].index_of(row.name)): row}
            moved = _changed(rng, after.with_rows(was), pane, row.name, 3)
            yield before, _changed(rng, moved, pane, before.row(pane, old).name, 3, counts[pane, index])


def _comparing(what: str, controls: Collection[str]) -> Shortcut:
    def guess(screen: Screen) -> set[str]:
        seen = [change for change in _changes(screen) if change[3] in controls]
        return {_label(screen[0], *change[:2]) for change in _lone(seen)} or set(_labels(screen[0]))

    return Shortcut(f"compare {what}", guess)


def _by_position(screen: Screen) -> set[str]:
    before, after = screen
    places = [(number, index) for number, pane in enumerate(before.panes) for index in range(len(pane.rows))]
    return {_label(before, *place) for place in places if _differences(before.row(*place), after.row(*place))}


CHANGED_CONTROL_LABEL = Task(
    SCENE,
    "In which row was just one control changed between two pictures of a window?",
    solve,
    propose=propose,
    edits=move_the_change,
    answer=Text(shown_as="Pane/Row"),
    annotation="bbox_map",
    shortcuts=[
        _comparing("only the checkboxes and switches", (CHECKBOX, SWITCH)),
        _comparing("only the sliders", (SLIDER,)),
        _comparing("only the buttons", ICONS),
        _comparing("all but the checkboxes", (SWITCH, SLIDER, *ICONS)),
        _comparing("all but the switches", (CHECKBOX, SLIDER, *ICONS)),
        _comparing("all but the sliders", (CHECKBOX, SWITCH, *ICONS)),
        _comparing("all but the buttons", (CHECKBOX, SWITCH, SLIDER)),
        Shortcut("compare the rows by position", _by_position),
    ],
)
