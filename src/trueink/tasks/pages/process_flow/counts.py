"""Counts that rest on the whole flowchart: hand-offs between lanes, and the steps that no route avoids."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.kit.graphs import fewest_steps
from trueink.tasks.pages.process_flow.content import START, Chart, place, with_an_arrow_moved
from trueink.tasks.pages.process_flow.sampling import SIZES, as_process, threaded
from trueink.tasks.pages.process_flow.scene import SCENE, Params

# By level: how many lanes send, and how many receive.
LANES = ((1, 1), (1, 1), (2, 2), (2, 2), (3, 3))
HANDOFFS = (range(3), range(4), range(3, 9), range(3, 9), range(9, 17))
UNAVOIDABLE = (range(1, 4), range(1, 6), range(1, 7), range(1, 8), range(2, 11))
_TRIES = 60


def sample_process(rng: Rng, params: Params) -> Chart:
    size = SIZES[params.level - 1]
    return as_process(rng, size, threaded(rng, size.nodes, size.decisions, size.nodes // 2, 0.3))


def ask_lanes(rng: Rng, chart: Chart, params: Params) -> Operands:
    senders, receivers = LANES[params.level - 1]
    lanes = rng.sample(chart.lanes, senders + receivers)
    return {"senders": sorted(lanes[:senders]), "receivers": sorted(lanes[senders:])}


def _between(chart: Chart, senders: Sequence[str], receivers: Sequence[str]) -> list[tuple[int, int]]:
    lanes = [chart.lanes[node.lane] for node in chart.nodes]
    return [
        (source, target) for source, target in chart.arrows if lanes[source] in senders and lanes[target] in receivers
    ]


def count_handoffs(chart: Chart, senders: Sequence[str], receivers: Sequence[str]) -> Solution:
    handoffs, steps = _between(chart, senders, receivers), []
    for source, target in _between(chart, chart.lanes, receivers):
        tail, tip = chart.nodes[source], chart.nodes[target]
        ends = {"source": tail.label, "target": tip.label, "tip": f"tip-{source}-{target}"}
        key = "handoff" if (source, target) in handoffs else "no_handoff"
        steps.append(Step(key, lane=chart.lanes[tail.lane], tail=f"tail-{source}-{target}", **ends))
    segments = [(f"tail-{source}-{target}", f"tip-{source}-{target}") for source, target in handoffs]
    return Solution(
        len(handoffs), segments, [Step("arrivals", lanes=receivers), *steps, Step("total", count=len(handoffs))]
    )


def _handoff_edits(chart: Chart, rng: Rng) -> Iterator[Chart]:
    yield from with_an_arrow_moved(chart, rng)
    yield from (replace(chart, lanes=lanes) for lanes in permutations(chart.lanes))


def _short_handoffs(chart: Chart, senders: Sequence[str], receivers: Sequence[str]) -> int:
    return sum(chart.apart(*arrow) <= 2 for arrow in _between(chart, senders, receivers))


def _ends_in_lanes(chart: Chart, senders: Sequence[str], receivers: Sequence[str]) -> tuple[int, int]:
    return len(_between(chart, senders, chart.lanes)), len(_between(chart, chart.lanes, receivers))


LANE_FILTERED_HANDOFF_COUNT = Task(
    SCENE,
    "How many arrows lead from some lanes into some others?",
    count_handoffs,
    answer=Integer(levels=HANDOFFS),
    annotation="segment_set",
    sample=sample_process,
    ask=ask_lanes,
    edits=_handoff_edits,
    shortcuts=(
        Shortcut("every arrow that leaves", lambda chart, senders: len(_between(chart, senders, chart.lanes))),
        Shortcut("every arrow that arrives", lambda chart, receivers: len(_between(chart, chart.lanes, receivers))),
        Shortcut("tails and tips, with no line followed", _ends_in_lanes),
        Shortcut("the other way", lambda chart, senders, receivers: len(_between(chart, receivers, senders))),
        Shortcut("only the short arrows", _short_handoffs),
    ),
)


def _unavoidable(route: Sequence[int], leads_to: Callable[[int], Sequence[int]]) -> list[int]:
    """The steps of a route that nothing before them can get past. Its first and last nodes are terminals."""
    places = {node: at for at, node in enumerate(route)}
    found, seen, farthest = [], set(route), 0
    for at, node in enumerate(route[:-1]):
        if 0 < at == farthest and len(leads_to(node)) == 1:
            found.append(node)
        detours = [node]
        for here in detours:
            farthest = max(farthest, *(places.get(there, 0) for there in leads_to(here)))
            detours += [there for there in leads_to(here) if there not in seen]
            seen.update(leads_to(here))
    return found


def propose_bottlenecks(rng: Rng, params: Params, count: int) -> tuple[Chart, Operands]:
    """The numbers of steps and decisions are the same whatever the answer."""
    size = SIZES[params.level - 1]
    for _ in range(_TRIES):
        flow = threaded(rng, size.nodes, size.decisions, 4, 0.3)
        if len(_unavoidable(fewest_steps(0, flow.__getitem__).to(size.nodes - 1), flow.__getitem__)) == count:
            break
    else:
        require(False, "no flow has that many unavoidable steps")
    return as_process(rng, size, flow), {}


def _shortest_route(chart: Chart) -> list[int]:
    return fewest_steps(chart.named(START), chart.leads_to).to(chart.ends[0])


def _steps_among(chart: Chart, nodes: Sequence[int]) -> list[int]:
    return [node for node in nodes if chart.nodes[node].kind == "step"]


def _way_round(chart: Chart, route: Sequence[int], step: int) -> list[int]:
    """The part of a route without this step that leaves the given route, with the nodes where it parts and rejoins."""
    other = fewest_steps(route[0], lambda node: () if node == step else chart.leads_to(node)).to(route[-1])
    rejoins = next(at for at, node in enumerate(other) if node in route[route.index(step) :])
    return other[max(at for at in range(rejoins) if other[at] in route) : rejoins + 1]


def count_unavoidable(chart: Chart) -> Solution:
    route = _shortest_route(chart)
    found = _unavoidable(route, chart.leads_to)

    def named(nodes: Sequence[int]) -> list[Step]:
        return [Step("box", label=chart.nodes[node].label, node=place(node)) for node in nodes]

    steps = [Step("one_route", boxes=named(route))]
    for step in _steps_among(chart, route):
        if step not in found:
            steps.append(Step("avoided", label=chart.nodes[step].label, boxes=named(_way_round(chart, route, step))))
    steps.append(Step("unavoidable", boxes=named(found), count=len(found)))
    return Solution(len(found), [place(node) for node in found], steps)


def _bottleneck_edits(chart: Chart, rng: Rng) -> Iterator[Chart]:
    """Where no arrow can be moved, a step is taken out of its place in the flow and put on another arrow."""
    yield from with_an_arrow_moved(chart, rng)
    for step in chart.of_kind("step"):
        (before, *others), (after,) = chart.comes_from(step), chart.leads_to(step)
        if others or before == after or after in chart.leads_to(before):
            continue
        bridged = _redirected(chart, before, step, after)
        for source, target in bridged.arrows:
            if source != step:
                yield _redirected(bridged, source, target, step).rewired({step: [target]})


def _redirected(chart: Chart, source: int, old: int, new: int) -> Chart:
    return chart.rewired({source: [new if each == old else each for each in chart.leads_to(source)]})


def _steps_taking(chart: Chart, exit: int) -> list[int]:
    walk = fewest_steps(chart.named(START), lambda node: chart.leads_to(node)[exit:][:1])
    return _steps_among(chart, list(walk.distance))


def _steps_where_arrows_meet(chart: Chart) -> int:
    return sum(len(chart.comes_from(step)) > 1 for step in chart.of_kind("step"))


def _steps_after_no_decision(chart: Chart) -> int:
    branched = {target for node in chart.of_kind("decision") for target in chart.leads_to(node)}
    return len(set(chart.of_kind("step")) - branched)


UNAVOIDABLE_STEP_COUNT = Task(
    SCENE,
    "How many steps lie on every route from the start to the end?",
    count_unavoidable,
    answer=Integer(levels=UNAVOIDABLE),
    annotation="bbox_set",
    propose=propose_bottlenecks,
    edits=_bottleneck_edits,
    shortcuts=(
        Shortcut("the steps of the shortest route", lambda chart: len(_steps_among(chart, _shortest_route(chart)))),
        Shortcut("always Yes", lambda chart: len(_steps_taking(chart, 0))),
        Shortcut(
            "on both always Yes and always No",
            lambda chart: len({*_steps_taking(chart, 0)} & {*_steps_taking(chart, -1)}),
        ),
        Shortcut("the steps where arrows meet", _steps_where_arrows_meet),
        Shortcut("the steps that follow no decision", _steps_after_no_decision),
    ),
)
