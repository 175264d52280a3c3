"""How many triangles are similar to the shaded one, going by their printed sides or by the squared paper.

Up to level 3 the rest are multiples of three rival shapes, each of which differs from the shaded one in one side.
So two sides do not settle it, and the shaded shape need not be the commonest.
"""

import cmath
import math
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations, pairwise

from trueink.authoring import (
    LARGE,
    SMALL,
    Integer,
    Operands,
    Reject,
    Rng,
    Shortcut,
    Solution,
    Step,
    Task,
    TaskParams,
    only,
    require,
)
from trueink.kit.cards import slots
from trueink.picture import Box
from trueink.tasks.geometry.diagram import Diagram, Sheet, Triangle, place
from trueink.tasks.geometry.drafting import SPARSE, Draft
from trueink.tasks.geometry.length_chains import printed
from trueink.tasks.geometry.strokes import towards
from trueink.tasks.geometry.triangle_relations import scattering
from trueink.tasks.geometry.triangle_relations.scene import SCENE, is_triangle
from trueink.tasks.geometry.triangle_relations.squared_paper import Scatter, squared_sides, with_squared_paper

SHAPES = ((4, 5, 7), (4, 6, 7), (5, 6, 8), (5, 7, 8), (5, 7, 9), (5, 8, 9), (6, 7, 9), (6, 8, 9))
# Up to level 3: the triangles besides the shaded one; the columns and rows that they keep to; the answers.
LEVELS = (
    (3, (2, 2), range(1, 4)),
    (5, (3, 2), range(1, 5)),
    (11, (4, 3), range(6)),
)
TRIES_A_TRIANGLE = 250


def _rival(rng: Rng, shape: Sequence[int], role: int) -> list[int]:
    """The shape with one side a unit longer or shorter, and its sides still in order."""
    near = [[side + change * (at == role) for at, side in enumerate(shape)] for change in (-1, 1)]
    return rng.choice([sides for sides in near if sides[0] < sides[1] < sides[2] and is_triangle(*sides)])


def _sides(rng: Rng, count: int, similar: int) -> list[list[int]]:
    """The shaded triangle's, and then the others' in random order."""
    shape, unlike, least = rng.choice(SHAPES), count - similar, rng.randint(4, 7)
    cuts = [0, *sorted(rng.randint(0, unlike) for _ in range(2)), unlike]
    shapes = [list(shape)] * similar
    for role, (start, end) in enumerate(pairwise(cuts)):
        shapes += [_rival(rng, shape, role)] * (end - start)
    scales = [rng.randint(1, 3), *rng.choices(range(least, least + 3), k=count)]
    return [[side * scale for side in each] for each, scale in zip([shape, *rng.shuffled(shapes)], scales, strict=True)]


def _with_triangle(
    rng: Rng, draft: Draft, sides: Sequence[int], shape: Sequence[int], area: Box, radius: float
) -> Draft:
    """It is drawn loosely like the shaded one, whatever its own sides, in a circle of this radius."""
    for _ in range(TRIES_A_TRIANGLE):
        a, b, c = (side * rng.uniform(0.93, 1.07) for side in shape)
        corners = [
            0j,
            complex(c),
            cmath.rect(b, math.acos((b * b + c * c - a * a) / (2 * b * c)) * rng.choice((-1, 1))),
        ]
        middle = sum(corners) / 3
        turn = towards(rng.uniform(0, 360)) * radius / max(abs(corner - middle) for corner in corners)
        at = complex(*(rng.uniform(area[axis] + radius, area[axis + 2] - radius) for axis in (0, 1)))
        first, second, third = (at + (corner - middle) * turn for corner in corners)
        lines = (second, third), (first, third), (first, second)
        with suppress(Reject):
            grown = draft.adding((first, second, third), lines)
            for ends, side in zip(lines, sorted(sides), strict=True):
                grown = grown.with_length(*ends, str(side))
            return replace(grown, shaded=grown.shaded or ((first, second, third),))
    raise Reject("a triangle finds no room")


