"""The task that reads sliders against their scale."""

from collections.abc import Iterator
from typing import Any

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task
from trueink.tasks.pages.workspace.content import CHECKBOX, NOTCHES, Screen, Window, control_at
from trueink.tasks.pages.workspace.sampling import (
    SIZES,
    in_the_other_pane,
    leaving_out,
    picking_as_many,
    some_test,
    straight_across,
    wanted,
    window_of,
)
from trueink.tasks.pages.workspace.scene import SCENE, Params
from trueink.wording.slots import as_sum


def propose(rng: Rng, params: Params, aim: float) -> tuple[Screen, Operands]:
    """Half of each pane's rows are ticked, so the picture does not tell which sliders will be added."""
    window, pane = window_of(rng, SIZES[params.level]), rng.randrange(2)
    title, rows = window.panes[pane].title, window.panes[pane].rows
    if params.level < 3:
        return (window,), {"sliders": "one", "pane": title, "name": rng.choice(rows).name}
    asked = some_test(rng, window, 1)
    settings = {
        (number, index): window.row(number, index).set_to({CHECKBOX: turn % 2 == 0})
        for number in range(len(window.panes))
        for turn, index in enumerate(rng.shuffled(range(len(rows))))
    }
    return (window.with_rows(settings),), {"sliders": "far" if window.cables else "own", "pane": title, **asked}


def _read(window: Window, asked: Operands) -> list[tuple[int, int]]:
    pane, test = window.pane_named(asked["pane"]), wanted(asked)
    rows = enumerate(window.panes[pane].rows)
    places = [(pane, index) for index, row in rows if row.meets(test) and asked.get("name", row.name) == row.name]
    return [window.far_end(*place) for place in places] if window.cables else places


def _value(window: Window, pane: int, row: int) -> int:
    return window.row(pane, row).notch * window.panes[pane].top // NOTCHES


def solve(screen: Screen, **asked: Any) -> Solution:
    (window,) = screen
    places = _read(window, asked)
    pane, values = window.panes[places[0][0]], [_value(window, *place) for place in places]
    steps = [Step("scale", pane=pane.title, top=pane.top, notch=pane.top // NOTCHES)]
    for place, value in zip(places, values, strict=True):
        row = window.row(*place)
        if window.cables:
            start = window.row(*window.far_end(*place)).name
            steps.append(Step("hop", start=start, pane=asked["pane"], name=row.name, place=control_at(*place, "name")))
        steps.append(Step("handle", name=row.name, place=control_at(*place, "notch"), notch=row.notch, value=value))
    if len(values) > 1:
        steps.append(Step("total", terms=as_sum(values), value=sum(values)))
    among = 20 if len(values) > 1 else NOTCHES + 1
    return Solution(sum(values), [control_at(*place, "notch") for place in places], steps, among=among)


def nudge(screen: Screen, rng: Rng, **asked: Any) -> Iterator[Screen]:
    (window,) = screen
    for place in rng.shuffled(_read(window, asked)):
        row = window.row(*place)
        yield (window.with_rows({place: row._replace(notch=abs(row.notch - 1))}),)


def _total(screen: Screen, asked: Operands) -> int:
    return sum(_value(screen[0], *place) for place in _read(screen[0], asked))


def _on_the_other_scale(screen: Screen, **asked: Any) -> int:
    (window,) = screen
    return sum(
        window.row(pane, row).notch * window.panes[1 - pane].top // NOTCHES for pane, row in _read(window, asked)
    )


SLIDER_VALUE = Task(
    SCENE,
    "What is a slider set to, or what do some sliders add up to?",
    solve,
    propose=propose,
    edits=nudge,
    answer=Integer(),
    annotation="point_set",
    shortcuts=[
        leaving_out(CHECKBOX, _total),
        in_the_other_pane(_total),
        straight_across(_total),
        picking_as_many(_read, _total),
        Shortcut("use the other pane's scale", _on_the_other_scale),
    ],
)
