"""How many pieces of either colour alone shield their king or queen from a rook, a bishop or a queen."""

from trueink.protocol.vocabulary import Integer, Operands, Rng, Shortcut, Solution, Step, Task
from trueink.tasks.games.chess.position import Diagram, Diagrams, square_names
from trueink.tasks.games.chess.rules import MEN, OTHER, OWNER, attacks, is_pin, lines, pins, squares_of
from trueink.tasks.games.chess.scene import SCENE, Params

COUNTS = (range(1, 3), range(1, 4), range(1, 6), range(2, 6), range(2, 7))
# The lines with a lone blocker of either colour, at least. Their number then says little of the answer.
_LONE_BLOCKERS = ((0,), (0,), (4, 5), (4, 5), (5, 6))
SHIELDED = {"king": "Kk", "king_or_queen": "KkQq"}


def propose(rng: Rng, params: Params, count: int) -> tuple[Diagrams, Operands]:
    """From level 3 the game is also steered to lines whose lone blocker is the attacker's own piece."""
    game, shielded = params.game(rng), "king" if params.level == 1 else "king_or_queen"
    decoys = max(0, rng.choice(_LONE_BLOCKERS[params.level - 1]) - count)

    def distance(board: str) -> float:
        found = [line for line in lines(board, SHIELDED[shielded]) if len(line[1]) == 1]
        pinned, screened = len({line[1][0] for line in found if is_pin(board, *line[:2])}), len(found)
        return 2 * abs(pinned - count) + max(0, decoys - (screened - pinned))

    def ambushes(player: str) -> tuple[str, str]:
        enemy = MEN[OTHER[player]]
        return "".join(piece for piece in SHIELDED[shielded] if piece in enemy), enemy[1:] + MEN[player] * bool(decoys)

    game.steer(distance, ambushes)
    return (Diagram(game.board, params.side),), {"shielded": shielded}


def count_pinned(diagrams: Diagrams, shielded: str) -> Solution:
    [diagram] = diagrams
    pinned, steps = pins(diagram.board, SHIELDED[shielded]), [Step("lines")]
    for target, between, attacker in lines(diagram.board, SHIELDED[shielded]):
        ends = {"target": diagram.piece(target), "by": diagram.piece(attacker)}
        if between:
            steps.append(
                Step(
                    "pin" if is_pin(diagram.board, target, between) else "no_pin",
                    pieces=[diagram.piece(at) for at in between],
                    **ends,
                )
            )
    boxes = square_names(sorted(pinned), "piece")
    steps.append(Step("pinned", boxes=boxes, count=len(boxes)) if boxes else Step("none_pinned"))
    return Solution(len(boxes), boxes, steps)


def _betweens(diagrams: Diagrams, shielded: str) -> list[list[int]]:
    return [between for _, between, _ in lines(diagrams[0].board, SHIELDED[shielded]) if between]


def _neighbours_in_line(diagrams: Diagrams, shielded: str) -> int:
    """The pieces that could be pinned, as their king or queen sees them along a line."""
    board = diagrams[0].board
    targets = squares_of(board, SHIELDED[shielded])
    return sum(board[seen] in MEN[OWNER[board[at]]] for at in targets for seen in attacks(board, at, "q"))


PINNED_PIECE_COUNT = Task(
    SCENE,
    "How many pieces are pinned?",
    count_pinned,
    answer=Integer(levels=COUNTS),
    annotation="bbox_set",
    propose=propose,
    shortcuts=(
        Shortcut("ignoring further blockers", lambda seen, shielded: len(_betweens(seen, shielded))),
        Shortcut(
            "a lone blocker of either colour",
            lambda seen, shielded: sum(len(each) == 1 for each in _betweens(seen, shielded)),
        ),
        Shortcut("only pins against a king", lambda seen: len(pins(seen[0].board, "Kk"))),
        Shortcut("only pins against a queen", lambda seen: len(pins(seen[0].board, "Qq"))),
        Shortcut("only White's pieces", lambda seen: len(pins(seen[0].board, "KQ"))),
        Shortcut("ignoring the attackers", _neighbours_in_line),
    ),
    features=lambda seen, shielded: [_neighbours_in_line(seen, shielded), *map(seen[0].board.lower().count, "rb")],
)
