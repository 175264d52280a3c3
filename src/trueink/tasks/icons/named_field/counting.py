"""What the counting tasks share: their totals and answers, their layout, their findings and their audit."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, Any

from trueink.authoring import LARGE, SMALL, SQUARE, Axis, Integer, Operands, Rng, Shortcut, Solution, Task, require
from trueink.kit.placement import random_points, spread
from trueink.protocol.programs import Row, Rows
from trueink.tasks.icons.named_field.content import (
    CROWDED_ICONS,
    MOST_UNCROWDED,
    Field,
    Icon,
    centres,
    field_of,
    one_icon_changed,
    sizes_for,
)
from trueink.tasks.icons.named_field.dealing import Traits
from trueink.tasks.icons.named_field.scene import SCENE, FieldParams
from trueink.tasks.icons.packing import packed

_GROUPS_PROBED = 7


def totals(at_level_4: Sequence[int], at_level_5: Sequence[int]) -> Axis:
    """The axis of `icon_count`. Crowds come in tens."""
    return Axis(
        "The total of icons, apart from any references. It rises if a pinned `target_count` needs more.",
        (*range(10, MOST_UNCROWDED + 1), *range(50, at_level_5[-1] + 1, 10)),
        levels=(range(10, 13), range(14, 17), range(18, 21), at_level_4, at_level_5),
    )


class CountParams(FieldParams):
    icon_count: Annotated[int, totals((100, 110, 120), (260, 270, 280))]


def _rows(field: Field) -> list[Row]:
    return [
        Row(f"the {icon.color} {icon.shape}", (id,), {"shape": icon.shape, "color": icon.color})
        for id, icon in field.find().items()
    ]


ICONS = Rows(_rows, "icon")


def scattered(rng: Rng, looks: Sequence[Traits]) -> Field:
    """Icons of these shapes and colours, spread over a canvas that suits their number."""
    if len(looks) > MOST_UNCROWDED:
        points = packed(rng, centres(LARGE, CROWDED_ICONS), CROWDED_ICONS.spacing)
        require(len(points) >= len(looks), "no room is left")
        return field_of(LARGE, (Icon(at, *look) for at, look in zip(points, looks, strict=False)), crowded=True)
    canvas = SMALL if len(looks) <= 14 else SQUARE if len(looks) <= 20 else LARGE
    sizes = sizes_for(len(looks))
    points = spread((random_points(rng, centres(canvas, sizes), 200) for _ in looks), sizes.spacing, tries=3)
    return field_of(canvas, (Icon(at, *look) for at, look in zip(points, rng.shuffled(looks), strict=True)))


def with_findings(solution: Solution, field: Field, shape: str, **findings: Any) -> Solution:
    """The solution with the findings that every count has, and with these."""
    counts = {"icon_count": len(field.icons), "shape_count": len(field.find(shape=shape))}
    return replace(solution, findings={"counted_ids": solution.witnesses, **counts, **findings})


def group_sizes(field: Field, *traits: str) -> list[int]:
    """How many icons share each value of these traits, the commonest first."""
    groups = Counter(tuple(getattr(icon, trait) for trait in traits) for icon in field.icons)
    return sorted(groups.values(), reverse=True)


def _census(field: Field) -> list[float]:
    """The total, and the sizes of the groups of one shape, one colour and both, with nothing named."""
    census: list[float] = [len(field.icons)]
    for traits in (["shape"], ["color"], ["shape", "color"]):
        census += (group_sizes(field, *traits) + [0] * _GROUPS_PROBED)[:_GROUPS_PROBED]
    return census


def _whatever_the_places(field: Field, **operands: str) -> Any:
    return sorted((icon.shape, icon.color) for icon in field.icons), operands


def counting_task(
    question: str,
    solve: Callable[..., Solution],
    propose: Callable[[Rng, Any, int], tuple[Field, Operands]],
    counts: Sequence[tuple[int, int]],
    shortcuts: Sequence[Shortcut],
    params: type[CountParams] = CountParams,
    queries: Sequence[str] = ("single",),
    places_matter: bool = False,
    version: int = 2,
) -> Task:
    """`counts` has the lowest and the highest answer of each level. Any from 0 to the highest of all can be pinned."""
    levels = [range(lowest, highest + 1) for lowest, highest in counts]
    return Task(
        SCENE,
        question,
        solve,
        answer=Integer(range(levels[-1].stop), levels=levels, param="target_count", below="icon_count"),
        annotation="bbox_set",
        queries=queries,
        params=params,
        propose=propose,
        edits=one_icon_changed,
        identity=None if places_matter else _whatever_the_places,
        shortcuts=shortcuts,
        features=_census,
        version=version,
    )
