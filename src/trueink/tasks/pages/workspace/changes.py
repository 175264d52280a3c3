"""The task that compares a window before and after one control was changed."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from trueink.authoring import Operands, Rng, Shortcut, Solution, Step, Task, Text, only
from trueink.tasks.pages.workspace.content import CHECKBOX, NOTCHES, SLIDER, SWITCH, Row, Screen, Window, control_at
from trueink.tasks.pages.workspace.controls import ICONS
from trueink.tasks.pages.workspace.sampling import Size, states_step, window_of
from trueink.tasks.pages.workspace.scene import SCENE, Params

# Rows in each pane, and how many notches a slider moves.
_LEVELS = {1: (4, 5), 2: (5, 3), 3: (7, 2), 4: (10, 1), 5: (12, 1)}


def _changed(rng: Rng, window: Window, pane: int, name: str, notches: int) -> Window:
    place = pane, window.panes[pane].index_of(name)
    row, control = window.row(*place), rng.choices((CHECKBOX, SWITCH, SLIDER, "button"), (2, 2, 3, 3))[0]
    if control == SLIDER:
        reachable = [notch for notch in (row.notch - notches, row.notch + notches) if 0 <= notch <= NOTCHES]
        return window.with_rows({place: row._replace(notch=rng.choice(reachable))})
    return window.with_rows(
        {place: row.flipped(rng.choice(window.panes[pane].icons) if control == "button" else control)}
    )


def propose(rng: Rng, params: Params, aim: float) -> tuple[Screen, Operands]:
    """From level 3 the rows are sorted anew, and from level 4 the buttons are too."""
    rows, notches = _LEVELS[params.level]
    before = after = window_of(rng, Size(rows))
    if params.level >= 3:
        panes = [pane._replace(rows=tuple(rng.shuffled(pane.rows))) for pane in before.panes]
        if params.level >= 4:
            panes = [pane._replace(icons=tuple(rng.shuffled(pane.icons))) for pane in panes]
        after = replace(before, panes=tuple(panes))
    pane, row = divmod(int(aim * 2 * rows), rows)
    return (before, _changed(rng, after, pane, before.row(pane, row).name, notches)), {}


def _differences(one: Row, other: Row) -> frozenset[str]:
    return one.active ^ other.active | ({SLIDER} if one.notch != other.notch else set())


def _changes(screen: Screen) -> list[tuple[int, int, int, str]]:
    """The pane, the row before and after, and the control."""
    return [
        (number, index, new.index_of(row.name), control)
        for number, (old, new) in enumerate(zip(*(window.panes for window in screen), strict=True))
        for index, row in enumerate(old.rows)
        for control in _differences(row, new.rows[new.index_of(row.name)])
    ]


def _label(window: Window, pane: int, row: int) -> str:
    return f"{window.panes[pane].title}/{window.row(pane, row).name}"


def _labels(window: Window) -> dict[str, str]:
    places = [(number, index) for number, pane in enumerate(window.panes) for index in range(len(pane.rows))]
    return {_label(window, *place): control_at(*place, "name") for place in places}


def solve(screen: Screen) -> Solution:
    pane, old, new, control = only(_changes(screen), "changed control")
    answer, marks = _label(screen[0], pane, old), {}
    steps = [Step("differing", label=answer)]
    for number, (when, index) in enumerate((("before", old), ("after", new))):
        row, marks[when] = screen[number].row(pane, index), control_at(pane, index, control, number)
        steps.append(Step(when, place=marks[when]))
        steps.append(Step("notch", notch=row.notch) if control == SLIDER else states_step(row, [control]))
    return Solution(answer, marks, steps, options=_labels(screen[0]))


def move_the_change(screen: Screen, rng: Rng) -> Iterator[Screen]:
    (before, after), ((pane, old, new, _),) = screen, _changes(screen)
    restored = after.with_rows({(pane, new): before.row(pane, old)})
    for row in rng.shuffled(before.panes[pane].rows):
        yield before, _changed(rng, restored, pane, row.name, 3)


def _checking_only(what: str, controls: Collection[str]) -> Shortcut:
    def guess(screen: Screen) -> set[str]:
        found = {_label(screen[0], pane, row) for pane, row, _, control in _changes(screen) if control in controls}
        return found or set(_labels(screen[0]))

    return Shortcut(f"compare only the {what}", guess)


def _by_position(screen: Screen) -> set[str]:
    before, after = screen
    places = [(number, index) for number, pane in enumerate(before.panes) for index in range(len(pane.rows))]
    return {_label(before, *place) for place in places if _differences(before.row(*place), after.row(*place))}


CHANGED_CONTROL_LABEL = Task(
    SCENE,
    "In which row was a control changed between two pictures of a window?",
    solve,
    propose=propose,
    edits=move_the_change,
    answer=Text(shown_as="Pane/Row"),
    annotation="bbox_map",
    shortcuts=[
        _checking_only("checkboxes and switches", (CHECKBOX, SWITCH)),
        _checking_only("sliders", (SLIDER,)),
        _checking_only("buttons", ICONS),
        Shortcut("compare the rows by position", _by_position),
    ],
)
