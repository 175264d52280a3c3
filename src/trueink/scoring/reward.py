"""The five scores of a reply."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from trueink.scoring.contract import Record, contract_of, load_record
from trueink.scoring.grounding import grounding
from trueink.scoring.reading import Reading, read
from trueink.scoring.rules import Rules


def score(
    reply: object,
    record: Record,
    mode: str = "answer_and_annotation",
    thinking: bool = False,
    strict: bool = False,
    format_weight: float = 0.0,
) -> dict[str, float]:
    """Score a model's `reply` against a sample's `record`, given as a mapping or as JSON text.

    Always returns the same five floats, each from 0 to 1:

    - `answer`: the last answer that the reply commits to is right.
    - `annotation`: how well its marks agree with the true ones, whatever the answer.
    - `format`: it ends with exactly the JSON object that the prompt of `mode` asks for.
    - `parsed`: a final answer was found.
    - `score`: `answer` in `answer_only` mode, else `answer × (0.5 + 0.5 × annotation)`.
      A `format_weight` gives that share of it to `format`.

    With `thinking`, a reply must close its thought. With `strict`, only the closing JSON object counts.
    No reply raises. A bad record raises `DataError`, and a bad setting `UsageError`.
    """
    rules, contract = Rules(mode, thinking, strict, format_weight), contract_of(record)
    reading = read(reply, contract, rules)
    answer = float(reading.answer is not None and contract.answers.is_right(reading.answer))
    annotation = 0.0 if reading.marks is None else grounding(reading.marks, contract)
    formatted = float(reading.final_keys == rules.keys)
    earned = answer * (0.5 + 0.5 * annotation) if rules.grounded else answer
    return {
        "score": earned + rules.format_weight * (formatted - earned),
        "answer": answer,
        "annotation": annotation,
        "format": formatted,
        "parsed": float(reading.answer is not None),
    }


def score_ground_truth(reply: object, ground_truth: Record) -> dict[str, float]:
    """`score`, with the settings that an export's `ground_truth` carries. A whole record works too."""
    record = load_record(ground_truth)
    return score(reply, record, **_carried(record))


def read_reply(
    reply: object, record: Record, thinking: bool | None = None, strict: bool | None = None, mode: str | None = None
) -> Reading:
    """The answer and the marks, in pixels, that `score` would find in `reply`, and its problems. For showing them.

    A setting that is not given is the one that `record` carries, if it is a ground truth, or else the default.
    """
    record = load_record(record)
    given: dict[str, Any] = {"thinking": thinking, "strict": strict, "mode": mode}
    settings = _carried(record) | {name: value for name, value in given.items() if value is not None}
    return read(reply, contract_of(record), Rules(**settings))


def _carried(record: Mapping[str, Any]) -> dict[str, Any]:
    return {setting.name: record[setting.name] for setting in fields(Rules) if setting.name in record}
