"""A tangle as it is laid on its tiles, what a viewer sees of it, and its smallest changes."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import combinations
from string import ascii_uppercase
from typing import NamedTuple

from trueink.authoring import Rng
from trueink.kit.curves import xy
from trueink.kit.tiles import is_roomy
from trueink.picture import Point
from trueink.tasks.graph.tangled_lines.board import Board, Tile, board_of, is_plain, meetings

# The gates by which a strand enters its tiles, in order.
Strand = list[int]

# Any nearer, and a bead would hide the stretch that leads from it into a crossing.
_BEAD_TO_CROSSING_PX = 24


@dataclass(frozen=True)
class Tangle:
    """Cables enter at `starts`, and leave at `ends`. With neither, all strands are loops. `beads` are on gates."""

    level: int
    start_side: str
    tiles: tuple[Tile, ...]
    starts: tuple[int, ...] = ()
    ends: tuple[int, ...] = ()
    beads: Mapping[int, str] = field(default_factory=dict)

    @property
    def board(self) -> Board:
        return board_of(self.level)

    def end_letter(self, gate: int) -> str:
        """Where beads have letters, the ends have none."""
        return "" if self.beads else ascii_uppercase[self.ends.index(gate)]

    def has_room_for_a_bead(self, gate: int) -> bool:
        beyond = self.board.beyond[gate]
        return beyond is not None and all(map(self._is_clear_within_its_tile, (gate, beyond)))

    def _is_clear_within_its_tile(self, gate: int) -> bool:
        board, tile = self.board, self.tiles[gate // 6]
        crossings = (board.centres[gate // 6] + board.side * each.at for met in meetings(tile) for each in met)
        return is_roomy(tile, gate % 6) and all(abs(at - board.gates[gate]) > _BEAD_TO_CROSSING_PX for at in crossings)

    def pieces(self) -> dict[int, tuple[int, int]]:
        """By its way in, each piece's place in its tile, and its way out."""
        return {
            6 * number + entered: (layer, 6 * number + left)
            for number, tile in enumerate(self.tiles)
            for layer, (entered, left) in enumerate(tile)
        }

    def strands(self) -> list[Strand]:
        """The cables in the order of their starts, and then any loops."""
        beyond, left, found = self.board.beyond, self.pieces(), []
        for first in (*self.starts, *left):
            strand: Strand = []
            gate: int | None = first
            while gate is not None and gate in left:
                strand.append(gate)
                gate = beyond[left.pop(gate)[1]]
            if strand:
                found.append(strand)
        return found


class Bead(NamedTuple):
    letter: str
    at: Point


class Cable(NamedTuple):
    """`at` has its two ends. `passes` has each crossing's number in turn, and whether it is on top there."""

    letter: str
    at: tuple[Point, Point]
    passes: tuple[tuple[int, bool], ...]
    beads: tuple[Bead, ...]


class Loop(NamedTuple):
    """A loop has no start, so its beads are in the order of the alphabet, and its passes are only counted."""

    beads: tuple[Bead, ...]
    passes: int


class Traced(NamedTuple):
    """Cables by their numbers. Crossings are numbered as they are first met, along cable 1, then 2, and so on."""

    cables: Mapping[int, Cable]
    loops: tuple[Loop, ...]
    crossings: tuple[Point, ...]


def shown(tangle: Tangle) -> Traced:
    board, pieces = tangle.board, tangle.pieces()
    numbers: dict[complex, int] = {}
    cables, loops = {}, []

    def placed(z: complex) -> Point:
        return xy(board.turned(z, tangle.start_side))

    for number, strand in enumerate(tangle.strands(), 1):
        beads = tuple(Bead(tangle.beads[gate], placed(board.gates[gate])) for gate in strand if gate in tangle.beads)
        met = []
        for gate in strand:
            layer = pieces[gate][0]
            for _, other, at in meetings(tangle.tiles[gate // 6])[layer]:
                met.append((board.centres[gate // 6] + board.side * at, layer > other))
        if number > len(tangle.starts):
            loops.append(Loop(tuple(sorted(beads)), len(met)))
            continue
        way_out = pieces[strand[-1]][1]
        start, end = (placed(board.port(board.gates[gate])) for gate in (strand[0], way_out))
        passes = tuple((numbers.setdefault(at, len(numbers)), on_top) for at, on_top in met)
        cables[number] = Cable(tangle.end_letter(way_out), (start, end), passes, beads)
    return Traced(cables, tuple(sorted(loops)), tuple(map(placed, numbers)))


def crossing_places(numbers: Iterable[int]) -> list[str]:
    return [f"crossing-{number}" for number in numbers]


def _with_tile(tangle: Tangle, number: int, tile: Tile) -> Tangle:
    return replace(tangle, tiles=(*tangle.tiles[:number], tile, *tangle.tiles[number + 1 :]))


def _tiles_in_turn(tangle: Tangle, rng: Rng, cable: int | None) -> list[int]:
    """All tiles, or only those that this cable runs through."""
    if cable is None:
        return rng.shuffled(range(len(tangle.tiles)))
    return rng.shuffled(dict.fromkeys(gate // 6 for gate in tangle.strands()[cable - 1]))


def rejoined(tangle: Tangle, rng: Rng, cable: int | None = None) -> Iterator[Tangle]:
    """Two strands swap their ways out of one tile. No loop comes loose among cables, and no bead is crowded."""
    for number in _tiles_in_turn(tangle, rng, cable):
        for one, other in combinations(range(len(tangle.tiles[number])), 2):
            tile = list(tangle.tiles[number])
            tile[one], tile[other] = (tile[one][0], tile[other][1]), (tile[other][0], tile[one][1])
            if is_plain(tuple(tile)):
                changed = _with_tile(tangle, number, tuple(tile))
                is_whole = not tangle.starts or len(changed.strands()) == len(tangle.starts)
                if is_whole and all(map(changed.has_room_for_a_bead, tangle.beads)):
                    yield changed


def restacked(tangle: Tangle, rng: Rng, cable: int) -> Iterator[Tangle]:
    """In one tile, what was on top goes underneath."""
    for number in _tiles_in_turn(tangle, rng, cable):
        tile = tangle.tiles[number][::-1]
        if any(meetings(tile)) and is_plain(tile):
            yield _with_tile(tangle, number, tile)
