"""How many rows or columns a familiar board has in this picture, or how many squares or points in all."""

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, only
from trueink.tasks.illustrations.altered_familiar.content import BOARDS, Board, Display
from trueink.tasks.illustrations.altered_familiar.scene import SCENE, Params

_SMALL, _LARGE = ("chess", "reversi", "draughts"), ("crossword", "gomoku", "go")
# By level: what may be asked about, what may lie beside it, and how far a side may be from the usual.
ASKED = (_SMALL[:2], _SMALL, _LARGE, ("draughts", "crossword", "gomoku"), ("go",))
BESIDE, SPREADS = (_SMALL, _SMALL, _SMALL + _LARGE, _SMALL + _LARGE, _LARGE), (2, 2, 3, 3, 4)
FIRST_PRODUCT_LEVEL = 4


def propose(rng: Rng, params: Params, _: object) -> tuple[Display, Operands]:
    level, spread = params.level - 1, SPREADS[params.level - 1]
    asked = rng.choice(ASKED[level])
    kinds = rng.shuffled([asked, rng.choice([kind for kind in BESIDE[level] if kind != asked])])
    sizes = {kind: range(BOARDS[kind].usual - spread, BOARDS[kind].usual + spread + 1) for kind in kinds}
    measure = "all" if params.level >= FIRST_PRODUCT_LEVEL else rng.choice(("rows", "columns"))
    operands = {"board": asked, "measure": measure, "edge": measure, "units": BOARDS[asked].parts, "spread": spread}
    return tuple(Board(kind, *rng.choices(sizes[kind], k=2)) for kind in kinds), operands


def _board(display: Display, kind: str) -> Board:
    return only((each for each in display if isinstance(each, Board) and each.kind == kind), "board of that kind")


def _measured(rows: int, columns: int, measure: str) -> int:
    return {"rows": rows, "columns": columns, "all": rows * columns}[measure]


def solve(display: Display, board: str, measure: str, spread: int) -> Solution:
    """`spread` gives only the chance of a guess."""
    _, rows, columns = _board(display, board)
    familiar, sizes = BOARDS[board], 2 * spread + 1
    down = [f"cell-{board}-{row}-0" for row in range(rows) if measure != "columns"]
    across = [f"cell-{board}-0-{column}" for column in range(columns) if measure != "rows"]
    steps = [Step("board", label=f"caption-{board}", **familiar._asdict())]
    steps += [
        Step(key, parts=familiar.parts, found=cells, count=len(cells))
        for key, cells in (("down", down), ("across", across))
        if cells
    ]
    answer = _measured(rows, columns, measure)
    if measure == "all":
        steps.append(Step("product", rows=rows, columns=columns, total=answer))
    among = sizes * (sizes + 1) // 2 if measure == "all" else sizes
    return Solution(answer, list(dict.fromkeys(down + across)), steps, among=among)


def _remembered(display: Display, board: str, measure: str) -> int:
    return _measured(BOARDS[board].usual, BOARDS[board].usual, measure)


def _as_if_square(display: Display, board: str, measure: str) -> int:
    _, rows, columns = _board(display, board)
    side = columns if measure == "rows" else rows
    return _measured(side, side, measure)


def _by_its_shape(display: Display, board: str, measure: str) -> int:
    _, rows, columns = _board(display, board)
    usual = BOARDS[board].usual
    return _measured(
        round(usual * rows / columns), usual if measure == "all" else round(usual * columns / rows), measure
    )


def _like_the_other(display: Display, board: str, measure: str) -> int:
    other = next(each for each in display if isinstance(each, Board) and each.kind != board)
    shift = BOARDS[board].usual - BOARDS[other.kind].usual
    return _measured(other.rows + shift, other.columns + shift, measure)


BOARD_DIMENSION_COUNT = Task(
    SCENE,
    "How many rows or columns does a familiar board have here, or how many squares or points in all?",
    solve,
    answer=Integer(),
    annotation="point_set",
    propose=propose,
    shortcuts=(
        Shortcut("the remembered answer", _remembered, blind=True),
        Shortcut("the board taken to be square", _as_if_square),
        Shortcut("the remembered size, stretched to the board's shape", _by_its_shape),
        Shortcut("changed as much as the other board", _like_the_other),
    ),
)
