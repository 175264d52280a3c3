"""How many moves give check, by the piece that moves or by one that it uncovers."""

import math
from typing import NamedTuple

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.games.chess.position import Diagram, Diagrams, square_names
from trueink.tasks.games.chess.rules import (
    MEN,
    NAMES,
    OTHER,
    RAYS,
    Move,
    after,
    attacks,
    checkers,
    in_check,
    lines,
    pins,
    reach,
    squares_of,
)
from trueink.tasks.games.chess.scene import SCENE, Params

COUNTS = (range(1, 4), range(1, 5), range(4, 11), range(5, 12), range(7, 15))
_WITH_A_KNIGHT, _WITH_AN_ILLEGAL_CHECK = 0.8, 0.87
_WORTH_OF_AN_ILLEGAL_CHECK = 20  # More than any miscount, so that it is reached first and then kept.


class Checks(NamedTuple):
    """The moves by which any piece but a pawn attacks the king. A `legal` one has the checking piece's square."""

    legal: dict[Move, int]
    illegal: list[Move]


def _checks(board: str, player: str) -> Checks:
    enemy, found = OTHER[player], Checks({}, [])
    own_king, king = MEN[player][0], board.index(MEN[enemy][0])
    screens = {between[0] for _, between, _ in lines(board, board[king]) if len(between) == 1}
    posts = {piece: set(attacks(board, king, piece)) for piece in MEN[player][1:-1]} | {own_king: set[int]()}
    pinned = pins(board, own_king)
    for start in squares_of(board, MEN[player][:-1]):
        for end in reach(board, start):
            if end in posts[board[start]]:
                by: int | None = end
            else:
                by = next(checkers(after(board, start, end), enemy), None) if start in screens else None
            if by is None:
                continue
            if (start in pinned or board[start] == own_king) and in_check(after(board, start, end), player):
                found.illegal.append((start, end))
            else:
                found.legal[start, end] = by
    return found


def _knights_way(board: str, player: str) -> float:
    """How far the player's nearest knight is from a square whence it could give check; 0 if there is no knight."""
    king = board.index(MEN[OTHER[player]][0])
    knights, posts = squares_of(board, MEN[player][4]), set(attacks(board, king, "n"))
    if any(not posts.isdisjoint(reach(board, knight)) for knight in knights):
        return 0
    return min((math.dist(divmod(knight, 8), divmod(king, 8)) for knight in knights), default=0)


def _has_a_pinned_officer(board: str, player: str) -> bool:
    return any(board[square] in MEN[player][1:-1] for square in pins(board, MEN[player][0]))


def propose(rng: Rng, params: Params, count: int) -> tuple[Diagrams, Operands]:
    """From level 3 a piece stands ready to uncover a check. Mostly a knight can give one, and some are illegal."""
    game, player, is_hard = params.game(rng), rng.choice(list(MEN)), params.level >= 3
    king, officers = MEN[OTHER[player]][0], MEN[player][:-1]
    knights = MEN[player][4] if is_hard and rng.chance(_WITH_A_KNIGHT) else ""
    needs_a_pin = is_hard and rng.chance(_WITH_AN_ILLEGAL_CHECK)

    def ambushes(mover: str) -> tuple[str, str]:
        if mover == player:
            return king if is_hard else "", officers
        return MEN[player][0] if needs_a_pin else "", officers

    def unready(board: str) -> float:
        has_battery = any(len(between) == 1 and board[between[0]] in officers for _, between, _ in lines(board, king))
        return (not has_battery) + (_knights_way(board, player) / 10 if knights else 0)

    def distance(board: str) -> float:
        if is_hard and unready(board):
            return math.inf
        legal, illegal = _checks(board, player)
        return abs(len(legal) - count) + _WORTH_OF_AN_ILLEGAL_CHECK * (needs_a_pin and not illegal)

    def unpinned(board: str) -> bool:
        return needs_a_pin and not _has_a_pinned_officer(board, player)

    if is_hard:
        game.steer(lambda board: unready(board) + unpinned(board), ambushes, eager=knights)
    game.steer(distance, ambushes, player)
    return (Diagram(game.board, params.side),), {"player": player}


def count_checks(diagrams: Diagrams, player: str) -> Solution:
    [diagram] = diagrams
    board, (checks, illegal) = diagram.board, _checks(diagram.board, player)
    require(checks, "no move gives check")
    steps = [Step("king", piece=diagram.piece(board.index(MEN[OTHER[player]][0])))]
    for (start, end), by in sorted(checks.items()):
        move = {"piece": diagram.piece(start), "name": NAMES[end], "at": square_names([end])[0]}
        steps.append(Step("check", **move) if by == end else Step("uncovers", by=diagram.piece(by), **move))
    for start, end in illegal:
        steps.append(Step("exposes", piece=diagram.piece(start), name=NAMES[end], at=square_names([end])[0]))
    moves = [tuple(square_names(move)) for move in sorted(checks)]
    return Solution(len(moves), moves, [*steps, Step("checks", count=len(moves))])


def _through_pieces(diagrams: Diagrams, player: str) -> int:
    board = diagrams[0].board
    king = board.index(MEN[OTHER[player]][0])
    moves = [(board[start], end) for start in squares_of(board, MEN[player][1:-1]) for end in reach(board, start)]
    return sum(any(king in ray for ray in RAYS[piece][end]) for piece, end in moves)


def _direct(diagrams: Diagrams, player: str) -> int:
    return sum(by == end for (_, end), by in _checks(diagrams[0].board, player).legal.items())


def _by_the_queen(diagrams: Diagrams, player: str) -> int:
    return sum(diagrams[0].board[start] in "Qq" for start, _ in _checks(diagrams[0].board, player).legal)


def _not_by_a_knight(diagrams: Diagrams, player: str) -> int:
    board = diagrams[0].board
    return sum(by != end or board[start] not in "Nn" for (start, end), by in _checks(board, player).legal.items())


def _features(diagrams: Diagrams, player: str) -> list[float]:
    board = diagrams[0].board
    king = board.index(MEN[OTHER[player]][0])
    return [len(attacks(board, king, "q")), *divmod(king, 8), *map(board.count, MEN[player])]


CHECKING_MOVE_COUNT = Task(
    SCENE,
    "How many moves of a player's pieces give check?",
    count_checks,
    answer=Integer(levels=COUNTS),
    annotation="segment_set",
    propose=propose,
    version=2,
    shortcuts=(
        Shortcut("ignoring blockers", _through_pieces),
        Shortcut("ignoring discovered checks", _direct),
        Shortcut("only the queen's checks", _by_the_queen),
        Shortcut("ignoring checks by knights", _not_by_a_knight),
        Shortcut("ignoring the mover's own king", lambda seen, player: sum(map(len, _checks(seen[0].board, player)))),
    ),
    features=_features,
)
