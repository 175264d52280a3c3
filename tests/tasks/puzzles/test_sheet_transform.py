"""Wrong drawings are refused, and answers are found again by carrying each cell forward through the folds."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from support.faults import altered, with_drawing

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles

every_level = pytest.mark.parametrize("level", range(1, 6))
WAYS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


def some(task, level):
    return [next(puzzles(checked_request(f"sheet_transform/{task}", seed, level, {}), Counter())) for seed in range(3)]


def pierced(size, folds, punches):
    """By the name of each cell that gets a hole, its height in the stack, its way, and its place."""
    found = {}
    for x, y in np.ndindex(size, size):
        point, frame, height = np.array([x + 0.5, y + 0.5]), np.eye(2), 0
        for step, (a, b, k) in enumerate(folds):
            normal = np.array([a, b])
            if point @ normal > k:
                point = point - 2 * (point @ normal - k) * normal / (normal @ normal)
                frame = (np.eye(2) - 2 * np.outer(normal, normal) / (normal @ normal)) @ frame
                height = 2 ** (step + 1) - 1 - height
        if (cell := tuple(point.astype(int).tolist())) in punches:
            found[f"{'ABCDEFGHI'[x]}{y + 1}"] = height, tuple(frame.T @ punches[cell]), cell
    return found


def holes(seen):
    return pierced(seen.size, seen.folds, seen.punches)


@every_level
def test_the_holes_their_ways_and_their_order(level):
    for puzzle in some("unfolded_hole_count", level):
        assert puzzle.solution.answer == len(holes(puzzle.seen))
    for puzzle in some("fold_cut_result_cells", level):
        wanted = WAYS[puzzle.operands["way"]]
        assert set(puzzle.solution.answer) == {
            cell for cell, (_, way, _) in holes(puzzle.seen).items() if way == wanted
        }
    for puzzle in some("layer_order_cells", level):
        found = holes(puzzle.seen)
        assert list(puzzle.solution.answer) == sorted(found, key=found.get, reverse=True)


@every_level
def test_the_strays_are_what_no_whole_punch_explains(level):
    for puzzle in some("stray_hole_cells", level):
        seen = puzzle.seen
        shown = set(pierced(seen.size, (), seen.holes))
        places = {
            cell: place
            for cell, (*_, place) in pierced(seen.size, seen.folds, dict.fromkeys(np.ndindex(9, 9), (0, 0))).items()
        }
        blocked = {place for cell, place in places.items() if cell not in shown}
        assert set(puzzle.solution.answer) == {cell for cell in shown if places[cell] in blocked}


@every_level
def test_numpy_leaves_the_same_cells_clear(level):
    moves = {"Keep as it is": np.array, "Flip left to right": np.fliplr, "Flip top to bottom": np.flipud}
    turns = {"Turn 90° anticlockwise": 1, "Turn 180°": 2, "Turn 90° clockwise": 3}
    for puzzle in some("overlay_clear_cells", level):
        size, stack = puzzle.seen.size, 0
        for inked, move in puzzle.seen.films:
            sheet = np.array([[(x, y) in inked for x in range(size)] for y in range(size)])
            stack = stack + (np.rot90(sheet, turns[move]) if move in turns else moves[move](sheet))
        assert set(puzzle.solution.answer) == {f"{'ABCDEFGHI'[x]}{y + 1}" for y, x in np.argwhere(stack == 0)}


def changed(start, change):
    return lambda draw, content, look: altered(
        draw(content, look), lambda e: change(e) if e.id.startswith(start) else e
    )


def pointing_back(draw, content, look):
    return draw(replace(content, punches={cell: (-x, -y) for cell, (x, y) in content.punches.items()}), look)


FAULTS = {
    "missing holes": ("unfolded_hole_count", changed("hole", lambda each: None)),
    "a shifted crease": (
        "layer_order_cells",
        changed("crease-1", lambda e: replace(e, outline=e.outline.placed((37, 20)))),
    ),
    "a missing layer": ("layer_order_cells", changed("paper-3", lambda e: replace(e, children=e.children[:-1]))),
    "holes that point back": ("fold_cut_result_cells", pointing_back),
    "a whole sheet": ("stray_hole_cells", changed("hole", lambda each: None)),
    "missing ink": ("overlay_clear_cells", changed("patch-1", lambda each: None)),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_wrong_drawing_is_refused(monkeypatch, fault):
    task, wrong = FAULTS[fault]
    with_drawing(monkeypatch, f"sheet_transform/{task}", wrong)
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate(f"sheet_transform/{task}", 0, 3)
