"""Four pairs of pieces, each with a shape that it alone makes.

The pairs cross two first pieces with two second ones, so no single piece singles out a pair.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, permutations, product
from typing import NamedTuple

from trueink.authoring import Reject, Rng
from trueink.tasks.puzzles.polyomino_assembly import bitboards
from trueink.tasks.puzzles.polyomino_assembly.content import MOST_SMALL_CELLS
from trueink.tasks.puzzles.polyominoes import Shape, mirrored, normalized, poses, size, turns

Pair = tuple[Shape, ...]

# A piece grows in a frame of about twice its area. A tighter one gives a few blobs, over and over.
_FRAMES = ((2, 4), (3, 3), (3, 4), (3, 5), (4, 4), (4, 5), (5, 5))
# Smaller shapes are too few to hold the rival pieces as well as their own.
_FEWEST_CELLS_FOR_NEAR_MISSES, _FEWEST_CELLS_FOR_DECOYS = 10, 13
_SECONDS_TRIED, _RIVALS_TRIED = 16, 6
_LARGE_FRAME = (6, 6)


class Limits(NamedTuple):
    """What the shape of two pieces must meet. A short seam would show where to cut."""

    longest_side: int
    shortest_seam: int


_SMALLEST_SHAPES, _SMALL_SHAPES, LARGE_SHAPES = Limits(6, 2), Limits(6, 3), Limits(11, 4)


class Match(NamedTuple):
    shape: Shape
    pair: Pair


def assemblies(shape: int, pair: Pair) -> list[tuple[int, int]]:
    """Each way that two pieces, turned but never flipped, cover a shape: the cells of the first and the second."""
    first, second = pair
    wanted = bitboards.anchored_turns(second)
    ways = [(part, shape ^ part) for part in bitboards.placements(first, shape)]
    return [(part, rest) for part, rest in ways if rest and bitboards.anchored(rest) in wanted]


def clean_cuts(piece: Shape, shape: int) -> int:
    """In how many places a piece can be cut off a shape with the rest in one part, whatever that part is."""
    return sum(bitboards.is_joined(shape ^ part) for part in bitboards.placements(piece, shape))


def four_matches(rng: Rng, cell_count: int, *, mirror_traps: bool) -> list[Match]:
    """Without `mirror_traps`, not even flips make another match."""
    smaller = (cell_count - 1) // 2
    firsts = _first_pieces(rng, smaller)
    for _ in range(_SECONDS_TRIED):
        bits, frame = _grown(rng, cell_count - smaller)
        second = _as_shape(bits)
        # Most pieces fail here, before any rival is tried.
        if not (these := _joins_of_both(rng, firsts, second)):
            continue
        for rival in _rivals(rng, bits, frame, mirror=mirror_traps):
            if those := _joins_of_both(rng, firsts, rival):
                pairs = [(first, each) for each in (second, rival) for first in firsts]
                if matches := _fair_matches(pairs, these + those, mirror_traps):
                    return rng.shuffled(matches)
    raise Reject("the pairs make no four fair shapes")


def _as_shape(bits: int) -> Shape:
    return normalized(bitboards.unpacked(bits))


def _grown(rng: Rng, cell_count: int) -> tuple[int, int]:
    """A random piece, and the frame that it grew in."""
    frames = [(rows, columns) for rows, columns in _FRAMES if 1.7 <= rows * columns / cell_count <= 2.7]
    frame = bitboards.rectangle(*rng.choice(frames or [_LARGE_FRAME]))
    return bitboards.grown(rng, cell_count, frame), frame


def _rivals(rng: Rng, bits: int, frame: int, *, mirror: bool) -> Iterator[Shape]:
    """A piece's mirror image, or else a few ways to move one of its cells. It may have none.

    Rivals share a bounding size, as the two pieces of three cells alone cannot. So the size of what one piece leaves
    does not tell the other, and a twin can show a rival in the piece's frame.
    """
    piece = _as_shape(bits)
    if not mirror:
        moves = rng.shuffled(bitboards.one_move_away(bits, frame))
        if 2 * len(piece) > MOST_SMALL_CELLS + 2:
            # A seam seldom passes both places of a large piece's moved cell, unless they lie side by side.
            moves = [other for other in moves if bitboards.beside(other & ~bits) & bits & ~other]
        moved = map(_as_shape, moves)
        alike = (other for other in moved if len(piece) <= 3 or sorted(size(other)) == sorted(size(piece)))
        yield from islice((other for other in alike if other not in poses(piece)), _RIVALS_TRIED)
    elif mirrored(piece) not in turns(piece):
        yield mirrored(piece)


def _first_pieces(rng: Rng, cell_count: int) -> Pair:
    """Two pieces one moved cell apart. A mirror image too seldom comes off the same shape to serve as a decoy."""
    while True:
        bits, frame = _grown(rng, cell_count)
        if rival := next(_rivals(rng, bits, frame, mirror=False), None):
            return _as_shape(bits), rival


def _joins_of_both(rng: Rng, firsts: Pair, second: Shape) -> list[list[int]]:
    """The shapes that each first piece makes with the second, in random order; or nothing, if either makes none."""
    found = []
    for first, decoy in permutations(firsts):
        if not (shapes := [shape for shape in _joins(first, second) if _hides(shape, first, decoy)]):
            return []
        found.append(rng.shuffled(shapes))
    return found


def _joins(first: Shape, second: Shape) -> Iterator[int]:
    """The shapes that two pieces make within the limits of their size."""
    rows, columns = size(first)
    most, shortest_seam = _limits(len(first) + len(second))
    # The first piece lies this far from the corner, so that the second has room on every side.
    fixed = bitboards.packed(first) << most * (bitboards.ROW + 1)
    around = bitboards.beside(fixed)
    longest_perimeter = bitboards.perimeter(fixed) + bitboards.perimeter(bitboards.packed(second)) - 2 * shortest_seam
    for turn in dict.fromkeys(turns(second)):
        loose, (height, width) = bitboards.packed(turn), size(turn)
        for top, left in product(range(rows, 2 * most - height + 1), range(columns, 2 * most - width + 1)):
            placed = loose << bitboards.ROW * top + left
            if not placed & fixed and placed & around:
                shape = fixed | placed
                if bitboards.perimeter(shape) <= longest_perimeter and not bitboards.has_island(shape):
                    yield shape >> bitboards.ROW * min(top, most) + min(left, most)


def _limits(cell_count: int) -> Limits:
    if cell_count > MOST_SMALL_CELLS:
        return LARGE_SHAPES
    return _SMALLEST_SHAPES if cell_count < _FEWEST_CELLS_FOR_DECOYS else _SMALL_SHAPES


def _hides(shape: int, piece: Shape, decoy: Shape) -> bool:
    """Whether the decoy comes off in as many places as the shape's own piece. If not, clean cuts give the answer."""
    if shape.bit_count() < _FEWEST_CELLS_FOR_DECOYS:
        return True
    cuts = clean_cuts(decoy, shape)
    return cuts > 0 and cuts == clean_cuts(piece, shape)


