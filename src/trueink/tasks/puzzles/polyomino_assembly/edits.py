"""The least changes to what the panel shows after which another card works. The cards never change."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product

from trueink.authoring import Rng
from trueink.tasks.puzzles.polyomino_assembly import bitboards
from trueink.tasks.puzzles.polyomino_assembly.content import MOST_SMALL_CELLS, Assembly, Figure, board_around, missing
from trueink.tasks.puzzles.polyomino_assembly.matches import Pair, assemblies
from trueink.tasks.puzzles.polyominoes import Cell, Shape, normalized, poses, shifted, slid_within, turns

Cells = frozenset[Cell]


def edits(assembly: Assembly, rng: Rng) -> Iterator[Assembly]:
    """Those that move the fewest cells come first."""
    changes = {"board": _other_boards, "shape": _other_shapes, "pieces": _other_pieces}[assembly.subject]
    before = [frozenset(figure.cells) for figure in assembly.given]

    def cells_moved(after: tuple[Cells, ...]) -> int:
        return sum(len(new - old) for old, new in zip(before, after, strict=True))

    for after in sorted(rng.shuffled(changes(assembly)), key=cells_moved):
        yield replace(assembly, given=tuple(map(_with_cells, assembly.given, after)))


def _with_cells(figure: Figure, cells: Cells) -> Figure:
    """Cells that stay keep their place in the order, and so their ids."""
    arrivals = iter(sorted(cells - set(figure.cells)))
    return replace(figure, cells=tuple(cell if cell in cells else next(arrivals) for cell in figure.cells))


def _other_boards(assembly: Assembly) -> Iterator[tuple[Cells, ...]]:
    (board,) = assembly.given
    (rows, columns), hole = board.frame, normalized(missing(normalized(board.cells)))
    pieces = [piece for (piece,) in assembly.offers.values()]
    # The new hole is in no piece's own pose, so the twin too needs a turn or a flip.
    for pose in sorted({pose for piece in pieces for pose in poses(piece)} - {*pieces, *poses(hole)}):
        for cells in slid_within(pose, rows - 2, columns - 2):
            yield (frozenset(board_around(shifted(cells, 1, 1), board.frame).cells),)


def _other_shapes(assembly: Assembly) -> Iterator[tuple[Cells, ...]]:
    (figure,) = assembly.given
    for pair in assembly.offers.values():
        if not assemblies(bitboards.packed(figure.cells), pair):
            for first, second in product(*(_in_frame(turns(piece), figure) for piece in pair)):
                if first.isdisjoint(second):
                    bits = bitboards.packed(first | second)
                    if bitboards.is_joined(bits) and not bitboards.has_island(bits):
                        yield (first | second,)


def _other_pieces(assembly: Assembly) -> Iterator[tuple[Cells, ...]]:
    pair = tuple(normalized(figure.cells) for figure in assembly.given)
    for (shape,) in assembly.offers.values():
        if not assemblies(bits := bitboards.packed(shape), pair):
            for cut in _cuts(bits, pair):
                if not any(map(bitboards.has_island, cut)):
                    nearest = [_nearest(part, figure) for part, figure in zip(cut, assembly.given, strict=True)]
                    if all(nearest):
                        yield tuple(nearest)


def _cuts(shape: int, pair: Pair) -> Iterable[tuple[int, int]]:
    """Ways to cut a shape into parts as large as these pieces. Of a large shape, only those that keep one piece."""
    if shape.bit_count() <= MOST_SMALL_CELLS:
        return bitboards.cuts(shape, len(pair[0]))
    firsts = [*bitboards.placements(pair[0], shape), *(shape ^ part for part in bitboards.placements(pair[1], shape))]
    return [(part, shape ^ part) for part in firsts if bitboards.is_joined(part) and bitboards.is_joined(shape ^ part)]


def _nearest(part: int, figure: Figure) -> Cells:
    """The part, turned and slid in the figure's frame to cover most of it; or no cells, if it cannot lie there."""
    places = _in_frame(turns(normalized(bitboards.unpacked(part))), figure)
    return max(places, key=lambda cells: len(cells.intersection(figure.cells)), default=frozenset())


def _in_frame(shapes: Iterable[Shape], figure: Figure) -> list[Cells]:
    return [cells for shape in dict.fromkeys(shapes) for cells in slid_within(shape, *figure.frame)]
