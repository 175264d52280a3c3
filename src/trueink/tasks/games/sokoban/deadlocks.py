"""How many boxes are wedged for good, off the goals, by walls and by each other."""

from collections.abc import Set
from dataclasses import replace

from trueink.protocol.vocabulary import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.games.boards import neighbours
from trueink.tasks.games.sokoban.building import build
from trueink.tasks.games.sokoban.room import FLOOR, Room
from trueink.tasks.games.sokoban.scene import SCENE, Params

BOXES = (5, 9, 24, 42, 78)
COUNTS = (range(1, 5), range(1, 6), range(4, 12), range(8, 20), range(18, 38))
_ON_GOALS, _MOST_SHOVES = 0.2, 60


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


def propose(rng: Rng, params: Params, count: int) -> tuple[Room, Operands]:
    """Boxes are huddled together, and then shifted one by one until enough are stuck. The goals come last."""
    room = build(rng, params.level, 0, walls=0.14)
    free = [cell for cell in room.cells_of(FLOOR) if cell != room.player]
    beside, boxes = neighbours(room.columns, room.rows), set[int]()

    def huddled() -> int:
        drawn = [cell for cell in rng.sample(free, 3) if cell not in boxes]
        return (
            max(drawn, key=lambda cell: any(not room.is_free(n, boxes) for n in beside[cell])) if drawn else huddled()
        )

    while len(boxes) < BOXES[params.level - 1]:
        boxes.add(huddled())
    wanted = min(len(boxes), count + sum(rng.chance(_ON_GOALS) for _ in range(count + 2)))
    stuck = _cleared(room, boxes)[1]
    for _ in range(_MOST_SHOVES):
        if count <= len(stuck) and abs(len(stuck) - wanted) <= params.level // 3:
            break
        shifted = boxes - {rng.choice(sorted(stuck if len(stuck) > wanted else boxes - stuck))} | {huddled()}
        now_stuck = _cleared(room, shifted)[1]
        if abs(len(now_stuck) - wanted) <= abs(len(stuck) - wanted):
            boxes, stuck = shifted, now_stuck
    require(len(stuck) >= count, "too few boxes are stuck")
    goals = rng.sample(sorted(stuck), len(stuck) - count) + [
        box for box in sorted(boxes - stuck) if rng.chance(_ON_GOALS)
    ]
    goals += rng.sample([cell for cell in free if cell not in boxes], len(boxes) - len(goals))
    return replace(room, boxes=frozenset(boxes), goals=frozenset(goals)), {}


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


def _wedged_now(room: Room) -> int:
    return len(room.boxes - _loose(room, room.boxes) - room.goals)


DEAD_BOX_COUNT = Task(
    SCENE,
    "How many boxes are stuck for good, off the goals?",
    count_dead,
    answer=Integer(levels=COUNTS),
    annotation="bbox_set",
    propose=propose,
    shortcuts=(
        Shortcut("only the boxes in corners of the walls", _in_corners),
        Shortcut("every box that cannot be pushed now", _wedged_now),
        Shortcut("ignoring the goals", lambda room: len(_cleared(room, room.boxes)[1])),
        Shortcut("the boxes that are off the goals", lambda room: len(room.boxes - room.goals)),
    ),
    features=lambda room: [len(room.boxes - room.goals), room.tiles.count(FLOOR)],
)
