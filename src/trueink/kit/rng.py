"""Named random streams."""

import hashlib
import json
import random
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")
_as_json = json.JSONEncoder(sort_keys=True).encode


class Rng(random.Random):
    def shuffled(self, items: Iterable[T]) -> list[T]:
        order = list(items)
        self.shuffle(order)
        return order

    def chance(self, probability: float) -> bool:
        return self.random() < probability


def digest(*parts: object) -> bytes:
    """A hash of JSON values that is the same in every process."""
    return hashlib.sha256(_as_json(parts).encode()).digest()


def named_stream(*names: object) -> Rng:
    """The random stream with these names. Streams whose names differ at all are unrelated."""
    return Rng(int.from_bytes(digest(*names)))
