"""Which sample is asked for."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from trueink.engine.entry import Entry
from trueink.engine.registry import find
from trueink.errors import whole_number
from trueink.kit.rng import Rng, named_stream
from trueink.protocol.params import LEVELS, checked_pins

MAX_SEED = 2**53 - 1


@dataclass(frozen=True)
class Request:
    entry: Entry
    seed: int
    level: int
    pins: Mapping[str, Any]

    def __str__(self) -> str:
        return f"{self.entry.id}, seed {self.seed}, level {self.level}" + (f", {self.pins}" if self.pins else "")

    def stream(self, *purpose: object) -> Rng:
        return named_stream(self.entry.id, self.seed, *purpose)


def checked_request(task: object, seed: object, level: object, params: object) -> Request:
    entry = find(task)
    seed, level = whole_number("seed", seed, 0, MAX_SEED), whole_number("level", level, LEVELS[0], LEVELS[-1])
    return Request(entry, seed, level, checked_pins(entry.params, params))
