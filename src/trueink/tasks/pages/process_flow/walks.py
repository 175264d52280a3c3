"""Walks through a flowchart: by the facts of a case to an end, and for a number of moves round a cycle."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import cycle, islice, pairwise

from trueink.authoring import (
    Operands,
    Reject,
    Rng,
    Shortcut,
    Solution,
    Step,
    Task,
    Text,
    least,
    most,
    require,
)
from trueink.kit.graphs import fewest_steps
from trueink.tasks.pages.process_flow.content import BRANCHES, START, Chart, place, with_labels
from trueink.tasks.pages.process_flow.sampling import SIZES, Flow, as_process, with_room
from trueink.tasks.pages.process_flow.scene import SCENE, Params

# By level, the nodes in the chain before each end. The case takes the first. Two rivals are over half as long, or
# a few arrows back from each end would tell which it is.
CHAINS = ((2, 1, 1), (4, 2, 2), (5, 4, 3, 1), (7, 5, 4, 1, 1), (13, 8, 7, 1, 1))
# By level, the decisions among them. With fewer at level 3, half of the facts would mostly do.
DECISIONS = (2, 3, 8, 9, 14)
MOVES = (range(1, 2), range(3, 5), range(7, 10), range(12, 16), range(24, 29))
_FIRST_LEVEL_WITH_NO_RING, _TRIES = 3, 30
_FIRST_SCATTERED_LEVEL = 3


def _walk(chart: Chart, start: int, says_no: Callable[[int], bool], moves: int) -> list[int]:
    """The nodes that are passed, until an end is reached or the moves are spent."""
    walk = [start]
    while len(walk) <= moves and (exits := chart.leads_to(walk[-1])):
        walk.append(exits[len(exits) > 1 and says_no(walk[-1])])
    return walk


def _narrated(chart: Chart, walk: Sequence[int]) -> list[Step]:
    steps = [Step("begin", label=chart.nodes[walk[0]].label, node=place(walk[0]))]
    for number, (here, there) in enumerate(pairwise(walk), 1):
        exits, reached = chart.leads_to(here), {"label": chart.nodes[there].label, "node": place(there)}
        key = "branch" if len(exits) > 1 else "move"
        steps.append(Step(key, number=number, branch=BRANCHES[exits.index(there)], **reached))
    return steps


def _labels(chart: Chart, nodes: Collection[int]) -> set[str]:
    return {chart.nodes[node].label for node in nodes}


def _chains(rng: Rng, level: int) -> Flow:
    """A chain leads to each end. A decision's first exit keeps to its chain, and its second leaves for another."""
    size, lengths = SIZES[level - 1], CHAINS[level - 1]
    inner = range(1, size.nodes - len(lengths))
    decisions = rng.sample(inner, DECISIONS[level - 1])
    unused = iter(inner)
    chains = [list(islice(unused, length)) for length in lengths]
    chains[0].insert(0, 0)
    flow: Flow = [[] for _ in range(size.nodes)]
    spare: list[int] = []
    for end, chain in enumerate(chains, inner.stop):
        chain.append(end)
        for here, there in pairwise(chain):
            flow[here].append(there)
        if chain[0]:
            require(spare, "no decision leads to an end's chain")
            flow[spare.pop(rng.randrange(len(spare)))].append(chain[0])
        spare += [node for node in chain if node in decisions]
    for node in spare:
        chain = next(chain for chain in chains if node in chain)
        targets = with_room(flow, [other for other in inner if other not in chain], decisions)
        require(targets, "a decision has nowhere to lead")
        flow[node].append(rng.choice(targets))
    return flow


def _with_ends_dealt(rng: Rng, chart: Chart) -> Chart:
    """In a tidy chart the longest chain ends lowest on the page, so the chains exchange their ends at random."""
    dealt = dict(zip(chart.ends, rng.shuffled(chart.ends), strict=True))
    return chart.rewired({at: [dealt.get(to, to) for to in node.exits] for at, node in enumerate(chart.nodes)})


