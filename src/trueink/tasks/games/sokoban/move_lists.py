"""What the tasks with a list of moves share: their rooms, their account of each move, and the likely mistakes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from trueink.authoring import Operands, Rng, Shortcut, Step, require
from trueink.tasks.games.sokoban.building import LABELLED_SIZES, SIZES, build
from trueink.tasks.games.sokoban.room import FLOOR, ICE, WALL, Move, Room
from trueink.tasks.games.sokoban.scene import Params


class Level(NamedTuple):
    """`on_goals` and `first_blocked` are the answers of those tasks."""

    moves: int
    boxes: int
    ice: float
    on_goals: range
    first_blocked: range


LEVELS = (
    Level(4, 3, 0, range(1, 4), range(1, 5)),
    Level(9, 6, 0, range(1, 6), range(3, 10)),
    Level(26, 13, 0.3, range(2, 10), range(14, 27)),
    Level(80, 40, 0.4, range(12, 29), range(51, 81)),
    Level(240, 150, 0.49, range(50, 86), range(181, 241)),
)


Answer = Callable[[Room, Sequence[str]], Any]
_SLIPS_KEPT = 0.4


def room_for(rng: Rng, params: Params, *, labelled: bool = False) -> Room:
    level, size = LEVELS[params.level - 1], (LABELLED_SIZES if labelled else SIZES)[params.level - 1]
    return replace(build(rng, size, level.boxes, walls=0.11, ice=level.ice, boxes_on_ice=True), labelled=labelled)


def goal_sites(room: Room, cells: Iterable[int]) -> list[int]:
    """Those of the cells where a goal hides nothing and is not hidden. With a box on it, it would cover ice."""
    return [cell for cell in cells if cell != room.player and not (cell in room.boxes and room.tiles[cell] == ICE)]


def with_any_goals(room: Room, rng: Rng) -> Room:
    cells = goal_sites(room, room.cells_of(FLOOR, ICE))
    return replace(room, goals=frozenset(rng.sample(cells, len(room.boxes))))


def operands_of(room: Room, moves: Sequence[Move]) -> Operands:
    directions = [move.direction for move in moves]
    return {
        "moves": directions,
        "numbered": [f"{number} {direction}" for number, direction in enumerate(directions, 1)],
        "ice": "ice" if ICE in room.tiles else "none",
    }


def told(room: Room, moves: Sequence[Move]) -> list[Step]:
    steps = [Step("start", cell=f"cell-{room.player}")]
    for number, move in enumerate(moves, 1):
        if move.is_blocked:
            key = "wall" if move.box is None else "stuck"
        elif move.box is None:
            key = "step" if move.end == move.start + room.offset(move.direction) else "slide"
        else:
            key = "push"
        steps.append(
            Step(key, number=number, direction=move.direction, end=f"cell-{move.end}", box=f"cell-{move.box_end}")
        )
    return steps


def mistakes(answer: Answer) -> list[Shortcut]:
    """The answer that each wrong idea of the rules would give."""

    def open_plan(room: Room) -> Room:
        inner = set(room.inner)
        return replace(room, tiles="".join(FLOOR if t == WALL and c in inner else t for c, t in enumerate(room.tiles)))

    def walled_in(room: Room) -> Room:
        return replace(room, tiles="".join(WALL if c in room.boxes else t for c, t in enumerate(room.tiles)))

    return [
        Shortcut("ignoring the inner walls", lambda room, moves: answer(open_plan(room), moves)),
        Shortcut("ignoring the ice", lambda room, moves: answer(room.without_ice(), moves)),
        Shortcut("ignoring the boxes", lambda room, moves: answer(room.without_boxes(), moves)),
        Shortcut("boxes that never move", lambda room, moves: answer(walled_in(room).without_boxes(), moves)),
    ]


class _BoxesDoNotSlide(Room):
    def move(self, player: int, boxes: frozenset[int], direction: str) -> Move:
        move = super().move(player, boxes, direction)
        if move.box_end is None:
            return move
        return move._replace(boxes=boxes - {move.end} | {move.end + self.offset(direction)})


class _PushesAreForgotten(Room):
    def move(self, player: int, boxes: frozenset[int], direction: str) -> Move:
        return super().move(player, boxes, direction)._replace(boxes=boxes)


class _BoxesNeverBlock(Room):
    def move(self, player: int, boxes: frozenset[int], direction: str) -> Move:
        move = super().move(player, boxes, direction)
        return move if move.box is None else move._replace(end=move.box)


class _ThePusherSlides(Room):
    def move(self, player: int, boxes: frozenset[int], direction: str) -> Move:
        move = super().move(player, boxes, direction)
        if move.box_end is None:
            return move
        return move._replace(end=self.slide(move.end, self.offset(direction), move.boxes))


def slips(answer: Answer) -> list[Shortcut]:
    """The answer of one who gets just one thing about pushes wrong."""

    def in_a(kind: type[Room]) -> Answer:
        return lambda room, moves: answer(kind(room.columns, room.tiles, room.player, room.boxes, room.goals), moves)

    return [
        Shortcut("pushed boxes do not slide", in_a(_BoxesDoNotSlide)),
        Shortcut("forgetting where boxes were pushed", in_a(_PushesAreForgotten)),
        Shortcut("a box never blocks a move", in_a(_BoxesNeverBlock)),
        Shortcut("the player slides after a pushed box", in_a(_ThePusherSlides)),
    ]


def require_few_harmless_slips(room: Room, moves: Sequence[str], answer: Answer, rng: Rng) -> None:
    right = answer(room, moves)
    for slip in slips(answer):
        require(rng.chance(_SLIPS_KEPT) or slip.guess(room, moves) != right, "a slip makes no difference")


def require_every_rule(room: Room, moves: Sequence[str], answer: Answer) -> None:
    right = answer(room, moves)
    require(all(mistake.guess(room, moves) != right for mistake in mistakes(answer)), "a rule makes no difference")
