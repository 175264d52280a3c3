"""Counts that go by shape alone."""

from functools import partial
from itertools import permutations

from trueink.authoring import Operands, Rng, Shortcut, Solution
from trueink.protocol.programs import Arg, Has
from trueink.tasks.icons.named_field.content import MOST_UNCROWDED, Field
from trueink.tasks.icons.named_field.counting import (
    ICONS,
    CountParams,
    counting_task,
    group_sizes,
    scattered,
    with_findings,
)
from trueink.tasks.icons.named_field.dealing import Rule, deal
from trueink.tasks.icons.names import distinct_colors, distinct_shapes

_WITH_THE_SHAPE = ICONS.where(Has("shape")).count()
_WITH_EITHER_SHAPE = ICONS.where(Has("shape") | Has("shape", Arg("old_shape"))).count()
_WITHOUT_THE_SHAPE = ICONS.where(~Has("shape")).count()


def _propose(
    rule: Rule, operands: tuple[str, ...], rng: Rng, params: CountParams, answer: int
) -> tuple[Field, Operands]:
    """A question that names a shape for each of `operands`."""
    total = max(params.icon_count, answer)
    shapes, colors = distinct_shapes(rng, 4 if total > MOST_UNCROWDED else 7), distinct_colors(rng)
    kinds, questions = [(shape,) for shape in shapes], list(permutations(shapes, len(operands)))
    hand, asked = deal(rng, kinds, questions, rule, total, answer)
    field = scattered(rng, [(shape, rng.choice(colors)) for (shape,) in hand])
    return field, dict(zip(operands, asked, strict=True))


def _count_shape(field: Field, shape: str) -> Solution:
    return with_findings(_WITH_THE_SHAPE(field, shape=shape), field, shape)


def _count_after_the_change(field: Field, shape: str, old_shape: str) -> Solution:
    solution = _WITH_EITHER_SHAPE(field, shape=shape, old_shape=old_shape)
    return with_findings(solution, field, shape, old_shape_count=len(field.find(shape=old_shape)))


def _count_the_rest(field: Field, shape: str) -> Solution:
    solution = _WITHOUT_THE_SHAPE(field, shape=shape)
    return with_findings(solution, field, shape, removed_ids=list(field.find(shape=shape)))


SINGLE_ATTRIBUTE_MEMBERSHIP_COUNT = counting_task(
    "How many icons have a named shape?",
    _count_shape,
    partial(_propose, lambda shape: shape, ("shape",)),
    counts=[(0, 5), (0, 5), (0, 6), (20, 35), (35, 95)],
    shortcuts=[
        *_WITH_THE_SHAPE.weakened(),
        Shortcut("count the commonest shape", lambda field: group_sizes(field, "shape")[0]),
    ],
)

COUNTERFACTUAL_ATTRIBUTE_COUNT = counting_task(
    "How many icons would have a named shape if all of another shape turned into it?",
    _count_after_the_change,
    partial(_propose, lambda shape, old_shape: shape or old_shape, ("shape", "old_shape")),
    counts=[(0, 6), (2, 8), (3, 10), (45, 65), (120, 155)],
    shortcuts=[
        *_WITH_EITHER_SHAPE.weakened(),
        Shortcut("count the two commonest shapes", lambda field: sum(group_sizes(field, "shape")[:2])),
    ],
)

COUNTERFACTUAL_TOTAL_COUNT = counting_task(
    "How many icons would remain if all of a named shape were removed?",
    _count_the_rest,
    partial(_propose, lambda shape: not shape, ("shape",)),
    # Most of the icons remain. To leave under half, the named shape would have to be the commonest.
    counts=[(3, 9), (8, 13), (12, 17), (72, 92), (185, 215)],
    shortcuts=[
        *_WITHOUT_THE_SHAPE.weakened(),
        Shortcut("remove the commonest shape", lambda field: len(field.icons) - group_sizes(field, "shape")[0]),
    ],
)
