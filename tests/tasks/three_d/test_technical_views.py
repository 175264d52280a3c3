"""Wrong sheets are refused, the views have one reading, and every answer is found again from voxels."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest
from support.faults import altered, with_drawing

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.errors import Reject
from trueink.kit.rng import Rng
from trueink.tasks.three_d.technical_views.machining import Workpiece, deep_pocket, tweaks
from trueink.tasks.three_d.technical_views.parts import AXES, Cut, Part, can_be_cut, view_of
from trueink.tasks.three_d.technical_views.reconstruction import is_settled, pruned


def found(task):
    for seed in range(10):
        puzzle = next(puzzles(checked_request(f"technical_views/{task}", seed, seed % 5 + 1, {}), Counter()))
        yield puzzle.seen, puzzle.solution.answer


def redrawn(change):
    return lambda draw, sheet, look: draw(change(sheet), look)


def changed(id, change):
    return lambda draw, sheet, look: altered(draw(sheet, look), lambda each: change(each) if each.id == id else each)


def nudged(sheet):
    return replace(sheet, part=next(tweaks(sheet.part, Rng(0))))


def misnumbered(sheet):
    *rest, last = sheet.dimensions
    return replace(sheet, dimensions=(*rest, last._replace(label="3")))


FAULTS = [
    ("missing_view_label", redrawn(lambda sheet: replace(sheet, rivals=sheet.rivals[::-1]))),
    ("missing_view_label", changed("hidden-TOP", lambda each: None)),
    ("cross_section_label", redrawn(lambda sheet: replace(sheet, row=sheet.row + 1))),
    ("cross_section_label", changed("hatching-A", lambda each: None)),
    ("through_hole_count", redrawn(nudged)),
    ("through_hole_count", changed("centres-FRONT", lambda each: None)),
    ("derived_dimension_value", redrawn(misnumbered)),
    ("solid_volume_value", redrawn(nudged)),
    ("solid_volume_value", changed("grid-TOP", lambda each: replace(each, outline=each.outline.placed((9, 0))))),
]


@pytest.mark.parametrize(("task", "wrong"), FAULTS)
def test_a_wrong_drawing_is_refused(monkeypatch, task, wrong):
    with_drawing(monkeypatch, f"technical_views/{task}", wrong)
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate(f"technical_views/{task}", 0, 3)


def voxels(part):
    """With each round hole as the box that it fills."""
    material = np.ones(part.size, dtype=bool)
    for cut in part.cuts:
        material[tuple(slice(*span) for span in cut.spans)] = False
    return material


def cast(part, view):
    """The straight edges that show and that are hidden, from the four voxels around each. Circles are left out."""
    square = part.with_cuts(cut for cut in part.cuts if cut.bore != AXES[view][2])
    block = np.pad(voxels(square).transpose(AXES[view]), 1)
    block = block if view == "front" else block[:, :, ::-1]
    solid, dashed = set(), set()
    for kind, one, other in (("up", block[:-1, 1:], block[1:, 1:]), ("across", block[1:, :-1], block[1:, 1:])):
        a, b, c, d = one[..., :-1], other[..., :-1], one[..., 1:], other[..., 1:]
        edges = ~(((a == b) & (c == d)) | ((a == c) & (b == d)))
        covered = np.maximum.accumulate(a, axis=2) & np.maximum.accumulate(b, axis=2)
        solid |= {(kind, u, v) for u, v in np.argwhere((edges & ~covered).any(axis=2)).tolist()}
        dashed |= {(kind, u, v) for u, v in np.argwhere(edges.any(axis=2)).tolist()}
    return solid, dashed - solid


def straight(view):
    return tuple({stroke for stroke in strokes if stroke[0] in ("up", "across")} for strokes in view)


def test_the_right_option_has_the_edges_and_circles_of_the_voxels():
    for sheet, answer in found("missing_view_label"):
        bores = [cut.spans for cut in sheet.part.cuts if cut.bore == 0]
        circles = {(x[1] == sheet.part.size[0], y[0], z[0]) for x, y, z in bores}
        fitting = [
            letter
            for letter, view in sheet.lettered.items()
            if straight(view) == cast(sheet.part, "right")
            and circles == {(s in view.solid, *s[1:]) for s in view.solid | view.dashed if s[0].startswith("circle")}
        ]
        assert fitting == [answer]


def test_the_options_among_many_pockets_differ_plainly():
    for seed in range(3):
        sheet = next(puzzles(checked_request("technical_views/missing_view_label", seed, 5, {}), Counter())).content
        edges = [cast(rival, "right") for rival in sheet.rivals]
        assert len(sheet.part.cuts) == 13
        assert min(len(a ^ c) + len(b ^ d) for (a, b), (c, d) in combinations(edges, 2)) >= 3


def test_the_views_and_the_volume_are_those_of_the_voxels():
    for sheet, answer in found("solid_volume_value"):
        assert answer == voxels(sheet.part).sum()
        assert all(straight(view_of(sheet.part, view)) == cast(sheet.part, view) for view in AXES)


def test_pruning_leaves_a_crowded_block_with_one_reading():
    rng, piece = Rng(0), Workpiece((14, 11, 11), masked=2)
    for _ in range(20):
        piece.add(lambda: deep_pocket(rng, piece.size))
    part = pruned(piece.part, 1)
    assert not is_settled(piece.part)
    assert is_settled(part)
    assert set(part.cuts) < set(piece.part.cuts)
    with pytest.raises(Reject, match="too few cuts"):
        pruned(piece.part, 20)


def test_the_right_section_is_a_slice_of_the_voxels():
    def material(view):
        hatched, bored = ({(x, z) for kind, x, z in view.solid if kind == each} for each in ("hatch", "circle-1"))
        return hatched - bored

    for sheet, answer in found("cross_section_label"):
        cut = set(map(tuple, np.argwhere(voxels(sheet.part)[:, sheet.row]).tolist()))
        assert [letter for letter, view in sheet.lettered.items() if material(view) == cut] == [answer]


def test_light_passes_through_as_many_holes():
    for sheet, answer in found("through_hole_count"):
        assert answer == sum((~voxels(sheet.part).any(axis=axis)).sum() for axis in range(3))


def test_the_dimensions_as_equations_give_the_unknown():
    for sheet, answer in found("derived_dimension_value"):
        faces = np.eye(sheet.part.size[1] + 1)
        rows = [(faces[each.end] - faces[each.start], each.label) for each in sheet.dimensions if each.axis == 1]
        given, values = zip(*((row, int(label)) for row, label in rows if label != "?"), strict=True)
        (asked,) = (row for row, label in rows if label == "?")
        assert np.linalg.matrix_rank([*given, asked]) == np.linalg.matrix_rank(given) == len(given)
        assert asked @ np.linalg.lstsq(np.array(given), values, rcond=None)[0] == pytest.approx(answer)


def test_no_part_is_called_settled_whose_views_another_has():
    """Among all parts of a small block with up to two cuts of at most two voxels, seen from the front and the top."""
    size, names = (4, 3, 3), ("front", "top")
    boxes = product(*(combinations(range(end + 1), 2) for end in size))
    cuts = [cut for spans in boxes if can_be_cut(size, cut := Cut(spans)) and np.prod(cut.lengths) <= 2]
    pairs = [pair for pair in combinations(cuts, 2) if pair[0].is_apart_from(pair[1])]
    readings = defaultdict(list)
    for part in map(Part(size).with_cuts, [*([cut] for cut in cuts), *pairs]):
        readings[tuple(view_of(part, name) for name in names)].append(part)
    ambiguous = [part for parts in readings.values() if len(parts) > 1 for part in parts]
    assert len(ambiguous) > 20
    assert not any(is_settled(part, names) for part in ambiguous)
    assert is_settled(Part(size, (cuts[0],)), names)
