"""The tasks that follow a plan's dependency arrows."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from trueink.authoring import (
    Integer,
    Operands,
    Reject,
    Rng,
    Shortcut,
    Solution,
    Step,
    Task,
    least,
    most,
    only,
    require,
)
from trueink.tasks.pages.schedule.content import Job, Plan
from trueink.tasks.pages.schedule.sampling import plan_of
from trueink.tasks.pages.schedule.scene import SCENE, Params
from trueink.wording.slots import as_sum

# The rows of some jobs, each of which waits for the one before.
Chain = tuple[int, ...]


class Level(NamedTuple):
    """Jobs come in `stages`. Each waits for one of the stage before, and with the chance `second` for another.

    `lengths` are those of the critical path, and a delay has at least `routes` ways to its target. With the chance
    `decoy`, the longest bar is put off the critical path. If `by_turns`, the upper and lower teams alternate by stage.
    On the share `unjoined` of seeds, joining up the longest bars must miss a delay's tightest chain.
    """

    stages: tuple[int, ...]
    second: float
    lengths: range
    routes: int
    decoy: float = 0
    by_turns: bool = False
    unjoined: float = 0


_LEVELS = {
    1: Level((2, 2), 0, range(7, 15), 1),
    2: Level((2, 2, 2), 0.4, range(11, 21), 1),
    3: Level((2, 3, 3, 2), 0.7, range(16, 27), 3, decoy=0.4, unjoined=0.3),
    4: Level((3, 3, 3, 3, 3), 0.7, range(21, 33), 3, decoy=0.5, unjoined=0.5),
    5: Level((3,) * 8, 1, range(31, 45), 4, decoy=0.7, by_turns=True, unjoined=0.5),
}
# With only two jobs between the late one and the target, a greedy choice is nearly always right.
_DELAYS = _LEVELS | {3: _LEVELS[3]._replace(stages=(2, 2, 2, 2, 2))}
_MOST_DAYS, _MOST_ARROWS_OUT = 69, 2


def _waits(rng: Rng, level: Level) -> list[list[int]]:
    """For each job, the earlier ones that it waits for."""
    waits: list[list[int]] = []
    leaving, stages = Counter[int](), [range(0), range(0)]
    for count in level.stages:
        stage = range(len(waits), len(waits) + count)
        waits += [[] for _ in stage]
        for job in [*stage, *(job for job in stage if rng.chance(level.second))]:
            earlier = [*stages[-1], *(stages[-2] if waits[job] else ())]
            if free := [each for each in earlier if leaving[each] < _MOST_ARROWS_OUT and each not in waits[job]]:
                waits[job].append(min(free, key=lambda each: leaving[each] + 1.5 * rng.random()))
                leaving[waits[job][-1]] += 1
        stages.append(stage)
    return waits


def _lengths(rng: Rng, count: int, typical: float) -> list[int]:
    return [max(2, round(typical * (0.25 + 1.45 * rng.random()))) for _ in range(count)]


def _ends(waits: Sequence[Sequence[int]], days: Sequence[int]) -> list[int]:
    """When each job ends, if it takes so many days from the end of the last that it waits for."""
    ends: list[int] = []
    for earlier, taken in zip(waits, days, strict=True):
        ends.append(max([0, *map(ends.__getitem__, earlier)]) + taken)
    return ends


def _with_a_decoy(rng: Rng, waits: Sequence[Sequence[int]], lengths: Sequence[int]) -> list[int]:
    """One job grows to be the longest, while every chain through it still falls short of the critical path."""
    critical, longest = max(_ends(waits, lengths)), max(lengths) + 1
    for job in rng.shuffled(range(len(waits))):
        if max(_ends(waits, [*lengths[:job], longest + 1, *lengths[job + 1 :]])) == critical:
            return [*lengths[:job], longest, *lengths[job + 1 :]]
    raise Reject("no job has the slack to be the longest")


def _scheduled(rng: Rng, level: int, waits: Sequence[Sequence[int]], lengths: Sequence[int]) -> Plan:
    """Jobs have slack of their own, so a chain's length cannot be read from where it ends."""
    ends = _ends(waits, [length + rng.choice((0, 1, 2, 2, 3, 4)) for length in lengths])
    require(max(ends) <= _MOST_DAYS, "the plan is too long")
    spans = [(end - length, end) for end, length in zip(ends, lengths, strict=True)]
    links = [(first, job) for job, earlier in enumerate(waits) for first in earlier]
    counts = _LEVELS[level].stages if _LEVELS[level].by_turns else ()
    stages = [stage for stage, count in enumerate(counts) for _ in range(count)]
    return plan_of(rng, spans, 2 if level < 3 else 4, links, by_team=level >= 4, stages=stages)


