"""What a chess picture shows: one board or two, each seen from some side, and the marked squares."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from trueink.authoring import Rng, Step
from trueink.tasks.games.chess.play import calm_move
from trueink.tasks.games.chess.rules import EMPTY, KINDS, NAMES, OWNER, reach

# By the side of the picture on which White sits: the square in each cell, in reading order.
VIEWS = {
    "bottom": list(range(64)),
    "top": list(range(63, -1, -1)),
    "left": [(7 - cell % 8) * 8 + cell // 8 for cell in range(64)],
    "right": [cell % 8 * 8 + 7 - cell // 8 for cell in range(64)],
}


@dataclass(frozen=True)
class Diagram:
    board: str
    side: str
    marked: frozenset[int] = frozenset()

    @property
    def as_it_lies(self) -> "Diagram":
        """What one sees who takes White to be at the bottom."""
        view = VIEWS[self.side]
        return Diagram(
            "".join(self.board[square] for square in view), "bottom", frozenset(map(view.index, self.marked))
        )

    def edges(self) -> tuple[list[str], list[str]]:
        """The names of its columns from the left, and of its rows from the top."""
        view, across = VIEWS[self.side], int(self.side in ("left", "right"))
        return [NAMES[square][across] for square in view[:8]], [NAMES[square][1 - across] for square in view[::8]]

    def orientation(self) -> Step:
        return Step("side", side=self.side)

    def piece(self, square: int) -> Step:
        """The piece there, in words."""
        piece, name = self.board[square], NAMES[square]
        return Step("piece", colour=OWNER[piece].lower(), kind=KINDS[piece.lower()], name=name, at=f"square-{name}")


Diagrams = tuple[Diagram, ...]


def square_names(squares: Iterable[int], kind: str = "square") -> list[str]:
    """The places of these squares or, if `kind` is `piece`, of the pieces on them."""
    return [f"{kind}-{NAMES[square]}" for square in squares]


def with_pieces_moved(diagrams: Diagrams, rng: Rng) -> Iterator[Diagrams]:
    """Boards after one more move, and then after two."""
    yield from _with_a_piece_moved(diagrams, rng)
    for changed in _with_a_piece_moved(diagrams, rng):
        yield from _with_a_piece_moved(changed, rng)


def _with_a_piece_moved(diagrams: Diagrams, rng: Rng) -> Iterator[Diagrams]:
    """One piece makes a calm move. A mark on it goes with it."""
    [diagram] = diagrams
    board = diagram.board
    moves = [(start, end) for start in range(64) if board[start] != EMPTY for end in reach(board, start)]
    for start, end in rng.shuffled(moves):
        if board[end] == EMPTY and end not in diagram.marked and (moved := calm_move(board, start, end)):
            marked = frozenset(end if square == start else square for square in diagram.marked)
            yield (replace(diagram, board=moved, marked=marked),)
