"""Where marked pieces can move, and which pieces attack marked squares."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from trueink.authoring import Integer, Operands, Reject, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.games.chess.position import Diagram, Diagrams, square_names
from trueink.tasks.games.chess.rules import (
    EMPTY,
    MEN,
    NAMES,
    OWNER,
    RAYS,
    attacks,
    destinations,
    pins,
    reach,
    squares_of,
)
from trueink.tasks.games.chess.scene import SCENE, Params


class Level(NamedTuple):
    """With so many marked `pieces` there are these `destinations`; with so many `targets`, these `attackers`."""

    pieces: int
    destinations: range
    targets: int
    attackers: range


LEVELS = (
    Level(1, range(2, 9), 1, range(1, 4)),
    Level(1, range(3, 13), 2, range(2, 6)),
    Level(4, range(7, 17), 3, range(3, 9)),
    Level(5, range(10, 21), 5, range(6, 13)),
    Level(7, range(15, 28), 8, range(10, 19)),
)
_POSITIONS_A_GAME, _MARKINGS_A_GAME = 8, 80
_SLIPS_KEPT = 0.55
Moves = Callable[[str, int], Iterable[int]]


def _through_pieces(board: str, square: int) -> list[int]:
    return [ahead for ray in RAYS[board[square]][square] for ahead in ray]


def _reached(diagram: Diagram, moves: Moves = destinations) -> set[int]:
    return {end for square in diagram.marked for end in moves(diagram.board, square)}


def _unless_pinned(board: str, square: int) -> list[int]:
    return [] if square in pins(board, "Kk") else destinations(board, square)


_DESTINATION_SLIPS = (
    Shortcut("a pinned piece never moves", lambda seen: len(_reached(seen[0], _unless_pinned))),
    Shortcut(
        "a shared square counted for each piece",
        lambda seen: sum(len(destinations(seen[0].board, square)) for square in seen[0].marked),
    ),
)


def _is_exacting(diagram: Diagram, count: int, slips: Iterable[Shortcut], rng: Rng, by: int = 1) -> bool:
    """Whether each slip changes the count `by` at least this much. Some that do not are let through."""
    return all(abs(slip.guess((diagram,)) - count) >= by or rng.chance(_SLIPS_KEPT) for slip in slips)


def propose_destinations(rng: Rng, params: Params, count: int) -> tuple[Diagrams, Operands]:
    """From level 3 the marked pieces include a pinned one, and a pawn, whose moves depend on the board's side."""
    game, player, is_hard = params.game(rng), rng.choice(list(MEN)), params.level >= 3
    king, officers = MEN[player][0], MEN[player][1:-1]
    for _ in range(_POSITIONS_A_GAME):
        game.play(game.random_move()[1])
        game.steer(
            lambda board: is_hard and not any(board[square] in officers for square in pins(board, king)),
            lambda mover: (king if is_hard and mover != player else "", officers),
            player,
        )
        for marked in _markings(rng, game.board, player, params.level, count):
            diagram = Diagram(game.board, params.side, marked)
            if not is_hard or params.side == "bottom" or len(_reached(diagram.as_it_lies)) != count:
                require(not is_hard or _is_exacting(diagram, count, _DESTINATION_SLIPS, rng), "a slip changes nothing")
                return (diagram,), {"player": player, "marked": "one" if len(marked) == 1 else "several"}
    raise Reject("no pieces reach that many squares")


def _markings(rng: Rng, board: str, player: str, level: int, count: int) -> Iterator[frozenset[int]]:
    """Sets of the player's pieces that reach this many squares."""
    ends = {square: set(destinations(board, square)) for square in squares_of(board, MEN[player])}
    king, pawn, needed = MEN[player][0], MEN[player][-1], []
    if level >= 3:
        pawns = [square for square in squares_of(board, pawn) if ends[square]]
        require(pawns, "no pawn can move")
        needed = [rng.choice([square for square in pins(board, king) if board[square] != pawn]), rng.choice(pawns)]
    others, more = [square for square in ends if square not in needed], LEVELS[level - 1].pieces - len(needed)
    require(len(others) >= more, "the player has too few pieces")
    for _ in range(min(_MARKINGS_A_GAME, len(others) ** more)):
        marked = frozenset(needed + rng.sample(others, more))
        if len(set().union(*(ends[square] for square in marked))) == count:
            yield marked


def count_destinations(diagrams: Diagrams) -> Solution:
    [diagram] = diagrams
    board, steps = diagram.board, [diagram.orientation()]
    pinned = pins(board, "Kk")
    for square in sorted(diagram.marked):
        piece, ends = diagram.piece(square), sorted(destinations(board, square))
        if square in pinned:
            steps.append(Step("held", piece=piece, by=diagram.piece(pinned[square])))
        steps.append(
            Step("goes", piece=piece, names=[NAMES[end] for end in ends]) if ends else Step("stays", piece=piece)
        )
    squares = square_names(sorted(_reached(diagram)))
    require(squares, "no marked piece can move")
    return Solution(len(squares), squares, [*steps, Step("squares", points=squares, count=len(squares))])


