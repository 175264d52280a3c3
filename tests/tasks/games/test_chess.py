"""Wrong drawings of a chess board are refused, and python-chess finds every answer again."""

from collections import Counter
from dataclasses import replace
from itertools import islice

import chess
import pytest
from support.faults import altered, with_drawing

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.kit.rng import Rng
from trueink.picture.reader import read_svg
from trueink.tasks.games.chess.play import Game
from trueink.tasks.games.chess.position import VIEWS, with_pieces_moved
from trueink.tasks.games.chess.rules import START


def found(task):
    for level in range(1, 6):
        for seed in range(4):
            yield next(puzzles(checked_request(f"chess/{task}", seed, level, {}), Counter()))


def board_of(squares, player="White"):
    """python-chess counts from a1, and we from a8."""
    board = chess.Board(None)
    board.set_piece_map({at ^ 56: chess.Piece.from_symbol(piece) for at, piece in enumerate(squares) if piece != "."})
    board.turn = player == "White"
    assert board.is_valid() and not board.is_check()
    return board


def parts(puzzle):
    diagram = puzzle.seen[0]
    return board_of(diagram.board, puzzle.operands.get("player", "White")), {at ^ 56 for at in diagram.marked}


def check(puzzle, squares, kind):
    assert puzzle.solution.answer == len(squares)
    assert sorted(puzzle.solution.witnesses) == sorted(f"{kind}-{chess.square_name(at)}" for at in squares)


def test_every_move_of_a_steered_game_is_legal(monkeypatch):
    play, played = Game.play, []

    def checked(game, squares):
        board, later = board_of(game.board, game.turn), board_of(squares).piece_map()
        [start] = board.piece_map().keys() - later.keys()
        [end] = [at for at, piece in later.items() if board.piece_at(at) != piece]
        assert board.is_legal(chess.Move(start, end)) and later[end] == board.piece_at(start)
        played.append(squares)
        play(game, squares)

    monkeypatch.setattr(Game, "play", checked)
    for task in ("pinned_piece_count", "checking_move_count"):
        puzzle = next(puzzles(checked_request(f"chess/{task}", 0, 3, {}), Counter()))
        assert puzzle.seen[0].board == played[-1]
    assert board_of(START).board_fen() == chess.STARTING_BOARD_FEN
    for [twin] in islice(with_pieces_moved(puzzle.seen, Rng(0)), 80):
        board_of(twin.board)


def test_destinations():
    for puzzle in found("marked_piece_destination_count"):
        board, marked = parts(puzzle)
        assert {board.color_at(at) for at in marked} == {board.turn}
        check(puzzle, {move.to_square for move in board.legal_moves if move.from_square in marked}, "square")


def test_attackers():
    for puzzle in found("target_square_attacker_count"):
        board, marked = parts(puzzle)
        check(puzzle, {by for at in marked for colour in chess.COLORS for by in board.attackers(colour, at)}, "piece")


def test_checks():
    with_illegal_checks = 0
    for puzzle in found("checking_move_count"):
        board, _ = parts(puzzle)
        illegal = [move for move in board.pseudo_legal_moves if not board.is_legal(move)]
        with_illegal_checks += any(map(board.gives_check, illegal))
        moves = [move for move in board.legal_moves if board.piece_type_at(move.from_square) != chess.PAWN]
        checks = sorted(move.uci() for move in moves if board.gives_check(move))
        assert puzzle.solution.answer == len(checks)
        assert sorted(start[-2:] + end[-2:] for start, end in puzzle.solution.witnesses) == checks
    assert with_illegal_checks >= 4


def test_a_pinned_piece_is_one_whose_removal_brings_a_new_attacker():
    for puzzle in found("pinned_piece_count"):
        (board, _), pinned = parts(puzzle), set()
        kinds = [chess.KING] if puzzle.operands["shielded"] == "king" else [chess.KING, chess.QUEEN]
        for square, piece in board.piece_map().items():
            lifted, enemy = board.copy(), not piece.color
            lifted.remove_piece_at(square)
            targets = [at for kind in kinds for at in lifted.pieces(kind, piece.color)]
            if piece.piece_type != chess.KING and any(
                lifted.attackers(enemy, at) != board.attackers(enemy, at) for at in targets
            ):
                pinned.add(square)
        check(puzzle, pinned, "piece")
        assert {at for at, piece in board.piece_map().items() if board.is_pinned(piece.color, at)} <= pinned


def test_the_moves_can_be_played_in_some_order_and_give_the_second_board():
    def leads_to(board, moves, goal):
        for move in moves:
            if board.is_legal(move):
                moved = board.copy(stack=False)
                moved.push(move)
                if leads_to(moved, moves - {move}, goal):
                    return True
        return not moves and board.board_fen() == goal

    for puzzle in found("moves_between_boards"):
        before, later = puzzle.seen
        moves, goal = set(map(chess.Move.from_uci, puzzle.solution.answer)), board_of(later.board).board_fen()
        assert any(leads_to(board_of(before.board, player), moves, goal) for player in ("White", "Black"))


@pytest.mark.parametrize("side", VIEWS)
def test_a_turned_board_is_not_mirrored_and_has_white_on_its_side(side):
    picture = read_svg(trueink.generate("chess/pinned_piece_count", 0, 1, {"side": side}).svg)
    up, right = {
        "bottom": ((0, -1), (1, 0)),
        "top": ((0, 1), (-1, 0)),
        "left": ((1, 0), (0, 1)),
        "right": ((-1, 0), (0, -1)),
    }[side]
    box = picture["board-0"].box
    for piece in picture.find("piece-0"):
        offset = [(piece.centre[axis] - box.centre[axis]) * 8 / box.width for axis in (0, 1)]
        file, rank = (round(offset[0] * way[0] + offset[1] * way[1] + 3.5) for way in (right, up))
        assert piece.id == f"piece-0-{chess.square_name(chess.square(file, rank))}"


def _drawn_as(**changes):
    def wrong(draw, diagrams, look):
        return draw((replace(diagrams[0], **{name: new(diagrams[0]) for name, new in changes.items()}),), look)

    return wrong


def _with_a_squashed_piece(draw, diagrams, look):
    def squashed(each):
        if not each.id.startswith("piece"):
            return each
        *under, body, lines = each.children
        outline = body.outline.placed((body.centre[0] / 2, 0), (0.5, 1))
        return replace(each, children=(*under, replace(body, outline=outline), lines))

    return altered(draw(diagrams, look), squashed)


FAULTS = {
    "a missing piece": _drawn_as(board=lambda at: at.board.replace("k", ".")),
    "another kind": _drawn_as(board=lambda at: at.board.replace("K", "Q")),
    "the other colour": _drawn_as(board=lambda at: at.board.replace("k", "K")),
    "another side": _drawn_as(side=lambda at: "top"),
    "another mark": _drawn_as(marked=lambda at: frozenset(square ^ 1 for square in at.marked)),
    "a misshapen piece": _with_a_squashed_piece,
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_wrong_board_is_refused(monkeypatch, fault):
    with_drawing(monkeypatch, "chess/target_square_attacker_count", FAULTS[fault])
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate("chess/target_square_attacker_count", 0, 1)


def test_boards_in_the_wrong_order_are_refused(monkeypatch):
    with_drawing(monkeypatch, "chess/moves_between_boards", lambda draw, diagrams, look: draw(diagrams[::-1], look))
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate("chess/moves_between_boards", 0, 1)