def propose_case(rng: Rng, params: Params, aim: float) -> tuple[Chart, Operands]:
    """The chart comes first. Then the facts are drawn, and each Yes and No is written to suit them."""
    chart = as_process(rng, SIZES[params.level - 1], _chains(rng, params.level))
    if params.level < _FIRST_SCATTERED_LEVEL:
        chart = _with_ends_dealt(rng, chart)
    decisions = chart.of_kind("decision")
    denied = rng.sample(decisions, (len(decisions) + rng.randrange(2)) // 2)
    holding = sorted(label.rstrip("?") for label in _labels(chart, set(decisions) - set(denied)))
    return chart.rewired({node: chart.leads_to(node)[::-1] for node in denied}), {"holding": holding}


def _denied(chart: Chart, holding: Sequence[str]) -> set[int]:
    return {node for node in chart.of_kind("decision") if chart.nodes[node].label.rstrip("?") not in holding}


def _case(chart: Chart, denied: Collection[int]) -> list[int]:
    walk = _walk(chart, chart.named(START), denied.__contains__, len(chart.nodes))
    require(not chart.leads_to(walk[-1]), "the case never ends")
    return walk


def end_of_case(chart: Chart, holding: Sequence[str]) -> Solution:
    walk = _case(chart, _denied(chart, holding))
    options = {chart.nodes[end].label: place(end) for end in chart.ends}
    passed = [place(node) for node in walk[1:]]
    return Solution(
        chart.nodes[walk[-1]].label, passed, _narrated(chart, walk), {"moves": len(passed)}, options=options
    )


def _ending(denied: Callable[[Chart, Sequence[str]], Collection[int]]) -> Callable[..., str]:
    return lambda chart, holding: chart.nodes[_case(chart, denied(chart, holding))[-1]].label


def _nearest_end_halfway(chart: Chart, holding: Sequence[str]) -> set[str]:
    walk = _case(chart, _denied(chart, holding))
    return _labels(chart, least({end: chart.apart(walk[len(walk) // 2], end) for end in chart.ends}))


def _by_arrows_away(pick: Callable[[dict[int, int]], set[int]]) -> Callable[[Chart], set[str]]:
    def guess(chart: Chart) -> set[str]:
        distance = fewest_steps(chart.named(START), chart.leads_to).distance
        return _labels(chart, pick({end: distance[end] for end in chart.ends}))

    return guess


def _by_second_half(chart: Chart, holding: Sequence[str]) -> set[str]:
    """The ends from which arrows that agree with the facts lead back for half as far as the case goes."""
    denied, reached = _denied(chart, holding), set(range(len(chart.nodes)))
    for _ in range((len(_case(chart, denied)) - 1) // 2):
        reached = {chart.leads_to(node)[node in denied] for node in reached if chart.leads_to(node)}
    return _labels(chart, reached.intersection(chart.ends))


def _from_the_last_step(chart: Chart, holding: Sequence[str]) -> str:
    walk = _walk(chart, chart.of_kind("step")[-1], _denied(chart, holding).__contains__, len(chart.nodes))
    return chart.nodes[walk[-1]].label


CONDITION_PATH_ENDPOINT_LABEL = Task(
    SCENE,
    "At which end does a case with given facts arrive?",
    end_of_case,
    answer=Text(),
    annotation="bbox_sequence",
    propose=propose_case,
    shortcuts=(
        Shortcut("the last end on the page", lambda chart: chart.nodes[chart.ends[-1]].label, blind=True),
        Shortcut("always Yes", _ending(lambda chart, holding: ())),
        Shortcut("always No", _ending(lambda chart, holding: chart.of_kind("decision"))),
        Shortcut("half of the facts", _ending(lambda chart, holding: _denied(chart, holding[::2]))),
        Shortcut("the end that is fewest arrows away", _by_arrows_away(least)),
        Shortcut("the end that is most arrows away", _by_arrows_away(most)),
        Shortcut("the end nearest to the walk's middle", _nearest_end_halfway),
        Shortcut("half of the way, back from each end", _by_second_half),
        Shortcut("begun at the last step on the page", _from_the_last_step),
    ),
)


def _with_ring_broken(rng: Rng, chart: Chart, walk: Sequence[int]) -> Chart:
    """The arrows off the walk exchange their targets. A ring through every box can be found with no Yes or No read."""
    loose = [(source, target) for source, target in chart.arrows if (source, target) not in pairwise(walk)]
    for _ in range(_TRIES):
        moved = dict(zip(loose, rng.shuffled(target for _, target in loose), strict=True))
        exits = {at: [moved.get((at, to), to) for to in node.exits] for at, node in enumerate(chart.nodes)}
        if all(len({at, *targets}) > len(targets) for at, targets in exits.items()):
            broken = chart.rewired(exits)
            if all(len(fewest_steps(0, way).distance) == len(exits) for way in (broken.leads_to, broken.comes_from)):
                return broken
    raise Reject("some box cannot be reached from another")


def propose_chase(rng: Rng, params: Params, aim: float) -> tuple[Chart, Operands]:
    """A ring with chords comes first, then the answer, and last the start and the words that lead there."""
    size, moves = SIZES[params.level - 1], rng.choice(MOVES[params.level - 1])
    flow = [[(node + 1) % size.nodes] for node in range(size.nodes)]
    targets = rng.shuffled(range(size.nodes))
    for node in rng.sample(range(size.nodes), size.decisions):
        flow[node].append(next(target for target in targets if target not in (node, flow[node][0])))
        targets.remove(flow[node][1])
    chart = as_process(rng, size, flow)
    steps, before = chart.of_kind("step"), {node.exits[0]: index for index, node in enumerate(chart.nodes)}
    walk = [steps[int(aim * len(steps))]]
    for _ in range(moves):
        walk.insert(0, before[walk[0]])
    if params.level >= _FIRST_LEVEL_WITH_NO_RING:
        chart = _with_ring_broken(rng, chart, walk)
    first = rng.choice(BRANCHES)
    met = [node for node in walk if node not in steps]
    turned = [node for node in chart.of_kind("decision") if node not in met and rng.chance(0.5)]
    turned += met[first == "Yes" :: 2]
    operands = {"start": chart.nodes[walk[0]].label, "moves": moves, "first": first}
    return chart.rewired({node: chart.leads_to(node)[::-1] for node in turned}), operands


def _chase(chart: Chart, start: str, moves: int, branches: Iterator[str]) -> list[int]:
    return _walk(chart, chart.named(start), lambda _: next(branches) == "No", moves)


def _by_turns(first: str) -> Iterator[str]:
    return cycle(BRANCHES if first == "Yes" else BRANCHES[::-1])


def end_of_chase(chart: Chart, start: str, moves: int, first: str) -> Solution:
    walk = _chase(chart, start, moves, _by_turns(first))
    options = {chart.nodes[step].label: place(step) for step in chart.of_kind("step")}
    label, passed = chart.nodes[walk[-1]].label, [place(node) for node in walk[1:]]
    return Solution(label, passed, _narrated(chart, walk), options=options, among=len(options.keys() - {start}))


def _chase_edits(chart: Chart, rng: Rng, start: str, moves: int, first: str) -> Iterator[Chart]:
    """The walk's last node and another of its kind exchange their labels."""
    last = _chase(chart, start, moves, _by_turns(first))[-1]
    for other in rng.shuffled(set(chart.of_kind("step")) - {last, chart.named(start)}):
        yield with_labels(chart, {last: chart.nodes[other].label, other: chart.nodes[last].label})


def _never_alternating(chart: Chart, start: str, moves: int, first: str) -> str:
    return chart.nodes[_chase(chart, start, moves, cycle([first]))[-1]].label


def _nearest_halfway(chart: Chart, start: str, moves: int, first: str) -> set[str]:
    middle = _chase(chart, start, moves // 2, _by_turns(first))[-1]
    return _labels(chart, least({step: chart.apart(middle, step) for step in chart.of_kind("step") if step != middle}))


def _in_reading_order(chart: Chart, start: str, moves: int) -> str:
    return chart.nodes[(chart.named(start) + moves) % len(chart.nodes)].label


def _back_round_the_ring(chart: Chart, start: str, moves: int) -> set[str]:
    """Where arrows meet, a ring through every box would come from a step rather than from a decision."""
    nodes = {chart.named(start)}
    for _ in range(len(chart.nodes) - moves):
        nodes = {at for node in nodes for at in least({at: len(chart.leads_to(at)) for at in chart.comes_from(node)})}
    return _labels(chart, nodes.intersection(chart.of_kind("step")))


def _by_fewest_entries(chart: Chart, start: str, moves: int) -> set[str]:
    nodes, entries = {chart.named(start)}, Counter(target for _, target in chart.arrows)
    for _ in range(moves):
        nodes = {to for node in nodes for to in least({to: entries[to] for to in chart.leads_to(node)})}
    return _labels(chart, nodes.intersection(chart.of_kind("step")))


POINTER_CHASE_LABEL = Task(
    SCENE,
    "Which step is reached after a given number of arrows, taking Yes and No by turns?",
    end_of_chase,
    answer=Text(),
    annotation="bbox_sequence",
    propose=propose_chase,
    edits=_chase_edits,
    shortcuts=(
        Shortcut("reading from top to bottom", _in_reading_order),
        Shortcut("the same exit at every decision", _never_alternating),
        Shortcut("the step nearest to the walk's middle", _nearest_halfway),
        Shortcut("backwards, as if it were one ring", _back_round_the_ring),
        Shortcut("always to the box that fewest arrows enter", _by_fewest_entries),
    ),
)