def _chains(plan: Plan, starts: Iterable[int]) -> list[Chain]:
    """Every chain from these jobs, however short."""
    onward: list[list[int]] = [[] for _ in plan.jobs]
    for first, second in plan.links:
        onward[first].append(second)
    chains: list[Chain] = [(start,) for start in starts]
    for chain in chains:
        chains += [(*chain, row) for row in onward[chain[-1]]]
    return chains


def _work(plan: Plan) -> dict[Chain, int]:
    """The days of work in each chain that begins with a job that waits for none."""
    waiting, lengths = {second for _, second in plan.links}, [job.length for job in plan.jobs]
    work: dict[Chain, int] = {}
    for chain in _chains(plan, (row for row in range(len(plan.jobs)) if row not in waiting)):
        work[chain] = work.get(chain[:-1], 0) + lengths[chain[-1]]
    return work


def _bars(chain: Chain) -> list[str]:
    return [f"bar-{row}" for row in chain]


def _greedily(plan: Plan, prefer: Callable[[Job], int], *, backwards: bool) -> int:
    """The work along the chain that takes the preferred job at each choice."""
    links = [link[::-1] for link in plan.links] if backwards else plan.links
    choices, work = sorted(set(range(len(plan.jobs))) - {second for _, second in links}), 0
    while choices:
        row = max(choices, key=lambda row: prefer(plan.jobs[row]))
        work, choices = work + plan.jobs[row].length, [second for first, second in links if first == row]
    return work


def _through_the_longest_bar(plan: Plan) -> set[int]:
    longest, ends = most(dict(enumerate(job.length for job in plan.jobs))), {first for first, _ in plan.links}
    return {days for chain, days in _work(plan).items() if chain[-1] not in ends and longest.intersection(chain)}


def _longest_bars_first(plan: Plan) -> int:
    """The work along the chain that takes the longest bar, and then each next longest that it can."""
    work, by_length = _work(plan), sorted(range(len(plan.jobs)), key=lambda row: -plan.jobs[row].length)
    return work[max(work, key=lambda chain: [row in chain for row in by_length])]


_GREEDY_TOTALS: dict[str, Callable[[Plan], int]] = {
    "go back from the end, by the latest bars": partial(_greedily, prefer=lambda job: job.end, backwards=True),
    "go back from the end, by the longest bars": partial(_greedily, prefer=lambda job: job.length, backwards=True),
    "always go on to the longest bar": partial(_greedily, prefer=lambda job: job.length, backwards=False),
    "join up the longest bars": _longest_bars_first,
}


def propose_critical(rng: Rng, params: Params, aim: int) -> tuple[Plan, Operands]:
    """Greedy choices often find the longest chain, so from level 3 a plan is given up if more than one does."""
    level, lengths = _LEVELS[params.level], list[int]()
    waits = _waits(rng, level)
    while not lengths or max(_ends(waits, lengths)) != aim:
        lengths = _lengths(rng, len(waits), rng.uniform(0.75, 0.95) * aim / len(level.stages))
    if level.decoy and rng.chance(level.decoy):
        lengths = _with_a_decoy(rng, waits, lengths)
    plan = _scheduled(rng, params.level, waits, lengths)
    greedy = sum(total(plan) == aim for total in _GREEDY_TOTALS.values())
    require(params.level < 3 or greedy <= 1, "greedy choices find the longest chain")
    return plan, {}


