"""The true marks and a reply's marks, as the page draws them: in the SVG's own pixels."""

from collections.abc import Sequence
from decimal import Context
from fractions import Fraction
from typing import Any

from trueink.dataset.source import Record
from trueink.records.reframe import canvas_size
from trueink.scoring import read_reply, score
from trueink.scoring.contract import Contract, contract_of
from trueink.scoring.reading import MAX_REPLY

MAX_MARKS = 200
# A mark that strays is still drawn, but within this many picture sizes, where browsers keep their precision.
_REACH = 10


def overlay(stored: Record, seen: Record, replies: Sequence[str], mode: str) -> dict[str, Any]:
    """The true `marks`, the `reply` if there is one, and the `roles` that the marks' numbers stand for.

    The truth is the `stored` record's, which no frame has rounded. Replies refer to the record as `seen`.
    """
    contract, canvas, roles = contract_of(stored), canvas_size(stored), list[str]()
    marks = [
        _mark(contract, canvas, roles, role, index, target.pixels)
        | {"radii": [radius * canvas[0] / contract.width for radius in target.radii]}
        for role, targets in contract.targets.items()
        for index, target in enumerate(targets)
    ]
    return {"marks": marks, "reply": _reply(replies, seen, mode, roles) if replies else None, "roles": roles}


def _reply(replies: Sequence[str], record: Record, mode: str, roles: list[str]) -> dict[str, Any]:
    """The last of a row's replies, with its scores, its marks, and notes on whatever is not shown."""
    text, contract, canvas = replies[-1], contract_of(record), canvas_size(record)
    reading = read_reply(text, record)
    given = [(role, index, flat) for role, marks in (reading.marks or {}).items() for index, flat in enumerate(marks)]
    sound = [(role, index, flat) for role, index, flat in given if flat]
    notes = {
        f"It is the last of {len(replies):,} replies to this row.": len(replies) > 1,
        "Only its end is read and shown.": len(text) > MAX_REPLY,
        "It has no annotation.": reading.marks is None and mode != "answer_only",
        f"Malformed marks, not drawn: {len(given) - len(sound):,}.": len(sound) < len(given),
        f"The first {MAX_MARKS} of its {len(sound):,} marks are drawn.": len(sound) > MAX_MARKS,
    }
    answer = reading.answer
    if isinstance(answer, Fraction):  # which may be past the range of a float
        answer = f"{Context(prec=12).divide(answer.numerator, answer.denominator):g}"
    return {
        "text": text[-MAX_REPLY:],
        "answer": answer,
        "scores": score(text, record, mode),
        "marks": [_mark(contract, canvas, roles, *each) for each in sound[:MAX_MARKS]],
        "notes": [note for note, applies in notes.items() if applies],
    }


def _mark(
    contract: Contract, canvas: tuple[int, int], roles: list[str], role: str, index: int, flat: list[float]
) -> dict[str, Any]:
    """Its number is its place in a sequence, or that of its role in `roles`, to which a new role is added."""
    if role and role not in roles:
        roles.append(role)
    number = roles.index(role) + 1 if role else index + 1 if contract.grouping == "sequence" else None
    size = contract.width, contract.height
    at = [round(max(-_REACH, min(_REACH, value / size[i % 2])) * canvas[i % 2], 2) for i, value in enumerate(flat)]
    if contract.mark == "bbox":
        (x0, x1), (y0, y1) = sorted(at[::2]), sorted(at[1::2])
        at = [x0, y0, x1, y1]
    return {"kind": contract.mark, "at": at, "number": number}
