"""The task that picks one of some lettered buttons."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, product
from typing import Any

from trueink.authoring import Letter, Operands, Rng, Solution, Step, Task, only
from trueink.tasks.pages.workspace.content import CHECKBOX, SWITCH, Button, Screen, Window, control_at
from trueink.tasks.pages.workspace.sampling import (
    SIZES,
    leaving_out,
    some_test,
    states_step,
    straight_across,
    wanted,
    window_of,
)
from trueink.tasks.pages.workspace.scene import SCENE, Params

_LETTERS = "ABCDEFGH"
# A window, and candidates with every combination of the traits that are asked about. The first is the answer.
Candidates = tuple[Window, list[Button], Operands]


def _by_name(rng: Rng, window: Window, names: int) -> Candidates:
    panes, icons = rng.shuffled((0, 1)), rng.sample(window.panes[0].icons, 2)
    rows = [row.name for row in rng.sample(window.panes[0].rows, names)]
    buttons = [
        Button(pane, window.panes[pane].index_of(name), icon) for pane, name, icon in product(panes, rows, icons)
    ]
    return window, buttons, {"clue": "name", "pane": window.panes[panes[0]].title, "name": rows[0], "action": icons[0]}


def _variants(test: dict[str, bool]) -> list[dict[str, bool]]:
    return [dict(zip(test, states, strict=True)) for states in product(*((each, not each) for each in test.values()))]


def _by_state(rng: Rng, window: Window) -> Candidates:
    asked, panes, rows, buttons = some_test(rng, window, 2), rng.shuffled((0, 1)), {}, []
    for pane in panes:
        for row, states in zip(
            rng.sample(range(len(window.panes[pane].rows)), 4), _variants(wanted(asked)), strict=True
        ):
            rows[pane, row] = window.row(pane, row).set_to(states)
            buttons.append(Button(pane, row, rng.choice(window.panes[pane].icons)))
    return window.with_rows(rows), buttons, {"clue": "state", "pane": window.panes[panes[0]].title, **asked}


def _by_cable(rng: Rng, window: Window) -> Candidates:
    asked, rows, buttons = some_test(rng, window, 3), {}, []
    for cable, states in zip(rng.sample(window.cables, 8), _variants(wanted(asked)), strict=True):
        near, far = rng.shuffled([(0, cable[0]), (1, cable[-1])])
        rows[far] = window.row(*far).set_to(states)
        buttons.append(Button(*near, rng.choice(window.panes[0].icons)))
    return window.with_rows(rows), buttons, {"clue": "cable", **asked}


def propose(rng: Rng, params: Params, aim: str) -> tuple[Screen, Operands]:
    window = window_of(rng, SIZES[params.level])
    if params.level <= 2:
        window, buttons, asked = _by_name(rng, window, params.level)
    else:
        window, buttons, asked = (_by_cable if window.cables else _by_state)(rng, window)
    lettered = rng.shuffled(buttons[1:])
    lettered.insert(_LETTERS.index(aim), buttons[0])
    return (replace(window, lettered=tuple(lettered)),), asked


def _tested(window: Window, button: Button) -> tuple[int, int]:
    return window.far_end(*button[:2]) if window.cables else button[:2]


def _fitting(screen: Screen, asked: Operands) -> set[str]:
    (window,), letters = screen, set()
    for letter, button in zip(_LETTERS, window.lettered, strict=False):
        traits = {"pane": window.panes[button.pane].title, "name": window.row(*button[:2]).name, "action": button.icon}
        named = all(asked.get(key, trait) == trait for key, trait in traits.items())
        if named and window.row(*_tested(window, button)).meets(wanted(asked)):
            letters.add(letter)
    return letters


def solve(screen: Screen, **asked: Any) -> Solution:
    (window,), answer = screen, only(_fitting(screen, asked), "fitting button")
    options, steps = {}, []
    for letter, button in zip(_LETTERS, window.lettered, strict=False):
        options[letter], tested = control_at(*button), _tested(window, button)
        where = {"name": window.row(*button[:2]).name, "pane": window.panes[button.pane].title}
        steps.append(Step("lettered", letter=letter, icon=button.icon, place=options[letter], **where))
        if window.cables:
            steps.append(Step("cable", name=window.row(*tested).name, place=control_at(*tested, "name")))
        if test := wanted(asked):
            steps.append(states_step(window.row(*tested), test))
    return Solution(answer, options[answer], steps, options=options)


def swap_letters(screen: Screen, rng: Rng) -> Iterator[Screen]:
    (window,) = screen
    for one, other in rng.shuffled(combinations(window.lettered, 2)):
        swapped = tuple({one: other, other: one}.get(button, button) for button in window.lettered)
        yield (replace(window, lettered=swapped),)


def _features(screen: Screen) -> dict[str, list[float]]:
    (window,) = screen
    return {
        letter: [pane, row, window.panes[pane].icons.index(icon), len(window.row(pane, row).active)]
        for letter, (pane, row, icon) in zip(_LETTERS, window.lettered, strict=False)
    }


CONTROL_LABEL = Task(
    SCENE,
    "Which lettered button is the one described by its pane, its row's states or its cable?",
    solve,
    propose=propose,
    edits=swap_letters,
    answer=Letter(levels=[_LETTERS[:4], *[_LETTERS] * 4]),
    annotation="bbox",
    features=_features,
    shortcuts=[
        *(leaving_out(operand, _fitting) for operand in ("pane", "name", "action", CHECKBOX, SWITCH, "button")),
        straight_across(_fitting),
    ],
)
