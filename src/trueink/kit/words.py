"""Plausible labels and topics, which are data in templates/words/. A change to a list changes what seeds draw."""

import json
from dataclasses import dataclass
from functools import cache
from typing import Literal

from trueink.errors import unknown
from trueink.kit.rng import Rng
from trueink.resources import TEMPLATES


@dataclass(frozen=True)
class Labels:
    """Names of one kind. Those of a `sequence` follow each other, a `cycle` comes round, and a `set` has no order."""

    noun: str
    order: Literal["sequence", "cycle", "set"]
    names: list[str]

    def some(self, rng: Rng, count: int) -> tuple[str, ...]:
        """Neighbours if they have an order, and otherwise any."""
        if count > len(self.names):
            raise ValueError(f"There are only {len(self.names)} names for a {self.noun}, not {count}.")
        if self.order == "set":
            return tuple(rng.sample(self.names, count))
        start = rng.randrange(len(self.names) - count + 1)
        return tuple(self.names[start : start + count])


@dataclass(frozen=True)
class Topic:
    """Something measured, with words that belong together. Its `series` are parts that can be added up.

    `title` has a slot for the noun of one of its `categories`, which name lists of labels. `steps` are the gaps
    between gridlines that give plausible amounts. `companion` is another quantity in the same unit. The series of
    an `opposed` topic run from one extreme to the other, half on each side.
    """

    title: str
    measure: str
    unit: str
    steps: list[int]
    series: list[str]
    categories: list[str]
    companion: str = ""
    opposed: bool = False


@cache
def all_labels() -> dict[str, Labels]:
    lists = json.loads((TEMPLATES / "words" / "labels.json").read_bytes())
    return {kind: Labels(**fields) for kind, fields in lists.items()}


def labels(kind: str) -> Labels:
    if kind not in all_labels():
        raise unknown("list of labels", kind, all_labels())
    return all_labels()[kind]


@cache
def topics() -> tuple[Topic, ...]:
    return tuple(Topic(**fields) for fields in json.loads((TEMPLATES / "words" / "topics.json").read_bytes()))
