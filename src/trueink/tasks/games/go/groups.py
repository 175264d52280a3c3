"""The marked stone's group: how many stones it has, and how many liberties."""

from collections.abc import Callable
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.games.boards import cell_names, neighbours
from trueink.tasks.games.go.play import Game, Group
from trueink.tasks.games.go.position import ALL_ROUND, BLACK, EMPTY, NAMES, OTHER, WHITE, Position
from trueink.tasks.games.go.scene import SCENE, CroppedParams


class Level(NamedTuple):
    """The `stones` of a group that is counted; and the `liberties` of one with about `breathing` stones."""

    stones: range
    liberties: range
    breathing: range


LEVELS = (
    Level(range(2, 7), range(2, 7), range(1, 4)),
    Level(range(5, 13), range(4, 10), range(4, 9)),
    Level(range(13, 25), range(8, 17), range(12, 21)),
    Level(range(22, 37), range(14, 25), range(20, 32)),
    Level(range(40, 62), range(24, 42), range(38, 54)),
)
_SMALL_GROUPS = (1, 1, 2, 3, 4, 6, 9)
# By level, and by the marked group's rank among the long ones of its colour, so that each rank is about as common.
_RANKS_KEPT = (*[(1, 0.55, 0.6)] * 2, (1, 0.45, 0.55), *[(1, 0.45, 0.7)] * 2)
_MARKS_WEIGHED, _COMPACT_GROUPS_KEPT = 4, 0.25


