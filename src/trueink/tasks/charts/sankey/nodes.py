"""Nodes that are found by their ribbons: where the widest ones lead, and where in and out do not match."""

import math
from collections.abc import Callable, Iterator, Sequence

from trueink.authoring import Items, Operands, Rng, Shortcut, Solution, Step, Task, Text, most, only
from trueink.tasks.charts.sankey.content import (
    SIZES,
    Ribbon,
    Sankey,
    made,
    node_place,
    ribbon_place,
    with_names_swapped,
    with_outflow_changed,
)
from trueink.tasks.charts.sankey.scene import SCENE, Params
from trueink.wording.slots import as_sum

STARTS = (1, 2, 2, 4, 6)
# Which of a node's ribbons is followed.
Choice = Callable[[Sankey, str], Ribbon]


def _widest(sankey: Sankey, name: str) -> Ribbon:
    return only(most({ribbon: sankey.widths[ribbon] for ribbon in sankey.leaving(name)}), "widest ribbon")


def _followed(sankey: Sankey, name: str, choose: Choice) -> list[Ribbon]:
    route = []
    while sankey.leaving(name):
        route.append(choose(sankey, name))
        name = route[-1][1]
    return route


def propose_starts(rng: Rng, params: Params, aim: float) -> tuple[Sankey, Operands]:
    sankey = made(rng, params.level)
    return sankey, {"starts": rng.sample(sankey.columns[0], STARTS[params.level - 1])}


def widest_targets(sankey: Sankey, starts: Sequence[str]) -> Solution:
    routes, steps = [_followed(sankey, start, _widest) for start in starts], []
    for start, route in zip(starts, routes, strict=True):
        hops = [Step("hop", target=ribbon[1], mouth=ribbon_place(ribbon)) for ribbon in route]
        steps.append(Step("widest", start=start, node=node_place(start), hops=hops))
    ends = tuple(route[-1][1] for route in routes)
    return Solution(ends, [node_place(end) for end in ends], steps, among=math.perm(sankey.rows, len(starts)))


def _following(choose: Choice) -> Callable[..., tuple[str, ...]]:
    return lambda sankey, starts: tuple(_followed(sankey, start, choose)[-1][1] for start in starts)


def _to_the_largest(sankey: Sankey, name: str) -> Ribbon:
    return max(sankey.leaving(name), key=lambda ribbon: sankey.total(sankey.entering(ribbon[1])))


def _most_level(sankey: Sankey, name: str) -> Ribbon:
    return min(sankey.leaving(name), key=lambda ribbon: abs(sankey.cells[ribbon[1]][1] - sankey.cells[name][1]))


def _level_after(hops: int) -> Callable[..., tuple[str, ...]]:
    def guess(sankey: Sankey, starts: Sequence[str]) -> tuple[str, ...]:
        reached = ([start, *(target for _, target in _followed(sankey, start, _widest))][hops] for start in starts)
        return tuple(sankey.columns[-1][sankey.cells[name][1]] for name in reached)

    return guess


WIDEST_RIBBON_TARGETS = Task(
    SCENE,
    "Where does each of some nodes lead, if the widest ribbon is always followed?",
    widest_targets,
    answer=Items(),
    annotation="bbox_sequence",
    propose=propose_starts,
    shortcuts=(
        Shortcut("the level node", _level_after(0)),
        Shortcut("one ribbon, and then the level node", _level_after(1)),
        Shortcut("the last ribbon taken as level", _level_after(-2)),
        Shortcut("always to the largest node", _following(_to_the_largest)),
        Shortcut("always the most level ribbon", _following(_most_level)),
    ),
)


def propose_unbalanced(rng: Rng, params: Params, aim: float) -> tuple[Sankey, Operands]:
    size = SIZES[params.level - 1]
    return made(rng, params.level, int(aim * size.rows * (size.columns - 2))), {}


def unbalanced_node(sankey: Sankey) -> Solution:
    def sum_of(ribbons: Sequence[Ribbon]) -> str:
        terms = as_sum(sankey.step * sankey.widths[ribbon] for ribbon in ribbons)
        return f"{terms} = {sankey.step * sankey.total(ribbons)}" if len(ribbons) > 1 else terms

    found = only(filter(sankey.surplus, sankey.inner), "unbalanced node")
    steps = [
        Step("balance", name=n, node=node_place(n), enters=sum_of(sankey.entering(n)), leaves=sum_of(sankey.leaving(n)))
        for n in sankey.inner
    ]
    options = {name: node_place(name) for name in sankey.inner}
    return Solution(found, node_place(found), [*steps, Step("unbalanced", name=found)], options=options)


def _with_another_unbalanced(sankey: Sankey, rng: Rng) -> Iterator[Sankey]:
    found = only(filter(sankey.surplus, sankey.inner), "unbalanced node")
    for mended in with_outflow_changed(sankey, found, sankey.surplus(found)):
        for name in rng.shuffled(name for name in sankey.inner if name != found):
            yield from with_outflow_changed(mended, name, -1)
    yield from with_names_swapped(sankey, rng)


def _highest(score: Callable[[Sankey, list[Ribbon], list[Ribbon]], float]) -> Callable[[Sankey], set[str]]:
    return lambda sankey: most(
        {name: score(sankey, sankey.entering(name), sankey.leaving(name)) for name in sankey.inner}
    )


def _widest_differ(sankey: Sankey, entering: Sequence[Ribbon], leaving: Sequence[Ribbon]) -> int:
    return abs(max(sankey.widths[r] for r in entering) - max(sankey.widths[r] for r in leaving))


UNBALANCED_NODE_LABEL = Task(
    SCENE,
    "Which node does not pass on exactly what it receives?",
    unbalanced_node,
    answer=Text(),
    annotation="bbox",
    propose=propose_unbalanced,
    edits=_with_another_unbalanced,
    shortcuts=(
        Shortcut("the most that enters", _highest(lambda sankey, entering, leaving: sankey.total(entering))),
        Shortcut("the most that leaves", _highest(lambda sankey, entering, leaving: sankey.total(leaving))),
        Shortcut("the least that leaves", _highest(lambda sankey, entering, leaving: -sankey.total(leaving))),
        Shortcut(
            "ribbons counted, not measured", _highest(lambda _, entering, leaving: abs(len(entering) - len(leaving)))
        ),
        Shortcut("only the widest ribbon on each side", _highest(_widest_differ)),
    ),
)
