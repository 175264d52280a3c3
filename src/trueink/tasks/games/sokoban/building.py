"""Builds a room, and plays a walk through it."""

from collections.abc import Callable

from trueink.authoring import Rng, require
from trueink.kit.graphs import fewest_steps
from trueink.tasks.games.boards import neighbours
from trueink.tasks.games.sokoban.room import DIRECTIONS, FLOOR, ICE, WALL, Move, Room

# By level: columns and rows, with the outer wall.
SIZES = ((8, 7), (9, 8), (13, 10), (21, 16), (41, 33))
# Letters name 26 columns at most, so the largest room with names stands upright.
LABELLED_SIZES = (*SIZES[:-1], (26, 40))
_BARS = [(1, 1), (1, 1), (1, 1), (2, 1), (1, 2), (3, 1), (1, 3)]
_PUDDLES = [(3, 2), (2, 3), (4, 3), (3, 4), (5, 2), (2, 5)]


def build(
    rng: Rng, size: tuple[int, int], boxes: int, *, walls: float, ice: float = 0, boxes_on_ice: bool = False
) -> Room:
    """Short walls and patches of ice cover about these shares. The player starts off the ice."""
    columns, rows = size
    inner = [row * columns + column for row in range(1, rows - 1) for column in range(1, columns - 1)]

    def patches(share: float, shapes: list[tuple[int, int]]) -> set[int]:
        cells: set[int] = set()
        while len(cells) < share * len(inner):
            width, height = rng.choice(shapes)
            left, top = rng.randint(2 - width, columns - 2), rng.randint(2 - height, rows - 2)
            across, down = (
                range(max(1, left), min(left + width, columns - 1)),
                range(max(1, top), min(top + height, rows - 1)),
            )
            cells.update(row * columns + column for row in down for column in across)
        return cells

    floor = set(inner) - patches(walls, _BARS)
    beside, player = neighbours(columns, rows), rng.choice(sorted(floor))
    reached = fewest_steps(player, lambda cell: [near for near in beside[cell] if near in floor])
    require(len(reached.distance) > 0.9 * len(floor), "the walls cut the room in two")
    frozen = patches(ice, _PUDDLES) if ice < 0.5 else floor - patches(1 - ice, _BARS)
    placed = frozenset(rng.sample(list(reached.distance)[1:], boxes))
    frozen -= {player} if boxes_on_ice else {player, *placed}
    tiles = "".join(WALL if cell not in reached else ICE if cell in frozen else FLOOR for cell in range(columns * rows))
    return Room(columns, tiles, player, placed)


def walk(rng: Rng, room: Room, length: int, allows: Callable[[list[Move], Move], bool] = lambda *_: True) -> list[Move]:
    """The moves of a player who likes pushing, sliding and new ground. `allows` sees the moves so far, and the next."""
    player, boxes, visited = room.player, room.boxes, {room.player}
    beside, moves = neighbours(room.columns, room.rows), list[Move]()

    def liking(move: Move) -> float:
        if move.is_blocked:
            is_again = bool(moves) and moves[-1].is_blocked
            return 0.02 if is_again else 0.5 if move.box is None else 2.5
        if move.box is not None:
            return (12 if move.box in room.boxes else 6) * (1 if move.box_end in beside[move.box] else 5)
        is_by_a_box = any(near in boxes and near in room.boxes for near in beside[move.end])
        is_slide = move.end not in beside[move.start]
        return (0.25 if move.end in visited else 1.5) * (3 if is_by_a_box else 1) * (2 if is_slide else 1)

    while len(moves) < length:
        options = [move for direction in DIRECTIONS if allows(moves, move := room.move(player, boxes, direction))]
        require(options, "the walk cannot go on")
        moves += rng.choices(options, [liking(move) for move in options])
        player, boxes = moves[-1].end, moves[-1].boxes
        visited.add(player)
    return moves
