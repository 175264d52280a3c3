"""Reads windows back: a control by the pane that holds it and the name that it is level with."""

from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise

from trueink.authoring import Ink, Mark, Misread, Reading, Spot, sole
from trueink.kit.scales import LinearScale
from trueink.kit.sway import check_curves_apart
from trueink.picture import Box
from trueink.tasks.pages.workspace import controls
from trueink.tasks.pages.workspace.content import (
    CHECKBOX,
    NOTCHES,
    SLIDER,
    SWITCH,
    Button,
    Node,
    Pane,
    Row,
    Window,
    control_at,
)

_FAMILIES = ("tab", "name", "checkbox", "switch", "handle", "button", "scale", "tag")
_LEVEL_WITH, _HANDLE_REACH = 8, 10


def read(ink: Ink) -> Reading:
    titles, sheets = ink.all("title"), ink.all("pane")
    marks = {family: ink.all(family) for family in _FAMILIES}
    places: dict[str, Mark | Spot] = {}
    windows = []
    for number, title in enumerate(titles):
        held = [
            {family: [mark for mark in found if box.contains(mark.box)] for family, found in marks.items()}
            for box in (sheet.box for sheet in sheets)
            if int(box.centre[0] * len(titles) / ink.box.width) == number
        ]
        listed = [each for each in held if each["name"]]
        lettered: dict[str, Button] = {}
        panes = tuple(_pane(each, number, index, places, lettered) for index, each in enumerate(listed))
        cables = _cables(ink, *(sorted(name.centre[1] for name in each["name"]) for each in listed))
        buttons = tuple(lettered[letter] for letter in sorted(lettered))
        windows.append(Window(title.text, panes, _tree(ink, places), cables, buttons))
    return Reading(tuple(windows), places)


def _row_at(heights: Sequence[float], y: float) -> int:
    row = bisect(heights, y + _LEVEL_WITH) - 1
    if row < 0 or abs(heights[row] - y) > _LEVEL_WITH:
        raise Misread(f"nothing is named at the height {y:.0f}")
    return row


def _pane(
    held: dict[str, list[Mark]], window: int, pane: int, places: dict[str, Mark | Spot], lettered: dict[str, Button]
) -> Pane:
    heights = sorted(name.centre[1] for name in held["name"])
    lines: list[dict[str, list[Mark]]] = [{family: [] for family in _FAMILIES} for _ in heights]
    for family in ("name", "checkbox", "switch", "handle", "button", "tag"):
        for mark in held[family]:
            lines[_row_at(heights, mark.centre[1])][family].append(mark)
    low, *_, high = held["scale"]
    scale = LinearScale((int(low.text), NOTCHES), (low.centre[0], high.centre[0]))
    rows, orders = [], set()
    for index, line in enumerate(lines):
        name, checkbox, switch, handle = (sole(line[each], each) for each in ("name", "checkbox", "switch", "handle"))
        notch = round(scale.invert(handle.centre[0]))
        if abs(scale(notch) - handle.centre[0]) > 1.5:
            raise Misread(f"{handle} lies between notches")
        found = {"name": name, CHECKBOX: checkbox, SWITCH: switch, SLIDER: handle}
        states = {CHECKBOX: controls.is_ticked(checkbox), SWITCH: controls.is_on(switch)}
        for button in line["button"]:
            icon, lit = controls.read_button(button)
            found[icon], states[icon] = button, lit
            rings = [tag for tag in line["tag"] if tag.paths[0].box.contains(button.box)]
            lettered |= {tag.text: Button(pane, index, icon) for tag in rings}
        places |= {control_at(pane, index, control, window): mark for control, mark in found.items()}
        places[control_at(pane, index, "notch", window)] = handle.at(handle.centre, reach=_HANDLE_REACH)
        orders.add(tuple(states)[2:])
        rows.append(Row(name.text, frozenset(control for control, state in states.items() if state), notch))
    if len(orders) != 1:
        raise Misread("the rows of a pane have different buttons")
    return Pane(sole(held["tab"], "pane title").text, int(high.text), orders.pop(), tuple(rows))


def _cables(ink: Ink, left: Sequence[float], right: Sequence[float]) -> tuple[tuple[int, int], ...]:
    check_curves_apart(ink.all("cable"))
    ends = [sorted((cable.outline.vertices[0], cable.outline.vertices[-1])) for cable in ink.all("cable")]
    return tuple(sorted((_row_at(left, start[1]), _row_at(right, end[1])) for start, end in ends))


def _tree(ink: Ink, places: dict[str, Mark | Spot]) -> tuple[Node, ...]:
    """Each step to the right among the names' left edges is one level deeper."""
    names, bands = sorted(ink.all("node"), key=lambda name: name.centre[1]), ink.all("selection")
    steps = [(one + other) / 2 for one, other in pairwise(sorted(name.box.x0 for name in names)) if other - one > 5]
    places |= {f"node-{index}": name for index, name in enumerate(names)}
    return tuple(
        Node(name.text, bisect(steps, name.box.x0), any(b.box.contains(Box.around(name.centre, 1, 1)) for b in bands))
        for name in names
    )
