"""Families of look-alikes: shapes that differ by a few moved cells, and by nothing that can be counted at a glance."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import islice

from trueink.authoring import Reject, Rng
from trueink.tasks.puzzles.polyomino_assembly import bitboards
from trueink.tasks.puzzles.polyominoes import Shape, canonical, normalized, poses

_FRAMES = ((3, 4), (3, 5), (4, 4), (4, 5), (5, 5), (5, 6), (6, 6))
_LARGE_FRAME = bitboards.disc(9)
# Small shapes are too few to share much, so each trait is shared only from some count of cells.
_FEWEST_FOR_LINE_COUNTS, _FEWEST_FOR_FINE_TRAITS = 9, 11
_SHAPES_TRIED = 600


def family(rng: Rng, cell_count: int, members: int) -> list[Shape]:
    """Shapes that share bounding size, perimeter and the traits. No pose makes two alike, or one like itself."""
    frames = [(rows, columns) for rows, columns in _FRAMES if 1.7 <= rows * columns / cell_count <= 2.4]
    frame = bitboards.rectangle(*rng.choice(frames)) if frames else _LARGE_FRAME
    alike: defaultdict[Hashable, list[int]] = defaultdict(list)
    for bits in islice(_outward(rng, bitboards.grown(rng, cell_count, frame), frame), _SHAPES_TRIED):
        found = alike[_traits(bits)]
        found.append(bits)
        if len(found) >= members:
            shapes = {canonical(normalized(bitboards.unpacked(each)), flips=True) for each in found}
            if len(lopsided := sorted(shape for shape in shapes if len(set(poses(shape))) == 8)) == members:
                return rng.shuffled(lopsided)
    raise Reject("too few shapes are alike")


def _traits(bits: int) -> Hashable:
    lines = bitboards.line_counts(bits)
    if bits.bit_count() < _FEWEST_FOR_LINE_COUNTS:
        return tuple(sorted(map(len, lines)))
    if bits.bit_count() < _FEWEST_FOR_FINE_TRAITS:
        return lines
    fine = bitboards.corner_count(bits), bitboards.tip_count(bits), bitboards.longest_run(bits), bitboards.balance(bits)
    return lines, fine


def _outward(rng: Rng, start: int, frame: int) -> Iterator[int]:
    """Shapes of the same perimeter: those one moved cell away, then those two away, and so on."""
    queue, met = [start], {start}
    for bits in queue:
        for other in rng.shuffled(bitboards.one_move_away(bits, frame)):
            if other not in met:
                met.add(other)
                queue.append(other)
                yield other
