"""How many empty points one player alone surrounds, among regions that the other touches at a single stone."""

import math

import numpy as np

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.games.boards import STRAIGHT, Offset, cell_names
from trueink.tasks.games.go.play import Game
from trueink.tasks.games.go.position import ALL_ROUND, BLACK, EMPTY, NAMES, OTHER, PLAYERS, WHITE, Position
from trueink.tasks.games.go.scene import SCENE, SIZES, Params

COUNTS = (range(4, 11), range(7, 16), range(13, 27), range(18, 35), range(34, 58))
ZONES = (2, 4, 8, 10, 16)
_INSIDE_SHARES = (0.3, 0.1, 0.08, 0.08, 0.08)


def _zones(rng: Rng, size: int, count: int) -> list[int]:
    """For each point, the zone whose home is nearest, by a measure that makes the borders wavy."""
    points = np.indices((size, size)).reshape(2, -1).T
    bent = points + 0.9 * np.sin(points[:, ::-1] * 0.9 + (rng.uniform(0, 7), rng.uniform(0, 7)))
    homes = [divmod(rng.randrange(size * size), size)]
    while len(homes) < count:
        drawn = [divmod(rng.randrange(size * size), size) for _ in range(4)]
        homes.append(max(drawn, key=lambda point: min(math.dist(point, home) for home in homes)))
    zones: list[int] = ((bent[:, None] - np.array(homes)) ** 2).sum(axis=2).argmin(axis=1).tolist()
    return zones


def propose(rng: Rng, params: Params, count: int) -> tuple[Position, Operands]:
    """The players wall off alternate zones. Each is then left with a count from the same range."""
    index, player = params.level - 1, rng.choice(list(PLAYERS))
    game, zone = Game(rng, SIZES[index]), _zones(rng, SIZES[index], ZONES[index])
    for point in rng.shuffled(range(len(zone))):
        # Between two zones of one player, a single wall is enough.
        is_wall = any((zone[near] - zone[point]) % 2 or zone[near] > zone[point] for near in game.beside[point])
        if is_wall or rng.chance(_INSIDE_SHARES[index]):
            game.play(point, (BLACK, WHITE)[zone[point] % 2])
    position = game.position()
    for name in PLAYERS:
        position = _reduced(position, name, count if name == player else rng.choice(COUNTS[index]), rng)
    is_scattered = params.level < 3 or len(_territory(position, player)) > 2
    require(is_scattered or rng.chance(0.4), "too often the territory is just one or two regions")
    return position, {"player": player}


def _reduced(position: Position, player: str, count: int, rng: Rng) -> Position:
    """The player leaves some stones of the walls unplayed, which spoils whole regions, and fills a few points."""
    own, enemy = PLAYERS[player], OTHER[PLAYERS[player]]
    region_of = {point: region for region in _territory(position, player) for point in region}
    for stone in rng.shuffled(position.touching(region_of, own)):
        spoiled = {point for near in position.touching([stone], EMPTY) for point in region_of.get(near, ())}
        if spoiled and len(region_of) - len(spoiled) >= count and position.touching([stone], enemy):
            position = position.with_point(stone, EMPTY)
            region_of = {point: region for point, region in region_of.items() if point not in spoiled}
    extra = len(region_of) - count
    for point in sorted(region_of, key=lambda point: rng.random() - len(position.touching([point], own))):
        if extra > 0 and position.touching([point], EMPTY):  # So the stone has a liberty.
            position, extra = position.with_point(point, own), extra - 1
    return position


def _regions(position: Position, offsets: tuple[Offset, ...] = STRAIGHT) -> list[list[int]]:
    return position.groups(position.holding(EMPTY), offsets)


def _territory(position: Position, player: str, offsets: tuple[Offset, ...] = STRAIGHT) -> list[list[int]]:
    enemy = OTHER[PLAYERS[player]]
    return [region for region in _regions(position, offsets) if not position.touching(region, enemy, offsets)]


def count_territory(position: Position, player: str) -> Solution:
    own, enemy = PLAYERS[player], OTHER[PLAYERS[player]]
    steps, points, sizes = [Step("regions", colour=NAMES[own])], [], []
    for region in _regions(position):
        names, enemies = cell_names(sorted(region)), cell_names(position.touching(region, enemy))
        if not enemies:
            steps.append(Step("owned", points=names, colour=NAMES[own], count=len(names)))
            points += names
            sizes.append(len(names))
        elif position.touching(region, own):
            steps.append(Step("neutral", point=names[0], stone=enemies[0], colour=NAMES[enemy]))
    steps.append(Step("territory", count=len(points)))
    return Solution(len(points), points, steps, {"region_sizes": sizes})


def _by_the_majority(position: Position, player: str) -> int:
    own, enemy = PLAYERS[player], OTHER[PLAYERS[player]]
    regions = _regions(position)
    return sum(len(each) for each in regions if len(position.touching(each, own)) > len(position.touching(each, enemy)))


def _largest_regions(position: Position, player: str, how_many: int) -> int:
    return sum(sorted(map(len, _territory(position, player)))[-how_many:])


TERRITORY_COUNT = Task(
    SCENE,
    "How many empty points are one player's territory?",
    count_territory,
    answer=Integer(levels=COUNTS),
    annotation="point_set",
    propose=propose,
    shortcuts=(
        Shortcut("each region goes to whoever has most stones round it", _by_the_majority),
        Shortcut("joining diagonals", lambda at, player: sum(map(len, _territory(at, player, ALL_ROUND)))),
        Shortcut("only the largest region", lambda at, player: _largest_regions(at, player, 1)),
        Shortcut("only the two largest regions", lambda at, player: _largest_regions(at, player, 2)),
        Shortcut("the number of empty points", lambda at: at.points.count(EMPTY)),
        Shortcut("the number of the player's stones", lambda at, player: at.points.count(PLAYERS[player])),
    ),
    features=lambda at, player: [at.points.count(what) for what in (EMPTY, PLAYERS[player], OTHER[PLAYERS[player]])],
)