def _fair_matches(pairs: Sequence[Pair], shapes: Sequence[list[int]], mirror_traps: bool) -> list[Match]:
    """Each pair with the first fair one of its shapes; or nothing, if some pair has none."""
    matches = []
    for pair, its_shapes in zip(pairs, shapes, strict=True):
        others = [other for other in pairs if other != pair]
        if (shape := next((each for each in its_shapes if _is_fair(each, pair, others, mirror_traps)), None)) is None:
            return []
        matches.append(Match(_as_shape(shape), pair))
    return matches


def _is_fair(shape: int, pair: Pair, others: Sequence[Pair], mirror_traps: bool) -> bool:
    """Whether no other pair makes it, though their pieces fit inside it one at a time.

    A mirror image need not fit. The shapes that hold a large piece both ways are few, and could be learned by heart.
    """
    if not mirror_traps:
        if _FEWEST_CELLS_FOR_NEAR_MISSES <= shape.bit_count() <= MOST_SMALL_CELLS:
            rival_pieces = {piece for other in others for piece in other} - set(pair)
            if not all(bitboards.placements(piece, shape) for piece in rival_pieces):
                return False
        others = [sides for other in others for sides in product(*((piece, mirrored(piece)) for piece in other))]
    return not any(assemblies(shape, other) for other in others)
