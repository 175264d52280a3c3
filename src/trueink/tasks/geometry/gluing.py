"""Diagrams grown by gluing one small figure after another along a segment, backwards from the one marked x.

Each small figure gives its first segment from printed lengths and one more segment, on which the next is glued. As they
share nothing else, lengths that suit each of them suit the whole. The true lengths only loosely follow the picture.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, product
from typing import NamedTuple

from trueink.authoring import LARGE, SMALL, Reject, Rng, require
from trueink.tasks.geometry.diagram import UNKNOWN, Sheet
from trueink.tasks.geometry.drafting import DENSE, SPARSE, Draft
from trueink.tasks.geometry.grammar import alphabet
from trueink.tasks.geometry.strokes import EXACT, Ring, Stroke, gap, towards

GREEK, ARROW_COUNTS = "αβθφδλμψωγη", "123"
TRIES_A_STEP, MOST_SETBACKS, TRIES_FOR_NUMBERS = 14, 12, 16
# Pixels: of any segment that has a length, of one that is glued on, and of a radius.
PIECES, JOINTS, RADII = (58, 380), (76, 250), (42, 210)
# A true length is within this factor of its picture.
LOOSENESS = 1.33
# These have the factors for a further proportion.
SMOOTH = frozenset(n for n in range(4, 73) if 2**4 * 3**3 * 5**2 * 7 % n == 0 and n not in (5, 7))
# From level 3 a joint may be a fraction, counted in these parts. Were it whole, few values of x would fit its figure.
TWELFTHS = 12
# By the parts to a unit, the lengths that a joint of two proportions may have.
JOINT_LENGTHS = {
    1: SMOOTH,
    TWELFTHS: frozenset(n for n in range(4 * TWELFTHS, 72 * TWELFTHS) if 2**7 * 3**5 * 5**2 * 7 % n == 0),
}
# So many answers must fit the figure at x, or it would give x away with no need of the chain.
FEWEST_FITTING = 3


@dataclass(frozen=True)
class Gadget:
    """A small figure at any scale. Strings name its lines, segments and angles by their points."""

    points: Mapping[str, complex]
    lines: Sequence[str]
    pieces: Sequence[str]
    # Whether lengths of the pieces make such a figure.
    holds: Callable[..., bool]
    # The pieces that one rule gives from the rest. All do, unless some are named.
    deduced: Sequence[str] = ()
    # The pieces that the others do not depend on.
    spare: Sequence[str] = ()
    circles: Sequence[Ring] = ()
    equal_angles: Sequence[str] = ()
    parallels: Sequence[str] = ()
    squares: Sequence[str] = ()


class Joint(NamedTuple):
    ends: Stroke
    value: int


class Growth(NamedTuple):
    """A kind of diagram: its small figures, and for each level how many make the chain and how many lead nowhere."""

    gadgets: Sequence[Callable[[Rng], Gadget]]
    levels: Sequence[tuple[int, int]]
    # Whether `holds` takes the squares of a right triangle's sides. Those that are not printed may be irrational.
    squared: bool = False
    # Whether a length that is not printed needs many factors.
    in_proportion: bool = True
    # From level 3, the only small figures that x may lie in, if the others seldom leave it open.
    at_x: Sequence[Callable[[Rng], Gadget]] = ()
    # The first level whose small figures may overlap, and whose dots have no letters.
    dense_from: int = 4

    def grow(self, rng: Rng, level: int, answer: int) -> Sheet:
        (count, dead_ends), is_dense = self.levels[level - 1], level >= self.dense_from
        draft = Draft(LARGE if level > 2 else SMALL, DENSE if is_dense else SPARSE)
        ends = 0j, rng.uniform(95, 170) * towards(rng.choice((0, 0, 90, rng.uniform(0, 180))))
        parts = TWELFTHS if self.in_proportion and level > 2 else 1
        unit = abs(ends[1]) / answer * rng.uniform(1.1 if parts == 1 else 1, LOOSENESS) ** rng.choice((-1, 1))
        gluer = _Gluer(self, rng, unit, parts)
        chain = [(draft.adding(ends, [ends]), [Joint(ends, parts * answer ** (1 + self.squared))])]
        setbacks = 0
        while len(chain) <= count:
            draft, joints = chain[-1]
            try:
                chain.append(gluer.glued(draft, joints[-1], is_first=len(chain) == 1, is_last=len(chain) == count))
            except Reject:
                setbacks += 1
                require(setbacks <= MOST_SETBACKS, "the chain is hemmed in")
                chain = chain[: max(1, len(chain) - 1 - setbacks % 2)]
        draft, hosts = chain[-1][0], [joint for _, joints in chain[1:] for joint in joints]
        for _ in range(2 * dead_ends):
            with suppress(Reject):
                draft, dead_ends = gluer.glued(draft, rng.choice(hosts))[0], dead_ends - 1
            if not dead_ends:
                break
        return draft.finished("" if is_dense else alphabet(rng))


class _Gluer(NamedTuple):
    growth: Growth
    rng: Rng
    # Pixels to a unit of length.
    unit: float
    # Values are counted in so many parts of a unit.
    parts: int

    def glued(
        self, draft: Draft, joint: Joint, is_first: bool = False, is_last: bool = False
    ) -> tuple[Draft, list[Joint]]:
        """The draft with one more small figure, and its other pieces. The last has no number, unless `is_last`."""
        rng, must_leave_x_open = self.rng, is_first and self.parts > 1
        gadgets = self.growth.at_x if must_leave_x_open and self.growth.at_x else self.growth.gadgets
        for _ in range(TRIES_A_STEP):
            gadget = rng.choice(gadgets)(rng)
            own = rng.choice(gadget.deduced or [piece for piece in gadget.pieces if piece not in gadget.spare])
            sizes = {piece: abs(gadget.points[piece[0]] - gadget.points[piece[1]]) for piece in gadget.pieces}
            scale = abs(joint.ends[1] - joint.ends[0]) / sizes[own]
            sizes = {piece: size * scale for piece, size in sizes.items() if piece != own}
            onward = [p for p, size in sizes.items() if p not in gadget.spare and JOINTS[0] <= size <= JOINTS[1]]
            if not onward or not all(PIECES[0] <= size <= PIECES[1] for size in sizes.values()):
                continue
            if not all(RADII[0] <= radius * scale <= RADII[1] for _, radius in gadget.circles):
                continue
            if min(abs(a - b) for a, b in combinations(gadget.points.values(), 2)) * scale < draft.spacing.between_dots:
                continue
            with suppress(Reject):
                grown, points = _laid(rng, draft, gadget, own, joint.ends)
                last, values = self._numbers(gadget, {own: joint.value}, sizes, rng.shuffled(onward), is_last)
                if must_leave_x_open:
                    require(_count_fitting(gadget, values, own, last) >= FEWEST_FITTING, "few values of x would fit")
                printed = {piece: self._printed(values[piece]) for piece in sizes if piece != last or is_last}
                marked = _marked(grown, gadget, points, {own: UNKNOWN} | printed if is_first else printed)
                in_order = sorted(sizes, key=last.__eq__)
                return marked, [Joint((points[a], points[b]), values[a + b]) for a, b in map(tuple, in_order)]
        raise Reject("no small figure fits on the segment")

    def _printed(self, value: int) -> str:
        return str(math.isqrt(value) if self.growth.squared else value // self.parts)

    def _numbers(
        self, gadget: Gadget, known: dict[str, int], sizes: Mapping[str, float], onward: list[str], is_printed: bool
    ) -> tuple[str, dict[str, int]]:
        """The piece to go on from; and true values for all, which differ and are each near its size in the picture."""
        power, holds = 1 + self.growth.squared, gadget.holds
        options = {piece: [value] for piece, value in known.items()}
        for piece, size in sizes.items():
            low, high = max(2, math.ceil(size / self.unit / LOOSENESS)), min(99, int(size / self.unit * LOOSENESS))
            require(low <= high, "a length is too long or too short")
            options[piece] = [self.parts * n**power for n in range(low, high + 1)]
        draws = [self.rng.choices(options[piece], k=TRIES_FOR_NUMBERS) for piece in gadget.pieces]
        for last in onward:
            at, free = gadget.pieces.index(last), options[last]
            if self.growth.in_proportion and not is_printed:
                free = [n for n in range(free[0], free[-1] + 1) if n in JOINT_LENGTHS[self.parts]]
            for values in map(list, zip(*draws, strict=True)):
                if self.growth.squared and not is_printed:
                    a, b = values[:at] + values[at + 1 :]
                    free = [n for n in (a + b, abs(a - b)) if options[last][0] <= n <= options[last][-1]]
                for values[at] in free:
                    if holds(*values) and len(set(values)) == len(values):
                        return last, dict(zip(gadget.pieces, values, strict=True))
        raise Reject("no whole numbers suit the small figure")


def _count_fitting(gadget: Gadget, values: Mapping[str, int], own: str, joint: str) -> int:
    """How many answers near the true one suit the printed lengths of its own figure, were the joint not known."""

    def near(piece: str, lengths: Iterable[int]) -> list[int]:
        return [n for n in lengths if values[piece] / LOOSENESS <= n <= values[piece] * LOOSENESS]

    def holds(answer: int, length: int) -> bool:
        tried = {**values, own: answer, joint: length}
        return gadget.holds(*(tried[piece] for piece in gadget.pieces))

    lengths, printed = near(joint, JOINT_LENGTHS[TWELFTHS]), {values[p] for p in values if p not in (own, joint)}
    answers = set(near(own, (TWELFTHS * n for n in SMOOTH))) - printed
    return sum(any(holds(answer, length) for length in lengths) for answer in answers)


def _laid(rng: Rng, draft: Draft, gadget: Gadget, own: str, ends: Stroke) -> tuple[Draft, dict[str, complex]]:
    """The draft with the gadget's lines, in the first of its four positions that is plain; and the gadget's points."""
    for piece, is_mirrored in rng.shuffled(product((own, own[::-1]), (True, False))):
        points, circles = _moved(gadget, piece, ends, is_mirrored)
        lines = [(points[line[0]], points[line[-1]]) for line in gadget.lines]
        with suppress(Reject):
            if draft.spacing is SPARSE:
                _require_apart(circles, draft.circles, ends)
            dots = [at for name, at in points.items() if name not in own]
            grown = draft.adding(dots, lines, circles, may_cross=draft.spacing is DENSE)
            if all(gap(dot, *line) > EXACT for line in lines for dot in draft.dots if dot not in ends):
                return grown, points
    raise Reject("the small figure finds no room")


def _require_apart(new: Sequence[Ring], old: Sequence[Ring], ends: Stroke) -> None:
    """Circles overlap only if both pass through an end of the joint, and then only a little."""
    for pair in product(new, old):
        (centre, radius), (other, its_radius) = pair
        share_a_dot = any(all(abs(abs(end - c) - r) < EXACT for c, r in pair) for end in ends)
        least = 0.7 * max(radius, its_radius) if share_a_dot else radius + its_radius
        require(abs(centre - other) > least, "two circles overlap needlessly")


def _moved(gadget: Gadget, own: str, ends: Stroke, is_mirrored: bool) -> tuple[dict[str, complex], list[Ring]]:
    """Its points and circles, with its `own` piece laid on these ends."""
    start, end = gadget.points[own[0]], gadget.points[own[1]]

    def to(at: complex) -> complex:
        local = (at - start) / (end - start)
        return ends[0] + (ends[1] - ends[0]) * (local.conjugate() if is_mirrored else local)

    points = {name: to(at) for name, at in gadget.points.items()} | dict(zip(own, ends, strict=True))
    return points, [
        (to(centre), radius * abs((ends[1] - ends[0]) / (end - start))) for centre, radius in gadget.circles
    ]


def _marked(draft: Draft, gadget: Gadget, points: Mapping[str, complex], printed: Mapping[str, str]) -> Draft:
    taken = [note.words for note in draft.notes if note.kind != "length"]
    for a, b, c in map(tuple, gadget.squares):
        draft = draft.with_square((points[a], points[b], points[c]))
    for a, b, c in map(tuple, gadget.equal_angles):
        draft = draft.with_angle((points[a], points[b], points[c]), _unused(GREEK, taken))
    for piece, words in printed.items():
        draft = draft.with_length(points[piece[0]], points[piece[1]], words)
    for a, b in map(tuple, gadget.parallels):
        draft = draft.with_arrows(points[a], points[b], int(_unused(ARROW_COUNTS, taken)))
    return draft


def _unused(symbols: str, taken: Sequence[str]) -> str:
    left = [symbol for symbol in symbols if symbol not in taken]
    require(left, "every kind of mark is taken")
    return left[0]
