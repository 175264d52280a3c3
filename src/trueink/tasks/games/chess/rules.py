"""How chess pieces move, without castling, en passant or promotion.

A board is 64 characters from a8 to h1, with White's pieces in capitals. A square is its index.
"""

from collections.abc import Iterable, Iterator
from functools import cache

from trueink.tasks.games.boards import DIAGONAL, STRAIGHT, Offset

EMPTY = "."
START = "rnbqkbnr" + "p" * 8 + EMPTY * 32 + "P" * 8 + "RNBQKBNR"
MEN = {"White": "KQRBNP", "Black": "kqrbnp"}
OTHER = {"White": "Black", "Black": "White"}
OWNER = {piece: player for player, pieces in MEN.items() for piece in pieces}
KINDS = dict(zip("kqrbnp", ("king", "queen", "rook", "bishop", "knight", "pawn"), strict=True))
NAMES = [file + rank for rank in "87654321" for file in "abcdefgh"]
Move = tuple[int, int]


def _rays(offsets: Iterable[Offset], longest: int) -> list[list[list[int]]]:
    """From each square, the squares in each direction, the nearest first."""

    def ray(square: int, dx: int, dy: int) -> list[int]:
        ahead = [(square % 8 + dx * step, square // 8 + dy * step) for step in range(1, longest + 1)]
        return [y * 8 + x for x, y in ahead if 0 <= x < 8 and 0 <= y < 8]

    return [[found for offset in offsets if (found := ray(square, *offset))] for square in range(64)]


_JUMPS = [(dx, dy) for dx in (-2, -1, 1, 2) for dy in (-2, -1, 1, 2) if abs(dx) != abs(dy)]
RAYS = {
    "k": _rays(STRAIGHT + DIAGONAL, 1),
    "q": _rays(STRAIGHT + DIAGONAL, 7),
    "r": _rays(STRAIGHT, 7),
    "b": _rays(DIAGONAL, 7),
    "n": _rays(_JUMPS, 1),
    "p": _rays(DIAGONAL[2:], 1),
}
RAYS |= {piece.upper(): rays for piece, rays in RAYS.items()} | {"P": _rays(DIAGONAL[:2], 1)}
# To find a player's attackers, look out from the square as the first piece would, for any of the others.
_LOOKOUTS = {
    "White": (("r", "RQ"), ("b", "BQ"), ("n", "N"), ("p", "P"), ("k", "K")),
    "Black": (("r", "rq"), ("b", "bq"), ("n", "n"), ("P", "p"), ("k", "k")),
}


@cache
def _approaches(player: str, square: int) -> list[tuple[list[int], str]]:
    """Each ray out of a square, with the enemies of this player that could attack along it."""
    return [(ray, attackers) for lookout, attackers in _LOOKOUTS[OTHER[player]] for ray in RAYS[lookout][square]]


@cache
def _approaches_through(player: str, square: int, through: int) -> list[tuple[list[int], str]]:
    return [(ray, attackers) for ray, attackers in _approaches(player, square) if through in ray]


def squares_of(board: str, pieces: str) -> list[int]:
    return [square for square, piece in enumerate(board) if piece in pieces]


def attacks(board: str, square: int, piece: str = "") -> list[int]:
    """The squares that the piece there attacks, or that `piece` would."""
    found = []
    for ray in RAYS[piece or board[square]][square]:
        for ahead in ray:
            found.append(ahead)
            if board[ahead] != EMPTY:
                break
    return found


def checkers(board: str, player: str) -> Iterator[int]:
    """The squares of the pieces that attack this player's king."""
    return _attackers_along(board, _approaches(player, board.index(MEN[player][0])))


def _attackers_along(board: str, approaches: Iterable[tuple[list[int], str]]) -> Iterator[int]:
    for ray, attackers in approaches:
        for ahead in ray:
            if board[ahead] != EMPTY:
                if board[ahead] in attackers:
                    yield ahead
                break


def in_check(board: str, player: str) -> bool:
    return next(checkers(board, player), None) is not None


def put_in_check(board: str, player: str, start: int, end: int) -> bool:
    """`in_check`, where there was no check before this move. Only the rays through its two squares have changed."""
    king = board.index(MEN[player][0])
    if king == end:
        return in_check(board, player)
    touched = _approaches_through(player, king, start) + _approaches_through(player, king, end)
    return bool(touched) and next(_attackers_along(board, touched), None) is not None


def reach(board: str, square: int) -> list[int]:
    """Where the piece could move, if its king's safety did not matter."""
    piece = board[square]
    own = MEN[OWNER[piece]]
    if piece not in "Pp":
        return [ahead for ahead in attacks(board, square) if board[ahead] not in own]
    found = [ahead for ahead in attacks(board, square) if board[ahead] not in own + EMPTY]
    step, home = (-8, 6) if piece == "P" else (8, 1)
    for ahead in (square + step, square + 2 * step)[: 1 + (square // 8 == home)]:
        if not 0 <= ahead < 64 or board[ahead] != EMPTY:
            break
        found.append(ahead)
    return found


def after(board: str, start: int, end: int) -> str:
    lifted = board[:start] + EMPTY + board[start + 1 :]
    return lifted[:end] + board[start] + lifted[end + 1 :]


def destinations(board: str, square: int) -> list[int]:
    """Where the piece can legally move."""
    player = OWNER[board[square]]
    return [end for end in reach(board, square) if not in_check(after(board, square, end), player)]


def is_pin(board: str, target: int, between: list[int]) -> bool:
    """Whether a line to the target has just one piece on it, which is the target's friend and no king."""
    return len(between) == 1 and board[between[0]] in MEN[OWNER[board[target]]][1:]


def pins(board: str, shielded: str) -> dict[int, int]:
    """By the square of each piece that alone shields one of these, the square of the attacker."""
    return {between[0]: by for target, between, by in lines(board, shielded) if is_pin(board, target, between)}


def lines(board: str, targets: str) -> Iterator[tuple[int, list[int], int]]:
    """A target's square, the pieces between, and the nearest enemy on each line that moves along that line."""
    for piece in targets:
        if (target := board.find(piece)) < 0:
            continue
        for lookout, attackers in _LOOKOUTS[OTHER[OWNER[piece]]][:2]:
            for ray in RAYS[lookout][target]:
                between: list[int] = []
                for ahead in ray:
                    if board[ahead] in attackers:
                        yield target, between, ahead
                        break
                    if board[ahead] != EMPTY:
                        between.append(ahead)
