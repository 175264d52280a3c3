"""Lengths: right round a plate, and along a chain of dimensions."""

from collections import Counter
from collections.abc import Iterable

from trueink.authoring import Integer, Shortcut, Solution, Step, Task
from trueink.tasks.geometry.composite_shape.measuring import Positions, Route, Survey, as_measured, as_sum, length_of
from trueink.tasks.geometry.composite_shape.plan import Part, Plan, Span, place
from trueink.tasks.geometry.composite_shape.scene import MARKINGS, PLATES, SCENE, identity, of_two_numbers, plates

SQUARE_PLATES = [recipe._replace(slants=0) for recipe in PLATES]


def _sides(part: Part, positions: Positions) -> list[int]:
    return [length_of(Span.of(side), positions) for side in part.sides]


def _perimeter(parts: Iterable[Part], positions: Positions) -> int:
    return sum(sum(_sides(part, positions)) for part in parts)


def solve_perimeter(plan: Plan) -> Solution:
    survey = Survey(plan)
    steps, totals = survey.explained(), []
    for part in plan.parts:
        sides = _sides(part, survey.positions)
        totals.append(sum(sides))
        kind = "round_a_piece" if part.shaded else "round_a_hole"
        steps.append(Step(kind, corner=place(part.corners[0]), terms=as_sum(sides), total=totals[-1]))
    if len(totals) > 1:
        steps.append(Step("total", terms=as_sum(totals), total=sum(totals)))
    return Solution(sum(totals), [(place(a), place(b)) for part in plan.parts for a, b in part.sides], steps)


PERIMETER_VALUE = Task(
    SCENE,
    "How long is the whole boundary of a plate with notches and holes?",
    solve_perimeter,
    answer=Integer(among=60),
    annotation="segment_set",
    sample=plates(SQUARE_PLATES, MARKINGS),
    identity=identity,
    shortcuts=(
        Shortcut("the bounding box", lambda plan: 2 * sum(max(each.values()) for each in Survey(plan).positions)),
        Shortcut("overlook the holes", lambda plan: _perimeter(plan.parts[:1], Survey(plan).positions)),
        Shortcut("twice the sum of the printed numbers", lambda plan: 2 * sum(plan.lengths.values())),
        Shortcut("measure the picture", lambda plan: _perimeter(plan.parts, as_measured(plan))),
    ),
)


def _asked(plan: Plan) -> Span:
    assert plan.asked, "this task's plans all have an x"
    return plan.asked


def solve_missing(plan: Plan) -> Solution:
    survey, asked = Survey(plan), _asked(plan)
    route, weights = survey.route(asked), Counter[Span]()
    for sign, span in route:
        for inner_sign, printed in survey.copies[span].route if span in survey.copies else ((1, span),):
            weights[printed] += sign * inner_sign
    steps = [
        *survey.copied(span for _, span in route),
        Step("down_x" if asked.axis else "across_x", number=asked.number),
        *survey.followed(route[: end + 1] for end in range(len(route))),
        Step("other_end"),
    ]
    return Solution(survey.along(route), [span.number for span, weight in weights.items() if weight], steps)


def _along(plan: Plan, part: slice, signed: bool = True) -> int:
    survey = Survey(plan)
    route: Route = tuple((sign if signed else 1, span) for sign, span in survey.route(_asked(plan))[part])
    return survey.along(route)


CHAINS = (range(2, 3), range(3, 4), range(4, 7), range(8, 12), range(17, 24))
WIDER_GAPS = (range(3, 41), range(3, 31), range(2, 21), range(2, 10), range(2, 10))
MISSING_LENGTH_VALUE = Task(
    SCENE,
    "How long is the dimension marked x, by a chain of other dimensions?",
    solve_missing,
    answer=Integer(among=50),
    annotation="bbox_set",
    sample=plates(
        SQUARE_PLATES,
        [each._replace(chain=chain, gaps=gaps) for each, chain, gaps in zip(MARKINGS, CHAINS, WIDER_GAPS, strict=True)],
    ),
    identity=identity,
    shortcuts=(
        Shortcut("measure the picture", lambda plan: length_of(_asked(plan), as_measured(plan))),
        Shortcut("add every link of the chain", lambda plan: _along(plan, slice(None), signed=False)),
        Shortcut("leave out the last link", lambda plan: _along(plan, slice(-1))),
        of_two_numbers("the sum of two printed numbers", lambda a, b: a + b),
        of_two_numbers("the difference of two printed numbers", lambda a, b: b - a),
    ),
)
