"""The rooms of a floor that can be reached from its stairs."""

import math
from collections.abc import Collection, Iterator
from dataclasses import replace

from trueink.authoring import LARGE, SMALL, Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.kit.graphs import Routes, fewest_steps
from trueink.picture import Box
from trueink.tasks.pages.map.floor import FOOTER_PX, Floor, Pair, either_way, shared_walls
from trueink.tasks.pages.map.scene import SCENE, Params

# By level: the module in pixels, the rooms, and how many of them can be reached.
MODULES = (68, 56, 52, 41, 35)
ROOMS = (7, 14, 28, 56, 96)
REACHED = (range(1, 5), range(3, 10), range(8, 20), range(18, 38), range(36, 66))
_FIRST_ONE_WAY_LEVEL = 4
# For each room: the locked doors, by whether doors are one-way, and the one-way doors that close a loop.
_LOCKED_SHARE, _MORE_DOORS = (0.25, 0.1), 0.3
_BUILDINGS = ("Town hall", "Clinic", "College", "Museum stores", "Archive", "Research centre", "Office block")


def _partitioned(rng: Rng, columns: int, rows: int, count: int) -> list[Box]:
    """Rooms at least two modules each way. One of the largest is split until there are enough."""
    rooms, queue = list[Box](), [(0.0, Box(0, 0, columns, rows))]
    while queue and len(rooms) + len(queue) < count:
        queue.sort()
        x0, y0, x1, y1 = room = queue.pop()[1]
        if max(room.width, room.height) < 4:
            rooms.append(room)
            continue
        if room.width > room.height or (room.width == room.height and rng.chance(0.5)):
            cut = rng.randint(int(x0) + 2, int(x1) - 2)
            halves = Box(x0, y0, cut, y1), Box(cut, y0, x1, y1)
        else:
            cut = rng.randint(int(y0) + 2, int(y1) - 2)
            halves = Box(x0, y0, x1, cut), Box(x0, cut, x1, y1)
        queue += [(half.width * half.height * rng.uniform(1, 1.6), half) for half in halves]
    require(len(rooms) + len(queue) == count, "the floor has too few rooms")
    return rooms + [room for _, room in queue]


def _beside(count: int, pairs: Collection[Pair]) -> list[list[int]]:
    beside: list[list[int]] = [[] for _ in range(count)]
    for one, other in sorted(pairs):
        beside[one].append(other)
        beside[other].append(one)
    return beside


def propose(rng: Rng, params: Params, reached: int) -> tuple[Floor, Operands]:
    """Doors are opened room by room from the stairs. Those out of the first rooms are locked or turned round."""
    canvas, module, count = SMALL if params.level < 3 else LARGE, MODULES[params.level - 1], ROOMS[params.level - 1]
    columns, rows = int(canvas.width - 30) // module, int(canvas.height - FOOTER_PX - 24) // module
    left, top = (canvas.width - columns * module) // 2, (canvas.height - FOOTER_PX - rows * module) // 2 + 4
    cells = sorted(_partitioned(rng, columns, rows, count), key=lambda room: (room.y0, room.x0))
    rooms = tuple(Box(*(at * module + (left, top)[axis % 2] for axis, at in enumerate(cell))) for cell in cells)
    walls = shared_walls(rooms)
    beside, stairs = _beside(count, walls), rng.randrange(count)
    one_way = params.level >= _FIRST_ONE_WAY_LEVEL
    order, active, doors = {stairs: 0}, [stairs], []
    while active:
        room = active[-1] if rng.chance(0.85) else rng.choice(active)
        if fresh := [other for other in beside[room] if other not in order]:
            active.append(rng.choice(fresh))
            order[active[-1]] = len(order)
            doors.append((room, active[-1]))
        else:
            active.remove(room)
    opened, locked = set(), set()
    spare = rng.shuffled(sorted(walls.keys() - set(map(either_way, doors))))
    loops = [(a, b) if rng.chance(0.5) else (b, a) for a, b in spare[: round(_MORE_DOORS * count) * one_way]]
    for door in doors + loops:
        leads_out = order[door[0]] <= reached < order[door[1]]
        if leads_out and not (one_way and rng.chance(0.7)):
            locked.add(either_way(door))
        else:
            opened.add((door[1], door[0]) if leads_out or (not one_way and rng.chance(0.5)) else door)
    # More locked doors, which change nothing, bring every floor to the same number.
    locked.update(spare[len(loops) :][: max(0, round(_LOCKED_SHARE[one_way] * count) - len(locked))])
    title = f"{rng.choice(_BUILDINGS)}, {rng.choice(('first', 'second', 'third', 'top'))} floor"
    floor = Floor(title, canvas, rooms, stairs, frozenset(opened), frozenset(locked), module)
    return floor, {"doors": "one_way" if one_way else "two_way"}


def _spread(floor: Floor, doors: str) -> Routes[int, int]:
    beside = _beside(len(floor.rooms), floor.open_doors)
    return fewest_steps(
        floor.stairs, lambda room: [to for to in beside[room] if doors == "two_way" or (room, to) in floor.open_doors]
    )


def count_rooms(floor: Floor, doors: str) -> Solution:
    entered_from = _spread(floor, doors).came_from
    entries = [
        Step(
            "first_room" if before == floor.stairs else "room",
            number=room + 1,
            middle=f"middle-{room}",
            before=before + 1,
        )
        for room, before in entered_from.items()
    ]
    steps = [Step("spread", stairs=f"middle-{floor.stairs}", rooms=entries, count=len(entries))]
    return Solution(len(entries), [f"middle-{room}" for room in entered_from], steps)


def _with_a_door_changed(floor: Floor, rng: Rng) -> Iterator[Floor]:
    for door in rng.shuffled(sorted(floor.locked_doors)):
        yield replace(floor, open_doors=floor.open_doors | {door}, locked_doors=floor.locked_doors - {door})
    for door in rng.shuffled(sorted(floor.open_doors)):
        yield replace(floor, open_doors=floor.open_doors - {door}, locked_doors=floor.locked_doors | {either_way(door)})


def _nearer_than_most_locks(floor: Floor) -> int:
    away = [math.dist(room.centre, floor.rooms[floor.stairs].centre) for room in floor.rooms]
    locks = sorted(min(away[one], away[other]) for one, other in floor.locked_doors)
    return sum(distance <= locks[len(locks) // 2] for distance in away)


def _within_five_doors(floor: Floor, doors: str) -> int:
    return sum(0 < doors <= 5 for doors in _spread(floor, doors).distance.values())


REACHABLE_ROOM_COUNT = Task(
    SCENE,
    "How many rooms can be reached from the stairs without passing a locked door?",
    count_rooms,
    answer=Integer(levels=REACHED),
    annotation="point_set",
    propose=propose,
    edits=_with_a_door_changed,
    shortcuts=(
        Shortcut("the number of open doors", lambda floor: len(floor.open_doors)),
        Shortcut(
            "the rooms with no locked door",
            lambda floor: len(floor.rooms) - len({r for d in floor.locked_doors for r in d}),
        ),
        Shortcut("the rooms that are nearer than most locks", _nearer_than_most_locks),
        Shortcut(
            "the other rule for doors",
            lambda floor, doors: len(_spread(floor, "two_way" if doors == "one_way" else "one_way").came_from),
        ),
        Shortcut("only the rooms within five doors", _within_five_doors),
    ),
)
