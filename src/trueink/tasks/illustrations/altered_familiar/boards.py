"""Game boards of any size, lying askew and in perspective, and their reader."""

from collections.abc import Callable
from itertools import product

import numpy as np

from trueink.authoring import Mark, Misread, Rng, Spot
from trueink.picture import Box, Element, Outline, Point, mix, path
from trueink.picture.outline import Array
from trueink.tasks.illustrations.altered_familiar.content import BOARDS, Board
from trueink.tasks.illustrations.altered_familiar.shapes import DARK, discs, pieces

# The rim, the field, the dark squares, and the two sides' pieces.
_PAINTS = {
    "chess": ("#5d3720", "#f0dcb4", "#b07c4f", "#2b2326", "#fdf8ec"),
    "draughts": ("#3c2a22", "#eed9a8", "#9a6b46", "#b8322f", "#fdf3d8"),
    "reversi": ("#33302f", "#4aa56e", "", "#1f1c1e", "#fafaf5"),
    "crossword": ("#e6dfcd", "#fffdf6", "#38343a", "", ""),
    "gomoku": ("#ecd2a0", "#ecd2a0", "", "#26232a", "#fcfaf3"),
    "go": ("#e3b565", "#e3b565", "", "#26232a", "#fcfaf3"),
}
_PAWN = Outline.polygon(
    [(-0.26, 0.26), (0.26, 0.26), (0.22, 0.13), (0.1, 0.06), (0.06, -0.16), (-0.06, -0.16), (-0.1, 0.06), (-0.22, 0.13)]
)
_PAWN += Outline.ellipse((0, -0.24), 0.14)
Project = Callable[[Outline], Outline]


def _projection(rng: Rng, rim: Box, box: Box) -> Project:
    """From the board's own squares to pixels, such that its rim fits the box."""
    slope, turn = np.array([rng.uniform(-0.12, 0.12), -rng.uniform(0.12, 0.24)]), rng.uniform(-13, 13)

    def seen(outline: Outline) -> Outline:
        xy = (outline.xy - rim.centre) / max(rim.width, rim.height)
        return Outline(outline.ops, xy / (1 + xy @ slope)[:, None]).placed(turn=turn)

    whole = seen(Outline.rect(rim)).hull_box
    scale = min((box.width - 20) / whole.width, (box.height - 34) / whole.height) * rng.uniform(0.92, 1)
    slack = (box.width - 20 - scale * whole.width) / 2
    x, y = box.centre[0] + rng.uniform(-slack, slack), box.centre[1] - 7
    return lambda outline: seen(outline).placed((x - scale * whole.centre[0], y - scale * whole.centre[1]), scale)


def _squares(cells: list[tuple[int, int]]) -> Outline:
    return Outline.polygon([Box(x, y, x + 1, y + 1).corners for x, y in cells])


def _men(rng: Rng, board: Board, put: Project) -> list[Element]:
    """A game under way. The edges stay clear of stones, which would hide where the lines end."""
    spots: list[Point]
    if BOARDS[board.kind].parts == "points":
        spots = list(product(range(1, board.columns - 1), range(1, board.rows - 1)))
    else:
        cells = product(range(board.columns), range(board.rows))
        spots = [(x + 0.5, y + 0.5) for x, y in cells if board.kind != "draughts" or (x + y) % 2]
    played = rng.sample(spots, int(len(spots) * rng.uniform(0.2, 0.32)))
    parts = [] if board.kind == "chess" else [path(put(discs(played, 0.41)).placed((1, 2)), DARK, opacity=0.35)]
    for side, color in zip((played[::2], played[1::2]), _PAINTS[board.kind][3:], strict=True):
        men = Outline.join(_PAWN.placed(at) for at in side) if board.kind == "chess" else discs(side, 0.41)
        parts.append(path(put(men), color, mix(color, DARK, 0.6), 1))
        if board.kind == "draughts":
            parts.append(path(put(discs(side, 0.25)), None, mix(color, DARK, 0.3), 1.2))
    return parts


def draw_board(rng: Rng, box: Box, board: Board, id: str) -> list[Element]:
    rim_color, field, dark, *men = _PAINTS[board.kind]
    on_points = BOARDS[board.kind].parts == "points"
    wide, tall = board.columns - on_points, board.rows - on_points
    grid = Box(0, 0, wide, tall)
    rim = grid.grown(0.055 * max(wide, tall))
    put = _projection(rng, rim, box)
    slab = put(Outline.rect(rim, 0.2))
    parts = [
        path(slab.placed((5, 14)), DARK, opacity=0.22),
        path(slab.placed((0, 9)), mix(rim_color, DARK, 0.4)),
        path(slab, rim_color, mix(rim_color, DARK, 0.4), 1),
        path(put(Outline.rect(grid.grown(0.1))), field),
    ]
    cells = list(product(range(wide), range(tall)))
    if dark and men[0]:
        parts.append(path(put(_squares([(x, y) for x, y in cells if (x + y) % 2])), dark))
    elif dark:  # No two blocks touch along a side, so each is plainly one square.
        blocks = [(x, y) for x, y in cells if (x + y) % 2 and 0 < x < wide - 1 and 0 < y < tall - 1]
        parts.append(path(put(_squares(rng.sample(blocks, len(blocks) * 2 // 5))), mix(dark, field, 0.25)))
    lines = [[(0, y), (wide, y)] for y in range(tall + 1)] + [[(x, 0), (x, tall)] for x in range(wide + 1)]
    parts.append(path(put(Outline.line(lines)), None, DARK, 1.4, id=f"rules-{id}"))
    return parts + (_men(rng, board, put) if men[0] else [])


def _crossings(rules: Mark) -> Array:
    """Where each line across meets each line down, by row and column."""
    lines = np.array(pieces(rules.outline))
    run = np.abs(lines[:, 1] - lines[:, 0])
    families = []
    for members, axis in ((lines[run[:, 0] > run[:, 1]], 1), (lines[run[:, 0] <= run[:, 1]], 0)):
        ordered = members[members[:, :, axis].sum(axis=1).argsort()]
        if np.diff(ordered[:, :, axis], axis=0).min() < 8:
            raise Misread("two lines of a board are too close to tell apart")
        ends = np.pad(ordered, ((0, 0), (0, 0), (0, 1)), constant_values=1)
        families.append(np.cross(ends[:, 0], ends[:, 1]))
    met = np.cross(families[0][:, None], families[1][None])
    return np.asarray(met[..., :2] / met[..., 2:])


def read_board(kind: str, rules: Mark) -> tuple[Board, dict[str, Spot]]:
    """The board, and the squares or points along its top and its left."""
    grid = _crossings(rules)
    if BOARDS[kind].parts == "squares":
        grid = (grid[1:, 1:] + grid[1:, :-1] + grid[:-1, 1:] + grid[:-1, :-1]) / 4
    rows, columns = grid.shape[:2]
    edge = [(row, 0) for row in range(rows)] + [(0, column) for column in range(columns)]
    return Board(kind, rows, columns), {f"cell-{kind}-{r}-{c}": rules.at(tuple(grid[r, c].tolist())) for r, c in edge}
