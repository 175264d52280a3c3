"""A wheel and the cards beside it, as plain data."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Annotated

from trueink.authoring import Axis, Between, Rng, TaskParams

SYMBOLS = "ABCD"
RINGS = ("inner", "middle", "outer")
# No two of these characters look alike, and none is a symbol or an option letter.
LABEL_LETTERS, LABEL_DIGITS = "HJKLNPRTVXY", "2345679"

# Each code with its output label, clockwise.
Rim = tuple[tuple[str, str], ...]


class WheelParams(TaskParams):
    scene_variant: Annotated[
        str, Axis("How the wheel is printed.", ("clean_wheel", "notebook_wheel", "exam_scan"), look=True)
    ]
    wheel_turn_deg: Annotated[float, Axis("How far the wheel is turned.", Between(0, 360), look=True)]
    symbol_order: Annotated[
        str,
        Axis(
            "The order of the four symbols inside each parent.",
            ("fixed", "shifted", "shuffled"),
            levels=("fixed", "shifted", "shuffled", "shuffled", "shuffled"),
        ),
    ]
    tinted_rings: Annotated[
        int,
        Axis("How many rings, from the centre, mark their branches by tint.", range(3), levels=(2, 2, 2, 1, 0)),
    ]


@dataclass(frozen=True)
class Wheel:
    """`code` and `output` are what their cards say, if there are any. `options` is the text of each option card.

    With a `shift`, the output that is meant lies that many labels clockwise of the card's. It may be negative.
    With several `counts`, each count but the last is followed by a jump to the label of the same code backwards.
    """

    rim: Rim
    code: str = ""
    output: str = ""
    shift: int = 0
    options: tuple[tuple[str, str], ...] = ()
    tinted_rings: int = 0
    counts: int = 1

    @property
    def codes(self) -> list[str]:
        return [code for code, _ in self.rim]

    @property
    def labels(self) -> list[str]:
        return [label for _, label in self.rim]

    @property
    def wanted_code(self) -> str:
        """The code that the cards point to."""
        if not self.output:
            return self.code
        return self.codes[(self.starts[-1] + self.shift) % len(self.rim)]

    @property
    def starts(self) -> list[int]:
        """The place on the rim where each count begins."""
        codes, starts = self.codes, [self.labels.index(self.output)]
        while len(starts) < self.counts:
            starts.append(codes.index(codes[(starts[-1] + self.shift) % len(codes)][::-1]))
        return starts

    def leading_to(self, code: str, shift: int, counts: int) -> "Wheel":
        """With the output card whose counts end at this code."""
        codes = self.codes
        start = (codes.index(code) - shift) % len(codes)
        for _ in range(counts - 1):
            start = (codes.index(codes[start][::-1]) - shift) % len(codes)
        return replace(self, output=self.labels[start], shift=shift, counts=counts)


def from_inner_a(rim: Rim) -> Rim:
    """A wheel has no first label, so a viewer's list starts where the inner ring's A does."""
    start = next(at for at, (code, _) in enumerate(rim) if code[0] == "A" and rim[at - 1][0][0] != "A")
    return rim[start:] + rim[:start]


def shown(wheel: Wheel) -> Wheel:
    """Tints only help the eye."""
    return replace(wheel, rim=from_inner_a(wheel.rim), tinted_rings=0)


def random_wheel(rng: Rng, params: WheelParams, placed: Mapping[str, str] = {}) -> Wheel:
    """A wheel with no cards. The codes in `placed` get the labels given there."""

    def order() -> list[str]:
        shift = rng.randrange(4) if params.symbol_order == "shifted" else 0
        return rng.shuffled(SYMBOLS) if params.symbol_order == "shuffled" else [*SYMBOLS[shift:], *SYMBOLS[:shift]]

    codes = [a + b + c for a in order() for b in order() for c in order()]
    free = rng.shuffled(a + b for a, b in product(LABEL_LETTERS, LABEL_DIGITS) if a + b not in placed.values())
    return Wheel(tuple((code, placed.get(code) or free.pop()) for code in codes), tinted_rings=params.tinted_rings)


def paired_up(wheel: Wheel) -> Wheel:
    """The four codes that fit the card's gap come to lie side by side in pairs, so a rough count cannot part them.

    The symbols under each are rotated, which leaves a shifted or a shuffled order as it was drawn.
    """
    gap, rim = wheel.code.index("?"), list(wheel.rim)
    fitting = {wheel.code.replace("?", symbol) for symbol in SYMBOLS}
    for rank, entry in enumerate(entry for entry in wheel.rim if entry[0] in fitting):
        for ring in range(gap + 1, len(RINGS)):
            labels_a_sector = 4 ** (len(RINGS) - 1 - ring)
            sector, place = divmod(rim.index(entry) // labels_a_sector, 4)
            parent = slice(4 * sector * labels_a_sector, 4 * (sector + 1) * labels_a_sector)
            # The first of a pair goes to its parent's end, and the second to its parent's start.
            cut = (place + 1 - rank % 2) * labels_a_sector
            rim[parent] = rim[parent][cut:] + rim[parent][:cut]
    return replace(wheel, rim=tuple(rim))


def rival_codes(rng: Rng) -> list[str]:
    """Six codes in random order, among which no two rings always settle the choice."""
    (a, b), (m, n), outers = (rng.sample(SYMBOLS, 2) for _ in RINGS)
    return rng.shuffled(prefix + outer for prefix in (a + m, a + n, b + m) for outer in outers)


def eight_codes(rng: Rng) -> list[str]:
    """Two symbols of each ring, crossed. Any two rings leave two codes open, which no six codes can do."""
    return rng.shuffled(map("".join, product(*(rng.sample(SYMBOLS, 2) for _ in RINGS))))


def edits(wheel: Wheel, rng: Rng) -> Iterator[Wheel]:
    """Another label on the output card or, where there is none, one other symbol on the code card."""
    if wheel.output:
        yield from (replace(wheel, output=label) for label in rng.shuffled(wheel.labels))
        return
    for ring, symbol in rng.shuffled(product(range(len(RINGS)), SYMBOLS)):
        yield replace(wheel, code=wheel.code[:ring] + symbol + wheel.code[ring + 1 :])
