"""What a whole reply commits to: its answer, its marks, and whether it has the form asked for."""

import json
import re
from dataclasses import dataclass
from typing import Any

from trueink.scoring import problems
from trueink.scoring.answers import PHRASE_LENGTH, Answer, AnswerKind, Claim, Lists, Text, fold
from trueink.scoring.contract import Contract
from trueink.scoring.endings import breaks_off
from trueink.scoring.loose_json import Found, find_values
from trueink.scoring.marks import Marks, annotation_in, bracket_boxes, loose_annotation, marks_of, unwrap_values
from trueink.scoring.rules import Rules
from trueink.scoring.statements import last_answer
from trueink.scoring.turns import MAX_REPLY, final_text

__all__ = ["MAX_REPLY", "Reading", "read"]

_ANSWER_KEYS = ("final_answer", "answer", "correct_answer")
_MAX_OFFERED = 20
_MAX_ANSWER = 2_000
# Full-width forms become ASCII one for one, so positions hold. Quotes and backslashes would end strings.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if chr(code - 0xFEE0) not in "\"'\\"}
_NARROW |= {0x3001: ord(","), 0x3002: ord("."), 0x3000: ord(" "), 0xA0: ord(" ")}
_OFFERED_TOGETHER = re.compile(r"[\s`]*+(?:,|/|,? ?or\b)[\s`]*+(?:json\s*+)?", re.I)
# A reply that stops inside an array of strings. Left in, its last item would read as a closing statement.
_CUT_ARRAY = re.compile(r'(?<=\[)\s*+(?:"[^"\n]*+"\s*+,\s*+)*+(?:"[^"\n]*+"?)?\s*+\Z')

_Pairs = tuple[tuple[str, Any], ...]


@dataclass(frozen=True)
class Reading:
    """What a reply says.

    `answer` is a letter, folded text, a tuple of such texts or a `Fraction`; None for no answer or a hedge.
    `marks` is None for no annotation, or else holds each role's marks (outside maps the only role is "").
    A mark is flat pixels, x first, neither ordered nor clipped; a malformed one is None.
    `final_keys` are the keys of the strict JSON object that ends the reply, sorted.
    `problems` are short sentences that explain a lost score. An `unfinished` reply broke off, and says nothing.
    """

    answer: Answer | None = None
    marks: Marks | None = None
    final_keys: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()
    unfinished: bool = False


def read(reply: object, contract: Contract, rules: Rules) -> Reading:
    """Read any `reply` at all. Whatever holds no text says nothing."""
    written = final_text(reply, rules.thinking)
    if written is None:
        return Reading(problems=(problems.OPEN_THOUGHT,), unfinished=True)
    if not written:
        return Reading(problems=(problems.EMPTY,))
    if cut := _CUT_ARRAY.search(written, max(0, len(written) - _MAX_ANSWER)):
        written = written[: cut.start()]
    written = unwrap_values(written)
    text = bracket_boxes(written if written.isascii() else written.translate(_NARROW))
    values = find_values(text)
    closing = _closing_object(written, values[-1]) if values else ()
    if rules.strict and "answer" in dict(closing):
        text = text[values[-1].start : values[-1].end]
        values = find_values(text)

    claim, answered_at, marks = _answer_and_marks(text, values, contract)
    if not closing and breaks_off(text, answered_at):
        return Reading(problems=(problems.BROKEN_OFF,), unfinished=True)
    if rules.strict and "answer" not in dict(closing):
        return Reading(problems=(problems.NO_CLOSING_OBJECT,))
    final_keys = _keys_if_well_typed(closing, contract.answers)
    faults = [*problems.answer_problems(claim), *(problems.mark_problems(marks, contract) if rules.grounded else ())]
    if rules.format_weight and final_keys != rules.keys:
        faults.append(problems.BAD_FORMAT)
    return Reading(claim.answer if claim else None, marks, final_keys, tuple(faults))


def _answer_and_marks(text: str, values: list[Found], contract: Contract) -> tuple[Claim | None, int, Marks | None]:
    """The claim that stands at the end of `text`, where it was made, and the marks that go with it."""
    holders = [(found, objects) for found in values if (objects := _answer_objects(found.value))]
    claim, annotation, start = None, None, 0
    if holders:
        last, objects = holders[-1]
        annotation, start = annotation_in(objects[-1], contract), last.end
        if annotation == [None] and not last.whole:  # It is not JSON, but may be a tag.
            annotation = None
        if len(holders) > 1 and _OFFERED_TOGETHER.fullmatch(text, holders[-2][0].end, last.start):
            objects = holders[-2][1] + objects
        claims = [_claim_of(pairs, contract.answers) for pairs in objects[-_MAX_OFFERED:]]
        claim = claims[-1] if len({each.answer for each in claims}) == 1 else Claim()
    standing, answered_at = last_answer(text, start, values, contract.answers, claim)

    marks = None if annotation is None else marks_of(annotation, contract)
    # Marks outside the answer's object count if it has none, or if prose went on to answer and mark again.
    if marks is None or standing is not claim:
        drafts_end = holders[-2][0].end if len(holders) > 1 else 0
        apart = [found for found in values if not holders or found is not holders[-1][0]]
        if loose := loose_annotation(text, drafts_end if marks is None else start, apart, contract):
            later = marks_of(loose, contract)
            marks = later if marks is None or any(map(any, later.values())) else marks
    return standing, answered_at, marks


def _answer_objects(value: Any) -> list[dict[str, Any]]:
    """The outermost objects in `value` that give an answer."""
    if isinstance(value, dict):
        if any(value.get(key) is not None for key in _ANSWER_KEYS):
            return [value]
        value = value.values()
    return [pairs for item in value if isinstance(item, dict | list) for pairs in _answer_objects(item)]


def _claim_of(pairs: dict[str, Any], kind: AnswerKind) -> Claim:
    value = next(pairs[key] for key in _ANSWER_KEYS if pairs.get(key) is not None)
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        if isinstance(kind, Lists) and len(value) != 1:
            return Claim(tuple(fold(item[:PHRASE_LENGTH]) for item in value[:_MAX_ANSWER]))
        value = value[0] if len(value) == 1 else value
    if not isinstance(value, str):
        return Claim()
    text = " ".join(value.split())[:_MAX_ANSWER].translate(_NARROW)
    if isinstance(kind, Text) and (right := kind.exactly(text)):
        return right
    opening = kind.claim(text)
    claim = opening if len(text) == 1 else last_answer(text, 0, (), kind, opening)[0]
    if claim is None and isinstance(kind, Text):
        return Claim(kind.answer_in(text))
    return claim if claim and not claim.denied else Claim(problem="" if claim else problems.UNREADABLE)


def _closing_object(text: str, last: Found) -> _Pairs:
    """The pairs of the strict JSON object that ends `text`, if one does. A repeated key is there twice."""
    if not last.whole or not isinstance(last.value, dict) or text[last.end :].strip() not in ("", "```"):
        return ()
    try:
        # Integers go through float, which takes any length.
        pairs = json.loads(text[last.start : last.end], object_pairs_hook=tuple, parse_int=float, parse_constant=int)
    except (ValueError, RecursionError):  # int() refuses NaN and Infinity, as JSON does.
        return ()
    return tuple(pairs)


def _keys_if_well_typed(pairs: _Pairs, kind: AnswerKind) -> tuple[str, ...]:
    answer_type = list if isinstance(kind, Lists) else str | float
    typed = all(isinstance(value, answer_type if key == "answer" else list | tuple) for key, value in pairs)
    return tuple(sorted(key for key, _ in pairs)) if typed else ()
