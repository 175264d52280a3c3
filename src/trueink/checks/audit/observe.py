"""All that the audit keeps of one seed: plain values from its content and, if it is drawn, a few figures."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trueink.checks.audit.ink import ink_errors
from trueink.checks.audit.subject import Subject
from trueink.engine import generate, record, twins
from trueink.engine.collector import collector_paused
from trueink.engine.drawing import Drawing, first_fair_drawing
from trueink.engine.request import Request
from trueink.engine.search import Puzzle, content_id, puzzles, solved
from trueink.errors import DataError, GenerationError, Reject
from trueink.picture.reader import read_svg
from trueink.protocol.answers import Letter
from trueink.protocol.content import canonical
from trueink.protocol.solution import Answer
from trueink.scoring.contract import Contract, contract_of

_REGIONS_A_SIDE = 4
_TRIES_AT_ANOTHER_QUESTION = 8


@dataclass(frozen=True, slots=True)
class Failure:
    seed: int
    reason: str


@dataclass(frozen=True, slots=True)
class Observation:
    """What the content alone gives. `guesses` follows the subject's shortcuts.

    `features` has a row for each of `featured`, or is one row for the picture.
    """

    seed: int
    answer: Answer
    tolerance: float
    chance: float
    content_id: str
    example_answer: Any
    operands: Mapping[str, Any]
    options: Sequence[Answer]
    guesses: Sequence[Any]
    answer_to_another_question: Any
    featured: Sequence[Answer]
    features: NDArray[np.float32] | None
    rejections: Mapping[str, int]

    def credit(self, guess: Any) -> float:
        """A k-way tie earns 1/k, and no guess earns what a random one would."""
        if guess is None or guess == frozenset():
            return self.chance
        if isinstance(guess, frozenset):
            return sum(map(self.credit, guess)) / len(guess)
        if self.tolerance and isinstance(guess, int | float) and isinstance(self.answer, int | float):
            return float(abs(guess - self.answer) <= self.tolerance + 1e-9)
        return float(guess == self.answer)


@dataclass(frozen=True, slots=True)
class Inspection:
    """What only the drawing gives. `ink` and `has_restyled_twin` are None unless it was looked at closely."""

    observation: Observation
    kept_its_content: bool
    contract: Contract
    slots: Mapping[Answer, int]
    regions: Mapping[Answer, tuple[int, int]]
    cap_height: float | None
    text_contrast: float | None
    mark_contrast: float | None
    has_counterfactual_twin: bool | None
    has_restyled_twin: bool | None
    ink: Sequence[float] | None


def guarded(subject: Subject, seed: int, work: Callable[[], Any]) -> Any:
    """What `work` gives, or a Failure if the seed has no sound sample. Any other error says where it arose."""
    try:
        with collector_paused():
            return work()
    except (GenerationError, DataError) as error:
        return Failure(seed, str(error))
    except Exception as error:
        error.add_note(f"While auditing {subject}, seed {seed}.")
        raise


def observe(subject: Subject, seed: int) -> Observation:
    request, rejections = subject.request(seed), Counter[str]()
    return _observation(subject, request, next(puzzles(request, rejections)), rejections)


def _observation(subject: Subject, request: Request, puzzle: Puzzle, rejections: Counter[str]) -> Observation:
    task, solution = subject.entry.task, puzzle.solution
    contract = task.answer.contract(solution, subject.level)
    features = puzzle.call(task.features) if task.features else None
    rows = list(features.values()) if isinstance(features, Mapping) else features
    return Observation(
        seed=request.seed,
        answer=solution.answer,
        tolerance=contract.get("tolerance", 0),
        chance=contract["chance"],
        content_id=content_id(request, puzzle),
        example_answer=_hashable(record.example_answer(request)),
        operands={name: _hashable(canonical(value)) for name, value in puzzle.operands.items()},
        options=list(solution.options or (task.answer.at(subject.level) if isinstance(task.answer, Letter) else ())),
        guesses=[_guess(puzzle, shortcut.guess) for shortcut in subject.shortcuts],
        answer_to_another_question=_answer_to_another_question(request, puzzle),
        featured=list(features) if isinstance(features, Mapping) else (),
        features=None if rows is None else np.array(rows, dtype=np.float32),
        rejections=rejections,
    )


def _hashable(value: Any) -> Any:
    if isinstance(value, set | frozenset):
        return frozenset(map(_hashable, value))
    return tuple(map(_hashable, value)) if isinstance(value, list | tuple) else value


def _guess(puzzle: Puzzle, guess: Callable[..., Any]) -> Any:
    try:
        found = _hashable(puzzle.call(guess))
    except Reject:
        return None
    return next(iter(found)) if isinstance(found, frozenset) and len(found) == 1 else found


def _answer_to_another_question(request: Request, puzzle: Puzzle) -> Any:
    """What one would answer who saw the picture, and made up the operands."""
    task, rng = request.entry.task, request.stream("another question")
    for _ in range(_TRIES_AT_ANOTHER_QUESTION if task.ask else 0):
        with suppress(Reject):
            operands = task.ask(rng, puzzle.seen, puzzle.params)  # type: ignore[misc]
            if operands != puzzle.operands:
                return solved(task, puzzle.params, puzzle.content, puzzle.seen, operands).solution.answer
    return None


def inspect(subject: Subject, seed: int, *, twinned: bool, closely: bool) -> Inspection:
    request, rejections, proposed = subject.request(seed), Counter[str](), list[Puzzle]()

    def noted(found: Iterable[Puzzle]) -> Iterable[Puzzle]:
        for puzzle in found:
            proposed.append(puzzle)
            yield puzzle

    drawing = first_fair_drawing(request, rejections, noted(puzzles(request, rejections)))
    made = generate.made(request, drawing, rejections)
    stored = json.loads(json.dumps(record.make_record(made), allow_nan=False))
    if closely and read_svg(made.svg) != drawing.picture:
        raise DataError("Its SVG reads back as another picture.")
    style = stored["trace"]["render_spec"]["style"]
    slots, regions = _places(drawing)
    return Inspection(
        observation=_observation(subject, request, proposed[-1], rejections),
        kept_its_content=len(proposed) == 1,
        contract=contract_of(stored),
        slots=slots,
        regions=regions,
        cap_height=min((role["min_cap_height_px"] for role in style["text_legibility"].values()), default=None),
        text_contrast=min((role["min_contrast"] for role in style["text_legibility"].values()), default=None),
        mark_contrast=min(style["mark_contrast"].values(), default=None),
        has_counterfactual_twin=_has(twins.counterfactual, request, drawing) if twinned else None,
        has_restyled_twin=_has(twins.restyle, request, drawing) if closely else None,
        ink=ink_errors(made.svg, stored) if closely else None,
    )


def _has(twin: Callable[[Request, Drawing], Drawing], request: Request, drawing: Drawing) -> bool:
    try:
        twin(request, drawing)
    except twins.NoTwin:
        return False
    return True


def _places(drawing: Drawing) -> tuple[dict[Answer, int], dict[Answer, tuple[int, int]]]:
    """Each option's rank in reading order, and its cell in a coarse grid over the canvas."""
    options, picture = drawing.puzzle.solution.options, drawing.picture
    named = options if isinstance(options, Mapping) else {}
    centres = {answer: drawing.places[name].centre for answer, name in named.items()}
    order = sorted(centres, key=lambda answer: (round(centres[answer][1]), centres[answer][0]))
    return {answer: rank for rank, answer in enumerate(order)}, {
        answer: (int(x * _REGIONS_A_SIDE / picture.width), int(y * _REGIONS_A_SIDE / picture.height))
        for answer, (x, y) in centres.items()
    }
