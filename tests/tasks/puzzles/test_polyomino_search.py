"""The bitboards, and the families that they find, held to Shapely's measures."""

from collections import Counter
from contextlib import suppress
from itertools import combinations

import pytest
import shapely

from trueink.errors import Reject
from trueink.kit.rng import Rng
from trueink.tasks.puzzles.polyomino_assembly import bitboards
from trueink.tasks.puzzles.polyomino_assembly.families import family
from trueink.tasks.puzzles.polyominoes import canonical, poses, size


def region(cells):
    return shapely.union_all([shapely.box(column, row, column + 1, row + 1) for row, column in cells])


@pytest.mark.parametrize("cell_count", [6, 9, 12, 20, 42])
def test_a_family_is_alike_yet_distinct(cell_count):
    families = []
    for seed in range(8):
        with suppress(Reject):
            families.append(family(Rng(seed), cell_count, 5))
    assert families
    for shapes in families:
        traits = set()
        for shape in shapes:
            outline = region(shape)
            assert (outline.geom_type, len(outline.interiors), outline.area) == ("Polygon", 0, cell_count)
            assert len(set(poses(shape))) == 8
            counts = frozenset(tuple(sorted(Counter(line).values())) for line in zip(*shape, strict=True))
            finer = len(outline.simplify(0).exterior.coords), abs(sum((-1) ** sum(cell) for cell in shape))
            traits.add((*sorted(size(shape)), outline.length, cell_count >= 9 and counts, cell_count >= 11 and finer))
        assert len(traits) == 1
        assert len({canonical(shape, flips=True) for shape in shapes}) == 5


def test_the_measures_of_a_shape():
    bits = bitboards.packed([(0, 0), (0, 2), (1, 0), (1, 1), (1, 2), (1, 3), (2, 1)])
    assert (bitboards.perimeter(bits), bitboards.corner_count(bits), bitboards.tip_count(bits)) == (16, 14, 4)
    assert (bitboards.longest_run(bits), bitboards.balance(bits)) == (4, 1)
    assert bitboards.line_counts(bits) == ((1, 2, 2, 2), (1, 2, 4))
    assert not bitboards.has_island(bits)
    assert bitboards.has_island(bitboards.rectangle(3, 3) ^ bitboards.packed([(0, 0), (1, 1)]))


def test_the_cuts_of_a_shape_are_all_those_into_two_joined_parts():
    shape = {(0, 1), (1, 0), (1, 1), (1, 2), (1, 3), (2, 1), (2, 2), (3, 2)}
    for count in range(1, 8):
        parts = map(set, combinations(shape, count))
        clean = [part for part in parts if region(part).geom_type == region(shape - part).geom_type == "Polygon"]
        assert {part for part, _ in bitboards.cuts(bitboards.packed(shape), count)} == set(map(bitboards.packed, clean))
