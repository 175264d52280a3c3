"""All that the audit keeps of one sample: a few numbers, and never the picture."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trueink.checks.audit.ink import ink_errors
from trueink.engine.generate import generate
from trueink.engine.legibility import texts
from trueink.errors import DataError, GenerationError, Reject
from trueink.kit.rng import digest
from trueink.legacy.entry import OldEntry as Entry
from trueink.legacy.shortcuts import Case, Shortcuts, Strategy
from trueink.legacy.task import Answer
from trueink.picture import Picture
from trueink.picture.reader import read_svg
from trueink.records.annotation import annotate
from trueink.scoring.contract import Contract, contract_of

LEVEL = 3
_REGIONS_A_SIDE = 4


@dataclass(frozen=True)
class Subject:
    """One query of one task."""

    entry: Entry
    query_id: str

    @property
    def answers(self) -> list[Answer]:
        """The answers that the audited level draws from."""
        return list(dict.fromkeys(self.entry.axes[self.entry.answer_axis].at(LEVEL)))  # type: ignore[arg-type]

    @property
    def chance(self) -> float:
        return 1 / len(self.answers)

    @property
    def shortcuts(self) -> Shortcuts | None:
        if not find_spec(f"{self.entry.module(self.entry.name).__package__}.shortcuts"):
            return None
        declared: Mapping[str, Shortcuts] = self.entry.module("shortcuts").SHORTCUTS
        return declared.get(self.entry.name)

    @property
    def strategies(self) -> list[Strategy]:
        declared = shortcuts.strategies if (shortcuts := self.shortcuts) else ()
        return [each for each in declared if each.queries is None or self.query_id in each.queries]

    def credit(self, guesses: Iterable[Answer], answer: Answer) -> float:
        """A k-way tie earns 1/k, and no guess earns what a random one would."""
        tied = set(guesses)
        return (answer in tied) / len(tied) if tied else self.chance


@dataclass(frozen=True, slots=True)
class Failure:
    seed: int
    reason: str


@dataclass(frozen=True, slots=True)
class Clues:
    """What the shortcuts make of a sample. `credits` follows the subject's strategies.

    `features` has a row for each of `offered`, or is one row for the picture.
    """

    credits: Sequence[float]
    lookups: Mapping[str, str]
    slots: Mapping[Any, int]
    regions: Mapping[Any, tuple[int, int]]
    offered: Sequence[Answer]
    features: NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Observation:
    seed: int
    answer: Answer
    example_answer: Answer
    contract: Contract
    ink: Sequence[float]
    solved_again: bool
    content: bytes
    rejections: Mapping[str, int]
    cap_height: float | None
    text_contrast: float | None
    mark_contrast: float | None
    clues: Clues | None


def observe(subject: Subject, seed: int) -> Observation | Failure:
    try:
        return _observe(subject, seed)
    except GenerationError as error:
        return Failure(seed, str(error))
    except Exception as error:
        error.add_note(f"While auditing {subject.entry.id}, query {subject.query_id}, seed {seed}, level {LEVEL}.")
        raise


def _observe(subject: Subject, seed: int) -> Observation | Failure:
    sample = generate(subject.entry.id, seed, LEVEL, {"query_id": subject.query_id})
    record = sample.record()
    try:
        picture = read_svg(sample.svg)
    except DataError as error:
        return Failure(seed, str(error))
    query, render, answer = record["trace"]["query_spec"], record["trace"]["render_spec"], record["answer_gt"]["value"]
    case, style = Case(picture, subject.query_id, query["operands"]), render["style"]
    return Observation(
        seed=seed,
        answer=answer,
        example_answer=query["prompt"]["example"]["answer"],
        contract=contract_of(record),
        ink=ink_errors(sample.svg, record),
        solved_again=_solves_alike(subject.entry, case, record),
        content=_content(case),
        rejections=render["rejections"],
        cap_height=min((float(text.facts["cap-height"]) for text in texts(picture)), default=None),
        text_contrast=min((role["min_contrast"] for role in style["text_legibility"].values()), default=None),
        mark_contrast=min(style["mark_contrast"].values(), default=None),
        clues=_clues(subject, shortcuts, case, answer) if (shortcuts := subject.shortcuts) else None,
    )


def _solves_alike(entry: Entry, case: Case, record: Mapping[str, Any]) -> bool:
    try:
        solution = entry.task.solve(case.picture, **case.operands)
    except Reject:
        return False
    annotation = annotate(entry.task.annotation, solution.witnesses)
    stated = [record["answer_gt"]["value"], record["annotation_gt"]["value"], record["witness_ids"]]
    return bool(json.loads(json.dumps([solution.answer, annotation.value, annotation.ids])) == stated)


def _content(case: Case) -> bytes:
    """A hash of what is asked and what stands where. Theme, font and texture do not enter it."""
    named = case.picture.by_id
    lettered = {id for id, element in named.items() if any("cap-height" in path.facts for path in element.paths)}
    facts = {id: [v for name, v in element.facts.items() if name != "cap-height"] for id, element in named.items()}
    places = np.rint([element.box for id, element in named.items() if id not in lettered]).astype(int).tolist()
    return digest(case.operands, facts, places)[:16]


def _clues(subject: Subject, shortcuts: Shortcuts, case: Case, answer: Answer) -> Clues:
    features = shortcuts.features(case)
    slots, regions = _places(shortcuts, case.picture)
    return Clues(
        credits=[subject.credit(strategy.guess(case), answer) for strategy in subject.strategies],
        lookups={name: repr(look(case)) for name, look in (shortcuts.lookups or {}).items()},
        slots=slots,
        regions=regions,
        offered=list(features) if isinstance(features, Mapping) else (),
        features=np.array(list(features.values()) if isinstance(features, Mapping) else features, dtype=np.float32),
    )


def _places(shortcuts: Shortcuts, picture: Picture) -> tuple[dict[str, int], dict[str, tuple[int, int]]]:
    """Each candidate's rank in reading order, and its cell in a coarse grid over the canvas."""
    candidates = shortcuts.candidates(picture) if shortcuts.candidates else {}
    centres = {answer: element.centre for answer, element in candidates.items()}
    order = sorted(centres, key=lambda answer: (round(centres[answer][1]), centres[answer][0]))
    return {answer: rank for rank, answer in enumerate(order)}, {
        answer: (int(x * _REGIONS_A_SIDE / picture.width), int(y * _REGIONS_A_SIDE / picture.height))
        for answer, (x, y) in centres.items()
    }
