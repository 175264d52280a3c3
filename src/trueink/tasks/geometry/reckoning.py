"""Chains of rules from a diagram's givens to its other sizes, in exact arithmetic. Stretches and arcs also add up."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from trueink.authoring import Step, require
from trueink.picture import Point
from trueink.picture.outline import bearing
from trueink.tasks.geometry.diagram import Diagram, Segment, place
from trueink.tasks.geometry.figure import MINUS

Value = Fraction | int


class Span(NamedTuple):
    """A size from one point of a track to another.

    A `length` runs along a line and an `arc` clockwise round a circle. An `angle`, an `area` and the `square` of a
    length each have a track of their own: the vertex, the corners and the segment.
    """

    kind: str
    track: Any
    start: Point
    end: Point


def stretch(line: Segment, one: Point, other: Point) -> Span:
    is_in_order = math.dist(line[0], one) < math.dist(line[0], other)
    return Span("length", line, one, other) if is_in_order else Span("length", line, other, one)


class Rule(NamedTuple):
    """The spans, each times its weight, add up to `total`. With no weights, the first two have the last two's product.

    `kind` is the key of its wording, and `parts` are the runs of points that fill that.
    """

    kind: str
    spans: tuple[Span, ...]
    weights: tuple[int, ...] = ()
    total: int = 0
    parts: tuple[tuple[Point, ...], ...] = ()

    def solved(self, index: int, values: Sequence[Value]) -> Value | None:
        """One span, from the values of the others. None if it is irrational."""
        if self.weights:
            rest = sum(
                weight * value
                for at, (weight, value) in enumerate(zip(self.weights, values, strict=True))
                if at != index
            )
            return _divided(self.total - rest, self.weights[index])
        product = values[index ^ 2] * values[index ^ 3]
        if self.spans[index] != self.spans[index ^ 1]:
            return _divided(product, values[index ^ 1])
        return exact_root(product)

    def slope(self, index: int, by: int, values: Sequence[Value]) -> Fraction:
        """How fast one span grows with another."""
        if self.weights:
            return Fraction(-self.weights[by], self.weights[index])
        return Fraction(values[index], values[by]) * (-1 if by == index ^ 1 else 1)

    def written(self, index: int, terms: Sequence[str]) -> str:
        """The other side of its equation, once one span stands alone."""
        if not self.weights:
            factors = [f"({term})" if "/" in term else term for term in terms]
            product = f"{factors[index ^ 2]} × {factors[index ^ 3]}"
            return (
                f"√({product})" if self.spans[index] == self.spans[index ^ 1] else f"{product} / {factors[index ^ 1]}"
            )
        own = self.weights[index]
        signed = [(self.total * own > 0, f"{abs(self.total)}°")] if self.total else []
        for at, (weight, term) in enumerate(zip(self.weights, terms, strict=True)):
            if at != index:
                signed.append((weight * own < 0, term if abs(weight) == 1 else f"{abs(weight)} × {term}"))
        side = _summed(sorted(signed, key=lambda term: not term[0]))
        return side if abs(own) == 1 else f"({side}) / {abs(own)}" if len(signed) > 1 else f"{side} / {abs(own)}"


def _divided(amount: Value, divisor: Value) -> Value:
    """Whole numbers stay ints, which are far quicker than fractions."""
    return Fraction(amount, divisor) if amount % divisor else amount // divisor


def exact_root(value: Value) -> Value | None:
    root = _divided(math.isqrt(value.numerator), math.isqrt(value.denominator))
    return root if root * root == value else None


def _summed(terms: Iterable[tuple[bool, str]]) -> str:
    return " ".join(f"{'+' if is_added else MINUS} {term}" for is_added, term in terms).removeprefix("+ ")


class Fact(NamedTuple):
    """It is given, or else follows by a rule, in which its span has this index."""

    span: Span
    value: Value
    rule: Rule | None = None
    position: int = 0


class Reckoning:
    """All that follows from the givens. It rejects givens that contradict a rule, or the order of the points."""

    def __init__(self, givens: Mapping[Span, int], rules: Iterable[Rule]) -> None:
        # The points of a track that facts link share one mapping, from each of them to where it truly lies.
        self._groups: dict[tuple[str, Any, Point], dict[Point, Value]] = {}
        self.facts: list[Fact] = []
        for span, value in sorted(givens.items()):
            self._learn(Fact(span, value))
        waiting, count = list(rules), 0
        while count != len(self.facts):
            count, waiting = len(self.facts), [rule for rule in waiting if not self._apply(rule)]
        groups = {id(group): (kind, track, group) for (kind, track, _), group in self._groups.items()}
        require(all(_is_in_order(*each) for each in groups.values()), "the givens fit no such figure")

    def value(self, span: Span) -> Value | None:
        group = self._groups.get(span[:3])
        if group is None or span.end not in group:
            return None
        size = group[span.end] - group[span.start]
        return size % 360 if span.kind == "arc" else size

    def __getitem__(self, span: Span) -> Value:
        value = self.value(span)
        require(value is not None, "a size does not follow from the marks")
        return value or 0

    def _apply(self, rule: Rule) -> bool:
        """Whether the rule is spent."""
        values = [self.value(span) for span in rule.spans]
        unknown = {span for span, value in zip(rule.spans, values, strict=True) if value is None}
        if len(unknown) > 1:
            return False
        require(all(value is None or value > 0 for value in values), "the givens fit no such figure")
        index = values.index(None) if unknown else 0
        found = rule.solved(index, [value or 0 for value in values])
        if not unknown:
            require(found == values[0], "the givens contradict each other")
        elif found is not None:
            self._learn(Fact(rule.spans[index], found, rule, index))
        return True

    def _learn(self, fact: Fact) -> None:
        kind, track, start, end = fact.span
        require(0 < fact.value < {"arc": 360, "angle": 180}.get(kind, math.inf), "the givens fit no such figure")
        kept, joined = (self._groups.setdefault((kind, track, at), {at: 0}) for at in (start, end))
        shift = kept[start] + fact.value - joined[end]
        for point, position in joined.items():
            kept[point], self._groups[kind, track, point] = position + shift, kept
        self.facts.append(fact)

    def route(self, span: Span) -> list[tuple[int, Fact]]:
        """The facts that lead from its start to its end, each with 1 if it is followed forwards and else -1."""
        links = defaultdict(list)
        for fact in self.facts:
            if fact.span[:2] == span[:2]:
                links[fact.span.start].append((fact.span.end, 1, fact))
                links[fact.span.end].append((fact.span.start, -1, fact))
        routes, reached = {span.start: list[tuple[int, Fact]]()}, [span.start]
        for point in reached:
            for other, sign, fact in links[point]:
                if other not in routes:
                    routes[other] = [*routes[point], (sign, fact)]
                    reached.append(other)
        return routes[span.end]


def _is_in_order(kind: str, track: Any, group: Mapping[Point, Value]) -> bool:
    if kind == "length":
        points = sorted(group, key=lambda point: math.dist(point, track[0]))
        return all(group[a] < group[b] for a, b in pairwise(points))
    if kind == "arc":
        points = sorted(group, key=lambda point: bearing(track.centre, point))
        arcs = [(group[b] - group[a]) % 360 for a, b in pairwise([*points, points[0]])]
        return all(arcs) and sum(arcs) == 360
    return True


class Derivation:
    """The part of a reckoning that leads to some goals, in an order in which each step rests on earlier ones."""

    def __init__(self, reckoning: Reckoning, goals: Iterable[Span]) -> None:
        self.reckoning, self.goals = reckoning, list(goals)
        # Each span on the way, with the facts that add up to it. One that is itself a fact has just that.
        self.routes: dict[Span, list[tuple[int, Fact]]] = {}
        for goal in self.goals:
            reckoning[goal]
            self._derive(goal)
        self.facts = [route[0][1] for span, route in self.routes.items() if route[0][1].span == span]
        self.deductions = [fact for fact in self.facts if fact.rule]

    def _derive(self, span: Span) -> None:
        if span not in self.routes:
            route = self.reckoning.route(span)
            fact = route[0][1]
            parts = [each.span for _, each in route] if fact.span != span else fact.rule.spans if fact.rule else ()
            for part in parts:
                if part != span:
                    self._derive(part)
            self.routes[span] = route

    def needed(self) -> list[Span]:
        """The givens that the goals change with. Others may be used on the way, and then cancel."""
        influences: dict[Span, Value] = defaultdict(int, dict.fromkeys(self.goals, 1))
        for span, route in reversed(self.routes.items()):
            fact = route[0][1]
            if fact.span != span:
                for sign, part in route:
                    influences[part.span] += sign * influences[span]
            elif rule := fact.rule:
                values = [self.reckoning[each] for each in rule.spans]
                for by, other in enumerate(rule.spans):
                    if other != span:
                        influences[other] += rule.slope(fact.position, by, values) * influences[span]
        return [fact.span for fact in self.facts if not fact.rule and influences[fact.span]]

    def explained(self, diagram: Diagram) -> list[Step]:
        """Steps that name the points and list the givens, then one for each sum and each deduction."""
        words, steps = _Words(diagram), []
        givens = [words.given(fact) for fact in self.facts if not fact.rule]
        for span, route in self.routes.items():
            fact, total = route[0][1], self.reckoning[span]
            if fact.span != span:
                turns = (total - sum(sign * part.value for sign, part in route)) // 360
                whole = [(turns > 0, f"{abs(turns) * 360}°")] if turns else []
                in_names = [(sign > 0, words.name(part.span)) for sign, part in route]
                in_sizes = [(sign > 0, words.size(part.span, part.value)) for sign, part in route]
                sides = [
                    _summed(sorted([*whole, *terms], key=lambda term: not term[0])) for terms in (in_names, in_sizes)
                ]
                steps.append(Step("sum", working=words.equation(span, sides, total)))
            elif rule := fact.rule:
                sizes = [words.size(each, self.reckoning[each]) for each in rule.spans]
                sides = [rule.written(fact.position, terms) for terms in (list(map(words.name, rule.spans)), sizes)]
                reason = Step(rule.kind, **dict(zip("abcd", map(words.run, rule.parts), strict=False)))
                steps.append(Step("deduction", reason=reason, working=words.equation(span, sides, total)))
        goals = [Step("goal", name=words.name(goal)) for goal in self.goals]
        return [*words.naming(), Step("givens", givens=givens, goals=goals), *steps]


class _Words:
    """A point with no letter is numbered when it is first spoken of."""

    def __init__(self, diagram: Diagram) -> None:
        self._letters, self._names, self._numbered = diagram.names, dict[Point, str](), 0

    def run(self, points: Iterable[Point]) -> str:
        points = list(points)
        for point in points:
            if point not in self._names:
                self._numbered += point not in self._letters
                self._names[point] = self._letters.get(point) or f"P{self._numbered}"
        return "".join(self._names[point] for point in points)

    def name(self, span: Span) -> str:
        if span.kind == "angle":
            return f"∠{self.run([span.track])}"
        if span.kind == "area":
            return f"area {self.run(span.track)}"
        return {"length": "{}", "square": "{}²", "arc": "arc {}"}[span.kind].format(self.run(span[2:]))

    def size(self, span: Span, value: Value) -> str:
        return f"{value}°" if span.kind in ("arc", "angle") else str(value)

    def given(self, fact: Fact) -> str:
        if fact.span.kind == "square":
            return f"{self.run(fact.span[2:])} = {exact_root(fact.value)}"
        return f"{self.name(fact.span)} = {self.size(fact.span, fact.value)}"

    def equation(self, span: Span, sides: Sequence[str], value: Value) -> str:
        return " = ".join(dict.fromkeys([self.name(span), *sides, self.size(span, value)]))

    def naming(self) -> list[Step]:
        points = [Step("named", name=name, dot=place(point)) for point, name in self._names.items()]
        return [Step("points", points=points)]
