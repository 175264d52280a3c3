"""How many stones a move captures, where it touches several groups that are all nearly surrounded."""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.games.boards import STRAIGHT, Offset, cell_names
from trueink.tasks.games.go.play import Game, Group
from trueink.tasks.games.go.position import ALL_ROUND, EMPTY, NAMES, OTHER, PLAYERS, Position
from trueink.tasks.games.go.scene import SCENE, CroppedParams


class Level(NamedTuple):
    """The move touches this many `groups`, which aim for these `sizes`."""

    captured: Sequence[int | range]
    groups: int
    sizes: range


LEVELS = (
    Level(range(1, 5), 1, range(1, 5)),
    Level(range(2, 8), 2, range(2, 7)),
    Level(range(9, 22), 3, range(5, 14)),
    Level((range(10, 16), range(16, 22), range(22, 28)), 3, range(8, 18)),
    Level((range(24, 32), range(32, 40), range(40, 48)), 4, range(12, 28)),
)


def propose(rng: Rng, params: CroppedParams, aim: int | range) -> tuple[Position, Operands]:
    """The groups grow first. Those that shall live are chosen afterwards, and each keeps one other liberty."""
    level, game, player = LEVELS[params.level - 1], params.game(rng), rng.choice(list(PLAYERS))
    inland = range(game.size // 4, game.size - game.size // 4)
    move, defender = rng.choice(inland) * game.size + rng.choice(inland), OTHER[PLAYERS[player]]
    game.reserved.add(move)
    starts = rng.sample(game.beside[move], level.groups)
    groups = [group for point in starts if (group := game.start(point, defender, rng.choice(level.sizes), airy=True))]
    game.grow(groups)

    wanted = aim if isinstance(aim, range) else [aim]
    # From level 3 one group always lives, or counting them all would often be right.
    subsets = [each for count in range(1, len(groups) + (params.level < 3)) for each in combinations(groups, count)]
    fitting = [each for each in subsets if sum(len(group.stones) for group in each) in wanted]
    require(fitting, "no groups add up to the count")
    doomed = rng.choice(fitting)
    require(len(doomed) > 1 or params.level < 3 or rng.chance(0.4), "too often one group dies alone")
    for group in groups:
        if group not in doomed:
            own = group.liberties.difference(*(other.liberties for other in groups if other is not group), [move])
            require(own, "a group has no liberty of its own")
            # Of three, the farthest from the move is kept, so that the whole group must be followed.
            drawn = rng.choices(sorted(own), k=3)
            game.reserved.add(max(drawn, key=lambda at: math.dist(divmod(at, game.size), divmod(move, game.size))))
    _surround(game, groups)
    game.fill(rng.uniform(0.3, 0.45) if params.level == 1 else rng.uniform(0.6, 0.7), (1, 2, 3, 5, *level.sizes[::3]))
    position, count = game.position(move), sum(len(group.stones) for group in doomed)
    is_local = params.level >= 3 and _near_liberties_only(position, player) == count
    require(not is_local or rng.chance(0.6), "too often the points near the move decide it")
    return position, {"player": player, "view": params.view}


def _surround(game: Game, groups: list[Group]) -> None:
    """The attacker takes every liberty that is not reserved. The defender fills any that the attacker cannot."""
    defender = groups[0].colour
    points = game.rng.shuffled(sorted({point for group in groups for point in group.liberties} - game.reserved))
    for point in [point for point in points if not game.play(point, OTHER[defender])]:
        is_own = len(set(game.friends(point, defender))) == 1
        require(is_own and game.play(point, defender), "a liberty cannot be filled")


def _touched(position: Position, player: str, offsets: tuple[Offset, ...] = STRAIGHT) -> list[list[int]]:
    """The other player's groups beside the move."""
    return position.groups(position.touching([position.mark], OTHER[PLAYERS[player]]), offsets)


def _captured(position: Position, groups: list[list[int]]) -> list[list[int]]:
    return [group for group in groups if position.touching(group, EMPTY) == [position.mark]]


def count_captured(position: Position, player: str) -> Solution:
    groups, move = _touched(position, player), position.mark
    captured = _captured(position, groups)
    after = position.with_point(move, PLAYERS[player])
    require(
        groups and (captured or after.touching(after.group(move), EMPTY)), "the move is illegal, or touches nothing"
    )
    steps = [Step("move", point=cell_names([move])[0], colour=NAMES[OTHER[PLAYERS[player]]])]
    for group in groups:
        first, others = cell_names(group)[0], [point for point in position.touching(group, EMPTY) if point != move]
        if others:
            steps.append(Step("lives", stone=first, points=cell_names(others)))
        else:
            steps.append(Step("dies", stone=first, points=cell_names(group), count=len(group)))
    stones = sorted(stone for group in captured for stone in group)
    steps.append(Step("captured", count=len(stones)))
    return Solution(len(stones), cell_names(stones), steps, {"group_sizes": [len(group) for group in groups]})


def _total(groups: list[list[int]]) -> int:
    return sum(map(len, groups))


def _sizes(position: Position, player: str) -> list[int]:
    return sorted(map(len, _touched(position, player)))


def _largest_captured(position: Position, player: str) -> int:
    return max(map(len, _captured(position, _touched(position, player))), default=0)


def _box(position: Position, player: str) -> tuple[int, int]:
    return position.extent(stone for group in _touched(position, player) for stone in group)


def _near_liberties_only(position: Position, player: str) -> int:
    """A liberty that is more than four lines from the move is overlooked."""
    return sum(
        len(group)
        for group in _touched(position, player)
        if sum(max(position.extent((point, position.mark))) <= 5 for point in position.touching(group, EMPTY)) == 1
    )


CAPTURE_AFTER_MOVE_COUNT = Task(
    SCENE,
    "How many stones does the marked move capture?",
    count_captured,
    answer=Integer(levels=[level.captured for level in LEVELS]),
    annotation="point_set",
    params=CroppedParams,
    propose=propose,
    shortcuts=(
        Shortcut("every group that the move touches", lambda at, player: sum(_sizes(at, player))),
        Shortcut("the largest group that it touches", lambda at, player: _sizes(at, player)[-1]),
        Shortcut("all but the largest group", lambda at, player: sum(_sizes(at, player)[:-1])),
        Shortcut("all but the smallest group", lambda at, player: sum(_sizes(at, player)[1:])),
        Shortcut("joining diagonals", lambda at, player: _total(_captured(at, _touched(at, player, ALL_ROUND)))),
        Shortcut("only the largest group that dies", _largest_captured),
        Shortcut("only the liberties near the move", _near_liberties_only),
        Shortcut("a guess from the groups' box", _box),
    ),
    features=lambda at, player: [at.size, at.points.count(EMPTY), at.points.count(PLAYERS[player]), *_box(at, player)],
)
