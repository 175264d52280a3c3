"""Tasks that ask for the length marked x, in a diagram that was grown by gluing."""

import math
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from statistics import median
from typing import NamedTuple

from trueink.authoring import (
    Integer,
    Operands,
    Rng,
    Scene,
    Shortcut,
    Solution,
    Step,
    Task,
    TaskParams,
    least,
    only,
    require,
)
from trueink.picture import Point
from trueink.tasks.geometry.diagram import UNKNOWN, Diagram, Segment, Sheet, place
from trueink.tasks.geometry.gluing import Growth
from trueink.tasks.geometry.reckoning import Derivation, Reckoning, Rule, Span, exact_root, stretch

# Answers that a proportion can give without repeating a printed number.
WITH_FACTORS = (8, 9, 10, 12, 14, 15, 16, 18, 20, 21, 24, 27, 28, 30, 32, 36)


def span_of(diagram: Diagram, *ends: Point) -> Span:
    """The length between two dots of a line."""
    line = diagram.mesh.line(*ends)
    assert line, "a line joins the dots"
    return stretch(line, *ends)


def square_of(*ends: Point) -> Span:
    return Span("square", tuple(sorted(ends)), *sorted(ends))


def printed(diagram: Diagram) -> dict[Segment, int]:
    return {ends: int(words) for ends, words in sorted(diagram.lengths.items()) if words != UNKNOWN}


def asked(diagram: Diagram) -> Segment:
    return only((ends for ends, words in diagram.lengths.items() if words == UNKNOWN), "length marked x")


def edits(sheet: Sheet, rng: Rng) -> Iterator[Sheet]:
    """One printed length changes; or, where no such change leaves a whole answer, all are doubled."""
    diagram, numbers = sheet.diagram, printed(sheet.diagram)

    def changed(new: dict[Segment, int]) -> Sheet:
        return sheet._replace(
            diagram=replace(diagram, lengths={**diagram.lengths, **{k: str(n) for k, n in new.items()}})
        )

    order = rng.shuffled(numbers.items())
    for amount in range(1, 25):
        for ends, number in order:
            fitting = [n for n in (number + amount, number - amount) if 1 < n < 100 and amount <= max(3, number * 0.6)]
            yield from (changed({ends: n}) for n in fitting)
    yield changed({ends: 2 * number for ends, number in numbers.items()})


def measured(diagram: Diagram) -> float:
    return math.dist(*asked(diagram)) * median(n / math.dist(*ends) for ends, n in printed(diagram).items())


class Chain(NamedTuple):
    """A kind of diagram, and the rules that its solver finds in one."""

    growth: Growth
    rules: Callable[[Diagram], Iterable[Rule]]
    # It rejects lengths that obey the rules, and yet fit no figure.
    check: Callable[[Diagram, Reckoning], None] = lambda diagram, reckoning: None

    def propose(self, rng: Rng, params: TaskParams, aim: int) -> tuple[Sheet, Operands]:
        return self.growth.grow(rng, params.level, aim), {}

    def derivation(self, diagram: Diagram) -> Derivation:
        def span(ends: Segment) -> Span:
            return square_of(*ends) if self.growth.squared else span_of(diagram, *ends)

        givens = {span(ends): number ** (1 + self.growth.squared) for ends, number in printed(diagram).items()}
        reckoning = Reckoning(givens, self.rules(diagram))
        self.check(diagram, reckoning)
        return Derivation(reckoning, [span(asked(diagram))])

    def solve(self, diagram: Diagram) -> Solution:
        derivation = self.derivation(diagram)
        value = derivation.reckoning[derivation.goals[0]]
        answer = exact_root(value) if self.growth.squared else value
        require(answer and answer.denominator == 1, "the answer is no whole number")
        steps = derivation.explained(diagram)
        steps += [Step("root", square=str(value), root=str(answer))] if self.growth.squared else []
        witnesses = [(place(span.start), place(span.end)) for span in derivation.needed()]
        return Solution(int(answer or 0), witnesses, steps, {"deductions": len(derivation.deductions)})

    def _stopped_short(self, diagram: Diagram) -> int | None:
        *earlier, _ = self.derivation(diagram).deductions
        return round(float(earlier[-1].value) ** (0.5 if self.growth.squared else 1)) if earlier else None

    def _snapped(self, diagram: Diagram, among: Container[int] = range(1000)) -> set[int] | None:
        """Of the whole answers that the last rule gives, were its deduced premise any whole number, the nearest."""
        derivation = self.derivation(diagram)
        known, last = derivation.reckoning, derivation.deductions[-1]
        assert last.rule, "a deduction has a rule"
        values = [known[span] for span in last.rule.spans]
        deduced = [
            at
            for at, span in enumerate(last.rule.spans)
            if span != last.span and any(fact.rule for _, fact in derivation.routes[span])
        ]
        shift, answers = known[derivation.goals[0]] - last.value, set()
        for guess in range(2, 80) if deduced else ():
            tried = [guess ** (1 + self.growth.squared) if at == deduced[0] else v for at, v in enumerate(values)]
            value = (last.rule.solved(last.position, tried) or 0) + shift
            if value > 0 and value.denominator == 1 and (size := exact_root(value) if self.growth.squared else value):
                answers.add(int(size))
        drawn = measured(diagram)
        return least({answer: abs(answer - drawn) for answer in answers if answer in among}) or None

    def task(self, scene: Scene, question: str, answers: Integer, more: Sequence[Shortcut] = ()) -> Task:
        with_factors = Shortcut(
            "measure, and snap to a usual answer that the last rule allows", partial(self._snapped, among=WITH_FACTORS)
        )
        return Task(
            scene,
            question,
            self.solve,
            answer=answers,
            annotation="segment_set",
            propose=self.propose,
            edits=edits,
            identity=lambda diagram: sorted(printed(diagram).values()),
            shortcuts=(
                Shortcut("measure the picture", lambda diagram: round(measured(diagram))),
                Shortcut("measure, and snap to what the last rule allows", self._snapped),
                *[with_factors] * self.growth.in_proportion,
                Shortcut("stop one deduction short", self._stopped_short),
                Shortcut("a printed number", lambda diagram: set(printed(diagram).values())),
                Shortcut("half or twice a printed number", _halved_or_doubled),
                Shortcut("the sum or difference of two printed numbers", _two_together),
                *more,
            ),
        )


def _halved_or_doubled(diagram: Diagram) -> set[int]:
    return {size for number in printed(diagram).values() for size in (number // 2, 2 * number)}


def _two_together(diagram: Diagram) -> set[int]:
    return {size for a, b in combinations(printed(diagram).values(), 2) for size in (a + b, abs(a - b))}
