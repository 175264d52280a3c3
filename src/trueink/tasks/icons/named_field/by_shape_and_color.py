"""Counts by a rule on one named shape and one named colour."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import product

from trueink.authoring import Operands, Rng, Shortcut, Solution, Task, require
from trueink.protocol.programs import Has
from trueink.protocol.programs.conditions import Condition
from trueink.tasks.icons.named_field.content import MOST_UNCROWDED, Field
from trueink.tasks.icons.named_field.counting import ICONS, CountParams, counting_task, scattered, with_findings
from trueink.tasks.icons.named_field.dealing import Rule, deal
from trueink.tasks.icons.names import distinct_colors, distinct_shapes

_SHAPE, _COLOR = Has("shape"), Has("color")
_ONE_WITHOUT_THE_OTHER = {"shape": _SHAPE & ~_COLOR, "color": _COLOR & ~_SHAPE}
_EXCLUSIONS = {"shape_and_not_color_count": "shape", "color_and_not_shape_count": "color"}


def _propose(rule: Rule, rng: Rng, params: CountParams, answer: int, uncounted: int = 0) -> tuple[Field, Operands]:
    """At least `uncounted` icons do not count."""
    total = max(params.icon_count, answer + uncounted)
    shapes, colors = (4, 3) if total > MOST_UNCROWDED else (5, 4)
    kinds = list(product(distinct_shapes(rng, shapes), distinct_colors(rng)[:colors]))
    hand, (shape, color) = deal(rng, kinds, kinds, rule, total, answer)
    return scattered(rng, hand), {"shape": shape, "color": color}


def _propose_exclusion(rng: Rng, params: CountParams, answer: int) -> tuple[Field, Operands]:
    wanted = _EXCLUSIONS[params.query_id]
    rules: dict[str, Rule] = {
        "shape": lambda shape, color: shape and not color,
        "color": lambda shape, color: color and not shape,
    }
    field, operands = _propose(rules[wanted], rng, params, answer)
    return field, {**operands, "wanted": wanted}


def _count(condition: Condition, field: Field, shape: str, color: str) -> Solution:
    solution = ICONS.where(condition).count()(field, shape=shape, color=color)
    with_color, with_both = list(field.find(color=color)), list(field.find(shape=shape, color=color))
    return with_findings(
        solution,
        field,
        shape,
        color_count=len(with_color),
        both_count=len(with_both),
        shape_ids=list(field.find(shape=shape)),
        color_ids=with_color,
        both_ids=with_both,
    )


def _count_exactly_one(field: Field, shape: str, color: str) -> Solution:
    require(field.find(shape=shape, color=color), 'no icon has both, so "but not both" is not tested')
    return _count(_SHAPE ^ _COLOR, field, shape, color)


def _count_one_without_the_other(field: Field, shape: str, color: str, wanted: str) -> Solution:
    return _count(_ONE_WITHOUT_THE_OTHER[wanted], field, shape, color)


def _two_counts(field: Field, shape: str, color: str) -> tuple[int, int]:
    return len(field.find(shape=shape)), len(field.find(color=color))


def _sum_of_counts(field: Field, shape: str, color: str) -> int:
    return sum(_two_counts(field, shape, color))


def _total_less_counts(field: Field, shape: str, color: str) -> int:
    return len(field.icons) - _sum_of_counts(field, shape, color)


_IGNORING_THE_OVERLAP = (
    Shortcut("a table on the two counts", _two_counts),
    Shortcut("a table on the shape's count plus the colour's", _sum_of_counts),
    Shortcut("a table on the total less both counts", _total_less_counts),
    Shortcut("a table on the smaller count", lambda field, shape, color: min(_two_counts(field, shape, color))),
)


def _shortcuts(condition: Condition) -> list[Shortcut]:
    return [*ICONS.where(condition).count().weakened(), *_IGNORING_THE_OVERLAP]


def _task(question: str, condition: Condition, rule: Rule, counts: Sequence[tuple[int, int]]) -> Task:
    """The `rule` deals the icons and the `condition` counts them. The engine keeps only puzzles on which they agree."""
    return counting_task(question, partial(_count, condition), partial(_propose, rule), counts, _shortcuts(condition))


MULTI_ATTRIBUTE_AND_COUNT = _task(
    "How many icons have both a named shape and a named colour?",
    _SHAPE & _COLOR,
    lambda shape, color: shape and color,
    counts=[(0, 5), (0, 5), (0, 6), (6, 14), (16, 34)],
)

MULTI_ATTRIBUTE_OR_COUNT = _task(
    "How many icons have a named shape, a named colour, or both?",
    _SHAPE | _COLOR,
    lambda shape, color: shape or color,
    counts=[(0, 7), (4, 11), (7, 14), (45, 65), (120, 155)],
)

MULTI_ATTRIBUTE_COMPLEMENT_COUNT = _task(
    "How many icons have neither a named shape nor a named colour?",
    ~_SHAPE & ~_COLOR,
    lambda shape, color: not (shape or color),
    counts=[(0, 7), (3, 10), (4, 12), (45, 65), (120, 155)],
)

MULTI_ATTRIBUTE_XOR_COUNT = counting_task(
    "How many icons have a named shape or a named colour, but not both?",
    _count_exactly_one,
    partial(_propose, lambda shape, color: shape != color, uncounted=1),
    counts=[(0, 6), (2, 9), (3, 11), (38, 56), (100, 135)],
    shortcuts=_shortcuts(_SHAPE ^ _COLOR),
)

MULTI_ATTRIBUTE_EXCLUSION_COUNT = counting_task(
    "How many icons have a named shape but not a named colour, or the colour but not the shape?",
    _count_one_without_the_other,
    _propose_exclusion,
    counts=[(0, 5), (0, 5), (0, 6), (16, 32), (48, 78)],
    shortcuts=[
        replace(shortcut, queries=[query])
        for query, wanted in _EXCLUSIONS.items()
        for shortcut in _shortcuts(_ONE_WITHOUT_THE_OTHER[wanted])
    ],
    queries=list(_EXCLUSIONS),
)