def solve_critical(plan: Plan) -> Solution:
    """The worked solution goes through the jobs in time, and keeps the most work that can lead up to each."""
    work, steps = _work(plan), []
    chain = only(most(work), "longest chain")
    best = {each[-1]: each for each in sorted(work, key=work.__getitem__)}
    for row in sorted(best, key=lambda row: plan.jobs[row].start):
        job, before = plan.jobs[row], best[row][:-1]
        told = {"name": job.name, "place": f"bar-{row}", "length": job.length}
        if before:
            steps.append(Step("extends", before=plan.jobs[before[-1]].name, days=work[best[row]], **told))
        else:
            steps.append(Step("begins", **told))
    jobs = [plan.jobs[row] for row in chain]
    terms = as_sum(job.length for job in jobs)
    steps.append(Step("longest", names=[job.name for job in jobs], terms=terms, days=work[chain]))
    return Solution(work[chain], _bars(chain), steps, unit="days")


CRITICAL_PATH_LENGTH = Task(
    SCENE,
    "How many days of work lie along the longest chain of dependent tasks?",
    solve_critical,
    propose=propose_critical,
    version=2,
    answer=Integer(levels=[level.lengths for level in _LEVELS.values()]),
    annotation="bbox_sequence",
    shortcuts=[
        Shortcut("take the day on which the plan ends", lambda plan: max(job.end for job in plan.jobs)),
        *(Shortcut(name, total) for name, total in _GREEDY_TOTALS.items()),
        Shortcut("take any chain through the longest bar", _through_the_longest_bar),
        Shortcut("try only the chains through the longest bar", lambda plan: max(_through_the_longest_bar(plan))),
    ],
)


def _gaps(plan: Plan, chain: Chain) -> list[int]:
    return [plan.jobs[after].start - plan.jobs[before].end for before, after in pairwise(chain)]


def _slacks(plan: Plan, late: str, target: str) -> dict[Chain, int]:
    """For each chain from the late job to the target, the idle days along it."""
    last = plan.row_of(target)
    chains = [chain for chain in _chains(plan, [plan.row_of(late)]) if chain[-1] == last]
    return {chain: sum(_gaps(plan, chain)) for chain in chains}


_BEST_GREED = "go back from the target, by the shortest gaps"
# Ways to choose one chain with no sums: each takes the chain whose key is least.
_GREEDY_CHAINS: dict[str, Callable[[Plan, Chain], list[int]]] = {
    "always go on to the longest bar": lambda plan, chain: [-plan.jobs[row].length for row in chain],
    "always go on by the shortest gap": _gaps,
    "go back from the target, by the longest bars": lambda plan, chain: [-plan.jobs[row].length for row in chain[::-1]],
    _BEST_GREED: lambda plan, chain: _gaps(plan, chain)[::-1],
    "avoid the widest gaps": lambda plan, chain: [max(_gaps(plan, chain))],
}


def _by_longest_bars(plan: Plan, chain: Chain) -> list[int]:
    return sorted(-plan.jobs[row].length for row in chain)


def _resists_greed(plan: Plan, late: str, target: str, level: Level, aim: float) -> bool:
    """At most two greedy choices find the tightest chain. On half of the seeds, the best of them must miss it."""
    slacks = _slacks(plan, late, target)
    tightest = least(slacks)
    if aim < level.unjoined and min(slacks, key=partial(_by_longest_bars, plan)) in tightest:
        return False
    right = [name for name, key in _GREEDY_CHAINS.items() if min(slacks, key=partial(key, plan)) in tightest]
    return len(right) <= 2 and (aim < 0.5 or _BEST_GREED not in right)


