"""The five scores of a reply."""

from trueink.frames import mode_named
from trueink.scoring.contract import Record, contract_of, load_record
from trueink.scoring.grounding import grounding
from trueink.scoring.reading import Reading, read


def score(reply: object, record: Record, mode: str = "answer_and_annotation") -> dict[str, float]:
    """Score a model's `reply` against a sample's `record`, given as a mapping or as JSON text.

    Always returns the same five floats, each from 0 to 1:

    - `answer`: the last answer that the reply commits to is right.
    - `annotation`: how well its marks agree with the true ones, whatever the answer.
    - `format`: it ends with exactly the JSON object that the prompt of `mode` asks for.
    - `parsed`: a final answer was found.
    - `score`: `answer` in `answer_only` mode, else `answer × (0.5 + 0.5 × annotation)`.

    No reply raises. A bad record raises `DataError`, and an unknown mode `UsageError`.
    """
    grounded = mode_named(mode) == "answer_and_annotation"
    contract = contract_of(record)
    reading = read(reply, contract)
    answer = float(reading.answer is not None and contract.answers.is_right(reading.answer))
    annotation = 0.0 if reading.marks is None else grounding(reading.marks, contract)
    return {
        "score": answer * (0.5 + 0.5 * annotation) if grounded else answer,
        "answer": answer,
        "annotation": annotation,
        "format": float(reading.final_keys == (("annotation", "answer") if grounded else ("answer",))),
        "parsed": float(reading.answer is not None),
    }


def score_ground_truth(reply: object, ground_truth: Record) -> dict[str, float]:
    """`score`, in the mode that an export's `ground_truth` carries. A whole record works too."""
    fields = load_record(ground_truth)
    return score(reply, fields, fields.get("mode", "answer_and_annotation"))


def read_reply(reply: object, record: Record) -> Reading:
    """The answer and the marks, in pixels, that `score` would find in `reply`. For showing them."""
    return read(reply, contract_of(record))
