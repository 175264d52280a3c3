"""Amounts that are added up from ribbons: those among some nodes, and the narrowest of each of some routes."""

from collections.abc import Callable, Collection, Sequence
from itertools import pairwise

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.charts.sankey.content import SIZES, WIDTHS, Ribbon, Sankey, made, ribbon_place
from trueink.tasks.charts.sankey.scene import SCENE, Params
from trueink.wording.slots import as_sum

# By level: the nodes that are named in each column, and the total among them, in steps.
NAMED = ((1, 1), (2, 2), (2, 2, 2, 2), (3, 3, 3, 3), (3, 3, 3, 3))
TOTALS = (range(1, 5), range(3, 10), range(10, 22), range(27, 42), range(23, 38))
# By level: the routes, and the total of their bottlenecks, in steps.
ROUTES = (1, 2, 4, 5, 7)
BOTTLENECKS = (range(1, 4), range(2, 8), range(5, 13), range(8, 17), range(9, 17))
_TRIES = 80
_THEN = " to "


def _answers(sankey: Sankey, by_level: Sequence[range]) -> int:
    """How many answers are equally likely for a diagram of this size."""
    return len(by_level[[size.rows for size in SIZES].index(sankey.rows)])


def _told(sankey: Sankey, ribbon: Ribbon) -> Step:
    amount = sankey.step * sankey.widths[ribbon]
    return Step("ribbon", source=ribbon[0], target=ribbon[1], mouth=ribbon_place(ribbon), amount=amount)


def _summed(sankey: Sankey, ribbons: Sequence[Ribbon], steps: Sequence[Step], among: int) -> Solution:
    amounts = [sankey.step * sankey.widths[ribbon] for ribbon in ribbons]
    adding = [Step("adds", terms=as_sum(amounts), total=sum(amounts))] if len(amounts) > 1 else []
    return Solution(sum(amounts), [ribbon_place(r) for r in ribbons], [*steps, *adding], among=among, unit=sankey.unit)


def _among(sankey: Sankey, nodes: Collection[str]) -> list[Ribbon]:
    return [ribbon for name in nodes for ribbon in sankey.leaving(name) if ribbon[1] in nodes]


def propose_nodes(rng: Rng, params: Params, aim: float) -> tuple[Sankey, Operands]:
    sankey, totals, counts = made(rng, params.level), TOTALS[params.level - 1], NAMED[params.level - 1]
    for _ in range(_TRIES):
        columns = sankey.columns[rng.randint(0, len(sankey.columns) - len(counts)) :]
        nodes = [
            name for names, count in zip(columns, counts, strict=False) for name in sorted(rng.sample(names, count))
        ]
        if sankey.total(_among(sankey, nodes)) == totals[int(aim * len(totals))]:
            break
    else:
        require(False, "no nodes have that total among them")
    return sankey, {"nodes": nodes, "unit": sankey.unit}


def total_among(sankey: Sankey, nodes: Sequence[str]) -> Solution:
    ribbons = _among(sankey, nodes)
    require(ribbons, "no ribbon joins the nodes")
    steps = [Step("among", ribbons=[_told(sankey, ribbon) for ribbon in ribbons])]
    return _summed(sankey, ribbons, steps, _answers(sankey, TOTALS))


def _only(keep: Callable[[Sankey, Ribbon], bool]) -> Callable[..., int]:
    return lambda sankey, nodes: sankey.step * sankey.total([r for r in _among(sankey, nodes) if keep(sankey, r)])


def _nearly_level(sankey: Sankey, ribbon: Ribbon) -> bool:
    return abs(sankey.cells[ribbon[0]][1] - sankey.cells[ribbon[1]][1]) <= 1


def _all_that_enters(sankey: Sankey, nodes: Sequence[str]) -> int:
    return sankey.step * sum(sankey.total(sankey.entering(name)) for name in nodes)