def propose_delay(rng: Rng, params: Params, aim: float) -> tuple[Plan, Operands]:
    level = _DELAYS[params.level]
    waits = _waits(rng, level)
    plan = _scheduled(rng, params.level, waits, _lengths(rng, len(waits), rng.uniform(3, 7)))
    routes = Counter(
        (plan.jobs[chain[0]].name, plan.jobs[chain[-1]].name)
        for chain in _work(plan)
        if len(chain) >= min(len(level.stages), 4) and plan.jobs[chain[-1]].end > 0.7 * plan.days
    )
    pairs = [pair for pair, count in routes.items() if count >= level.routes]
    require(pairs, "no two jobs are joined by enough chains")
    pairs = [pair for pair in pairs if params.level < 3 or _resists_greed(plan, *pair, level, aim)]
    require(pairs, "greedy choices find the tightest chain")
    late, target = rng.choice(pairs)
    delay = min(_slacks(plan, late, target).values()) + rng.randint(1, 7)
    return plan, {"late": late, "delay": max(2, delay), "target": target}


def solve_delay(plan: Plan, late: str, delay: int, target: str) -> Solution:
    slacks = _slacks(plan, late, target)
    chain, steps, slip = only(least(slacks), "chain with the least slack"), [], delay
    require(delay > slacks[chain], "the delay does not reach the target")
    if len(slacks) > 1:
        steps.append(Step("tightest", count=len(slacks), slacks=sorted(slacks.values())))
    steps.append(
        Step(
            "late", name=late, place=f"bar-{chain[0]}", was=plan.jobs[chain[0]].end, end=plan.jobs[chain[0]].end + delay
        )
    )
    for before, row in pairwise(chain):
        job = plan.jobs[row]
        slip -= job.start - plan.jobs[before].end
        steps.append(
            Step("pushed", name=job.name, place=f"bar-{row}", first=job.start + 1, slip=slip, end=job.end + slip)
        )
    return Solution(plan.jobs[chain[-1]].end + slip, _bars(chain), steps, among=12)


def _losing(name: str, slack: Callable[[dict[Chain, int], int], int]) -> Shortcut:
    """The shortcut that takes this much of the delay to be absorbed."""

    def guess(plan: Plan, late: str, delay: int, target: str) -> int:
        end = plan.jobs[plan.row_of(target)].end
        return end + max(0, delay - slack(_slacks(plan, late, target), delay))

    return Shortcut(name, guess)


def _following(name: str, key: Callable[[Plan, Chain], Any]) -> Shortcut:
    """The shortcut that follows only the chain whose key is least."""

    def guess(plan: Plan, late: str, delay: int, target: str) -> int:
        slacks = _slacks(plan, late, target)
        return plan.jobs[plan.row_of(target)].end + max(0, delay - slacks[min(slacks, key=partial(key, plan))])

    return Shortcut(name, guess)


DELAYED_FINISH_VALUE = Task(
    SCENE,
    "On which day does a task finish, once another's delay has passed along the arrows?",
    solve_delay,
    propose=propose_delay,
    version=2,
    answer=Integer(),
    annotation="bbox_sequence",
    shortcuts=[
        _losing("ignore the delay", lambda slacks, delay: delay),
        _losing("pass the whole delay on", lambda slacks, delay: 0),
        _losing("follow only the topmost chain", lambda slacks, delay: slacks[min(slacks)]),
        _losing("follow only the lowest chain", lambda slacks, delay: slacks[max(slacks)]),
        _losing("follow only the chain with the most bars", lambda slacks, delay: slacks[max(slacks, key=len)]),
        _losing("follow the chain with the most slack", lambda slacks, delay: max(slacks.values())),
        *(_following(name, key) for name, key in _GREEDY_CHAINS.items()),
        _following("join up the longest bars", _by_longest_bars),
    ],
)
