"""The task that counts a pane's rows by their states."""

from typing import Any

from trueink.protocol.vocabulary import Integer, Operands, Rng, Solution, Step, Task
from trueink.tasks.pages.workspace.content import CHECKBOX, SWITCH, Screen, Window, control_at
from trueink.tasks.pages.workspace.sampling import (
    SIZES,
    failing,
    in_the_other_pane,
    leaving_out,
    some_test,
    straight_across,
    wanted,
    window_of,
)
from trueink.tasks.pages.workspace.scene import SCENE, Params

_COUNTS = [range(1, 5), range(1, 6), range(1, 7), range(2, 10), range(4, 14)]
# The share of a pane's rows whose cables must be followed.
_FOLLOWED = 0.75


def propose(rng: Rng, params: Params, aim: int) -> tuple[Screen, Operands]:
    window, pane = window_of(rng, SIZES[params.level]), rng.randrange(2)
    asked = some_test(rng, window, 1 if window.cables else params.level)
    test, settings = wanted(asked), {}
    order = rng.shuffled(range(len(window.panes[pane].rows)))
    passing = round(_FOLLOWED * len(order)) if window.cables else aim
    for turn, index in enumerate(order):
        row = window.row(pane, index)
        settings[pane, index] = row.set_to(test) if turn < passing else failing(rng, row, test, rng.randrange(12))
        if window.cables and turn < passing:
            far = window.far_end(pane, index)
            settings[far] = window.row(*far).set_to({SWITCH: (SWITCH in row.active) != (turn < aim)})
    compared = {"test": "comparison", "comparison": SWITCH} if window.cables else {}
    return (window.with_rows(settings),), {"pane": window.panes[pane].title, **asked, **compared}


def _passing(window: Window, asked: Operands) -> list[tuple[int, int]]:
    pane, test = window.pane_named(asked["pane"]), wanted(asked)
    return [(pane, index) for index, row in enumerate(window.panes[pane].rows) if row.meets(test)]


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
        steps.append(Step(verdict, state=asked[CHECKBOX], place=control_at(*far, "name"), **names))
    rows = [Step("row", name=window.row(*place).name, places=[control_at(*place, "name")]) for place in counted]
    steps.append(Step("counted", pane=asked["pane"], rows=rows, count=len(rows)))
    return Solution(len(counted), [control_at(*place, CHECKBOX) for place in counted], steps)


def _count(screen: Screen, asked: Operands) -> int:
    return len(_counted(screen[0], asked))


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
    ],
)
