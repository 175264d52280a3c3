"""Four pairs of pieces, each with a shape that it alone makes.

The pairs cross two first pieces with two second ones, so no single piece singles out a pair.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from trueink.protocol.vocabulary import Reject, Rng
from trueink.tasks.puzzles.polyomino_assembly import bitboards
from trueink.tasks.puzzles.polyominoes import Shape, mirrored, normalized, poses, size, turns

Pair = tuple[Shape, ...]
# A shape's shorter side, its longer side and its perimeter.
Outline = tuple[int, int, int]

# A piece grows in a frame of about twice its area. A tighter one gives a few blobs, over and over.
_FRAMES = ((2, 4), (3, 3), (3, 4), (3, 5), (4, 4), (4, 5), (5, 5))
# Smaller shapes are too few to hold the rival pieces as well as their own.
_FEWEST_CELLS_FOR_NEAR_MISSES = 10


class Match(NamedTuple):
    shape: Shape
    pair: Pair


def assemblies(shape: int, pair: Pair) -> list[tuple[int, int]]:
    """Each way that two pieces, turned but never flipped, cover a shape: the cells of the first and the second."""
    first, second = pair
    wanted = bitboards.anchored_turns(second)
    ways = [(part, shape ^ part) for part in bitboards.placements(first, shape)]
    return [(part, rest) for part, rest in ways if rest and bitboards.anchored(rest) in wanted]


def four_matches(rng: Rng, cell_count: int, *, mirror_traps: bool) -> list[Match]:
    """The shapes share bounding size and perimeter. Without `mirror_traps`, not even flips make another match."""
    smaller = (cell_count - 1) // 2
    firsts, seconds = (_rivals(rng, cells, mirror_traps) for cells in (smaller, cell_count - smaller))
    pairs = list(product(firsts, seconds))
    joins = [_joins(pair, cell_count) for pair in pairs]
    for outline in rng.shuffled(outline for outline in joins[0] if all(outline in each for each in joins)):
        matches = []
        for pair, each in zip(pairs, joins, strict=True):
            others = [other for other in pairs if other != pair]
            fair = (shape for shape in rng.shuffled(each[outline]) if _is_fair(shape, pair, others, mirror_traps))
            if (shape := next(fair, None)) is None:
                break
            matches.append(Match(normalized(bitboards.unpacked(shape)), pair))
        else:
            return rng.shuffled(matches)
    raise Reject("the pairs make no four shapes that are alike")


def _rivals(rng: Rng, cell_count: int, mirror_traps: bool) -> tuple[Shape, Shape]:
    """A piece and its mirror image, or else the piece with one cell moved."""
    frames = [(rows, columns) for rows, columns in _FRAMES if 1.7 <= rows * columns / cell_count <= 2.7]
    frame = bitboards.rectangle(*rng.choice(frames))
    while True:
        bits = bitboards.grown(rng, cell_count, frame)
        piece = normalized(bitboards.unpacked(bits))
        # No piece of three cells differs from its mirror image.
        if mirror_traps and cell_count > 3:
            if mirrored(piece) not in turns(piece):
                return piece, mirrored(piece)
            continue
        for moved in rng.shuffled(bitboards.one_move_away(bits, frame)):
            if (other := normalized(bitboards.unpacked(moved))) not in poses(piece):
                return piece, other


def _joins(pair: Pair, cell_count: int) -> dict[Outline, list[int]]:
    """By outline, the shapes that a pair makes with a long seam, since a short one shows where to cut."""
    found = defaultdict(list)
    apart = sum(bitboards.perimeter(bitboards.packed(piece)) for piece in pair)
    for shape, rows, columns in _side_by_side(*pair):
        perimeter = bitboards.perimeter(shape)
        if (apart - perimeter) // 2 >= max(2, cell_count // 4) and not bitboards.has_island(shape):
            found[min(rows, columns), max(rows, columns), perimeter].append(shape)
    return found


def _side_by_side(first: Shape, second: Shape) -> Iterator[tuple[int, int, int]]:
    """The first piece with the second touching it, in each turn and place, and the rows and columns of the whole."""
    rows, columns = size(first)
    # The first piece lies this far from the corner, so that the second has room on every side.
    most = bitboards.LONGEST_SIDE
    fixed = bitboards.packed(first) << most * (bitboards.ROW + 1)
    around = bitboards.beside(fixed)
    for turn in dict.fromkeys(turns(second)):
        loose, (height, width) = bitboards.packed(turn), size(turn)
        for top in range(rows - most, most - height + 1):
            for left in range(columns - most, most - width + 1):
                placed = loose << bitboards.ROW * (most + top) + most + left
                if not placed & fixed and placed & around:
                    yield (
                        fixed | placed,
                        max(rows, top + height) - min(0, top),
                        max(columns, left + width) - min(0, left),
                    )


def _is_fair(shape: int, pair: Pair, others: Sequence[Pair], mirror_traps: bool) -> bool:
    """Whether the other pairs' pieces fit inside it one at a time, and yet no other pair makes it."""
    if shape.bit_count() >= _FEWEST_CELLS_FOR_NEAR_MISSES:
        rival_pieces = {piece for other in others for piece in other} - set(pair)
        if not all(bitboards.placements(piece, shape) for piece in rival_pieces):
            return False
    if not mirror_traps:
        others = [sides for other in others for sides in product(*((piece, mirrored(piece)) for piece in other))]
    return not any(assemblies(shape, other) for other in others)
