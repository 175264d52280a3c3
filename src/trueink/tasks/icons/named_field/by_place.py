"""Counts of a named shape on one side of a divide: the edge of a region, or midway between two icons."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from operator import and_
from typing import Annotated

from trueink.authoring import LARGE, Axis, Between, Operands, Rng, Shortcut, Solution, Step, only, require
from trueink.kit.placement import has_room, random_points, spread
from trueink.picture import Box, Point
from trueink.picture.outline import polar
from trueink.tasks.icons.named_field.content import (
    CROWDED_ICONS,
    MOST_UNCROWDED,
    Field,
    Icon,
    Region,
    Sizes,
    below_header,
    centres,
    field_of,
    sizes_for,
)
from trueink.tasks.icons.named_field.counting import CountParams, counting_task, totals, with_findings
from trueink.tasks.icons.named_field.dealing import deal
from trueink.tasks.icons.names import distinct_colors, distinct_shapes
from trueink.tasks.icons.packing import packed

_CLEARANCE_PX, _LEAST_MARGIN_PX = 16, 40
_COUNTS = [(0, 5), (0, 5), (0, 5), (10, 22), (28, 52)]
_MOST_UNCROWDED_COUNT = 11  # More than this may not fit on one side.
_SIDES = {"inside_region_count": "inside", "outside_region_count": "outside"}
_TWO_SIDES = ("one side", "the other")
_SEATINGS = 4
# Of the icons, on each side. In a crowd, a fuller side would show where the divide runs.
_LEAST_SHARE, _LEAST_SHARE_OF_A_CROWD = 0.3, 0.45


class TwoSidedParams(CountParams):
    icon_count: Annotated[int, totals((80, 90, 100), (180, 190, 200))]


class RegionParams(TwoSidedParams):
    region_shape: Annotated[str, Axis("The outline of the region.", ("box", "oval", "band"))]


class CloserParams(TwoSidedParams):
    distance_margin_px: Annotated[
        float,
        Axis(
            "The least difference between an icon's distances to the two references.",
            Between(_LEAST_MARGIN_PX, 140),
            levels=(140.0, 120.0, 100.0, 70.0, 50.0),
        ),
    ]


def _is_crowded(total: int, answer: int) -> bool:
    return total > MOST_UNCROWDED or answer > _MOST_UNCROWDED_COUNT


def _points(
    rng: Rng,
    counts: Sequence[bool],
    counts_at: Callable[[Point], bool | None],
    taken: Sequence[Point],
    *,
    crowded: bool,
) -> list[Point]:
    """A point for each icon, on the side that counts or on the other."""
    if not crowded:
        sizes = sizes_for(len(counts) + len(taken))
        area = centres(LARGE, sizes)
        pools = ((at for at in random_points(rng, area, 250) if counts_at(at) == wanted) for wanted in counts)
        return spread(pools, sizes.spacing, taken)
    free: dict[bool | None, list[Point]] = {True: [], False: [], None: []}
    for at in packed(rng, centres(LARGE, CROWDED_ICONS), CROWDED_ICONS.spacing):
        if has_room(at, taken, CROWDED_ICONS.spacing):
            free[counts_at(at)].append(at)
    require(all(len(free[side]) >= counts.count(side) for side in (True, False)), "no room is left")
    return [free[side].pop() for side in counts]


def _on_two_sides(
    rng: Rng,
    shapes: Sequence[str],
    colors: Sequence[str],
    total: int,
    answer: int,
    counts_at: Callable[[Point], bool | None],
    rough_rules: Sequence[Callable[[Point], bool]],
    taken: Sequence[Point] = (),
) -> tuple[list[Icon], str]:
    """Icons, and a shape of which `answer` stand on the side that counts. `counts_at` gives None near the divide.

    Each side's icons are seated a few times, and the seating is kept that the `rough_rules` miscount most.
    """
    crowded = _is_crowded(total, answer)
    kinds = list(product(shapes[:3] if crowded else shapes, _TWO_SIDES))
    hand, (asked, asked_side) = deal(rng, kinds, kinds, and_, total, answer)
    rng.shuffle(hand)
    counts = [side == asked_side for _, side in hand]
    least = (_LEAST_SHARE_OF_A_CROWD if total > MOST_UNCROWDED else _LEAST_SHARE) * total
    require(counts.count(True) >= least, "the side that counts is nearly empty")
    require(counts.count(False) >= min(least, (total - answer) // 2), "the other side is nearly empty")

    points = _points(rng, counts, counts_at, taken, crowded=crowded)

    def seating() -> list[tuple[Point, str]]:
        free = {side: rng.shuffled(shape for shape, its_side in hand if its_side == side) for side in _TWO_SIDES}
        return [(at, free[side].pop()) for at, (_, side) in zip(points, hand, strict=True)]

    def miscounts(seats: Sequence[tuple[Point, str]]) -> int:
        """Were rules always out by one, a learned table would mend them."""
        rough_counts = (sum(rule(at) for at, shape in seats if shape == asked) for rule in rough_rules)
        return sum(min(abs(count - answer), 2) for count in rough_counts)

    seats = max((seating() for _ in range(_SEATINGS)), key=miscounts)
    return [Icon(at, shape, rng.choice(colors)) for at, shape in seats], asked


def _region(rng: Rng, kind: str) -> Region:
    """About half of the panel, toward its left or its right, so that icons fit on both sides."""
    panel = below_header(LARGE).grown(-14)
    across, down = {"box": (620, 600), "oval": (700, 700), "band": (520, panel.height)}[kind]
    width, height = across + rng.uniform(-40, 40), min(panel.height, down + rng.uniform(0, 50))
    inset = rng.uniform(0, panel.width - width if kind == "band" else 30)
    x = rng.choice((panel.x0 + inset, panel.x1 - inset - width))
    y = panel.y0 + rng.choice((0.05, 0.95)) * (panel.height - height)
    return Region(Box(*map(round, (x, y, x + width, y + height))), is_oval=kind == "oval")


def _is_clear(region: Region, at: Point, sizes: Sizes) -> bool:
    side = sizes.largest + 2 * _CLEARANCE_PX
    return region.is_clear_of(Box.around(at, side, side))


def _is_in_the_half(region: Region, side: str, at: Point) -> bool:
    """Whether a point would count, were the region the whole of its half of the panel, left or right."""
    middle = LARGE.centre[0]
    return ((at[0] < middle) == (region.box.centre[0] < middle)) == (side == "inside")


def _propose_scoped(rng: Rng, params: RegionParams, answer: int) -> tuple[Field, Operands]:
    side, region, total = _SIDES[params.query_id], _region(rng, params.region_shape), max(params.icon_count, answer)
    crowded = _is_crowded(total, answer)
    sizes = CROWDED_ICONS if crowded else sizes_for(total)

    def counts_at(at: Point) -> bool | None:
        return region.holds(at) == (side == "inside") if _is_clear(region, at, sizes) else None

    by_half = [partial(_is_in_the_half, region, side)] if params.level >= 3 else []
    icons, shape = _on_two_sides(rng, distinct_shapes(rng, 4), distinct_colors(rng), total, answer, counts_at, by_half)
    return field_of(LARGE, icons, region, crowded=crowded), {"shape": shape, "side": side}


def _on_the_side(field: Field, side: str) -> list[str]:
    assert field.region, "its task always draws one"
    return [id for id, icon in field.find().items() if field.region.holds(icon.at) == (side == "inside")]


def _count_scoped(field: Field, shape: str, side: str) -> Solution:
    assert field.region, "its task always draws one"
    found, sizes, wanted = field.find(shape=shape), field.sizes, _on_the_side(field, side)
    require(all(_is_clear(field.region, icon.at, sizes) for icon in found.values()), "an icon is on the region's edge")
    steps = [Step("inside" if field.region.holds(icon.at) else "outside", id=id) for id, icon in found.items()]
    counted = [id for id in found if id in wanted]
    return with_findings(Solution(len(counted), counted, steps or [Step("none")]), field, shape, region_id="region")


def _is_nearer_on(axis: int, near: Point, far: Point, at: Point) -> bool:
    return abs(at[axis] - near[axis]) < abs(at[axis] - far[axis])


def _propose_closer(rng: Rng, params: CloserParams, answer: int) -> tuple[Field, Operands]:
    near_shape, far_shape, *shapes = distinct_shapes(rng, 6)
    colors, (x, y) = distinct_colors(rng), below_header(LARGE).centre
    middle = x + rng.uniform(-40, 40), y + rng.uniform(-40, 40)
    reach, heading = rng.uniform(200, 300), rng.uniform(0, 360)
    if params.level >= 3:  # Near an axis, that axis alone would tell the sides apart.
        heading = rng.choice((45, 135, 225, 315)) + rng.uniform(-10, 10)
    near_at, far_at = [(round(x), round(y)) for x, y in (polar(middle, way, heading) for way in (reach, -reach))]
    near, far = Icon(near_at, near_shape, rng.choice(colors)), Icon(far_at, far_shape, rng.choice(colors))

    def counts_at(at: Point) -> bool | None:
        lead = math.dist(at, far.at) - math.dist(at, near.at)
        # The extra pixel allows for an icon's box being slightly off its point.
        return lead > 0 if abs(lead) >= params.distance_margin_px + 1 else None

    total = max(params.icon_count, answer)
    by_axis = [partial(_is_nearer_on, axis, near.at, far.at) for axis in (0, 1) if params.level >= 3]
    icons, shape = _on_two_sides(rng, shapes, colors, total, answer, counts_at, by_axis, (near.at, far.at))
    references = {"near_color": near.color, "near_shape": near.shape, "far_color": far.color, "far_shape": far.shape}
    return field_of(LARGE, [near, far, *icons], crowded=_is_crowded(total, answer)), {"shape": shape, **references}


def _reference(field: Field, shape: str, color: str) -> tuple[str, Icon]:
    """Some prompts go on to call it by its shape alone, so no other icon may have that."""
    id, icon = only(field.find(shape=shape).items(), "icon of a reference's shape")
    require(icon.color == color, "a reference has another colour")
    return id, icon


def _count_closer(
    field: Field, shape: str, near_color: str, near_shape: str, far_color: str, far_shape: str
) -> Solution:
    (near_id, near), (far_id, far) = _reference(field, near_shape, near_color), _reference(field, far_shape, far_color)
    counted, steps = [], []
    for id, icon in field.find(shape=shape).items():
        to_near, to_far = math.dist(icon.at, near.at), math.dist(icon.at, far.at)
        require(abs(to_far - to_near) >= _LEAST_MARGIN_PX, "an icon is about as near to both")
        if to_near < to_far:
            counted.append(id)
        lengths = {"to_near": field.in_percent(to_near), "to_far": field.in_percent(to_far)}
        steps.append(Step("nearer" if to_near < to_far else "not_nearer", id=id, **lengths))
    solution = Solution(len(counted), counted, steps or [Step("none")])
    return with_findings(solution, field, shape, near_id=near_id, far_id=far_id)


def _place_of(field: Field, shape: str) -> Point:
    return only(field.find(shape=shape).values(), "reference").at


def _every_shape_nearer(field: Field, near_shape: str, far_shape: str) -> int:
    near, far = _place_of(field, near_shape), _place_of(field, far_shape)
    return sum(0 < math.dist(icon.at, near) < math.dist(icon.at, far) for icon in field.icons)


def _nearer_on_one_axis(axis: int | None, field: Field, shape: str, near_shape: str, far_shape: str) -> int:
    """With no `axis`, it takes the one on which the references lie farther apart."""
    near, far = _place_of(field, near_shape), _place_of(field, far_shape)
    if axis is None:
        axis = int(abs(near[1] - far[1]) > abs(near[0] - far[0]))
    return sum(_is_nearer_on(axis, near, far, icon.at) for icon in field.find(shape=shape).values())


def _in_half_of_the_panel(field: Field, shape: str, side: str) -> int:
    assert field.region, "its task always draws one"
    return sum(_is_in_the_half(field.region, side, icon.at) for icon in field.find(shape=shape).values())


_IGNORING_THE_SIDE = Shortcut("count the shape on both sides", lambda field, shape: len(field.find(shape=shape)))

SCOPED_ATTRIBUTE_COUNT = counting_task(
    "How many icons of a named shape lie inside, or outside, a marked region?",
    _count_scoped,
    _propose_scoped,
    _COUNTS,
    [
        _IGNORING_THE_SIDE,
        Shortcut("count every shape on that side", lambda field, side: len(_on_the_side(field, side))),
        Shortcut("take half of the panel for the region", _in_half_of_the_panel),
    ],
    RegionParams,
    queries=list(_SIDES),
    places_matter=True,
    version=3,
)

CLOSER_TO_REFERENCE_COUNT = counting_task(
    "How many icons of a named shape are nearer one named icon than another?",
    _count_closer,
    _propose_closer,
    _COUNTS,
    [
        _IGNORING_THE_SIDE,
        Shortcut("count every shape on that side", _every_shape_nearer),
        Shortcut("compare distances on one axis only: across", partial(_nearer_on_one_axis, 0)),
        Shortcut("compare distances on one axis only: down", partial(_nearer_on_one_axis, 1)),
        Shortcut("compare distances on one axis only: the references' longer", partial(_nearer_on_one_axis, None)),
    ],
    CloserParams,
    places_matter=True,
    version=3,
)
