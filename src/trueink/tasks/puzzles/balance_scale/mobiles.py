"""A mobile with one known ornament: its weight is carried up to the top rod, and down to the one that is asked."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, product
from math import lcm, prod
from operator import mul
from typing import NamedTuple

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, only, require
from trueink.tasks.puzzles.balance_scale.content import ASKED, Mobile
from trueink.tasks.puzzles.balance_scale.scene import SCENE, Params

# By level: the rods on the way below each end of the top rod, the idle rods tried, and the longest arm.
_BELOW, _IDLE, _LONGEST = ((0, 0), (0, 1), (1, 2), (3, 3), (4, 4)), (0, 1, 2, 3, 4), (6, 7, 9, 10, 11)
# A large prime would pass through every rod, and show in the printed weight.
_ANSWERS = (2, 3, 4, 5, 6, 8, 9, 10, 12, 14, 15, 16, 18, 20, 21, 24, 25, 27, 28, 30, 32, 35, 36, 40)
_HEAVIEST, _TOP_ARMS = 999, range(7, 17)
_SIDES = {"L": "left", "R": "right"}


class Move(NamedTuple):
    """Past one rod: `up` from an end, `across` the top rod, or `down` to an end. `near` is the arm of that end."""

    kind: str
    rod: str
    side: str
    near: int
    far: int

    @property
    def factor(self) -> Fraction:
        if self.kind == "across":
            return Fraction(self.near, self.far)
        whole = Fraction(self.near + self.far, self.far)
        return whole if self.kind == "up" else 1 / whole


def _ends(mobile: Mobile) -> tuple[str, str]:
    """The addresses of the known ornament and the asked one."""
    known = only((address for address, label in mobile.labels.items() if label != ASKED), "known ornament")
    return known, only(mobile.labels.keys() - {known}, "asked ornament")


def _moves(mobile: Mobile) -> list[Move]:
    known, asked = _ends(mobile)
    require(known[0] != asked[0], "both ornaments hang on one side")

    def move(kind: str, end: str) -> Move:
        left, right = mobile.rods[end[:-1]]
        return Move(kind, end[:-1], end[-1], *((left, right) if end[-1] == "L" else (right, left)))

    ups = [move("up", known[:length]) for length in range(len(known), 1, -1)]
    return [*ups, move("across", known[0]), *(move("down", asked[:length]) for length in range(2, len(asked) + 1))]


def _printed(mobile: Mobile) -> int:
    return int(mobile.labels[_ends(mobile)[0]])


def _solve(seen: Mobile) -> Solution:
    known, asked = _ends(seen)
    weight, steps = Fraction(_printed(seen)), []
    for move in _moves(seen):
        before, weight = weight, weight * move.factor
        require(weight.denominator == 1, "a load is not a whole number")
        words = {"place": f"rod-T{move.rod}", "side": _SIDES[move.side], "near": move.near, "far": move.far}
        steps.append(Step(move.kind, **words, length=move.near + move.far, before=int(before), after=int(weight)))
    findings = {"known": f"ornament-T{known}", "asked": f"ornament-T{asked}", "printed": _printed(seen)}
    return Solution(int(weight), f"ornament-T{asked}", steps, findings)


def _propose(rng: Rng, params: Params, aim: int) -> tuple[Mobile, Operands]:
    """Works back from the answer, with arms that keep every load whole."""
    level = params.level
    sides, depths = rng.shuffled("LR"), rng.shuffled(_BELOW[level - 1])
    asked, known = (side + "".join(rng.choices("LR", k=depth)) for side, depth in zip(sides, depths, strict=True))
    lengths = range(2, _LONGEST[level - 1] + 1)
    rods, weight = {}, aim
    way = [("up", asked[:length]) for length in range(len(asked), 1, -1)] + [("across", asked[0])]
    for kind, end in way + [("down", known[:length]) for length in range(2, len(known) + 1)]:
        allowed = _TOP_ARMS if kind == "across" and level > 3 else lengths
        for near, far in _in_any_order(rng, allowed):
            times, over = {"up": (near + far, far), "across": (near, far), "down": (far, near + far)}[kind]
            if near != far and near + far >= 5 and weight * times % over == 0:
                weight = weight * times // over
                rods[end[:-1]] = (near, far) if end[-1] == "L" else (far, near)
                break
        require(end[:-1] in rods, "no arms keep the load whole")
    mobile = Mobile(rods, {asked: ASKED, known: str(weight)})
    require(weight <= _HEAVIEST and mobile.hangs_freely, "the mobile is too heavy or too crowded")
    if level >= 3:
        require(_least_whole(mobile) != aim or rng.chance(0.08), "the arms alone give the weight")
    return _with_idle_rods(rng, mobile, lengths, _IDLE[level - 1]), {}


def _in_any_order(rng: Rng, lengths: Sequence[int]) -> Iterator[tuple[int, int]]:
    for _ in range(len(lengths) ** 2):
        yield rng.choice(lengths), rng.choice(lengths)


def _with_idle_rods(rng: Rng, mobile: Mobile, lengths: Sequence[int], tries: int) -> Mobile:
    deepest = max(map(len, mobile.rods))
    free = [
        end for end in mobile.offsets if end not in mobile.rods and end not in mobile.labels and len(end) <= deepest
    ]
    for end in rng.shuffled(free)[:tries]:
        fuller = replace(mobile, rods={**mobile.rods, end: (rng.choice(lengths), rng.choice(lengths[1:]))})
        if fuller.hangs_freely:
            mobile = fuller
    return mobile


def _edits(mobile: Mobile, rng: Rng) -> Iterator[Mobile]:
    """One arm grows or shrinks, or else the printed weight changes."""
    for change, rod, side in product((1, -1, 2, -2, 3, -3), rng.shuffled(mobile.rods), (0, 1)):
        left, right = mobile.rods[rod]
        arms = (left, right + change) if side else (left + change, right)
        edited = replace(mobile, rods={**mobile.rods, rod: arms})
        if min(arms) >= 2 and sum(arms) >= 5 and edited.hangs_freely:
            yield edited
    for weight in sorted(range(1, _HEAVIEST + 1), key=lambda weight: abs(weight - _printed(mobile))):
        yield replace(mobile, labels={**mobile.labels, _ends(mobile)[0]: str(weight)})


def _least_whole(seen: Mobile) -> int:
    """The least that the asked ornament can weigh if every load is whole, whatever is printed."""
    loads = accumulate((1 / move.factor for move in reversed(_moves(seen))), mul)
    return lcm(*(load.denominator for load in loads))


def _mistaken(change: Callable[[list[Move]], Sequence[Move]]) -> Callable[[Mobile], int]:
    return lambda seen: round(_printed(seen) * prod(move.factor for move in change(_moves(seen))))


MOBILE_MISSING_WEIGHT_VALUE = Task(
    SCENE,
    "What does one ornament of a balanced mobile weigh, given another?",
    _solve,
    answer=Integer(levels=[_ANSWERS[:9], _ANSWERS[:14], *[_ANSWERS] * 3]),
    annotation="bbox",
    propose=_propose,
    edits=_edits,
    features=lambda seen: [_printed(seen), len(seen.rods), *map(len, _ends(seen)), *seen.rods[""]],
    shortcuts=[
        Shortcut("the printed weight", _printed),
        Shortcut("the least weight that keeps every load whole", _least_whole),
        Shortcut("the top rod alone", _mistaken(lambda moves: [move for move in moves if move.kind == "across"])),
        Shortcut("skips the first rod", _mistaken(lambda moves: moves[1:])),
        Shortcut("skips the last rod", _mistaken(lambda moves: moves[:-1])),
        Shortcut("takes all arms as equal", _mistaken(lambda moves: [m._replace(near=m.far) for m in moves])),
        Shortcut("swaps the arms", _mistaken(lambda moves: [m._replace(near=m.far, far=m.near) for m in moves])),
    ],
)
