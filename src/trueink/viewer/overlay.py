"""The true marks, and the models' replies with theirs, as the page draws them: in the SVG's own pixels."""

from collections.abc import Sequence
from typing import Any

from trueink.dataset.source import Record
from trueink.records.reframe import canvas_size
from trueink.scoring.contract import Contract, contract_of
from trueink.scoring.reading import MAX_REPLY
from trueink.scoring.tries import Judged, Try, judge
from trueink.viewer.answers import given_answer, on_a_card
from trueink.viewer.models import Model

MAX_MARKS = 200
MAX_TRIES = 16
_POOR_GROUNDING = 0.5
# A mark that strays is still drawn, but within this many picture sizes, where browsers keep their precision.
_REACH = 10


class Overlay:
    """Of one stored record, which no frame has rounded. `roles` are what the numbers of the marks stand for."""

    def __init__(self, stored: Record) -> None:
        self._stored, self._canvas = stored, canvas_size(stored)
        self.roles: list[str] = []

    def true_marks(self) -> list[dict[str, Any]]:
        contract = contract_of(self._stored)
        return [
            self._mark(contract, role, index, target.pixels)
            | {"radii": [radius * self._canvas[0] / contract.width for radius in target.radii]}
            for role, targets in contract.targets.items()
            for index, target in enumerate(targets)
        ]

    def tries(self, model: Model) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
        """The outcome and the answer of every try, and all that is shown of the first few."""
        key = self._stored["instance_id"]
        if key not in model.replies:
            return [], []
        tries, seen, rules = model.replies[key], model.setting.as_seen(self._stored), model.setting.rules
        judged, passed_over = judge(tries, seen, rules), len(model.replies.replaced.get(key, ()))
        notes = {
            f"The file repeats this row, and {passed_over:,} more of its replies do not count.": passed_over > 0,
            f"The first {MAX_TRIES} of {len(tries):,} tries are shown.": len(tries) > MAX_TRIES,
        }
        results = [
            {"outcome": each.outcome, "answer": on_a_card(given_answer(each.reading.answer, seen))} for each in judged
        ]
        shown = zip(tries[:MAX_TRIES], judged, strict=False)
        return results, [self._reply(*each, seen, rules.grounded, notes) for each in shown]

    def _reply(
        self, given: Try, judged: Judged, seen: Record, grounded: bool, notes: dict[str, bool]
    ) -> dict[str, Any]:
        """With its scores, its marks, why it lost what it did, and notes on whatever is not shown."""
        reading, contract = judged.reading, contract_of(seen)
        marks = [(role, *each) for role, flats in (reading.marks or {}).items() for each in enumerate(flats)]
        sound = [(role, index, flat) for role, index, flat in marks if flat]
        notes = notes | {
            "Only its end is read and shown.": len(given.text) > MAX_REPLY,
            f"Malformed marks, not drawn: {len(marks) - len(sound):,}.": len(sound) < len(marks),
            f"The first {MAX_MARKS} of its {len(sound):,} marks are drawn.": len(sound) > MAX_MARKS,
        }
        return {
            "text": given.text[-MAX_REPLY:],
            "answer": given_answer(reading.answer, seen),
            "scores": {name: value for name, value in judged.scores.items() if grounded or name != "annotation"},
            "problems": _problems(given, judged, grounded),
            "marks": [self._mark(contract, *each) for each in sound[:MAX_MARKS]],
            "notes": [note for note, applies in notes.items() if applies],
        }

    def _mark(self, contract: Contract, role: str, index: int, flat: Sequence[float]) -> dict[str, Any]:
        """Its number is its place in a sequence, or that of its role in `roles`, to which a new role is added."""
        if role and role not in self.roles:
            self.roles.append(role)
        ordered = contract.grouping == "sequence"
        number = self.roles.index(role) + 1 if role else index + 1 if ordered else None
        size = contract.width, contract.height
        shares = (max(-_REACH, min(_REACH, value / size[i % 2])) for i, value in enumerate(flat))
        at = [round(share * self._canvas[i % 2], 2) for i, share in enumerate(shares)]
        if contract.mark == "bbox":
            (x0, x1), (y0, y1) = sorted(at[::2]), sorted(at[1::2])
            at = [x0, y0, x1, y1]
        return {"kind": contract.mark, "at": at, "number": number, "ordered": ordered}


def _problems(given: Try, judged: Judged, grounded: bool) -> list[str]:
    """What reading the reply found, and what only the server or the truth can tell."""
    problems, grounding = list(judged.reading.problems), judged.scores["annotation"]
    if given.cut_off:
        problems.insert(0, "The server cut it off at the limit of tokens.")
    if grounded and judged.outcome == "right" and not problems and grounding < _POOR_GROUNDING:
        problems.append(f"The answer is right, but its marks miss the true ones: grounding is {grounding:.2f}.")
    return problems
