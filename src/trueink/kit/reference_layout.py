"""Where a titled panel with a reference stands, and the cards that are compared with it."""

from collections.abc import Iterable

from trueink.kit.cards import panel, slots
from trueink.kit.look import LARGE, Look
from trueink.kit.rng import Rng
from trueink.picture import Box, Element, Outline, group, path

AREA, GAP = LARGE.grown(-18), 12
# The columns and rows of a grid that holds this many cards and the panel.
_GRIDS = {1: (2, 1), 3: (2, 2), 5: (3, 2), 8: (3, 3), 11: (4, 3)}


def beside(rng: Rng, count: int, share: float) -> tuple[Box, list[Box]]:
    """The panel takes a share of the width, at the left or the right. The cards stand in two columns."""
    width = round(AREA.width * share)
    if rng.chance(0.5):
        reference, rest = AREA._replace(x1=AREA.x0 + width), AREA._replace(x0=AREA.x0 + width + GAP)
    else:
        reference, rest = AREA._replace(x0=AREA.x1 - width), AREA._replace(x1=AREA.x1 - width - GAP)
    return reference, slots(rest, 2, count // 2, GAP)


def alike(rng: Rng, count: int) -> tuple[Box, list[Box]]:
    """For figures of one size: the panel takes a corner of the cards' grid, or stands beside four cards."""
    if count not in _GRIDS:
        return beside(rng, count, 0.4)
    columns, rows = _GRIDS[count]
    boxes = slots(AREA, columns, rows, GAP)
    return boxes.pop(rng.choice((0, columns - 1, -columns, -1))), boxes


def titled_panel(
    look: Look, title: str, box: Box, content: Iterable[Element], id: str, *, stressed: bool = False
) -> Element:
    """A `stressed` panel has a heavy rim, which sets it apart from cards."""
    theme = look.theme
    plate = path(Outline.rect(box.grown(-1), 12), theme.panel, theme.accent, 4) if stressed else panel(look, box)
    words = look.text(
        title, (box.x0 + 16, box.y0 + 22), 14, "panel_header", theme.accent, align="left", id=f"title-{id.upper()}"
    )
    return group([plate, words, *content], id=id)


def room_in(box: Box) -> Box:
    """What a panel's title or a card's letter leaves free."""
    return Box(box.x0 + 14, box.y0 + 40, box.x1 - 14, box.y1 - 12)
