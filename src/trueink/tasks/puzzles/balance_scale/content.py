"""Scales and mobiles as plain data."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

ASKED = "?"
BEAM_TICKS = 9
# In ticks: how near two pans may hang, how near two rods of a mobile may come, and how wide a mobile may be.
PANS_APART, _RODS_APART, _WIDEST = 9, 4, 60
# The most shapes beside a metal weight, on a pan with plain rows and on one that is heaped.
MOST_IN_ROWS, MOST_IN_A_HEAP = 13, 26


class Pan(NamedTuple):
    """It is `arm` ticks from the pivot. `label` is the number on its metal weight, or `ASKED`, or empty."""

    arm: int
    shapes: tuple[str, ...]
    label: str = ""

    @classmethod
    def of(cls, arm: int, shapes: Iterable[str], label: str = "") -> "Pan":
        return cls(arm, tuple(sorted(shapes)), label)

    @property
    def number(self) -> int:
        return int(self.label) if self.label.isdigit() else 0


class Scale(NamedTuple):
    """`tilt` is 1 if the left pan is down, -1 if the right one is, and 0 if the beam is level."""

    left: Pan
    right: Pan
    tilt: int = 0

    @property
    def pans(self) -> dict[str, Pan]:
        return {"left": self.left, "right": self.right}

    @property
    def net(self) -> dict[str, int]:
        """For each shape that does not cancel, its count times its arm on the left, less that on the right."""
        net: Counter[str] = Counter()
        for shapes, pull in ((self.left.shapes, self.left.arm), (self.right.shapes, -self.right.arm)):
            for shape in shapes:
                net[shape] += pull
        return {shape: pull for shape, pull in sorted(net.items()) if pull}

    def with_equal_arms(self) -> "Scale":
        return Scale(self.left._replace(arm=1), self.right._replace(arm=1), self.tilt)


@dataclass(frozen=True)
class Scales:
    """Scales by their numbers, from 1. `key` gives some puzzles' shapes a letter each."""

    scales: Mapping[int, Scale]
    key: Mapping[str, str] = field(default_factory=dict)

    @property
    def pans(self) -> list[Pan]:
        return [pan for scale in self.scales.values() for pan in scale.pans.values()]

    @property
    def is_heaped(self) -> bool:
        """A label takes the room of two shapes."""
        return any(len(pan.shapes) + 2 * bool(pan.label) > MOST_IN_ROWS + 2 for pan in self.pans)

    def having(self, number: int, scale: Scale) -> "Scales":
        return Scales({**self.scales, number: scale}, self.key)

    def places_of(self, shape: str) -> list[str]:
        pans = [(number, side, pan) for number, scale in self.scales.items() for side, pan in scale.pans.items()]
        return [name for number, side, pan in pans for name, its in loads(number, side, pan).items() if its == shape]


def loads(number: int, side: str, pan: Pan) -> dict[str, str]:
    """The shapes on a pan, by the names of their places."""
    return {f"load-{number}-{side}-{index}": shape for index, shape in enumerate(pan.shapes)}


@dataclass(frozen=True)
class Mobile:
    """An address is the way down from the top rod, such as `LR`. A rod has a left and a right arm, in ticks.

    Where no rod hangs from a rod's end, an ornament does. Two ornaments have labels: a number, and `ASKED`.
    """

    rods: Mapping[str, tuple[int, int]]
    labels: Mapping[str, str]

    @property
    def offsets(self) -> dict[str, int]:
        """How many ticks to the right of the top string each rod and ornament hangs."""
        offsets = {"": 0}
        for address in sorted(self.rods):
            left, right = self.rods[address]
            offsets[address + "L"], offsets[address + "R"] = offsets[address] - left, offsets[address] + right
        return offsets

    @property
    def hangs_freely(self) -> bool:
        offsets = self.offsets
        in_rows = sorted(self.rods, key=lambda address: (len(address), address))
        neighbours = [(one, other) for one, other in pairwise(in_rows) if len(one) == len(other)]
        apart = all(offsets[other + "L"] - offsets[one + "R"] >= _RODS_APART for one, other in neighbours)
        return apart and max(offsets.values()) - min(offsets.values()) <= _WIDEST
