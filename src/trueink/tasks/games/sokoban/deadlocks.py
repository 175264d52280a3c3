"""How many boxes are wedged for good, off the goals, by walls and by each other."""

from collections.abc import Set
from dataclasses import replace

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.games.boards import neighbours
from trueink.tasks.games.sokoban.building import SIZES, build
from trueink.tasks.games.sokoban.room import FLOOR, Room
from trueink.tasks.games.sokoban.scene import SCENE, Params

BOXES = (5, 9, 24, 78, 350)
COUNTS = (range(1, 5), range(1, 6), range(4, 12), range(18, 38), range(90, 141))
_ON_GOALS, _MOST_SHOVES = 0.2, 60
_STAIRCASES, _TRIES_A_STAIRCASE = (0, 0, 2, 6, 24), 10
# By level: how far the stuck boxes may be from the number wanted, as goals make up the difference.
_LEEWAY = (0, 0, 1, 1, 15)
_SLIPS_KEPT = 0.22


def _loose(room: Room, boxes: Set[int]) -> set[int]:
    free = room.is_free
    return {box for box in boxes for by in (1, room.columns) if free(box - by, boxes) and free(box + by, boxes)}


def _cleared(room: Room, boxes: Set[int]) -> tuple[list[set[int]], set[int]]:
    """The boxes that come loose in each round, and those that never do."""
    rounds, left = [], set(boxes)
    while loose := _loose(room, left):
        rounds.append(loose)
        left -= loose
    return rounds, left


def _staircase(rng: Rng, room: Room, boxes: Set[int]) -> list[int]:
    """Cells that zigzag away from a wall. Boxes there come loose one by one, unless the far end is held too."""
    while True:
        cell = rng.randrange(len(room.tiles))
        steps = rng.shuffled((rng.choice((-1, 1)), rng.choice((-room.columns, room.columns))))
        if room.is_free(cell, boxes) and not room.is_free(cell - steps[1], boxes):
            break
    cells: list[int] = []
    for number in range(rng.randint(6, 12)):
        if not room.is_free(cell, boxes) or cell == room.player:
            break
        cells.append(cell)
        cell += steps[number % 2]
    return cells


def propose(rng: Rng, params: Params, count: int) -> tuple[Room, Operands]:
    """Boxes stand in staircases and huddles, and are shifted one by one until enough are stuck. The goals come last."""
    room = build(rng, SIZES[params.level - 1], 0, walls=0.14)
    free = [cell for cell in room.cells_of(FLOOR) if cell != room.player]
    beside, boxes = neighbours(room.columns, room.rows), set[int]()

    def huddled() -> int:
        drawn = [cell for cell in rng.sample(free, 3) if cell not in boxes]
        return (
            max(drawn, key=lambda cell: any(not room.is_free(n, boxes) for n in beside[cell])) if drawn else huddled()
        )

    total = BOXES[params.level - 1]
    for _ in range(_STAIRCASES[params.level - 1]):
        stairs = max((_staircase(rng, room, boxes) for _ in range(_TRIES_A_STAIRCASE)), key=len)
        boxes.update(stairs[: total - len(boxes)])
    in_stairs = set(boxes)
    while len(boxes) < total:
        boxes.add(huddled())
    wanted = min(len(boxes), count + sum(rng.chance(_ON_GOALS) for _ in range(count + 2)))
    stuck = _cleared(room, boxes)[1]
    for _ in range(_MOST_SHOVES):
        if count <= len(stuck) and abs(len(stuck) - wanted) <= _LEEWAY[params.level - 1]:
            break
        movable = stuck if len(stuck) > wanted else boxes - stuck
        shifted = boxes - {rng.choice(sorted(movable - in_stairs or movable))} | {huddled()}
        now_stuck = _cleared(room, shifted)[1]
        if abs(len(now_stuck) - wanted) <= abs(len(stuck) - wanted):
            boxes, stuck = shifted, now_stuck
    require(len(stuck) >= count, "too few boxes are stuck")
    goals = rng.sample(sorted(stuck), len(stuck) - count) + [
        box for box in sorted(boxes - stuck) if rng.chance(_ON_GOALS)
    ]
    goals += rng.sample([cell for cell in free if cell not in boxes], len(boxes) - len(goals))
    room = replace(room, boxes=frozenset(boxes), goals=frozenset(goals))
    is_exacting = params.level < 3 or count not in (_in_corners_or_squares(room), _left_after(room, 3))
    require(is_exacting or rng.chance(_SLIPS_KEPT), "a simpler rule gives the same count")
    return room, {}


def _named(boxes: Set[int]) -> list[str]:
    return [f"box-{box}" for box in sorted(boxes)]


def count_dead(room: Room) -> Solution:
    rounds, stuck = _cleared(room, room.boxes)
    steps = [Step("loosened" if index else "loose", boxes=_named(boxes)) for index, boxes in enumerate(rounds)]
    if home := stuck & room.goals:
        steps.append(Step("home", boxes=_named(home)))
    dead = _named(stuck - room.goals)
    steps.append(Step("dead", boxes=dead, count=len(dead)) if dead else Step("none_dead"))
    return Solution(len(dead), dead, steps, {"rounds": len(rounds)})


def _in_corners(room: Room) -> int:
    return sum(not _loose(room, {box}) for box in room.boxes - room.goals)


def _in_corners_or_squares(room: Room) -> int:
    """The patterns that players know: a corner of the walls, and two by two cells of boxes and walls."""
    squares = [(across, down, across + down) for across in (-1, 1) for down in (-room.columns, room.columns)]
    return sum(
        not _loose(room, {box})
        or any(not any(room.is_free(box + by, room.boxes) for by in square) for square in squares)
        for box in room.boxes - room.goals
    )


def _left_after(room: Room, rounds: int) -> int:
    return len(room.boxes.difference(room.goals, *_cleared(room, room.boxes)[0][:rounds]))


DEAD_BOX_COUNT = Task(
    SCENE,
    "How many boxes are stuck for good, off the goals?",
    count_dead,
    answer=Integer(levels=COUNTS),
    annotation="bbox_set",
    propose=propose,
    shortcuts=(
        Shortcut("only the boxes in corners of the walls", _in_corners),
        Shortcut("every box that cannot be pushed now", lambda room: _left_after(room, 1)),
        Shortcut("stopping after two rounds", lambda room: _left_after(room, 2)),
        Shortcut("stopping after three rounds", lambda room: _left_after(room, 3)),
        Shortcut("only corners, and squares of four", _in_corners_or_squares),
        Shortcut("ignoring the goals", lambda room: len(_cleared(room, room.boxes)[1])),
        Shortcut("the boxes that are off the goals", lambda room: len(room.boxes - room.goals)),
    ),
    features=lambda room: [len(room.boxes - room.goals), room.tiles.count(FLOOR)],
)
