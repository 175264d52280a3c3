"""The two tasks with a board. The cards are filled first, and the answer then picks which shape is cut out."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from trueink.authoring import Axis, Integer, Letter, Operands, Rng, Solution, Step, Task, only
from trueink.tasks.puzzles.polyomino_assembly import shortcuts
from trueink.tasks.puzzles.polyomino_assembly.content import Assembly, Seen, board_around, missing
from trueink.tasks.puzzles.polyomino_assembly.families import family
from trueink.tasks.puzzles.polyomino_assembly.scene import LETTERS, SCENE, Params, chosen, straightening
from trueink.tasks.puzzles.polyominoes import Shape, as_text, canonical, normalized, poses, shifted, size

_COUNTS = range(5)
_CELLS, _CELLS_DOC = range(6, 21), "The cells in the hole and each piece."
# Which of a piece's poses the hole takes. Half are quarter turns, so a tall piece suits a tall hole no better than
# a wide one. Half are flipped, so neither side of the pieces is the better one to try.
_MOVES = (1, 2, 2, 3, 4, 5, 6, 7)


class FillParams(Params):
    hole_cell_count: Annotated[int, Axis(_CELLS_DOC, _CELLS, levels=((7, 8), (10, 11), (13, 14, 15), 17, 20))]


class CountParams(Params):
    card_arrangement: Annotated[str, Axis("Where the cards stand.", ("below", "above", "above_and_below"), look=True)]
    hole_cell_count: Annotated[int, Axis(_CELLS_DOC, (*_CELLS, 42), levels=((7, 8), (10, 11), (13, 14, 15), 20, 42))]


def propose_fill(rng: Rng, params: FillParams, letter: str) -> tuple[Assembly, Operands]:
    shapes = family(rng, params.hole_cell_count, len(LETTERS))
    pieces = {key: rng.choice(poses(shape)) for key, shape in zip(LETTERS, shapes, strict=True)}
    hole = poses(pieces[letter])[0 if params.own_pose else rng.choice(_MOVES)]
    return _with_board(rng, hole, pieces), {}


def propose_count(rng: Rng, params: CountParams, count: int) -> tuple[Assembly, Operands]:
    """Five shapes are shown 0, 1, 2, 3 and 4 times, whatever the answer."""
    holes, pieces = [], []
    for copies, shape in enumerate(family(rng, params.hole_cell_count, len(_COUNTS))):
        # One wide and one tall pose are kept back, so that the hole's orientation is independent of every piece's.
        kept = [rng.choice(poses(shape)[turn::2]) for turn in (0, 1)]
        on_cards = rng.sample([pose for pose in poses(shape) if pose not in kept], copies)
        holes.append(rng.choice(on_cards if params.own_pose and on_cards else kept))
        pieces += on_cards
    numbered = {str(number): piece for number, piece in enumerate(rng.shuffled(pieces))}
    return replace(_with_board(rng, holes[count], numbered), lean=params.lean), {}


def _with_board(rng: Rng, hole: Shape, pieces: Mapping[str, Shape]) -> Assembly:
    height, width = size(hole)
    rows, columns = max(height + 2, rng.randint(5, 7)), max(width + 2, rng.randint(7, 8))
    cut_out = shifted(hole, rng.randrange(1, rows - height), rng.randrange(1, columns - width))
    offers = {key: (piece,) for key, piece in pieces.items()}
    return Assembly("board", (board_around(cut_out, (rows, columns)),), offers)


def solve_fill(seen: Seen) -> Solution:
    keys, steps, findings = _try_each(seen)
    letter = only(keys, "piece that fits")
    options = {key: f"option-{key}" for key in seen.offers}
    return Solution(letter, options[letter], steps, chosen(letter) | findings, options=options)


def solve_count(seen: Seen) -> Solution:
    keys, steps, findings = _try_each(seen)
    ids = [f"option-{key}" for key in keys]
    return Solution(len(ids), ids, steps, {"fitting_ids": ids, **findings})


def _try_each(seen: Seen) -> tuple[list[str], list[Step], dict[str, Any]]:
    """The keys of the cards whose piece fills the hole, a step for every card, and the findings."""
    (board,) = seen.given
    hole = normalized(missing(board))
    keys, steps, specs, moves = [], straightening(seen), [], []
    for key, (piece,) in seen.offers.items():
        card = f"option-{key}"
        left_empty = [sorted(set(hole).difference(pose)) for pose in poses(piece)]
        nearest = min(range(8), key=lambda move: (size(poses(piece)[move]) != size(hole), len(left_empty[move])))
        flips, turn_deg = nearest // 4, nearest % 4 * 90
        words = {
            "piece": Step("lettered" if key in LETTERS else "unlettered", key=key, card=card, reads=as_text(piece)),
            "move": Step((("unmoved", "turned"), ("flipped", "flipped_turned"))[flips][turn_deg > 0], by=turn_deg),
            "reads": as_text(poses(piece)[nearest]),
        }
        if fits := hole in poses(piece):
            keys.append(key)
            steps.append(Step("fills", **words))
            moves.append({"option_id": card, "pattern": as_text(piece), "flips": flips, "turn_deg": turn_deg})
        else:
            row, column = left_empty[nearest][0]
            steps.append(Step("leaves_gap", row=row + 1, column=column + 1, **words))
        specs.append({"option_id": card, "label": key, "cells": piece, "fits": fits})
    findings = {
        "transform_policy": "rotation_and_reflection",
        "board_cells": board,
        "hole_id": "hole",
        "hole_cells": missing(board),
        "hole_pattern": as_text(hole),
        "option_specs": specs,
        "solver_trace": moves,
    }
    return keys, steps, findings


def identity(seen: Seen) -> tuple[Shape, list[Shape]]:
    return shortcuts.hole_in_any_pose(seen), sorted(canonical(piece, flips=True) for (piece,) in seen.offers.values())


HOLE_FILL_PIECE_LABEL = Task(
    SCENE,
    "Which of four pieces exactly fills the hole in a board, if it may be turned and flipped?",
    solve_fill,
    answer=Letter(LETTERS, param="correct_option_letter"),
    annotation="bbox",
    params=FillParams,
    propose=propose_fill,
    identity=identity,
    shortcuts=shortcuts.FOR_FILL,
    features=shortcuts.card_features,
)
FITTING_PIECE_COUNT = Task(
    SCENE,
    "How many of ten pieces would each exactly fill the hole in a board, if they may be turned and flipped?",
    solve_count,
    answer=Integer(_COUNTS, param="fitting_count"),
    annotation="bbox_set",
    params=CountParams,
    propose=propose_count,
    identity=identity,
    shortcuts=shortcuts.FOR_COUNT,
    features=shortcuts.likeness_features,
)
