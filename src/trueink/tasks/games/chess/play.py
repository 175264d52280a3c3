"""A random game from the usual start, in which nobody gives check and no pawn gets near to promotion."""

from collections.abc import Callable, Iterator

from trueink.authoring import Reject, Rng
from trueink.tasks.games.chess.rules import (
    EMPTY,
    MEN,
    OTHER,
    RAYS,
    START,
    Move,
    after,
    attacks,
    in_check,
    put_in_check,
    reach,
    squares_of,
)

_OPENING_MOVES = 50
_MOST_TRIES, _MOST_STEERED_MOVES, _PATIENCE = 700, 70, 10


def calm_move(board: str, start: int, end: int, *, was_calm: bool = False) -> str | None:
    """The board after the move, unless a king is then in check, or a pawn could next be promoted.

    It is found out sooner if no king was in check before.
    """
    if (board[start] == "P" and end < 16) or (board[start] == "p" and end >= 48):
        return None
    moved = after(board, start, end)
    for player in MEN:
        if put_in_check(moved, player, start, end) if was_calm else in_check(moved, player):
            return None
    return moved


class Game:
    """It is played until only `pieces` are left.

    An ambush is laid by one of the `ambushers`, and has up to `most_screens` pieces in its way.
    """

    def __init__(self, rng: Rng, pieces: int) -> None:
        self.rng, self.board, self.turn = rng, START, "White"
        self.ambushers, self.most_screens = "qrbQRB", 1
        # A full board keeps its queens, and the fullest lose only pawns, which opens lines.
        prey = "pP" if pieces >= 24 else "rbnpRBNP" if pieces >= 14 else "qrbnpQRBNP"
        for number in range(_MOST_TRIES):
            is_crowded = 64 - self.board.count(EMPTY) > pieces
            if number >= _OPENING_MOVES and not is_crowded:
                return
            self.play(self.random_move(prey if is_crowded else "")[1])
        raise Reject("the game has too few captures")

    def play(self, board: str) -> None:
        self.board, self.turn = board, OTHER[self.turn]

    def random_move(self, prey: str = "") -> tuple[Move, str]:
        """A move and the board after it. The piece that is drawn captures `prey` if it can, and nothing else."""
        board, chance = self.board, self.rng.random
        own = squares_of(board, MEN[self.turn])
        for _ in range(_MOST_TRIES):
            start = own[int(chance() * len(own))]
            ends = reach(board, start)
            if takes := [end for end in ends if board[end] in prey]:
                ends = takes
            elif board[start] in "Pp" and chance() < 0.5:  # Or the pawns would all be locked early.
                continue
            if ends:
                end = ends[int(chance() * len(ends))]
                if (takes or board[end] == EMPTY) and (moved := calm_move(board, start, end, was_calm=True)):
                    return (start, end), moved
        raise Reject("the player has no calm move")

    def steer(
        self,
        distance: Callable[[str], float],
        ambushes: Callable[[str], tuple[str, str]],
        turn: str = "",
        eager: str = "",
    ) -> None:
        """Both players help to bring the distance to 0 and, if it matters, to leave `turn` to move.

        For a player, `ambushes` gives the enemy pieces to aim at, and the pieces that may stand between.
        Every move of the `eager` pieces is tried first.
        """
        now = distance(self.board)
        for _ in range(_MOST_STEERED_MOVES):
            if not now and turn in ("", self.turn):
                return
            for board, must_gain in self._ideas(*ambushes(self.turn), eager):
                then = distance(board)
                if then < now or (then == now and not must_gain):
                    break
            self.play(board)
            now = then
        raise Reject("the game never reached what was wanted")

    def _ideas(self, targets: str, screens: str, eager: str) -> Iterator[tuple[str, bool]]:
        """Boards after a move to an ambush, which must gain something; after one towards an ambush; and after any."""
        board, rng = self.board, self.rng
        for start in squares_of(board, eager) if eager in MEN[self.turn] else ():
            for end in rng.shuffled(reach(board, start)):
                if board[end] == EMPTY and (moved := calm_move(board, start, end, was_calm=True)):
                    yield moved, True
        straight, diagonal = (_posts(board, targets, screens, kind, self.most_screens) for kind in "rb")
        posts = {"r": straight, "b": diagonal, "q": straight | diagonal}
        direct, nearer = [], []
        ambushers = "".join(piece for piece in MEN[self.turn] if piece in self.ambushers)
        for start in squares_of(board, ambushers) if straight or diagonal else ():
            kind = board[start].lower()
            ends = [end for end in attacks(board, start) if board[end] == EMPTY]
            if arrivals := [end for end in ends if end in posts[kind]]:
                direct.append((start, rng.choice(arrivals)))
            elif ends and not posts[kind].isdisjoint(attacks(board, end := rng.choice(ends), kind)):
                nearer.append((start, end))
        for moves in (direct, nearer):
            for move in rng.shuffled(moves):
                if moved := calm_move(board, *move, was_calm=True):
                    yield moved, moves is direct
        for _ in range(_PATIENCE):
            yield self.random_move()[1], False


def _posts(board: str, targets: str, screens: str, kind: str, most_screens: int) -> set[int]:
    """The empty squares from which such a piece would attack a target, but for its screens."""
    found: set[int] = set()
    for target in squares_of(board, targets):
        for ray in RAYS[kind][target]:
            passed = 0
            for square in ray:
                if board[square] != EMPTY:
                    passed += 1
                    if passed > most_screens or board[square] not in screens:
                        break
                elif passed:
                    found.add(square)
    return found
