"""A model's tries at a row, and how each one fares."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal

from trueink.scoring.reading import Reading
from trueink.scoring.reward import read_reply, score
from trueink.scoring.rules import Rules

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
    `settings` are those that the file itself states, as an Inspect log does, by the names of the options.
    `model` is the name of the model, if the file states it.
    """

    def __init__(
        self,
        tries: Mapping[str, list[Try]],
        replaced: Mapping[str, list[Try]] | None = None,
        settings: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(tries)
        self.replaced = dict(replaced or {})
        self.settings = dict(settings or {})
        self.model: str | None = None


@dataclass(frozen=True)
class Judged:
    scores: dict[str, float]
    reading: Reading
    outcome: Outcome


def judge(tries: Iterable[Try], record: Mapping[str, Any], rules: Rules) -> list[Judged]:
    """Each try's scores against the `record` as the model saw it. Whatever earns the answer's reward is right."""
    judged = []
    for each in tries:
        scores = score(each.text, record, **asdict(rules))
        reading = read_reply(each.text, record, rules.thinking, rules.strict, rules.mode)
        judged.append(Judged(scores, reading, _outcome(scores, each.cut_off or reading.unfinished)))
    return judged


def _outcome(scores: Mapping[str, float], cut_off: bool) -> Outcome:
    if scores["answer"]:
        return "right"
    if cut_off:
        return "cut_off"
    return "wrong" if scores["parsed"] else "unreadable"
