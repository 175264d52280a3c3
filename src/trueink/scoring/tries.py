"""A model's tries at a row, and how each one fares."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from trueink.frames import mode_named
from trueink.scoring.reading import Reading
from trueink.scoring.reward import read_reply, score

Outcome = Literal["right", "wrong", "unreadable", "cut_off"]


@dataclass(frozen=True, slots=True)
class Try:
    """One reply. `cut_off` is the server's word that it ran out of tokens.

    A thought that the server sent apart is back in `text`, in `<think>` tags.
    """

    text: str
    cut_off: bool = False


class Replies(dict[str, list[Try]]):
    """One model's tries, by instance id. No list is empty.

    `replaced` has, for each id that the file repeats, the tries that gave way to those of another line.
    """

    def __init__(self, tries: Mapping[str, list[Try]], replaced: Mapping[str, list[Try]] | None = None) -> None:
        super().__init__(tries)
        self.replaced = dict(replaced or {})


@dataclass(frozen=True)
class Rules:
    """The arguments of `score` that are the same for a whole file."""

    mode: str = "answer_and_annotation"

    def __post_init__(self) -> None:
        mode_named(self.mode)


@dataclass(frozen=True)
class Judged:
    scores: dict[str, float]
    reading: Reading
    outcome: Outcome


def judge(tries: Iterable[Try], record: Mapping[str, Any], rules: Rules) -> list[Judged]:
    """Each try's scores against the `record` as the model saw it. Whatever earns the answer's reward is right."""
    judged = []
    for each in tries:
        scores, reading = score(each.text, record, rules.mode), read_reply(each.text, record)
        judged.append(Judged(scores, reading, _outcome(scores, each.cut_off)))
    return judged


def _outcome(scores: Mapping[str, float], cut_off: bool) -> Outcome:
    if scores["answer"]:
        return "right"
    if cut_off:
        return "cut_off"
    return "wrong" if scores["parsed"] else "unreadable"
