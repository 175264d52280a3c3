"""The search, on plain data, for a puzzle whose answer falls in the stratum that was drawn beforehand."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from trueink.engine.request import Request
from trueink.errors import GenerationError, Reject
from trueink.kit.rng import Rng
from trueink.protocol.content import canonical
from trueink.protocol.params import TaskParams, draw_params
from trueink.protocol.solution import Solution
from trueink.protocol.task import Operands, Task, call
from trueink.records.identity import short_hash

MAX_PROPOSALS = 4000
# Asking again is cheaper than new content, and the less the content is chosen for the answer, the less it betrays.
ASKS_A_CONTENT = 12

T = TypeVar("T")


@dataclass(frozen=True)
class Puzzle:
    """Content with a question about it, solved and not yet drawn. `seen` is what the content is meant to show."""

    params: TaskParams
    content: Any
    seen: Any
    operands: Operands
    solution: Solution

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """A function of the task, given what is seen, or else these arguments, and the operands."""
        return call(function, *(arguments or [self.seen]), query_id=self.params.query_id, operands=self.operands)


def puzzles(request: Request, rejections: Counter[str]) -> Iterator[Puzzle]:
    """Puzzles that suit the request, with the reasons for rejecting others counted. It raises when it runs out."""
    entry, task, level = request.entry, request.entry.task, request.level
    # Drawn before the loop, so that rejection cannot skew any parameter, least of all the answer.
    params = draw_params(entry.params, entry.id, request.seed, level, request.pins)
    aim = getattr(params, task.answer.param) if task.answer.param else task.answer.aim(request.stream("answer"), level)
    rng, misses = request.stream("content"), 0
    for _ in range(MAX_PROPOSALS):
        try:
            for puzzle in _proposals(task, rng, params, aim, rejections):
                if task.answer.hits(aim, puzzle.solution, level):
                    yield puzzle
                    break
                misses += 1
        except Reject as reject:
            rejections[str(reject)] += 1
    reasons = rejections + Counter({f"the answer was not the one aimed at, {aim!r}": misses})
    raise given_up(request, reasons)


def given_up(request: Request, rejections: Counter[str], *notes: str) -> GenerationError:
    reason, times = rejections.most_common(1)[0]
    summary = f"{request}: {rejections.total()} attempts were rejected, {times} of them because {reason}."
    return GenerationError(" ".join((summary, *notes)))


def _proposals(task: Task, rng: Rng, params: TaskParams, aim: Any, rejections: Counter[str]) -> Iterator[Puzzle]:
    if task.propose:
        content, operands = task.propose(rng, params, aim)
        yield solved(task, params, content, task.scene.shown(content), operands)
        return
    sample = task.sample or task.scene.sample
    assert sample, "a task checks this as it is made"
    content = sample(rng, params)
    seen = task.scene.shown(content)
    for _ in range(ASKS_A_CONTENT if task.ask else 1):
        try:
            yield solved(task, params, content, seen, task.ask(rng, seen, params) if task.ask else {})
        except Reject as reject:
            rejections[str(reject)] += 1


def solved(task: Task, params: TaskParams, content: Any, seen: Any, operands: Operands) -> Puzzle:
    return Puzzle(params, content, seen, operands, call(task.solve, seen, query_id=params.query_id, operands=operands))


def content_id(request: Request, puzzle: Puzzle) -> str:
    identity = request.entry.task.identity
    essence = puzzle.call(identity) if identity else (puzzle.seen, puzzle.operands)
    return short_hash(request.entry.id, puzzle.params.query_id, canonical(essence))