def propose(rng: Rng, params: TaskParams, aim: int) -> tuple[Sheet | Scatter, Operands]:
    if params.level > len(LEVELS):
        return scattering.scattered(rng, params.level, aim), {"lengths": "ruled"}
    count, grid, _ = LEVELS[params.level - 1]
    draft = Draft(LARGE if params.level > 2 else SMALL, SPARSE)
    rows = _sides(rng, count, aim)
    areas = rng.shuffled(slots(draft.room, *grid, 12))
    for sides, area in zip(rows, areas, strict=True):
        radius = min(area.width, area.height) / 2 * rng.uniform(0.85, 1)
        draft = _with_triangle(rng, draft, sides, rows[0], area, radius)
    return draft.finished(), {"lengths": "printed"}


def _by_triangle(diagram: Diagram | Scatter) -> tuple[list[int], dict[Triangle, list[int]]]:
    """The sides of the shaded triangle and of each other one, the shortest first. On paper they are squared."""
    if isinstance(diagram, Scatter):
        return squared_sides(diagram.model), {diagram.pixels(each): squared_sides(each) for each in diagram.others}
    numbers = printed(diagram)
    sides = {corners: sorted(numbers[ends] for ends in combinations(corners, 2)) for corners in diagram.mesh.triangles}
    require(all(is_triangle(*each) for each in sides.values()), "three lengths make no triangle")
    return sides.pop(only(diagram.shaded, "shaded triangle")), sides


def _in_proportion(sides: Sequence[int], model: Sequence[int], roles: Sequence[int] = range(3)) -> bool:
    return all(sides[i] * model[j] == sides[j] * model[i] for i, j in combinations(roles, 2))


def _lowest_terms(sides: Sequence[int]) -> str:
    return " : ".join(str(side // math.gcd(*sides)) for side in sides)


def solve(diagram: Diagram | Scatter) -> Solution:
    model, others = _by_triangle(diagram)
    steps, similar = [Step("model", sides=model, ratio=_lowest_terms(model))], []
    if isinstance(diagram, Scatter):
        steps.insert(0, Step("squared_sides"))
    for corners, sides in others.items():
        names, is_similar = [place(corner) for corner in corners], _in_proportion(sides, model)
        steps.append(
            Step("similar" if is_similar else "unlike", corners=names, sides=sides, ratio=_lowest_terms(sides))
        )
        similar += [names] * is_similar
    return Solution(len(similar), [name for names in similar for name in names], steps)


def _by_two_sides(diagram: Diagram | Scatter, roles: Sequence[int]) -> int:
    model, others = _by_triangle(diagram)
    return sum(_in_proportion(sides, model, roles) for sides in others.values())


def _by_the_numbers(diagram: Diagram | Scatter) -> int:
    """How many multiples of the shape the numbers could make, wherever they stand."""
    model, others = _by_triangle(diagram)
    left, count = Counter(side for sides in others.values() for side in sides), 0
    for scale in range(1, 13):
        wanted = [side // math.gcd(*model) * scale for side in model]
        found = min(left[side] for side in wanted)
        left.subtract(wanted * found)
        count += found
    return count


def _of_the_commonest_shape(diagram: Diagram | Scatter) -> int:
    return max(Counter(map(_lowest_terms, _by_triangle(diagram)[1].values())).values())


SIMILAR_TRIANGLE_COUNT = Task(
    with_squared_paper(SCENE, scattering.with_a_copy_spoiled),
    "How many triangles are similar to the shaded one, by their printed sides or the squared paper?",
    solve,
    answer=Integer(levels=[answers for *_, answers in (*LEVELS, *scattering.LEVELS.values())]),
    annotation="point_set",
    propose=propose,
    identity=lambda diagram: sorted(_by_triangle(diagram)[1].values()),
    shortcuts=(
        Shortcut("compare the two shorter sides only", partial(_by_two_sides, roles=(0, 1))),
        Shortcut("compare the shortest and longest sides only", partial(_by_two_sides, roles=(0, 2))),
        Shortcut("match the numbers, wherever they stand", _by_the_numbers),
        Shortcut("count the commonest shape, whatever the shaded one is", _of_the_commonest_shape),
    ),
    version=2,
)
