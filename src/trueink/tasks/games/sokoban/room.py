"""A Sokoban room, and what one move does in it."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import NamedTuple

from trueink.authoring import Rng

FLOOR, WALL, ICE = ".", "#", "~"
DIRECTIONS = ("up", "right", "down", "left")


class Move(NamedTuple):
    """What a move did. `box` is the cell of the box that it ran into, and `box_end` where that box came to rest."""

    direction: str
    start: int
    end: int
    boxes: frozenset[int]
    box: int | None = None
    box_end: int | None = None

    @property
    def is_blocked(self) -> bool:
        return self.start == self.end


@dataclass(frozen=True)
class Room:
    """`tiles` is in reading order, with walls all round. A `labelled` room has its columns and rows named."""

    columns: int
    tiles: str
    player: int
    boxes: frozenset[int]
    goals: frozenset[int] = frozenset()
    labelled: bool = False

    @property
    def rows(self) -> int:
        return len(self.tiles) // self.columns

    def cells_of(self, *tiles: str) -> list[int]:
        return [cell for cell, tile in enumerate(self.tiles) if tile in tiles]

    def name(self, cell: int) -> str:
        return f"{ascii_uppercase[cell % self.columns]}{cell // self.columns + 1}"

    def offset(self, direction: str) -> int:
        return (-self.columns, 1, self.columns, -1)[DIRECTIONS.index(direction)]

    def is_free(self, cell: int, boxes: Set[int]) -> bool:
        return self.tiles[cell] != WALL and cell not in boxes

    def slide(self, cell: int, offset: int, boxes: Set[int]) -> int:
        """Where something that enters this cell comes to rest."""
        while self.tiles[cell] == ICE and self.is_free(cell + offset, boxes):
            cell += offset
        return cell

    def move(self, player: int, boxes: frozenset[int], direction: str) -> Move:
        offset = self.offset(direction)
        ahead = player + offset
        if ahead not in boxes:
            return Move(
                direction, player, player if self.tiles[ahead] == WALL else self.slide(ahead, offset, boxes), boxes
            )
        if not self.is_free(ahead + offset, boxes):
            return Move(direction, player, player, boxes, ahead)
        end = self.slide(ahead + offset, offset, boxes)
        return Move(direction, player, ahead, boxes - {ahead} | {end}, ahead, end)

    def replay(self, directions: Iterable[str]) -> list[Move]:
        player, boxes, moves = self.player, self.boxes, []
        for direction in directions:
            moves.append(self.move(player, boxes, direction))
            player, boxes = moves[-1].end, moves[-1].boxes
        return moves

    def with_tile(self, cell: int, tile: str) -> "Room":
        return replace(self, tiles=self.tiles[:cell] + tile + self.tiles[cell + 1 :])

    def without_ice(self) -> "Room":
        return replace(self, tiles=self.tiles.replace(ICE, FLOOR))

    def without_boxes(self) -> "Room":
        return replace(self, boxes=frozenset())

    @property
    def inner(self) -> list[int]:
        """All cells but those of the outer wall."""
        return [row * self.columns + column for row in range(1, self.rows - 1) for column in range(1, self.columns - 1)]


def with_changes(room: Room, rng: Rng) -> Iterator[Room]:
    """Rooms with one change, and then with two."""
    yield from _with_one_change(room, rng)
    for changed in _with_one_change(room, rng):
        yield from _with_one_change(changed, rng)


def _with_one_change(room: Room, rng: Rng) -> Iterator[Room]:
    """A wall is built or taken away, or a box, a goal or the player stands one cell further on."""
    taken = room.boxes | room.goals | {room.player}
    for cell in rng.shuffled(room.inner):
        if cell not in taken:
            yield room.with_tile(cell, FLOOR if room.tiles[cell] == WALL else WALL)
            continue
        for to in rng.shuffled(cell + room.offset(direction) for direction in DIRECTIONS):
            if room.tiles[to] == FLOOR and to not in room.boxes and to != room.player:
                if cell in room.boxes:
                    yield replace(room, boxes=room.boxes - {cell} | {to})
                elif cell == room.player and to not in room.goals:
                    yield replace(room, player=to)
                elif cell in room.goals and to not in room.goals:
                    yield replace(room, goals=room.goals - {cell} | {to})
