"""The task that finds a row by its states, and perhaps by cables, and points at one of its buttons."""

from collections import Counter
from typing import Any

from trueink.authoring import Operands, Rng, Shortcut, Solution, Step, Task, Text, only, require
from trueink.tasks.pages.workspace.content import CHECKBOX, SWITCH, Screen, Window, control_at
from trueink.tasks.pages.workspace.sampling import (
    SIZES,
    every_question,
    failing,
    in_the_other_pane,
    leaving_out,
    some_test,
    states_step,
    straight_across,
    wanted,
    window_of,
)
from trueink.tasks.pages.workspace.scene import SCENE, Params

_HOPS = {4: 3, 5: 9}


def _stops(window: Window, pane: int, row: int, hops: int) -> list[tuple[int, int]]:
    """The row, and the end of each cable followed. After the first, a cable starts at the name last reached."""
    stops = [(pane, row)]
    for _ in range(hops):
        stops.append(window.far_end(pane, window.panes[pane].index_of(window.row(*stops[-1]).name)))
    return stops


def _singling_out(rng: Rng, window: Window, pane: int, chosen: int, asked: Operands) -> Window:
    test, others = wanted(asked), rng.shuffled(row for row in range(len(window.panes[pane].rows)) if row != chosen)
    settings = {(pane, row): failing(rng, window.row(pane, row), test, turn) for turn, row in enumerate(others)}
    return window.with_rows(settings | {(pane, chosen): window.row(pane, chosen).set_to(test)})


def propose(rng: Rng, params: Params, aim: float) -> tuple[Screen, Operands]:
    """Near misses give away the row that they surround, so the other pane has them too, for a test of its own."""
    window, pane, hops = window_of(rng, SIZES[params.level]), rng.randrange(2), _HOPS.get(params.level, 0)
    asked, rows = some_test(rng, window, min(params.level, 3)), range(len(window.panes[pane].rows))
    start = next(row for row in rows if _stops(window, pane, row, hops)[-1][1] == int(aim * len(rows)))
    require(len({window.row(*stop).name for stop in _stops(window, pane, start, hops)}) > hops, "the cables loop")
    window = _singling_out(rng, window, pane, start, asked)
    window = _singling_out(rng, window, 1 - pane, rng.choice(rows), some_test(rng, window, len(wanted(asked))))
    operands = {"pane": window.panes[pane].title, "action": rng.choice(window.panes[pane].icons), **asked}
    return (window,), operands | ({"route": "cables", "hops": hops} if hops else {"route": "stay"})


def _routes(window: Window, asked: Operands) -> list[list[tuple[int, int]]]:
    pane, test = window.pane_named(asked["pane"]), wanted(asked)
    starts = [index for index, row in enumerate(window.panes[pane].rows) if row.meets(test)]
    return [_stops(window, pane, start, asked.get("hops", 0)) for start in starts]


def solve(screen: Screen, **asked: Any) -> Solution:
    (window,) = screen
    start, *onward = stops = only(_routes(window, asked), "row that meets the test")
    steps = [
        Step("only_row", name=window.row(*start).name, pane=asked["pane"], place=control_at(*start, "name")),
        states_step(window.row(*start), wanted(asked)),
    ]
    for before, stop in zip(stops, onward, strict=False):
        names = {"start": window.row(*before).name, "name": window.row(*stop).name}
        steps.append(Step("hop", pane=asked["pane"], place=control_at(*stop, "name"), **names))
    pane, target = stops[-1][0], control_at(*stops[-1], asked["action"])
    steps.append(Step("press", icon=asked["action"], place=target))
    options = {row.name: control_at(pane, index, "name") for index, row in enumerate(window.panes[pane].rows)}
    return Solution(window.row(*stops[-1]).name, target, steps, options=options)


def _reached(screen: Screen, asked: Operands) -> set[str]:
    return {screen[0].row(*stops[-1]).name for stops in _routes(screen[0], asked)}


def _one_cable_short(screen: Screen, **asked: Any) -> set[str] | None:
    return _reached(screen, asked | {"hops": asked["hops"] - 1}) if "hops" in asked else None


def _amid_near_misses(screen: Screen, **asked: Any) -> set[str]:
    """Any row that alone meets some test, while two rows fail by each one of its controls."""
    (window,), names = screen, set()
    for question in every_question(window, asked):
        test, rows = wanted(question), window.panes[window.pane_named(question["pane"])].rows
        misses = Counter(tuple(each for each in test if (each in row.active) != test[each]) for row in rows)
        if misses[()] == 1 and all(misses[(each,)] >= 2 for each in test):
            names |= _reached(screen, question)
    return names


ROW_ACTION_TARGET = Task(
    SCENE,
    "Which row do its states, and then the cables, lead to, and where is one of its buttons?",
    solve,
    propose=propose,
    answer=Text(shown_as="Some name"),
    annotation="point",
    shortcuts=[
        *(leaving_out(operand, _reached) for operand in (CHECKBOX, SWITCH, "button", "hops")),
        in_the_other_pane(_reached),
        straight_across(_reached),
        Shortcut("stop one cable short", _one_cable_short),
        Shortcut("start from any row that near misses surround", _amid_near_misses),
    ],
)