def _over_pieces(board: str, square: int) -> list[int]:
    if board[square] in "Pp":
        return reach(board, square)
    return [end for end in _through_pieces(board, square) if board[end] not in MEN[OWNER[board[square]]]]


def _without_captures(board: str, square: int) -> list[int]:
    return [end for end in destinations(board, square) if board[end] == EMPTY]


def _marked_kinds(diagrams: Diagrams) -> list[float]:
    kinds = [diagrams[0].board[square].lower() for square in diagrams[0].marked]
    return [kinds.count(kind) for kind in MEN["Black"]]


MARKED_PIECE_DESTINATION_COUNT = Task(
    SCENE,
    "To how many squares can the marked pieces legally move?",
    count_destinations,
    answer=Integer(levels=[level.destinations for level in LEVELS]),
    annotation="point_set",
    propose=propose_destinations,
    shortcuts=(
        Shortcut("ignoring blockers", lambda seen: len(_reached(seen[0], _over_pieces))),
        Shortcut("ignoring pins", lambda seen: len(_reached(seen[0], reach))),
        Shortcut("ignoring captures", lambda seen: len(_reached(seen[0], _without_captures))),
        Shortcut("White at the bottom", lambda seen: len(_reached(seen[0].as_it_lies))),
        Shortcut("the kinds of the marked pieces", lambda seen: tuple(_marked_kinds(seen))),
        *_DESTINATION_SLIPS,
    ),
    features=_marked_kinds,
)


def _attackers(diagram: Diagram, moves: Moves = attacks) -> list[int]:
    board = diagram.board
    return [at for at in range(64) if board[at] != EMPTY and not diagram.marked.isdisjoint(moves(board, at))]


def _close_attacks(board: str, square: int) -> list[int]:
    return [at for at in attacks(board, square) if max(abs(at // 8 - square // 8), abs(at % 8 - square % 8)) <= 2]


_ATTACKER_SLIPS = (
    Shortcut("ignoring the knights", lambda seen: sum(seen[0].board[at] not in "Nn" for at in _attackers(seen[0]))),
    Shortcut("only attackers within two squares", lambda seen: len(_attackers(seen[0], _close_attacks))),
)


def propose_attackers(rng: Rng, params: Params, count: int) -> tuple[Diagrams, Operands]:
    board, targets = params.game(rng).board, LEVELS[params.level - 1].targets
    attackers: dict[int, set[int]] = {square: set() for square in squares_of(board, EMPTY)}
    for square in squares_of(board, "".join(OWNER)):
        for target in attackers.keys() & attacks(board, square):
            attackers[target].add(square)
    for _ in range(_MARKINGS_A_GAME):
        marked = frozenset(rng.sample(list(attackers), targets))
        if len(set().union(*(attackers[square] for square in marked))) == count:
            diagram = Diagram(board, params.side, marked)
            if params.level == 3 and not _is_exacting(diagram, count, _ATTACKER_SLIPS, rng, by=2):
                continue
            if params.level < 3 or params.side == "bottom" or len(_attackers(diagram.as_it_lies)) != count:
                return (diagram,), {"targets": "one" if targets == 1 else "several"}
    raise Reject("no squares have that many attackers")


def count_attackers(diagrams: Diagrams) -> Solution:
    [diagram] = diagrams
    found, steps = _attackers(diagram), [diagram.orientation()]
    require(found, "no piece attacks a marked square")
    for target in sorted(diagram.marked):
        pieces = [diagram.piece(square) for square in found if target in attacks(diagram.board, square)]
        key = "attacked" if pieces else "unattacked"
        steps.append(Step(key, name=NAMES[target], at=square_names([target])[0], pieces=pieces))
    boxes = square_names(found, "piece")
    return Solution(len(found), boxes, [*steps, Step("attackers", boxes=boxes, count=len(found))])


def _next_to_the_marks(diagrams: Diagrams) -> int:
    return len(_attackers(diagrams[0], lambda board, square: attacks(board, square, "k")))


TARGET_SQUARE_ATTACKER_COUNT = Task(
    SCENE,
    "How many pieces attack a marked square?",
    count_attackers,
    answer=Integer(levels=[level.attackers for level in LEVELS]),
    annotation="bbox_set",
    propose=propose_attackers,
    shortcuts=(
        Shortcut("ignoring blockers", lambda seen: len(_attackers(seen[0], _through_pieces))),
        Shortcut("pawns attack where they move", lambda seen: len(_attackers(seen[0], reach))),
        Shortcut("White at the bottom", lambda seen: len(_attackers(seen[0].as_it_lies))),
        Shortcut("the pieces next to a mark", _next_to_the_marks),
        *_ATTACKER_SLIPS,
    ),
    features=lambda seen: [_next_to_the_marks(seen), *map(seen[0].board.lower().count, MEN["Black"])],
)
