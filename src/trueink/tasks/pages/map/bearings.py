"""Places that are found by the north arrow: at the end of a walker's directions, and of a chain of compass bearings."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from trueink.authoring import (
    Items,
    Letter,
    Operands,
    Reject,
    Rng,
    Shortcut,
    Solution,
    Step,
    Task,
    least,
    require,
)
from trueink.picture.outline import angle_between, bearing
from trueink.tasks.pages.map.scene import SCENE, Params
from trueink.tasks.pages.map.town import LETTERS, START, UP, Node, Town, corners, laid_out, place, turn

POINTS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
ORDINALS = ("1st", "2nd", "3rd", "4th")
# By level: the lettered places and the turns of a walk, and the places and the bearings of a chain.
WALK_PLACES, TURNS = (4, 6, 10, 15, 20), (1, 3, 8, 24, 80)
CHAIN_PLACES, HOPS = (4, 6, 8, 10, 13), (1, 2, 4, 6, 8)
# In degrees: how near its bearing a place lies, and how far off every other one is.
_DUE, _CLEAR = 4, 12
_ALONG_A_STREET = 25
_TRIES, _LAX_WALKS_DROPPED, _NEAR_ENDS_DROPPED = 60, 0.92, 0.5


def _off(town: Town, start: Node, end: Node, point: str) -> float:
    """How far the way from one node to another is from a point of the compass."""
    return angle_between(bearing(start, end), town.north + 45 * POINTS.index(point))


def _wander(rng: Rng, town: Town, end: Node, turns: int) -> list[Node]:
    """A walk with so many turns, made backwards from its end. It keeps off its own track where it can."""
    inner, lettered = set(town.junctions), set(town.places.values())
    beside = [node for node in town.neighbours[end] if node in inner]
    require(beside, "every street from the place leaves the map")
    walk = [end, rng.choice(beside)]
    for leg in range(turns + 1):
        for _ in range(rng.randrange(len(ORDINALS))):
            ahead = town.ways_on(*walk[-2:]).get("straight")
            if ahead is None or ahead not in inner or (leg == 0 and walk[-1] in lettered):
                break
            walk.append(ahead)
        sides = [node for way, node in town.ways_on(*walk[-2:]).items() if way != "straight" and node in inner]
        if leg < turns:
            if not sides:
                return []
            walk.append(min(rng.shuffled(sides), key=walk.count))
    return walk[::-1]


def _directions(town: Town, walk: Sequence[Node]) -> list[str]:
    directions, passed = [], list[str]()
    for before, node, after in zip(walk, walk[1:], walk[2:], strict=False):
        passed += town.ways_on(before, node)
        if (side := turn(before, node, after)) != "straight":
            directions.append(f"{ORDINALS[passed.count(side) - 1]} {side}")
            passed = []
    return directions


def propose_walk(rng: Rng, params: Params, letter: str) -> tuple[Town, Operands]:
    """The places come first. The start and the directions are then made to suit the answer."""
    town = laid_out(rng, params.level)
    spots = rng.sample(town.junctions, WALK_PLACES[params.level - 1])
    town = replace(town, places=dict(zip(LETTERS, spots, strict=False)))
    for _ in range(_TRIES):
        walk = _wander(rng, town, town.places[letter], TURNS[params.level - 1])
        if not walk or walk[0] in town.places.values():
            continue
        # The place nearest to the last turn must not mostly be the answer.
        if params.level >= 3 and letter in _nearest(town, corners(walk)[-1]) and rng.chance(_NEAR_ENDS_DROPPED):
            continue
        started, turns = replace(town, places={**town.places, START: walk[0]}), _directions(town, walk)
        heading = min(POINTS[::2], key=lambda point: _off(town, walk[0], walk[1], point))
        # Most walks are dropped on which it would do no harm to count the junctions that open only on the other side.
        if params.level >= 3 and rng.chance(_LAX_WALKS_DROPPED):
            end = _followed(started, heading, turns, any_side=True)[0][-1]
            if letter in _nearest(town, end):
                continue
        if _off(town, walk[0], walk[1], heading) < _ALONG_A_STREET:
            return started, {"heading": heading, "turns": turns}
    raise Reject("no walk leads to the place")


def _followed(town: Town, heading: str, turns: Sequence[str], *, any_side: bool = False) -> tuple[list[Node], bool]:
    """The start, each turn and the end, and whether all went well. If not, the list ends where the walker is stuck."""
    before = town.places[START]
    node = min(town.neighbours[before], key=lambda other: _off(town, before, other, heading))
    stops, left = [before], [(ORDINALS.index(each.split()[0]), each.split()[1]) for each in turns]
    passed, lettered = 0, set(town.lettered.values())
    while left or node not in lettered:
        ways, way = town.ways_on(before, node), "straight"
        if left and (any_side or left[0][1] in ways):
            passed += 1
            if passed > left[0][0] and left[0][1] in ways:
                way, passed = left.pop(0)[1], 0
                stops.append(node)
        if way not in ways:
            return [*stops, node], False
        before, node = node, ways[way]
    return [*stops, node], True


def _nearest(town: Town, node: Node) -> set[str]:
    return least({letter: math.dist(node, at) for letter, at in town.lettered.items()})


def _options(town: Town) -> dict[str, str]:
    return {letter: place(node) for letter, node in town.lettered.items()}


def _north(town: Town) -> Step:
    return Step("north", degrees=(town.north - UP) % 360)


def destination(town: Town, heading: str, turns: Sequence[str]) -> Solution:
    (start, *turnings, end), arrived = _followed(town, heading, turns)
    require(arrived, "the directions cannot be followed")
    [letter] = _nearest(town, end)
    taken = [Step("turn", turn=each, at=place(node)) for each, node in zip(turns, turnings, strict=True)]
    steps = [
        _north(town),
        Step("walk", start=place(start), heading=heading, turns=taken, letter=letter, end=place(end)),
    ]
    return Solution(letter, [place(node) for node in (*turnings, end)], steps, options=_options(town))


def _walked(mistake: Callable[[Town, str, Sequence[str]], tuple[list[Node], bool]]) -> Callable[..., set[str]]:
    return lambda town, heading, turns: _nearest(town, mistake(town, heading, turns)[0][-1])


def _mirrored(turns: Sequence[str]) -> list[str]:
    return [f"{each.split()[0]} {'left' if each.endswith('right') else 'right'}" for each in turns]


def _features(town: Town) -> dict[str, list[float]]:
    rows = {}
    for letter, node in town.lettered.items():
        gaps = sorted(math.dist(node, other) for other in town.lettered.values())
        rows[letter] = [*node, len(town.neighbours[node]), gaps[1], sum(gaps)]
    return rows


DESTINATION_AFTER_DIRECTIONS_LABEL = Task(
    SCENE,
    "At which place does a walker arrive who follows the directions?",
    destination,
    answer=Letter(levels=[LETTERS[:count] for count in WALK_PLACES]),
    annotation="point_sequence",
    propose=propose_walk,
    features=_features,
    shortcuts=(
        Shortcut("the place nearest to the start", lambda town: _nearest(town, town.places[START])),
        Shortcut(
            "the place nearest to the last turn",
            lambda town, heading, turns: _nearest(town, _followed(town, heading, turns)[0][-2]),
        ),
        Shortcut(
            "north as up", _walked(lambda town, heading, turns: _followed(replace(town, north=UP), heading, turns))
        ),
        Shortcut("left for right", _walked(lambda town, heading, turns: _followed(town, heading, _mirrored(turns)))),
        Shortcut("every junction counted", _walked(lambda *walk: _followed(*walk, any_side=True))),
        Shortcut(
            "half of the turns",
            _walked(lambda town, heading, turns: _followed(town, heading, turns[: len(turns) // 2])),
        ),
    ),
)


def _by_bearing(town: Town, letter: str, point: str) -> list[tuple[float, str]]:
    """The other places, each with how far it is off the bearing from this one, the nearest to it first."""
    start = town.places[letter]
    return sorted((_off(town, start, node, point), other) for other, node in town.places.items() if other != letter)


def _tour(rng: Rng, town: Town, hops: int, count: int) -> list[Node]:
    """Each of the first junctions lies on a compass point from the one before. No other is near those bearings."""

    def is_clear(start: Node, end: Node, other: Node) -> bool:
        return other == start or angle_between(bearing(start, end), bearing(start, other)) >= _CLEAR + _DUE

    tour = [rng.choice(town.junctions)]
    for node in rng.shuffled(town.junctions) * 2:
        is_hop = len(tour) <= hops
        if node in tour or (is_hop and (bearing(tour[-1], node) - town.north + _DUE) % 45 >= 2 * _DUE):
            continue
        if is_hop and not all(is_clear(tour[-1], node, other) for other in tour):
            continue
        if all(is_clear(*hop, node) for hop in pairwise(tour[: hops + 1])):
            tour.append(node)
            if len(tour) == count:
                return tour
    raise Reject("no tour has that many places")


def propose_chain(rng: Rng, params: Params, aim: float) -> tuple[Town, Operands]:
    town, count, hops = laid_out(rng, min(params.level, 4)), CHAIN_PLACES[params.level - 1], HOPS[params.level - 1]
    tour, letters = _tour(rng, town, hops, count), rng.shuffled(LETTERS[:count])
    ways = (bearing(*hop) - town.north for hop in pairwise(tour[: hops + 1]))
    operands = {"start": letters[0], "points": [POINTS[round(way / 45) % len(POINTS)] for way in ways]}
    return replace(town, places=dict(zip(letters, tour, strict=True))), operands


def _chain(town: Town, start: str, points: Sequence[str]) -> tuple[str, ...]:
    chain = [start]
    for point in points:
        chain.append(_by_bearing(town, chain[-1], point)[0][1])
    return tuple(chain[1:])


def places_on_bearings(town: Town, start: str, points: Sequence[str]) -> Solution:
    chain, places, steps = _chain(town, start, points), _options(town), [_north(town)]
    for here, there, point in zip((start, *chain), chain, points, strict=False):
        (off, _), (rival, _), *_ = _by_bearing(town, here, point)
        require(off <= _DUE and rival >= _CLEAR, "no one place lies plainly on the bearing")
        steps.append(Step("bearing", here=here, start=places[here], point=point, there=there, end=places[there]))
    return Solution(chain, [places[letter] for letter in chain], steps, among=math.perm(len(places) - 1, len(chain)))


def _all_from_the_start(town: Town, start: str, points: Sequence[str]) -> tuple[str, ...]:
    return tuple(_chain(town, start, [point])[0] for point in points)


def _turned(north: Callable[[int], int]) -> Callable[..., tuple[str, ...]]:
    return lambda town, start, points: _chain(replace(town, north=north(town.north)), start, points)


COMPASS_BEARING_ORDER = Task(
    SCENE,
    "Which places are visited by going from one to the next on given compass bearings?",
    places_on_bearings,
    answer=Items(),
    annotation="point_sequence",
    propose=propose_chain,
    shortcuts=(
        Shortcut("north as up", _turned(lambda north: UP)),
        Shortcut("north as the nearest side of the page", _turned(lambda north: 90 * round(north / 90))),
        Shortcut("every bearing taken from the start", _all_from_the_start),
    ),
)
