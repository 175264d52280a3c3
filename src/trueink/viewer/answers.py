"""True answers and models' answers, as short text."""

from decimal import Context
from fractions import Fraction

from trueink.dataset.source import Record
from trueink.scoring.answers import Answer

_LONGEST_ON_A_CARD = 120


def true_answer(record: Record, *, with_tolerance: bool = False) -> str:
    value, rules = record["answer_gt"]["value"], record["reward_contract"]
    if isinstance(value, list):
        return _joined(value, record)
    unit, tolerance = rules.get("unit") or "", rules.get("tolerance")
    margin = f" ± {tolerance:g}" if with_tolerance and tolerance else ""
    return f"{value}{margin}{'' if unit in ('', '%', '°') else ' '}{unit}"


def answer_rule(record: Record) -> str:
    """What else counts as right."""
    kind, rules = record["answer_gt"]["type"], record["reward_contract"]
    if kind == "list":
        return "in order" if _is_ordered(record) else "any order"
    return f"± {rules['tolerance']:g}" if rules.get("tolerance") else ""


def given_answer(answer: Answer | None, record: Record) -> str | None:
    if isinstance(answer, Fraction):  # which may be past the range of a float
        return f"{Context(prec=12).divide(answer.numerator, answer.denominator):g}"
    if isinstance(answer, tuple):
        return _joined(list(answer) if _is_ordered(record) else sorted(answer), record)
    return answer


def on_a_card(answer: str | None) -> str | None:
    return answer and (answer if len(answer) <= _LONGEST_ON_A_CARD else f"{answer[:_LONGEST_ON_A_CARD]}…")


def _is_ordered(record: Record) -> bool:
    return bool(record["reward_contract"].get("ordered", True))


def _joined(items: list[str], record: Record) -> str:
    return (" → " if _is_ordered(record) else ", ").join(items) or "(none)"
