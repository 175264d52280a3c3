"""Chains of theorems from the marked angles to the others, in exact arithmetic."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from trueink.authoring import Step, require
from trueink.tasks.geometry.figure import MINUS, Angle, Figure, Line, Size
from trueink.tasks.geometry.theorems import Theorem, Theorems, of_ticks_and_folds, theorems

RIGHT = Size(90)


class Deduction(NamedTuple):
    angle: Angle
    theorem: Theorem


# In the order that they are made, each from marked angles and from the deductions before it.
Chain = tuple[Deduction, ...]


class Chains(Mapping[Angle, Chain]):
    """A short chain to each angle that follows from the marked ones. It needs no sizes.

    As in Dijkstra's search, the angle with the shortest chain is settled next. Few chains are ever written out.
    """

    def __init__(self, usable: Theorems, marked: Iterable[Angle]) -> None:
        # For each settled angle, a bit for each deduction on the way to it.
        self._ways: dict[Angle, int] = {}
        # The last step of each chain, after those that it rests on.
        self.deductions: dict[Angle, Deduction] = {}
        ways, listed, shortest = self._ways, usable.listed, dict[Angle, tuple[int, int]]()
        unknowns = [len(theorem.weights) for theorem in listed]
        waiting = [(0, 0, angle, 0) for angle in marked]
        while waiting:
            length, reason, angle, way = heappop(waiting)
            if angle in ways:
                continue
            if length:
                way |= 1 << len(self.deductions)
                self.deductions[angle] = Deduction(angle, listed[reason])
            ways[angle] = way
            for index in usable.about.get(angle, ()):
                unknowns[index] -= 1
                if unknowns[index] == 1:
                    earlier = 0
                    for each in listed[index].weights:
                        if each in ways:
                            earlier |= ways[each]
                        else:
                            last = each
                    rank = earlier.bit_count() + 1, index
                    if last not in shortest or rank < shortest[last]:
                        shortest[last] = rank
                        heappush(waiting, (*rank, last, earlier))

    def length(self, *angles: Angle) -> int:
        """How many deductions lead to these angles. None lead to one that is marked, or does not follow."""
        way = 0
        for angle in angles:
            way |= self._ways.get(angle, 0)
        return way.bit_count()

    def __getitem__(self, angle: Angle) -> Chain:
        chain: dict[Angle, Deduction] = {}

        def add(angle: Angle) -> None:
            if self._ways[angle] and angle not in chain:
                for other in self.deductions[angle].theorem.weights:
                    if other != angle:
                        add(other)
                chain[angle] = self.deductions[angle]

        add(angle)
        return tuple(chain.values())

    def __contains__(self, angle: object) -> bool:
        return angle in self._ways

    def __iter__(self) -> Iterator[Angle]:
        return iter(self._ways)

    def __len__(self) -> int:
        return len(self._ways)


_chains = lru_cache(maxsize=16)(Chains)


def chains(figure: Figure, marked: Iterable[Angle]) -> Chains:
    """The chains from these angles, and from the right angles."""
    return _chains(theorems(figure), tuple(sorted((*marked, *figure.right_angles))))


def chain_to(figure: Figure, angle: Angle, without: Angle = "") -> Chain:
    """The chain to an angle from all givens but its own, and any that it must do without."""
    found = chains(figure, [given for given in figure.givens if given not in (angle, without)])
    require(found.length(angle), "the angle does not follow from the marks")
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
        degrees: Fraction | int = total
        times_x: Fraction | int = 0
        for other, weight in weights.items():
            if other != angle:
                degrees -= weight * sizes[other].degrees
                times_x -= weight * sizes[other].times_x
        sizes[angle] = Size(_divided(degrees, weights[angle]), _divided(times_x, weights[angle]))
    return sizes


def require_possible(figure: Figure, x: int = 0) -> None:
    """Reject givens that make an angle flat or no whole number, as a change of one number can."""
    everything = chains(figure, figure.givens).deductions.values()
    sizes = [size.at(x) for size in sizes_along(figure, everything).values()]
    require(all(0 < size < 180 and size.denominator == 1 for size in sizes), "the givens fit no figure")


def _divided(amount: Fraction | int, divisor: int) -> Fraction | int:
    """Whole numbers stay ints, which are far quicker than fractions."""
    return Fraction(amount, divisor) if amount % divisor else amount // divisor


def explained(figure: Figure, chain: Chain, sizes: Mapping[Angle, Size]) -> list[Step]:
    """Steps that name the unlettered points and list the premises, then one for each deduction."""
    marked = [
        Step("given", angle=angle, size=str(sizes[angle]), vertex=f"point-{angle[1]}") for angle in premises(chain)
    ]
    named = [Step("named", name=name, dot=f"point-{name}") for name in sorted(figure.points) if name.islower()]
    steps = [Step("unlettered", points=named)] if named else []
    steps += [Step("givens", givens=marked)] if marked else []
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


class Tie(NamedTuple):
    """An angle is the heading of one line less that of another. So a mark fixes a weighted sum of headings."""

    kind: str
    weights: dict[Line, int]


def _in_headings(figure: Figure, weights: Mapping[Angle, int]) -> dict[Line, int]:
    row, mesh = defaultdict[Line, int](int), figure.mesh
    for angle, weight in weights.items():
        first, second = mesh.lines_of(angle)
        row[second] += weight
        row[first] -= weight
    return {line: weight for line, weight in row.items() if weight}


def ties(figure: Figure) -> list[Tie]:
    """What the arrows, squares, ticks and folds say."""
    return [
        *(Tie("parallel", {first: 1, other: -1}) for first, *others in figure.parallels for other in others),
        *(Tie("right", _in_headings(figure, {angle: 1})) for angle in figure.right_angles),
        *(
            Tie(theorem.kind, _in_headings(figure, theorem.weights))
            for theorem in of_ticks_and_folds(figure.mesh, figure.equal_sides, figure.folds)
            if theorem.kind in ("base_angles", "folded")
        ),
    ]


def are_independent(figure: Figure, givens: Iterable[Angle]) -> bool:
    """Whether no given follows from the other marks. This brings their equations to echelon form."""
    rows: list[tuple[Line, dict[Line, int]]] = []

    def is_new(row: dict[Line, int]) -> bool:
        for pivot, known in rows:
            if times := row.get(pivot):
                row = {line: row.get(line, 0) * known[pivot] - known.get(line, 0) * times for line in row | known}
        if row := {line: weight for line, weight in row.items() if weight}:
            rows.append((next(iter(row)), row))
        return bool(row)

    for tie in ties(figure):
        is_new(tie.weights)
    return all(is_new(_in_headings(figure, {angle: 1})) for angle in givens)
