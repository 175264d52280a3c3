"""Random windows, and the tests on rows that prompts state."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from trueink.authoring import Operands, Rng, Shortcut, Step
from trueink.tasks.pages.braids import braid
from trueink.tasks.pages.looms import far_routes
from trueink.tasks.pages.workspace.content import (
    CHECKBOX,
    NOTCHES,
    SWITCH,
    Node,
    Pane,
    Row,
    Screen,
    Window,
    applications,
)
from trueink.tasks.pages.workspace.controls import ICONS


class Size(NamedTuple):
    """A window may have cables between its panes, in place of a tree: braided in `stages`, or each `span` rows long."""

    rows: int
    nodes: int = 0
    stages: int = 0
    span: int = 0


SIZES = {1: Size(5, 12), 2: Size(8, 20), 3: Size(12, 24), 4: Size(16, stages=10), 5: Size(24, span=7)}
# By operand, the words for a control that is not set, and for one that is.
_WORDS = {CHECKBOX: ("unticked", "ticked"), SWITCH: ("off", "on"), "button": ("unlit", "lit")}


def window_of(rng: Rng, size: Size) -> Window:
    """Both panes have the same names and icons, in orders of their own."""
    title, words = rng.choice(list(applications().items()))
    suffixes = rng.choice(("123", "ABC"))
    pool = [
        f"{base} {suffix}"
        for base in rng.sample(words["rows"], size.rows // 3 + (size.rows % 3 > 0))
        for suffix in suffixes
    ]
    names, icons = rng.sample(pool, size.rows), rng.sample(list(ICONS), 3)

    def row(name: str) -> Row:
        active = frozenset(control for control in (CHECKBOX, SWITCH, *icons) if rng.chance(0.5))
        return Row(name, active, rng.randint(0, NOTCHES))

    panes = [
        Pane(name, top, tuple(rng.shuffled(icons)), tuple(map(row, rng.shuffled(names))))
        for name, top in zip(words["panes"], rng.sample((10, 20, 50, 100), 2), strict=True)
    ]
    cables = (
        braid(rng, size.rows, size.stages)
        if size.stages
        else far_routes(rng, size.rows, size.span)
        if size.span
        else ()
    )
    return Window(title, tuple(panes), tree_of(rng, title, size.nodes, 3), tuple(cables))


def tree_of(rng: Rng, title: str, count: int, deepest: int) -> tuple[Node, ...]:
    """Names repeat all over the tree, but not among a folder and its items. A folder with no items is closed."""
    words, depths = applications()[title], [0] * bool(count)
    while len(depths) < count:
        step = rng.choices((1, 0, -1, -2, -3), (10, 5, 3, 1.5, 0.5))[0]
        # A deep tree seldom returns to the top, so that its branches are long.
        shallowest = int(deepest > 3 and rng.chance(0.85))
        depths.append(max(shallowest, min(deepest, depths[-1] + step)))
    nodes: list[Node] = []
    taken: list[set[str]] = []
    for depth, following in zip(depths, [*depths[1:], 0], strict=False):
        taken = [*taken, {nodes[-1].name} if nodes else set()][: depth + 1]
        kinds = words["folders"] if following > depth or rng.chance(0.4) else words["files"]
        name = rng.choice([each for each in kinds if each not in taken[depth]] or [f"{kinds[0]} {len(nodes)}"])
        taken[depth].add(name)
        nodes.append(Node(name, depth))
    return tuple(nodes)


def some_test(rng: Rng, window: Window, count: int) -> dict[str, str]:
    """Operands for a test of a row's checkbox; with a `count` of 2 its switch too, and with 3 one of its buttons."""
    asked = {key: rng.choice(words) for key, words in list(_WORDS.items())[:count]}
    icon = {"icon": rng.choice(window.panes[0].icons)} if "button" in asked else {}
    return {"test": list(asked)[-1], **asked, **icon}


def wanted(asked: Operands) -> dict[str, bool]:
    """By control, the state that these operands ask for."""
    return {asked["icon"] if key == "button" else key: asked[key] == _WORDS[key][1] for key in _WORDS if key in asked}


def every_question(window: Window, asked: Operands) -> Iterator[Operands]:
    """These operands with each choice of pane, icon and states: what one must choose from who reads no prompt."""
    choices = {"pane": [pane.title for pane in window.panes], "icon": window.panes[0].icons, **_WORDS}
    keys = [key for key in choices if key in asked]
    for values in product(*(choices[key] for key in keys)):
        yield {**asked, **dict(zip(keys, values, strict=True))}


def failing(rng: Rng, row: Row, test: Mapping[str, bool], turn: int) -> Row:
    """The row, set to fail the test. Rows that fail by one control alone come first, for each control in turn."""
    if turn < 2 * len(test):
        return row.set_to(test).flipped(list(test)[turn % len(test)])
    return row.flipped(rng.choice(list(test))) if row.meets(test) else row


def leaving_out(operand: str, answer: Callable[[Screen, Operands], Any]) -> Shortcut:
    """The shortcut that ignores one thing that the prompt says. It has no guess where that is not said."""

    def guess(screen: Screen, **asked: Any) -> Any:
        return answer(screen, {key: asked[key] for key in asked if key != operand}) if operand in asked else None

    return Shortcut(f"ignore the {operand}", guess)


def in_the_other_pane(answer: Callable[[Screen, Operands], Any]) -> Shortcut:
    def guess(screen: Screen, **asked: Any) -> Any:
        others = [pane.title for pane in screen[0].panes if pane.title != asked.get("pane", pane.title)]
        return answer(screen, asked | {"pane": others[0]}) if others else None

    return Shortcut("look in the other pane", guess)


def picking_as_many(picked: Callable[[Window, Operands], Sized], answer: Callable[[Screen, Operands], Any]) -> Shortcut:
    """The shortcut that knows how many rows a level's question picks, and makes up one that picks as many."""

    def guess(screen: Screen, **asked: Any) -> set[Any]:
        (window,) = screen
        usual = len(picked(window, asked))
        return {answer(screen, each) for each in every_question(window, asked) if len(picked(window, each)) == usual}

    return Shortcut("make up a question that picks the usual number of rows", guess)


def straight_across(answer: Callable[[Screen, Operands], Any]) -> Shortcut:
    def guess(screen: Screen, **asked: Any) -> Any:
        (window,) = screen
        level = tuple((row, row) for row in range(len(window.cables)))
        return answer((replace(window, cables=level),), asked) if level else None

    return Shortcut("take each cable to run straight across", guess)


def states_step(row: Row, controls: Iterable[str]) -> Step:
    """What a row's controls of these names show."""
    kinds = {control: control if control in _WORDS else "button" for control in controls}
    states = [Step(kind, icon=each, state=_WORDS[kind][each in row.active]) for each, kind in kinds.items()]
    return Step("states", states=states)
