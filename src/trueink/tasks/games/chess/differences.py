"""Which moves lead from one board to another, which may be seen from another side."""

import math
from collections.abc import Iterator
from dataclasses import replace

from trueink.authoring import Items, Operands, Reject, Rng, Shortcut, Solution, Step, Task, only, require
from trueink.tasks.games.chess.play import Game, calm_move
from trueink.tasks.games.chess.position import VIEWS, Diagram, Diagrams, square_names
from trueink.tasks.games.chess.rules import EMPTY, MEN, NAMES, OWNER, Move, after, reach, squares_of
from trueink.tasks.games.chess.scene import SCENE, Params

MOVES = (1, 2, 4, 6, 9)
_TRIES_A_MOVE, _CAPTURE_SHARE = 80, 0.15


def _fresh_move(game: Game, played: dict[Move, str]) -> tuple[Move, str]:
    """It is by a kind of piece that has not moved, between squares that no move has used. So the boards can tell it."""
    used = {square for move in played for square in move}
    for _ in range(_TRIES_A_MOVE):
        move, board = game.random_move("rbnpRBNP" if game.rng.chance(_CAPTURE_SHARE) else "")
        if used.isdisjoint(move) and board[move[1]] not in played.values():
            return move, board
    raise Reject("no further kind of piece can move")


def propose(rng: Rng, params: Params, aim: float) -> tuple[Diagrams, Operands]:
    game, played = params.game(rng), dict[Move, str]()
    before = Diagram(game.board, params.side)
    for _ in range(MOVES[params.level - 1]):
        move, board = _fresh_move(game, played)
        played[move] = board[move[1]]
        game.play(board)
    side = params.side if params.level == 1 else rng.choice([side for side in VIEWS if side != params.side])
    return (before, Diagram(game.board, side)), {}


def _changes(before: str, later: str) -> tuple[list[int], list[int]]:
    """The squares that were left, and those that were entered."""
    changed = [square for square in range(64) if before[square] != later[square]]
    return [at for at in changed if later[at] == EMPTY], [at for at in changed if later[at] != EMPTY]


def _moves(before: str, later: str) -> list[Move]:
    left, entered = _changes(before, later)
    require(0 < len(left) == len(entered) == len({before[start] for start in left}), "the boards do not tell the moves")
    return [(start, only((end for end in entered if later[end] == before[start]), "arrival")) for start in left]


def _written(moves: list[Move]) -> tuple[str, ...]:
    return tuple(sorted(NAMES[start] + NAMES[end] for start, end in moves))


def moves_between(diagrams: Diagrams) -> Solution:
    before, later = diagrams
    moves = _moves(before.board, later.board)
    steps = [Step("sides", first=before.side, second=later.side)]
    for start, end in moves:
        move = {"piece": before.piece(start), "name": NAMES[end], "at": square_names([end])[0]}
        steps.append(
            Step("moved", **move) if before.board[end] == EMPTY else Step("took", prey=before.piece(end), **move)
        )
    choices = sum(len(reach(before.board, square)) for square in squares_of(before.board, "".join(OWNER)))
    segments = [tuple(square_names(move)) for move in moves]
    return Solution(
        _written(moves), segments, [*steps, Step("unchanged")], among=max(2, math.comb(choices, len(moves)))
    )


def with_another_move(diagrams: Diagrams, rng: Rng) -> Iterator[Diagrams]:
    """One move is taken back, and its player makes another that both boards allow, with the same piece if it can."""
    before, later = diagrams
    for start, end in rng.shuffled(_moves(before.board, later.board)):
        undone = after(later.board, end, start)
        undone = undone[:end] + before.board[end] + undone[end + 1 :]
        own = squares_of(undone, MEN[OWNER[undone[start]]])
        for square in [start, *rng.shuffled(at for at in own if undone[at] == before.board[at] and at != start)]:
            for other in rng.shuffled(sorted(set(reach(undone, square)).intersection(reach(before.board, square)))):
                if before.board[other] == undone[other] == EMPTY and (board := calm_move(undone, square, other)):
                    yield before, replace(later, board=board)


def _nearest_arrivals(diagrams: Diagrams) -> tuple[str, ...]:
    left, entered = _changes(diagrams[0].board, diagrams[1].board)
    return _written([(at, min(entered, key=lambda end: math.dist(divmod(at, 8), divmod(end, 8)))) for at in left])


def _both_from_the_bottom(diagrams: Diagrams) -> tuple[str, ...]:
    left, entered = _changes(diagrams[0].as_it_lies.board, diagrams[1].as_it_lies.board)
    return _written(list(zip(left, entered, strict=False)))


def _misnamed(diagrams: Diagrams) -> tuple[str, ...]:
    view = VIEWS[diagrams[0].side]
    return _written(
        [(view.index(start), view.index(end)) for start, end in _moves(diagrams[0].board, diagrams[1].board)]
    )


MOVES_BETWEEN_BOARDS = Task(
    SCENE,
    "Which moves turn the first board into the second?",
    moves_between,
    answer=Items(ordered=False, shown_as=("a1b2", "h8g7")),
    annotation="segment_set",
    propose=propose,
    edits=with_another_move,
    shortcuts=(
        Shortcut("comparing the boards as they lie", _both_from_the_bottom),
        Shortcut("White at the bottom", _misnamed),
        Shortcut("each piece went to the nearest square that was entered", _nearest_arrivals),
    ),
)
