"""How many pieces of either colour alone shield their king or queen from a rook, a bishop or a queen."""

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task
from trueink.tasks.games.chess.position import Diagram, Diagrams, square_names
from trueink.tasks.games.chess.rules import MEN, OTHER, OWNER, attacks, is_pin, lines, pins, squares_of
from trueink.tasks.games.chess.scene import SCENE, Params

COUNTS = (range(1, 3), range(1, 4), range(1, 6), range(2, 6), range(2, 7))
# The lines with a lone blocker of either colour, at least. Their number then says little of the answer.
_LONE_BLOCKERS = ((0,), (0,), (3, 4), (3, 5), (4, 6))
# The lines that two or more of the target's own pieces block, at least.
_DOUBLE_BLOCKS = (0, 0, 1, 1, 1, 2, 2, 2, 2, 2)
# The pins that queens make. Left alone, it would mostly be one. That is also the easiest to reach.
_BY_QUEENS = (0, 0, 1, 2, 2)
SHIELDED = {"king": "Kk", "king_or_queen": "KkQq"}


def _are_friends(board: str, target: int, between: list[int]) -> bool:
    return all(OWNER[board[square]] == OWNER[board[target]] for square in between)


def propose(rng: Rng, params: Params, count: int) -> tuple[Diagrams, Operands]:
    """From level 3 the game is also steered to lines whose lone blocker is the attacker's own, or that have two."""
    game, shielded = params.game(rng), "king" if params.level == 1 else "king_or_queen"
    decoys = max(0, rng.choice(_LONE_BLOCKERS[params.level - 1]) - count)
    doubles = rng.choice(_DOUBLE_BLOCKS) if params.level >= 3 else 0
    game.most_screens = 2 if doubles else 1
    by_queens = rng.choice([each for each in _BY_QUEENS if each <= count]) if params.level >= 3 else None
    if by_queens == 0:
        game.ambushers = "rbRB"

    def distance(board: str) -> float:
        pinned, screened, doubled = {}, 0, 0
        for target, between, attacker in lines(board, SHIELDED[shielded]):
            if is_pin(board, target, between):
                pinned[between[0]] = board[attacker].lower()
            elif len(between) == 1:
                screened += 1
            elif between:
                doubled += _are_friends(board, target, between)
        astray = 0 if by_queens is None else abs(list(pinned.values()).count("q") - by_queens)
        return 2 * abs(len(pinned) - count) + astray + max(0, decoys - screened) + max(0, doubles - doubled)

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


def _shielded_by_friends(diagrams: Diagrams, shielded: str, nearest: int = 6) -> int:
    """The lines on which the `nearest` blockers to the target are all its friends."""
    board = diagrams[0].board
    found = lines(board, SHIELDED[shielded])
    return sum(_are_friends(board, target, between[:nearest]) for target, between, _ in found if between)


def _by_rooks_and_bishops(diagrams: Diagrams, shielded: str) -> int:
    board = diagrams[0].board
    return sum(board[by] not in "Qq" for by in pins(board, SHIELDED[shielded]).values())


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
        Shortcut("any number of friendly blockers", _shielded_by_friends),
        Shortcut("only the first blocker is looked at", lambda seen, shielded: _shielded_by_friends(seen, shielded, 1)),
        Shortcut("ignoring pins by a queen", _by_rooks_and_bishops),
        Shortcut("only pins against a king", lambda seen: len(pins(seen[0].board, "Kk"))),
        Shortcut("only pins against a queen", lambda seen: len(pins(seen[0].board, "Qq"))),
        Shortcut("only White's pieces", lambda seen: len(pins(seen[0].board, "KQ"))),
        Shortcut("ignoring the attackers", _neighbours_in_line),
    ),
    features=lambda seen, shielded: [_neighbours_in_line(seen, shielded), *map(seen[0].board.lower().count, "rb")],
)
