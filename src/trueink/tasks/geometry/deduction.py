"""Chains of theorems from the marked angles to the others, in exact arithmetic."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from copy import copy
from fractions import Fraction
from heapq import heappop, heappush
from typing import NamedTuple

from trueink.protocol.vocabulary import Step, require
from trueink.tasks.geometry.figure import MINUS, Angle, Figure, Size
from trueink.tasks.geometry.theorems import Theorem, theorems

RIGHT = Size(90)


class Deduction(NamedTuple):
    angle: Angle
    theorem: Theorem


# In the order that they are made, each from marked angles and from the deductions before it.
Chain = tuple[Deduction, ...]


def chains(figure: Figure, marked: Iterable[Angle]) -> dict[Angle, Chain]:
    """A short chain to each angle that follows from these and from the right angles. It needs no sizes.

    As in Dijkstra's search, the angle with the shortest chain is settled next.
    """
    usable = theorems(figure)
    about = defaultdict(list)
    for index, theorem in enumerate(usable):
        for angle in theorem.weights:
            about[angle].append(index)
    unknowns = [len(theorem.weights) for theorem in usable]
    # For each settled angle, the angles that were deduced on the way to it, and then itself.
    ways: dict[Angle, tuple[Angle, ...]] = {}
    reasons: dict[Angle, Deduction] = {}
    waiting: list[tuple[int, int, Angle, tuple[Angle, ...]]]
    waiting = [(0, 0, angle, ()) for angle in sorted((*marked, *figure.right_angles))]
    while waiting:
        _, reason, angle, way = heappop(waiting)
        if angle in ways:
            continue
        ways[angle] = way
        if way:
            reasons[angle] = Deduction(angle, usable[reason])
        for index in about[angle]:
            unknowns[index] -= 1
            if unknowns[index] == 1:
                angles = usable[index].weights
                [last] = (each for each in angles if each not in ways)
                earlier = dict.fromkeys([step for each in angles if each != last for step in ways[each]])
                heappush(waiting, (len(earlier) + 1, index, last, (*earlier, last)))
    return {angle: tuple([reasons[step] for step in way]) for angle, way in ways.items()}


def chain_to(figure: Figure, angle: Angle) -> Chain:
    """The chain to an angle from all givens but its own."""
    found = chains(figure, [given for given in figure.givens if given != angle])
    require(found.get(angle), "the angle does not follow from the marks")
    return found[angle]


def premises(chain: Chain) -> list[Angle]:
    """The marked angles that a chain starts from."""
    deduced = {deduction.angle for deduction in chain}
    return list(dict.fromkeys(angle for _, theorem in chain for angle in theorem.weights if angle not in deduced))


def influences(chain: Chain) -> dict[Angle, float]:
    """For each premise, how many degrees the last angle grows when it grows by one. Halves are exact in floats."""
    found: dict[Angle, float] = defaultdict(float, {chain[-1].angle: 1.0})
    for angle, theorem in reversed(chain):
        influence = found.pop(angle, 0.0) / theorem.weights[angle]
        for other, weight in theorem.weights.items():
            if other != angle:
                found[other] -= weight * influence
    return dict(found)


def sizes_along(figure: Figure, chain: Iterable[Deduction]) -> dict[Angle, Size]:
    """The sizes of the marked angles, and of those that the chain deduces."""
    sizes = dict.fromkeys(figure.right_angles, RIGHT) | figure.givens
    for angle, (_, weights, total, _) in chain:
        others = [(weight, sizes[other]) for other, weight in weights.items() if other != angle]
        degrees = total - sum(weight * size.degrees for weight, size in others)
        times_x = -sum(weight * size.times_x for weight, size in others)
        sizes[angle] = Size(_divided(degrees, weights[angle]), _divided(times_x, weights[angle]))
    return sizes


def require_possible(figure: Figure, x: int = 0) -> None:
    """Reject givens that make an angle flat or no whole number, as a change of one number can."""
    everything = [chain[-1] for chain in chains(figure, figure.givens).values() if chain]
    sizes = [size.at(x) for size in sizes_along(figure, everything).values()]
    require(all(0 < size < 180 and size.denominator == 1 for size in sizes), "the givens fit no figure")


def _divided(amount: Fraction | int, divisor: int) -> Fraction | int:
    """Whole numbers stay ints, which are far quicker than fractions."""
    return Fraction(amount, divisor) if amount % divisor else amount // divisor


def explained(chain: Chain, sizes: Mapping[Angle, Size]) -> list[Step]:
    """A step that lists the premises, then one for each deduction. `sizes` is that of `sizes_along`."""
    marked = [
        Step("given", angle=angle, size=str(sizes[angle]), vertex=f"point-{angle[1]}") for angle in premises(chain)
    ]
    steps = [Step("givens", givens=marked)] if marked else []
    for angle, theorem in chain:
        in_names = _solved_for(angle, theorem, {other: f"∠{other}" for other in theorem.weights})
        in_sizes = _solved_for(angle, theorem, {other: str(sizes[other]) for other in theorem.weights})
        working = " = ".join(dict.fromkeys([in_names, in_sizes, str(sizes[angle])]))
        reason = Step(theorem.kind, **dict(zip("abcd", theorem.parts, strict=False)))
        steps.append(Step("deduction", reason=reason, angle=angle, vertex=f"point-{angle[1]}", working=working))
    return steps


def _solved_for(angle: Angle, theorem: Theorem, written: Mapping[Angle, str]) -> str:
    """The other side of the theorem's equation, once `angle` stands alone."""
    own = theorem.weights[angle]
    added, taken = [f"{theorem.total}°"] if theorem.total else [], list[str]()
    for other, weight in theorem.weights.items():
        if other != angle:
            term = written[other] if abs(weight) == 1 else f"{abs(weight)} × {written[other]}"
            (taken if weight * own > 0 else added).append(term)
    side = f" {MINUS} ".join([" + ".join(added), *taken])
    return side if abs(own) == 1 else f"({side}) / {abs(own)}" if taken else f"{side} / {abs(own)}"


