"""The task that counts a pane's rows by their states."""

from typing import Any

from trueink.authoring import Integer, Operands, Rng, Solution, Step, Task
from trueink.tasks.pages.workspace.content import CHECKBOX, SWITCH, Screen, Window, control_at
from trueink.tasks.pages.workspace.sampling import (
    SIZES,
    failing,
    in_the_other_pane,
    leaving_out,
    picking_as_many,
    some_test,
    straight_across,
    wanted,
    window_of,
)
from trueink.tasks.pages.workspace.scene import SCENE, Params

_COUNTS = [range(1, 5), range(1, 6), range(1, 7), range(2, 10), range(4, 14)]
# The share of a pane's rows whose cables must be followed.
_FOLLOWED = 0.75


def _by_states(rng: Rng, window: Window, pane: int, count: int, states: int) -> tuple[Window, Operands]:
    asked, settings = some_test(rng, window, states), {}
    test = wanted(asked)
    for turn, index in enumerate(rng.shuffled(range(len(window.panes[pane].rows)))):
        row = window.row(pane, index)
        settings[pane, index] = row.set_to(test) if turn < count else failing(rng, row, test, rng.randrange(12))
    return window.with_rows(settings), asked


def _by_cables(rng: Rng, window: Window, pane: int, count: int) -> tuple[Window, Operands]:
    """Either of two states will do. Three rows in four pass such a test by chance, so the one asked is not plain."""
    asked, settings = {key: word for key, word in some_test(rng, window, 3).items() if key != SWITCH}, {}
    opposite = {control: not state for control, state in wanted(asked).items()}
    for turn, index in enumerate(rng.shuffled(range(len(window.cables)))):
        row, far = window.row(pane, index), window.far_end(pane, index)
        if turn >= _FOLLOWED * len(window.cables):
            settings[pane, index] = row.set_to(opposite)
        else:
            settings[pane, index] = row.flipped(rng.choice(list(opposite))) if row.meets(opposite) else row
            settings[far] = window.row(*far).set_to({SWITCH: (SWITCH in row.active) != (turn < count)})
    return window.with_rows(settings), asked | {"test": "comparison", "comparison": SWITCH}


def propose(rng: Rng, params: Params, aim: int) -> tuple[Screen, Operands]:
    window, pane = window_of(rng, SIZES[params.level]), rng.randrange(2)
    if window.cables:
        window, asked = _by_cables(rng, window, pane, aim)
    else:
        window, asked = _by_states(rng, window, pane, aim, params.level)
    return (window,), {"pane": window.panes[pane].title, **asked}


def _passing(window: Window, asked: Operands) -> list[tuple[int, int]]:
    """With cables, one of the states is enough."""
    pane, test, enough = window.pane_named(asked["pane"]), wanted(asked), any if window.cables else all
    rows = enumerate(window.panes[pane].rows)
    return [(pane, index) for index, row in rows if enough((each in row.active) == test[each] for each in test)]


def _counted(window: Window, asked: Operands) -> list[tuple[int, int]]:
    return [
        place
        for place in _passing(window, asked)
        if "comparison" not in asked or SWITCH in window.row(*place).active ^ window.row(*window.far_end(*place)).active
    ]


def solve(screen: Screen, **asked: Any) -> Solution:
    (window,), steps = screen, []
    counted = _counted(window, asked)
    for place in _passing(window, asked) if window.cables else ():
        far = window.far_end(*place)
        names = {"start": window.row(*place).name, "name": window.row(*far).name}
        verdict = "switches_differ" if place in counted else "switches_agree"
        steps.append(Step(verdict, place=control_at(*far, "name"), **names))
    rows = [Step("row", name=window.row(*place).name, places=[control_at(*place, "name")]) for place in counted]
    steps.append(Step("counted", pane=asked["pane"], rows=rows, count=len(rows)))
    return Solution(len(counted), [control_at(*place, CHECKBOX) for place in counted], steps)


def _count(screen: Screen, asked: Operands) -> int:
    return len(_counted(screen[0], asked))


def _count_by_cables(screen: Screen, asked: Operands) -> int | None:
    """Without cables, the number of rows that pass is the answer, and cannot be known beforehand."""
    return _count(screen, asked) if screen[0].cables else None


CONTROL_STATE_CONDITION_COUNT = Task(
    SCENE,
    "How many rows of a pane have their controls in given states, or differ from the row that they are cabled to?",
    solve,
    propose=propose,
    answer=Integer(levels=_COUNTS),
    annotation="bbox_set",
    shortcuts=[
        *(leaving_out(operand, _count) for operand in (CHECKBOX, SWITCH, "button", "comparison")),
        in_the_other_pane(_count),
        straight_across(_count),
        picking_as_many(_passing, _count_by_cables),
    ],
)
