"""What the two tasks with a board share: pieces first, then a hole cut from one of them."""

from collections.abc import Mapping, Sequence
from itertools import islice, product
from typing import Annotated, Any

from trueink.kit.polyominoes import Shape, Trait, family, normalized, pattern, poses, size
from trueink.legacy.vocabulary import Axis, Question, Rng, Style
from trueink.picture import Picture
from trueink.tasks.puzzles.polyomino_assembly import scene


class HoleParams(scene.PolyominoParams):
    hole_cell_count: Annotated[int, Axis("The cells in the hole and each piece.", range(6, 11), levels=range(6, 11))]


def candidates(rng: Rng, params: HoleParams, copies: Sequence[int]) -> list[tuple[Shape, list[Shape]]]:
    """For each number of copies, a shape of one family: as it would be cut from the board, and as its pieces stand."""
    # Hexominoes are too few to share these traits as well.
    shared: list[Trait] = ["balance", "corners"] if params.hole_cell_count > 6 else []
    shapes: list[Shape] = []
    while len(shapes) < len(copies):
        shapes = list(islice(family(rng, params.hole_cell_count, *shared), len(copies)))
    found = []
    for shape, count in zip(rng.shuffled(shapes), copies, strict=True):
        # One wide and one tall pose are kept back, so that the hole's orientation is independent of every piece's.
        kept = [rng.choice(poses(shape)[turn::2]) for turn in (0, 1)]
        shown = rng.sample([pose for pose in poses(shape) if pose not in kept], count)
        found.append((rng.choice(shown if params.own_pose and shown else kept), shown))
    return found


def question(rng: Rng, params: HoleParams, style: Style, hole: Shape, pieces: Mapping[str, Shape]) -> Question:
    upright, _ = scene.ARRANGEMENTS[params.card_arrangement]
    least = (rng.randint(7, 8), 6) if upright else (5, rng.randint(8, 10))
    rows, columns = (max(length + 2, side) for length, side in zip(size(hole), least, strict=True))
    top, left = rng.randrange(1, rows - size(hole)[0]), rng.randrange(1, columns - size(hole)[1])
    board = tuple(cell for cell in product(range(rows), range(columns)) if (cell[0] - top, cell[1] - left) not in hole)
    picture = scene.draw(style, params, "board", [board], {key: [piece] for key, piece in pieces.items()})
    return Question(picture, candidates=["board", *(f"option-{key}" for key in pieces)])


def fitting(picture: Picture) -> tuple[list[str], dict[str, Any]]:
    """The keys of the cards whose piece fills the hole, and the findings behind them."""
    (board,) = scene.shapes(picture["board"])
    hole = normalized(scene.missing(board))
    pieces = {key: piece for key, (piece,) in scene.offers(picture).items()}
    moves = {key: poses(piece).index(hole) for key, piece in pieces.items() if hole in poses(piece)}
    return list(moves), {
        "transform_policy": "rotation_and_reflection",
        "board_cells": board,
        "hole_id": "hole",
        "hole_cells": scene.missing(board),
        "hole_pattern": pattern(dict.fromkeys(hole, "X")),
        "option_specs": [
            {"option_id": f"option-{key}", "label": key, "cells": piece, "fits": key in moves}
            for key, piece in pieces.items()
        ],
        "solver_trace": [
            {
                "option_id": f"option-{key}",
                "pattern": pattern(dict.fromkeys(pieces[key], "X")),
                "flips": move // 4,
                "turn_deg": move % 4 * 90,
            }
            for key, move in moves.items()
        ],
    }
