"""Routes from S to G: the shortest that one-way streets allow, and the length of the only one along cycle paths."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

from trueink.authoring import Integer, Number, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.kit.graphs import Routes, fewest_steps
from trueink.tasks.pages.map.scene import SCENE, Params
from trueink.tasks.pages.map.town import (
    GOAL,
    START,
    Node,
    Street,
    Town,
    corners,
    laid_out,
    linked,
    place,
    street,
    with_goal_moved,
)
from trueink.wording.slots import as_sum

# By level: the share of streets that are one-way, and the blocks of the shortest legal route.
ONE_WAY = (0.35, 0.5, 0.76, 0.8, 0.92)
BLOCKS = (range(2, 5), range(4, 9), range(9, 16), range(14, 22), range(38, 52))
# By level: the junctions on cycle paths, and in pixels the route's least and greatest length and the tolerance.
CYCLING = ((7, 250, 500, 12), (16, 400, 800, 14), (34, 700, 1400, 20), (100, 1200, 2200, 27), (400, 4000, 5600, 60))
_STARTS_TRIED = 12
# Long and short blocks often cancel out, so that none need be measured. This share of such routes is given up.
_AVERAGE_RIDES_DROPPED = 0.5
# On a shorter block, the disc of S or G would cover part of the arrow.
_ROOMY_BLOCK_PX = 42


def _with_arrows(rng: Rng, town: Town, share: float) -> Town:
    """Streets that leave the map have none."""
    inner = [(a, b) for a, b in town.streets if len(town.neighbours[a]) > 1 < len(town.neighbours[b])]
    exits, entries = (Counter(node for each in inner for node in each) for _ in range(2))
    one_way = set()
    for a, b in rng.sample(inner, round(share * len(inner))):
        # No junction may be left without a way in or a way out.
        for start, end in ((a, b), (b, a)) if rng.chance(0.5) else ((b, a), (a, b)):
            if entries[start] > 1 and exits[end] > 1:
                one_way.add((start, end))
                entries[start] -= 1
                exits[end] -= 1
                break
    return replace(town, one_way=frozenset(one_way))


def _legal(town: Town) -> Callable[[Node], list[Node]]:
    return lambda node: [other for other in town.neighbours[node] if (other, node) not in town.one_way]


def _shortest(town: Town, start: Node) -> tuple[Routes[Node, int], Counter[Node]]:
    """The shortest legal routes from a junction, and how many of them lead to each other one."""
    leads_to = _legal(town)
    routes, ways = fewest_steps(start, leads_to), Counter([start])
    for node, blocks in routes.distance.items():
        for other in leads_to(node):
            if routes.distance[other] > blocks:
                ways[other] += ways[node]
    return routes, ways


def propose_drive(rng: Rng, params: Params, blocks: int) -> tuple[Town, Operands]:
    town = _with_arrows(rng, laid_out(rng, params.level), ONE_WAY[params.level - 1])
    cramped = {node for each in town.one_way if math.dist(*each) < _ROOMY_BLOCK_PX for node in each}
    roomy = [node for node in town.junctions if node not in cramped]
    for start in rng.choices(roomy, k=_STARTS_TRIED):
        routes, ways = _shortest(town, start)
        if goals := [node for node in roomy if ways[node] == 1 and routes.distance[node] == blocks]:
            break
    require(goals, "no junction has just one shortest route of that length")
    # Of a few, the goal that looks nearest, so that the arrows matter.
    goal = min(rng.choices(goals, k=2), key=lambda node: math.dist(node, start))
    return replace(town, places={START: start, GOAL: goal}), {}


def _legs(route: Sequence[Node]) -> list[Sequence[Node]]:
    """The straight stretches of a route."""
    cuts = [0, *map(route.index, corners(route)), len(route) - 1]
    return [route[first : last + 1] for first, last in pairwise(cuts)]


def legal_length(town: Town) -> Solution:
    routes, ways = _shortest(town, town.places[START])
    require(ways[town.places[GOAL]] == 1, "there is not exactly one shortest route")
    route = routes.to(town.places[GOAL])
    legs = _legs(route)
    told = [Step("blocks", count=len(leg) - 1, end=place(leg[-1])) for leg in legs]
    steps = [Step("drive", start=place(route[0]), legs=told, count=len(route) - 1)]
    return Solution(len(route) - 1, [place(leg[-1]) for leg in legs], steps)


def _drive_edits(town: Town, rng: Rng) -> Iterator[Town]:
    route = _shortest(town, town.places[START])[0].to(town.places[GOAL])
    for start, end in rng.shuffled(pairwise(route)):
        yield replace(town, one_way=town.one_way - {(start, end)} | {(end, start)})
    yield from with_goal_moved(town, rng)


def _blocks_by(town: Town, leads_to: Callable[[Node], Sequence[Node]]) -> int | None:
    return fewest_steps(town.places[START], leads_to).distance.get(town.places[GOAL])


def _apart(town: Town) -> float:
    return math.dist(town.places[START], town.places[GOAL])


def _arrows_near_the_ends(town: Town) -> int | None:
    ends = {node for end in town.places.values() for node in (end, *town.neighbours[end])}
    return _blocks_by(
        town, lambda a: [b for b in town.neighbours[a] if (b, a) not in town.one_way or not {a, b} & ends]
    )


LEGAL_ROUTE_LENGTH = Task(
    SCENE,
    "How many blocks long is the shortest drive that obeys the one-way streets?",
    legal_length,
    answer=Integer(levels=BLOCKS),
    annotation="point_sequence",
    propose=propose_drive,
    edits=_drive_edits,
    shortcuts=(
        Shortcut("the straight line", lambda town: round(_apart(town) / 60)),
        Shortcut("the arrows ignored", lambda town: _blocks_by(town, town.neighbours.__getitem__)),
        Shortcut("only the arrows near the ends", _arrows_near_the_ends),
    ),
)


def propose_ride(rng: Rng, params: Params, aim: float) -> tuple[Town, Operands]:
    """The cycle paths branch and never rejoin, so one route joins any two of their junctions."""
    is_hard, (size, shortest, longest, slack) = params.level >= 3, CYCLING[params.level - 1]
    town = laid_out(rng, params.level, uneven=is_hard)
    active, paths = [rng.choice(town.junctions)], list[Street]()
    free = set(town.junctions) - set(active)
    while active and len(paths) < size - 1:
        at = -1 if rng.chance(0.92) else rng.randrange(len(active))
        if fresh := [other for other in town.neighbours[active[at]] if other in free]:
            paths.append(street(active[at], other := rng.choice(fresh)))
            free.remove(other)
            active.append(other)
        else:
            del active[at]
    require(paths, "the first junction has no other beside it")
    network, wanted = linked(paths), shortest + aim * (longest - shortest)
    for start in rng.choices(list(network), k=_STARTS_TRIED):
        lengths = {start: 0.0}
        for node, before in fewest_steps(start, network.__getitem__).came_from.items():
            lengths[node] = lengths[before] + math.dist(node, before)
        if goals := [node for node, length in lengths.items() if abs(length - wanted) < slack]:
            break
    require(goals, "no route is that long")
    town = replace(town, places={START: start, GOAL: rng.choice(goals)}, cycle_paths=frozenset(paths))
    within = math.ceil(_metres(town, slack) / 5) * 5
    if is_hard and rng.chance(_AVERAGE_RIDES_DROPPED):
        error = _blocks_times_the_mean(town) - _metres(town, _length(_ride(town)))
        require(abs(error) > within, "counting blocks would do for measuring them")
    return town, {"within": within}


def _metres(town: Town, pixels: float) -> int:
    return round(pixels * town.bar_metres / town.bar_px)


def _ride(town: Town) -> list[Node]:
    routes = fewest_steps(town.places[START], linked(sorted(town.cycle_paths)).__getitem__)
    require(town.places[GOAL] in routes, "no cycle path leads to the goal")
    return routes.to(town.places[GOAL])


def _length(route: Sequence[Node]) -> float:
    return sum(map(math.dist, route, route[1:]))


def ride_length(town: Town, within: int) -> Solution:
    legs = _legs(_ride(town))
    pixels = [round(_length(leg)) for leg in legs]
    metres = _metres(town, sum(pixels))
    # Lengths are told in scale bars, which hold at any size of the image.
    bars = [round(length / town.bar_px, 3) for length in pixels]
    told = [Step("bars", count=count, end=place(leg[-1])) for count, leg in zip(bars, legs, strict=True)]
    steps = [Step("ride", start=place(legs[0][0]), legs=told, terms=as_sum(bars), bar=town.bar_metres, metres=metres)]
    _, shortest, longest, _ = min(CYCLING, key=lambda level: abs(level[0] - 1 - len(town.cycle_paths)))
    among = round(_metres(town, longest - shortest) / (2 * within))
    return Solution(metres, [place(leg[-1]) for leg in legs], steps, among=among, tolerance=within)


def _by_any_street(town: Town) -> int:
    return _metres(town, _length(fewest_steps(town.places[START], town.neighbours.__getitem__).to(town.places[GOAL])))


def _blocks_times_the_first(town: Town) -> int:
    route = _ride(town)
    return _metres(town, _length(route[:2]) * (len(route) - 1))


def _blocks_times_the_mean(town: Town) -> int:
    return _metres(town, fmean(map(_length, town.cycle_paths)) * (len(_ride(town)) - 1))


SCALE_DISTANCE_VALUE = Task(
    SCENE,
    "How long, by the scale bar, is the route along the cycle paths?",
    ride_length,
    answer=Number(unit="m"),
    annotation="point_sequence",
    propose=propose_ride,
    version=2,
    edits=with_goal_moved,
    shortcuts=(
        Shortcut("the straight line", lambda town: _metres(town, _apart(town))),
        Shortcut("along any street", _by_any_street),
        Shortcut("every block as long as the first", _blocks_times_the_first),
        Shortcut("every block of the mean length", _blocks_times_the_mean),
        Shortcut("the scale bar ignored", lambda town: 100 * (len(_ride(town)) - 1)),
    ),
)
