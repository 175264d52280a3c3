"""What a whole reply commits to: its answer, its marks, and whether it has the form asked for."""

import json
import re
from dataclasses import dataclass
from typing import Any

from trueink.scoring.answers import PHRASE_LENGTH, Answer, AnswerKind, Claim, Lists, read_claim
from trueink.scoring.contract import Contract
from trueink.scoring.loose_json import Found, find_values
from trueink.scoring.marks import Marks, annotation_in, loose_annotation, marks_of
from trueink.scoring.rules import Rules
from trueink.scoring.statements import last_answer

MAX_REPLY = 1 << 20

_ANSWER_KEYS = ("final_answer", "answer", "correct_answer")
_THINK_TAG = re.compile(r"[<\u25c1](/?)think(?:ing)?[>\u25b7]", re.I)
_END_TOKENS = ("<|im_end|>", "<|endoftext|>", "<|eot_id|>", "<end_of_turn>", "<end_of_utterance>", "</s>")
# Full-width forms become ASCII one for one, so positions hold. Quotes and backslashes would end strings.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if chr(code - 0xFEE0) not in "\"'\\"}
_NARROW |= {0x3001: ord(","), 0x3002: ord("."), 0x3000: ord(" "), 0xA0: ord(" ")}
_OFFERED_TOGETHER = re.compile(r"[\s`]*+(?:,|/|,? ?or\b)[\s`]*+(?:json\s*+)?", re.I)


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
    """Read any `reply` at all. Whatever is not text says nothing."""
    written = _after_thinking(reply, rules.thinking)
    if written is None:
        return Reading(problems=("The thought is never closed.",), unfinished=True)
    text = written if written.isascii() else written.translate(_NARROW)
    values = find_values(text)
    final_keys = _final_keys(written, values[-1], contract.answers) if values else ()
    if rules.strict:
        if "answer" not in final_keys:
            return Reading(problems=("The reply does not close with a JSON object that has an answer.",))
        text = text[values[-1].start : values[-1].end]
        values = find_values(text)
    holders = [(found, objects) for found in values if (objects := _answer_objects(found.value))]
    claim, annotation, start = None, None, 0
    if holders:
        last, objects = holders[-1]
        annotation, start = annotation_in(objects[-1], contract), last.end
        if len(holders) > 1 and _OFFERED_TOGETHER.fullmatch(text, holders[-2][0].end, last.start):
            objects = holders[-2][1] + objects
        answers = {_answer_of(pairs, contract.answers) for pairs in objects[-100:]}
        claim = Claim(answers.pop() if len(answers) == 1 else None)
    standing = last_answer(text, start, values, contract.answers, claim)

    marks = None if annotation is None else marks_of(annotation, contract)
    # Marks outside the answer's object count if it has none, or if prose went on to answer and mark again.
    if marks is None or standing is not claim:
        drafts_end = holders[-2][0].end if len(holders) > 1 else 0
        apart = [found for found in values if not holders or found is not holders[-1][0]]
        if loose := loose_annotation(text, drafts_end if marks is None else start, apart, contract):
            later = marks_of(loose, contract)
            marks = later if marks is None or any(map(any, later.values())) else marks
    return Reading(standing.answer if standing else None, marks, final_keys)


def _after_thinking(reply: object, required: bool) -> str | None:
    if isinstance(reply, bytes):
        reply = reply[-MAX_REPLY:].decode(errors="replace")
    if not isinstance(reply, str):
        return ""
    *thinking, text = _THINK_TAG.split(reply[-MAX_REPLY:])
    if thinking[-1] != "/" if thinking else required:
        return None
    for token in _END_TOKENS * 2:
        text = text.rstrip().removesuffix(token)
    return text.lstrip("\ufeff")


def _answer_objects(value: Any) -> list[dict[str, Any]]:
    """The outermost objects in `value` that give an answer."""
    if isinstance(value, dict):
        if any(value.get(key) is not None for key in _ANSWER_KEYS):
            return [value]
        value = value.values()
    return [pairs for item in value if isinstance(item, dict | list) for pairs in _answer_objects(item)]


def _answer_of(pairs: dict[str, Any], kind: AnswerKind) -> Answer | None:
    value = next(pairs[key] for key in _ANSWER_KEYS if pairs.get(key) is not None)
    if isinstance(kind, Lists) and isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = ", ".join(value)
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    if not isinstance(value, str):
        return None
    text = " ".join(value.split()).translate(_NARROW)[: PHRASE_LENGTH * 2]
    opening = read_claim(text, kind)
    claim = opening if len(text) == 1 else last_answer(text, 0, (), kind, opening)
    return claim.answer if claim and not claim.denied else None


def _final_keys(text: str, last: Found, kind: AnswerKind) -> tuple[str, ...]:
    if not last.whole or not isinstance(last.value, dict) or text[last.end :].strip() not in ("", "```"):
        return ()
    try:
        # Pairs stay as tuples to show a repeated key. Integers go through float, which takes any length.
        pairs = json.loads(text[last.start : last.end], object_pairs_hook=tuple, parse_int=float, parse_constant=int)
    except (ValueError, RecursionError):  # int() refuses NaN and Infinity, as JSON does.
        return ()
    answer_shape = list if isinstance(kind, Lists) else str | float
    shaped = all(isinstance(value, answer_shape if key == "answer" else list | tuple) for key, value in pairs)
    return tuple(sorted(key for key, _ in pairs)) if shaped else ()
