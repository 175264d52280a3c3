"""A flowchart as a program, which is run by reading its labels."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from trueink.authoring import Integer, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.pages.process_flow.content import BRANCHES, START, Chart, place, with_branches_swapped, with_labels
from trueink.tasks.pages.process_flow.sampling import SIZES, laid_out, threaded, words
from trueink.tasks.pages.process_flow.scene import SCENE, Params

MINUS = "\N{MINUS SIGN}"
# By level: how often the loop runs, and the decisions in its body.
PASSES, FORKS = (2, 2, 3, 4, 5), (0, 1, 4, 7, 12)
_COUNT_UP = "n = n + 1"
_MOST_VISITS = 200


class Visit(NamedTuple):
    """A node that was carried out, the value of x after it, and which of its exits was taken."""

    node: int
    x: int
    exit: int


def sample(rng: Rng, params: Params) -> Chart:
    """Start, x and n are set, and then a body that forks is run until n has counted the passes."""
    size, passes, first_x = SIZES[params.level - 1], PASSES[params.level - 1], rng.randint(30, 87)
    body = threaded(rng, size.nodes - 4, FORKS[params.level - 1], 4)

    def statement(exits: int) -> str:
        if exits == 1:
            return f"x = x {rng.choice(('+', MINUS))} {rng.randint(1, 9)}"
        # Tests of n send the passes different ways.
        parity, bound = f"{rng.choice('xn')} {rng.choice(('odd', 'even'))}?", first_x + rng.randint(-12, 12)
        return rng.choice(
            (parity, parity, parity, f"x {rng.choice('<>')} {bound}?", f"n > {rng.randrange(passes - 1)}?")
        )

    flow = [[1], [2], *([node + 2 for node in exits] for exits in body[:-1])]
    flow += [[size.nodes - 2], [3, size.nodes - 1], []]
    labels = [START, f"x = {first_x}", "n = 0", *(statement(len(exits)) for exits in body[1:-1])]
    labels += [_COUNT_UP, f"n < {passes}?", "Print x"]
    return laid_out(rng, size, flow, labels, rng.choice(words()["programs"]))


def _holds(question: str, values: dict[str, int]) -> bool:
    name, test, *bound = question.rstrip("?").split()
    if not bound:
        return values[name] % 2 == (test == "odd")
    return values[name] < int(bound[0]) if test == "<" else values[name] > int(bound[0])


def _run(chart: Chart, holds: Callable[[str, dict[str, int]], bool] = _holds) -> list[Visit]:
    values, visits, index = {"x": 0, "n": 0}, [], chart.named(START)
    while (node := chart.nodes[index]).exits:
        if node.kind == "step":
            name, _, *terms = node.label.split()
            values[name] = int(terms[-1]) * (-1 if MINUS in terms else 1) + (values[name] if terms[0] == name else 0)
        visits.append(Visit(index, values["x"], int(node.kind == "decision" and not holds(node.label, values))))
        index = node.exits[visits[-1].exit]
        require(len(visits) < _MOST_VISITS, "the program does not stop")
    return [*visits, Visit(index, values["x"], 0)]


def _passes(chart: Chart, visits: Iterable[Visit]) -> list[list[Visit]]:
    """The visits up to each test of n."""
    passes: list[list[Visit]] = [[]]
    for visit in visits:
        passes[-1].append(visit)
        if chart.nodes[visit.node].label.startswith("n <"):
            passes.append([])
    return passes[:-1]


def printed_value(chart: Chart) -> Solution:
    visits = _run(chart)
    require(min(visit.x for visit in visits) >= 0, "x falls below zero")

    def told(visit: Visit) -> Step:
        node = chart.nodes[visit.node]
        key = "tests" if node.kind == "decision" else "sets" if node.label.startswith("x = x") else "passes"
        return Step(key, label=node.label, node=place(visit.node), x=visit.x, branch=BRANCHES[visit.exit])

    passes = _passes(chart, visits)
    steps = [Step("pass", number=number, visits=list(map(told, each))) for number, each in enumerate(passes, 1)]
    steps.append(Step("prints", node=place(visits[-1].node), x=visits[-1].x))
    tested = [place(visit.node) for visit in visits if chart.nodes[visit.node].label.startswith("x = x")]
    return Solution(visits[-1].x, list(dict.fromkeys(tested)), steps, {"moves": len(visits) - 1})


def _always(answer: bool) -> Callable[[Chart], int]:
    return lambda chart: _run(chart, lambda label, values: _holds(label, values) if "n <" in label else answer)[-1].x


def _first_x(chart: Chart) -> int:
    return _run(chart)[1].x


def _edits(chart: Chart, rng: Rng) -> Iterator[Chart]:
    yield from with_branches_swapped(chart, rng)
    first = _run(chart)[1]
    yield from (with_labels(chart, {first.node: f"x = {first.x + more}"}) for more in range(1, 10))


def _first_pass_repeated(chart: Chart) -> int:
    passes, first = _passes(chart, _run(chart)), _first_x(chart)
    return first + (passes[0][-1].x - first) * len(passes)


def _every_step_in_reading_order(chart: Chart) -> int:
    terms = [node.label.removeprefix("x = x") for node in chart.nodes if node.label.startswith("x = x")]
    total = sum(int(term.replace(MINUS, "-").replace(" ", "")) for term in terms)
    return _first_x(chart) + total * len(_passes(chart, _run(chart)))


LOOP_OUTPUT_VALUE = Task(
    SCENE,
    "What does a flowchart with a loop print?",
    printed_value,
    answer=Integer([range(10, 130)]),
    annotation="bbox_sequence",
    sample=sample,
    edits=_edits,
    shortcuts=(
        Shortcut("the first value of x", _first_x),
        Shortcut("always Yes", _always(True)),
        Shortcut("always No", _always(False)),
        Shortcut("one pass only", lambda chart: _passes(chart, _run(chart))[0][-1].x),
        Shortcut("the first pass, repeated", _first_pass_repeated),
        Shortcut("every step, from top to bottom", _every_step_in_reading_order),
    ),
)
