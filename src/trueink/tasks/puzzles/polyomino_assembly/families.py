"""Families of look-alikes: shapes that differ by a few moved cells, and by nothing that can be counted at a glance."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from itertools import islice

from trueink.protocol.vocabulary import Reject, Rng
from trueink.tasks.puzzles.polyomino_assembly import bitboards
from trueink.tasks.puzzles.polyominoes import Shape, canonical, normalized, poses

_FRAMES = ((3, 4), (3, 5), (4, 4), (4, 5), (5, 5), (5, 6), (6, 6))
# Each trait, and the fewest cells at which enough shapes share it.
_TRAITS: dict[Callable[[int], Hashable], int] = {
    bitboards.line_counts: 9,
    bitboards.corner_count: 11,
    bitboards.tip_count: 11,
    bitboards.longest_run: 11,
    bitboards.balance: 11,
}
_SHAPES_TRIED = 600


def family(rng: Rng, cell_count: int, members: int) -> list[Shape]:
    """Shapes that share bounding size, perimeter and the traits. No pose makes two alike, or one like itself."""
    frames = [(rows, columns) for rows, columns in _FRAMES if 1.7 <= rows * columns / cell_count <= 2.4]
    frame = bitboards.rectangle(*rng.choice(frames))
    traits = [trait for trait, fewest in _TRAITS.items() if cell_count >= fewest]
    alike: defaultdict[Hashable, list[int]] = defaultdict(list)
    for bits in islice(_outward(rng, bitboards.grown(rng, cell_count, frame), frame), _SHAPES_TRIED):
        found = alike[(*map(len, bitboards.line_counts(bits)), *(trait(bits) for trait in traits))]
        found.append(bits)
        if len(found) >= members:
            shapes = {canonical(normalized(bitboards.unpacked(each)), flips=True) for each in found}
            if len(lopsided := sorted(shape for shape in shapes if len(set(poses(shape))) == 8)) == members:
                return rng.shuffled(lopsided)
    raise Reject("too few shapes are alike")


def _outward(rng: Rng, start: int, frame: int) -> Iterator[int]:
    """Shapes of the same perimeter: those one moved cell away, then those two away, and so on."""
    queue, met = [start], {start}
    for bits in queue:
        for other in rng.shuffled(bitboards.one_move_away(bits, frame)):
            if other not in met:
                met.add(other)
                queue.append(other)
                yield other
