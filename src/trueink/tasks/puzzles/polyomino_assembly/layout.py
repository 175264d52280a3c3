"""Where the panel and the cards stand, and how large a cell is.

Cards stand in one or two lanes, and the panel is one more. Lengths run along a lane, and widths across it.
"""

import math
from typing import NamedTuple

from trueink.authoring import LARGE, Rng
from trueink.picture import Box
from trueink.tasks.puzzles.polyomino_assembly.content import Span

# Whether the lanes are upright, and the share of them that comes before the panel.
ARRANGEMENTS = {
    "below": (False, 0.0),
    "above": (False, 1.0),
    "above_and_below": (False, 0.5),
    "right": (True, 0.0),
    "left": (True, 1.0),
    "left_and_right": (True, 0.5),
}
# The height that a title or a letter takes.
HEADER = 28
_MARGIN, _LARGEST_CELL, _PANEL_PADDING, _MOST_EXTRA_WIDTH = 24, 62, 52, 60
# Many cards of large shapes give up their padding, and no cell under `_PLAIN_CELL` is shrunk for variety.
_MOST_CELLS_WITH_PADDING, _TIGHT_GAP, _TIGHT_PADDING, _PLAIN_CELL = 8.5, 8, 16, 21


class Layout(NamedTuple):
    pitch: int
    panel: Box
    # In reading order.
    cards: list[Box]


class _Extent(NamedTuple):
    length: float
    width: float


def layout(rng: Rng, arrangement: str, given: Span, offered: Span, count: int, card_header: int) -> Layout:
    """For a panel and `count` cards that hold these rows and columns."""
    upright, share_before = ARRANGEMENTS[arrangement]
    gap, padding = rng.randrange(12, 20), rng.randrange(36, 46)
    if max(offered) > _MOST_CELLS_WITH_PADDING and count > 4:
        gap, padding = _TIGHT_GAP, _TIGHT_PADDING

    def span(down: float, across: float) -> _Extent:
        return _Extent(down, across) if upright else _Extent(across, down)

    # Each box is measured with the gap after it, and the room has one gap to spare.
    room = span(int(LARGE.height) - 2 * _MARGIN + gap, int(LARGE.width) - 2 * _MARGIN + gap)
    panel_cells, panel_trim = span(*given), span(_PANEL_PADDING + HEADER + gap, _PANEL_PADDING + gap)
    card_cells, card_trim = span(*offered), span(padding + card_header + gap, padding + gap)

    def largest_cell(lanes: int) -> float:
        return min(
            (room.length / (count // lanes) - card_trim.length) / card_cells.length,
            (room.length - panel_trim.length) / panel_cells.length,
            (room.width - lanes * card_trim.width - panel_trim.width) / (lanes * card_cells.width + panel_cells.width),
        )

    lanes = 2 if share_before == 0.5 else max((1, 2), key=largest_cell)
    largest, in_lane = min(largest_cell(lanes), _LARGEST_CELL), count // lanes
    pitch = int(max(largest * rng.uniform(0.93, 1), min(largest, _PLAIN_CELL)))
    panel_length = panel_cells.length * pitch + panel_trim.length
    length = max(math.ceil(card_cells.length * pitch + card_trim.length), math.ceil(panel_length / in_lane))
    width = math.ceil(card_cells.width * pitch + card_trim.width)
    panel_width = math.ceil(panel_cells.width * pitch + panel_trim.width)

    # Cards take up some of the room that is left, so that their size varies and the page is well filled.
    taken = rng.uniform(0.5, 0.9)
    length += int(taken * min(room.length / in_lane - length, 0.7 * length))
    wider = int(taken * min((room.width - panel_width - lanes * width) / (lanes + 1), _MOST_EXTRA_WIDTH))
    width, panel_width = width + wider, panel_width + wider
    start = _MARGIN + round((room.length - in_lane * length) * rng.uniform(0.35, 0.65))
    edge = _MARGIN + round((room.width - panel_width - lanes * width) * rng.uniform(0.35, 0.65))

    def box(along: int, across: int, long: int, wide: int) -> Box:
        x, y, w, h = (across, along, wide, long) if upright else (along, across, long, wide)
        return Box(x, y, x + w - gap, y + h - gap)

    before = round(share_before * lanes)
    edges = [edge + lane * width + (panel_width if lane >= before else 0) for lane in range(lanes)]
    cards = [box(start + place * length, across, length, width) for across in edges for place in range(in_lane)]
    panel = box(start, edge + before * width, in_lane * length, panel_width)
    return Layout(pitch, panel, sorted(cards, key=lambda card: (card.y0, card.x0)))