def _long_groups(game: Game, sizes: list[int]) -> list[Group]:
    """Of each colour in turn. They start near each other and grow at once, so that they wind round each other."""
    rng, size, groups = game.rng, game.size, list[Group]()
    colours, inland = rng.shuffled((BLACK, WHITE)), range(size // 6, size - size // 6)
    while len(groups) < len(sizes):
        point = rng.choice(inland) * size + rng.choice(inland)
        if group := game.start(point, colours[len(groups) % 2], sizes[len(groups)]):
            groups.append(group)
    game.grow(groups)
    return groups


def _with_a_mark(game: Game, group: Group, level: int, count: Callable[[Position, list[int]], int]) -> Position:
    """From level 3 the mark is towards one end, and what lies far from it mostly changes the `count` of the stones."""
    rng = game.rng
    if level < 3:
        return game.position(rng.choice(group.stones))
    unmarked = game.position()
    drawn = [replace(unmarked, marked=stone) for stone in rng.sample(group.stones, _MARKS_WEIGHED)]
    position = min(drawn, key=lambda each: len(_near_the_mark(each, 6)))
    is_compact = count(position, _near_the_mark(position, 6)) == count(position, group.stones)
    require(not is_compact or rng.chance(_COMPACT_GROUPS_KEPT), "too often the points near the mark decide it")
    return position


def _the_group(position: Position) -> tuple[list[int], list[Step]]:
    """Its stones in reading order, and the steps that find them."""
    stones, colour = sorted(position.group(position.mark)), position.points[position.mark]
    rows = [list(row) for _, row in groupby(stones, lambda stone: stone // position.size)]
    steps = [
        Step("marked", colour=NAMES[colour], stone=cell_names([position.mark])[0]),
        Step("joined", rows=[Step("row", count=len(row), points=cell_names(row)) for row in rows]),
    ]
    if at_corners := sorted(set(position.touching(stones, colour, ALL_ROUND)).difference(stones)):
        steps.append(Step("corners", points=cell_names(at_corners)))
    return stones, steps


def propose_stones(rng: Rng, params: CroppedParams, count: int) -> tuple[Position, Operands]:
    """From level 3 its colour has two other groups about as long, so its rank by size says little."""
    game = params.game(rng)
    friends = [count + rng.choice((-1, 1, 1)) * rng.randint(1, 1 + count // 8) for _ in range(2)]
    enemies = [round(count * rng.uniform(0.5, 0.9)) for _ in range(2)]
    groups = _long_groups(game, [count, enemies[0], friends[0], enemies[1], friends[1]][: 4 + (params.level >= 3)])
    require(len(groups[0].stones) == count, "the group was shut in too soon")
    rank = sum(len(friend.stones) > count for friend in groups[2::2])
    require(rng.chance(_RANKS_KEPT[params.level - 1][rank]), "the group's rank by size is too common")
    game.fill(rng.uniform(0.3, 0.45) if params.level == 1 else rng.uniform(0.62, 0.74), _SMALL_GROUPS)
    position = _with_a_mark(game, groups[0], params.level, lambda at, stones: len(stones))
    is_linked = len(position.group(position.mark, ALL_ROUND)) > count
    require(is_linked or params.level < 3, "no like stone touches the group at a corner")
    return position, {"view": params.view}


def count_stones(position: Position) -> Solution:
    stones, steps = _the_group(position)
    return Solution(len(stones), cell_names(stones), [*steps, Step("stones", count=len(stones))])


def _box(position: Position) -> tuple[int, ...]:
    return tuple(sorted(position.extent(position.group(position.mark))))


def _like_stones_in_its_box(position: Position) -> int:
    stones, size = position.group(position.mark), position.size
    rows, columns = {stone // size for stone in stones}, {stone % size for stone in stones}
    return sum(
        position.points[row * size + column] == position.points[position.mark] for row in rows for column in columns
    )


def _near_the_mark(position: Position, lines: int = 4) -> list[int]:
    """The stones of the group within so many lines of the marked one."""
    stones = position.group(position.mark)
    return [stone for stone in stones if max(position.extent((stone, position.mark))) <= lines + 1]


def _by_size(position: Position, rank: int) -> int | None:
    sizes = sorted(map(len, position.groups(position.holding(position.points[position.mark]))), reverse=True)
    return sizes[rank] if rank < len(sizes) else None


def _features(position: Position) -> list[float]:
    own = position.points.count(position.points[position.mark])
    return [position.size, own, position.points.count(EMPTY), *divmod(position.mark, position.size), *_box(position)]


MARKED_GROUP_STONE_COUNT = Task(
    SCENE,
    "How many stones are in the marked stone's group?",
    count_stones,
    answer=Integer(levels=[level.stones for level in LEVELS]),
    annotation="point_set",
    params=CroppedParams,
    propose=propose_stones,
    shortcuts=(
        Shortcut("joining diagonals", lambda position: len(position.group(position.mark, ALL_ROUND))),
        Shortcut("a guess from the group's box", _box),
        Shortcut("every like stone in the group's box", _like_stones_in_its_box),
        Shortcut("only the stones near the mark", lambda position: len(_near_the_mark(position))),
        Shortcut("only the stones within six lines", lambda position: len(_near_the_mark(position, 6))),
        Shortcut("the largest group of its colour", lambda position: _by_size(position, 0)),
        Shortcut("the second largest group of its colour", lambda position: _by_size(position, 1)),
        Shortcut("the third largest group of its colour", lambda position: _by_size(position, 2)),
    ),
    features=_features,
)


def propose_liberties(rng: Rng, params: CroppedParams, count: int) -> tuple[Position, Operands]:
    """The other player ends the game with a few moves against the group, which leave it the count that is wanted."""
    game, sizes = params.game(rng), LEVELS[params.level - 1].breathing
    groups = _long_groups(game, rng.choices(sizes, k=4))
    game.fill(rng.uniform(0.25, 0.35) if params.level == 1 else rng.uniform(0.52, 0.6), _SMALL_GROUPS)
    fitting = [group for group in groups if len(group.liberties) >= count and len(group.stones) in sizes]
    require(fitting, "no long group has enough liberties")
    group = min(fitting, key=lambda group: len(group.liberties))
    for point in rng.shuffled(sorted(group.liberties - game.margin)):
        if len(group.liberties) > count:
            game.play(point, OTHER[group.colour])
    return _with_a_mark(game, group, params.level, _liberties), {"view": params.view}


def _liberties(position: Position, stones: list[int]) -> int:
    return len(position.touching(stones, EMPTY))


def count_liberties(position: Position) -> Solution:
    stones, steps = _the_group(position)
    liberties = cell_names(position.touching(stones, EMPTY))
    steps.append(Step("liberties", points=liberties, count=len(liberties)))
    return Solution(len(liberties), liberties, steps, {"group_stones": len(stones)})


def _stone_by_stone(position: Position) -> int:
    beside = neighbours(position.size, position.size)
    return sum(position.points[near] == EMPTY for stone in position.group(position.mark) for near in beside[stone])


GROUP_LIBERTY_COUNT = Task(
    SCENE,
    "How many liberties does the marked stone's group have?",
    count_liberties,
    answer=Integer(levels=[level.liberties for level in LEVELS]),
    annotation="point_set",
    params=CroppedParams,
    propose=propose_liberties,
    shortcuts=(
        Shortcut("joining diagonals", lambda at: _liberties(at, at.group(at.mark, ALL_ROUND))),
        Shortcut("diagonal points as liberties", lambda at: len(at.touching(at.group(at.mark), EMPTY, ALL_ROUND))),
        Shortcut("a shared liberty counted for each stone", _stone_by_stone),
        Shortcut("only the stones near the mark", lambda at: _liberties(at, _near_the_mark(at))),
        Shortcut("only the stones within six lines", lambda at: _liberties(at, _near_the_mark(at, 6))),
        Shortcut("a guess from the group's box", _box),
        Shortcut("the number of its stones", lambda at: len(at.group(at.mark))),
    ),
    features=_features,
)