class Freedom:
    """The ways in which a figure's lines can still turn. An angle is free until the marks fix its size.

    An angle is the heading of one line less that of another, so each mark is a linear equation in the headings. This
    keeps those equations in echelon form, without their constants.
    """

    def __init__(self, figure: Figure) -> None:
        self._mesh = figure.mesh
        self._rows: list[tuple[str, dict[str, int]]] = []
        for first, *others in figure.parallels:
            for other in others:
                self._add({first: 1, other: -1})
        for theorem in theorems(figure):
            if theorem.kind in ("base_angles", "folded"):
                self._add(self._in_headings(theorem.weights))
        for angle in figure.right_angles:
            self.fix(angle)

    @property
    def left(self) -> int:
        """How many more angles can be given. Turning the whole figure changes none."""
        return len(self._mesh.lines) - 1 - len(self._rows)

    def copy(self) -> "Freedom":
        twin = copy(self)
        twin._rows = list(self._rows)
        return twin

    def fix(self, angle: Angle) -> bool:
        """Give an angle a size. Returns whether it was free until now."""
        return self._add(self._in_headings({angle: 1}))

    def _in_headings(self, weights: Mapping[Angle, int]) -> dict[str, int]:
        row: dict[str, int] = defaultdict(int)
        for angle, weight in weights.items():
            first, second = self._mesh.lines_of(angle)
            row[second] += weight
            row[first] -= weight
        return row

    def _add(self, row: dict[str, int]) -> bool:
        for pivot, known in self._rows:
            if times := row.get(pivot):
                row = {line: row.get(line, 0) * known[pivot] - known.get(line, 0) * times for line in row | known}
        if row := {line: weight for line, weight in row.items() if weight}:
            self._rows.append((next(iter(row)), row))
        return bool(row)
