"""A shape bounded by semicircles on one line, as an arbelos is, and the multiple of π that is its area."""

from collections.abc import Iterable
from fractions import Fraction

from trueink.authoring import Integer, Rng, Shortcut, Solution, Step, Task, TaskParams, require
from trueink.tasks.geometry.composite_shape.dimensioning import Marking, dimensioned, page_at
from trueink.tasks.geometry.composite_shape.measuring import Positions, Survey, as_measured, as_sum, length_of
from trueink.tasks.geometry.composite_shape.plan import Plan, Semicircle, place
from trueink.tasks.geometry.composite_shape.scene import A_PRODUCT, SCENE, identity

# For each level, the count of semicircles and their marking. Even gaps make the answer a whole number.
LEVELS = (
    (3, Marking(range(2, 31, 2), reach=2)),
    (4, Marking(range(2, 21, 2), reach=2)),
    (7, Marking(range(2, 17, 2), reach=3)),
    (14, Marking(range(2, 13, 2), reach=4)),
    (27, Marking(range(2, 9, 2), reach=7)),
)
DEEPEST = 8


def _winding(rng: Rng, count: int) -> list[Semicircle]:
    """Two semicircles end at each station, and none cross. They are opened and closed as brackets are."""
    begun: dict[int, list[int]] = {-1: [], 1: []}
    found = []
    for station in range(count):
        unclosed, left = len(begun[-1]) + len(begun[1]), count - 1 - station
        fewest, most = (2, min(DEEPEST, 2 * left)) if left else (0, 0)
        counts = [n for n in range(3) if n <= unclosed and fewest <= unclosed + 2 - 2 * n <= most]
        # Closing both at once, just after they began, makes a mere dot of a circle.
        are_fresh = all(stations[-1:] == [station - 1] for stations in begun.values())
        [closed] = rng.choices(counts, [(2, 2, 0.5 if are_fresh else 3)[n] for n in counts])
        first = rng.choice((-1, 1))
        ways = [first, first if rng.chance(0.3) else -first]
        for way in ways[:closed]:
            way = way if begun[way] else -way
            start = begun[way].pop()
            found.append(Semicircle((start, 0), (station, 0), way, shaded=len(begun[way]) % 2 == 0))
        for way in ways[closed:]:
            begun[way].append(station)
    require(len({each[:3] for each in found}) == count, "two semicircles coincide")
    return found


def sample(rng: Rng, params: TaskParams) -> Plan:
    count, marking = LEVELS[params.level - 1]
    semicircles = _winding(rng, count)
    require(params.level < 3 or not all(each.shaded for each in semicircles), "nothing is cut out")
    return dimensioned(rng, Plan(*page_at(rng, params.level), semicircles=tuple(semicircles)), marking)


def _coefficient(semicircles: Iterable[Semicircle], positions: Positions) -> Fraction:
    return Fraction(
        sum((1 if each.shaded else -1) * length_of(each.diameter, positions) ** 2 for each in semicircles), 8
    )


def solve(plan: Plan) -> Solution:
    survey, names = Survey(plan), [place(each.apex, "apex") for each in plan.semicircles]
    xs = survey.positions[0]
    require(all(position % 2 == 0 for position in xs.values()), "a radius is no whole number")
    steps, squares = [*survey.explained(), Step("half_discs")], []
    for name, each in zip(names, plan.semicircles, strict=True):
        radius, kind = length_of(each.diameter, survey.positions) // 2, "added" if each.shaded else "taken"
        squares.append(radius**2 if each.shaded else -(radius**2))
        steps.append(Step(kind, arc=name, left=xs[each.left[0]], right=xs[each.right[0]], radius=radius))
    answer = sum(squares) // 2
    return Solution(answer, names, [*steps, Step("times_pi", terms=as_sum(squares), total=answer)])


def _guess(semicircles: Iterable[Semicircle], plan: Plan) -> int:
    return round(_coefficient(semicircles, Survey(plan).positions))


PI_COEFFICIENT_VALUE = Task(
    SCENE,
    "What multiple of π is the area of a shape that semicircles bound?",
    solve,
    answer=Integer(among=200),
    annotation="point_set",
    sample=sample,
    identity=lambda plan: (identity(plan), sorted((each.shaded, each.way) for each in plan.semicircles)),
    shortcuts=(
        Shortcut("overlook the cut-outs", lambda plan: _guess((s for s in plan.semicircles if s.shaded), plan)),
        Shortcut("add them all", lambda plan: _guess((s._replace(shaded=True) for s in plan.semicircles), plan)),
        Shortcut("the circle on the whole width", lambda plan: max(Survey(plan).positions[0].values()) ** 2 // 4),
        Shortcut("measure the picture", lambda plan: round(_coefficient(plan.semicircles, as_measured(plan)))),
        A_PRODUCT,
    ),
)