FLOW_AMONG_NODES_TOTAL_VALUE = Task(
    SCENE,
    "How much do the ribbons that join some named nodes carry in all?",
    total_among,
    answer=Integer(),
    annotation="point_set",
    propose=propose_nodes,
    shortcuts=(
        Shortcut("the key alone", lambda sankey: sankey.step, blind=True),
        Shortcut("the heights of the bars", _all_that_enters),
        Shortcut("only ribbons that are nearly level", _only(_nearly_level)),
        Shortcut("only wide ribbons", _only(lambda sankey, ribbon: sankey.widths[ribbon] > 2)),
        Shortcut("the ribbons counted, not measured", lambda sankey, nodes: (sankey.step, len(_among(sankey, nodes)))),
    ),
)


def propose_routes(rng: Rng, params: Params, aim: float) -> tuple[Sankey, Operands]:
    """Each route's bottleneck is drawn first, so that narrow ones are no commoner than wide ones."""
    sankey, totals = made(rng, params.level), BOTTLENECKS[params.level - 1]
    every = [[ribbon] for name in sankey.columns[0] for ribbon in sankey.leaving(name)]
    for _ in sankey.columns[2:]:
        every = [[*route, ribbon] for route in every for ribbon in sankey.leaving(route[-1][1])]
    by_width: dict[int, list[list[Ribbon]]] = {width: [] for width in WIDTHS}
    for route in rng.shuffled(every):
        by_width[min(map(sankey.widths.__getitem__, route))].append(route)
    widths = [WIDTHS[0]] * ROUTES[params.level - 1]
    while sum(widths) < totals[int(aim * len(totals))]:
        widths[rng.choice([at for at, width in enumerate(widths) if width < WIDTHS[-1]])] += 1
    routes, used = [], set[Ribbon]()
    for width in widths:
        require(by_width[width], "no route has that bottleneck")
        route = min(by_width[width], key=lambda route: len(used.intersection(route)))
        by_width[width].remove(route)
        used.update(route)
        routes.append(_THEN.join([route[0][0], *(target for _, target in route)]))
    return sankey, {"routes": "; ".join(routes), "unit": sankey.unit, "ask": "one" if len(routes) == 1 else "several"}


def _routes(sankey: Sankey, routes: str) -> list[list[Ribbon]]:
    found = [list(pairwise(route.split(_THEN))) for route in routes.split("; ")]
    require(all(ribbon in sankey.widths for route in found for ribbon in route), "a route lacks a ribbon")
    return found


def total_of_bottlenecks(sankey: Sankey, routes: str) -> Solution:
    narrowest, steps = [], []
    for route in _routes(sankey, routes):
        narrowest.append(min(route, key=sankey.widths.__getitem__))
        least = sankey.step * sankey.widths[narrowest[-1]]
        steps.append(Step("route", ribbons=[_told(sankey, ribbon) for ribbon in route], least=least))
    return _summed(sankey, narrowest, steps, _answers(sankey, BOTTLENECKS))


def _by(pick: Callable[[list[int]], int]) -> Callable[..., int]:
    return lambda sankey, routes: (
        sankey.step * sum(pick([sankey.widths[r] for r in route]) for route in _routes(sankey, routes))
    )


def _by_smallest_bar(sankey: Sankey, routes: str) -> int:
    bars = [[sankey.total(sankey.entering(target)) for _, target in route] for route in _routes(sankey, routes)]
    return sankey.step * sum(map(min, bars))


PATH_BOTTLENECK_VALUE = Task(
    SCENE,
    "What do the narrowest ribbons of some named routes carry in all?",
    total_of_bottlenecks,
    answer=Integer(),
    annotation="point_sequence",
    propose=propose_routes,
    shortcuts=(
        Shortcut("the key alone", lambda sankey: sankey.step, blind=True),
        Shortcut("the first ribbon of each route", _by(lambda widths: widths[0])),
        Shortcut("the last ribbon of each route", _by(lambda widths: widths[-1])),
        Shortcut("the widest ribbon of each route", _by(max)),
        Shortcut("the last ribbon left out", _by(lambda widths: min(widths[:-1]))),
        Shortcut("the smallest bar of each route", _by_smallest_bar),
    ),
)
