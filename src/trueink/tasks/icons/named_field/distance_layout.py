"""Six candidates, and then unlettered icons from which each candidate would be the answer."""

from collections.abc import Sequence

import numpy as np

from trueink.authoring import LARGE, Reject, Rng
from trueink.kit.placement import has_room, random_points, spread, uniforms
from trueink.picture import Box, Point
from trueink.picture.outline import Array, polar
from trueink.tasks.icons.named_field.content import LARGE_ICONS, centres

CANDIDATES = 6
LEAST_MARGIN_PX = 8
_AREA = centres(LARGE, LARGE_ICONS)
_LETTERED_AREA = _AREA._replace(y1=_AREA.y1 - 28)
_DOWN_TO_LABEL_PX = 44
_POINTS_TRIED, _LAYOUTS_TRIED = 2500, 60
# The answers from the seventh to ninth unlettered icons. They never repeat one in a row or column of `distance_rank`'s
# grid of looks. These icons are never the reference, so the least margin does for them.
_SPARE_ANSWERS = (2, 4, 0)


def lay_out(rng: Rng, rank: int, least_gaps: Sequence[float], unlettered: int) -> tuple[list[Point], list[Point]]:
    """The candidates, and the unlettered points. From point n, up to the sixth, candidate n is at this `rank`.

    `least_gaps` are those between the first and second ranks, the second and third, and so on.
    """
    points = np.round(uniforms(rng, _POINTS_TRIED, 2) * (_AREA.width, _AREA.height) + (_AREA.x0, _AREA.y0))
    for _ in range(_LAYOUTS_TRIED):
        candidates = _ring(rng) if rank == CANDIDATES else _anywhere(rng)
        taken = [*candidates, *((x, y + _DOWN_TO_LABEL_PX) for x, y in candidates)]
        # A row for each candidate, and a column for each point.
        distances = np.sqrt([(points[:, 0] - x) ** 2 + (points[:, 1] - y) ** 2 for x, y in candidates])
        in_order = np.sort(distances, axis=0)
        gaps = np.diff(in_order, axis=0)
        is_answer = distances == in_order[rank - 1]
        # The extra pixel allows for an icon's box being slightly off its point.
        is_fair = (np.add(least_gaps, 1) <= gaps.T).all(axis=1)
        if all(_has_any_room(points[is_fair & row], taken) for row in is_answer):
            is_plain = gaps.min(axis=0) >= LEAST_MARGIN_PX
            pools = [*(is_fair & row for row in is_answer), *(is_plain & is_answer[n] for n in _SPARE_ANSWERS)]
            listed = (_listed(points[pool]) for pool in pools[:unlettered])
            return candidates, spread(listed, LARGE_ICONS.spacing, taken, tries=5)
    raise Reject("some candidate could never be the answer")


def _listed(points: Array) -> list[Point]:
    return [(x, y) for x, y in points.astype(int).tolist()]


def _has_any_room(points: Array, taken: Sequence[Point]) -> bool:
    return any(has_room(point, taken, LARGE_ICONS.spacing) for point in _listed(points))


def _anywhere(rng: Rng) -> list[Point]:
    return spread((random_points(rng, _LETTERED_AREA, 80) for _ in range(CANDIDATES)), 170)


def _ring(rng: Rng) -> list[Point]:
    """A loose ring, of varying centre and size. A candidate inside the others could never be the farthest."""
    radius, turn, stretch = rng.uniform(215, 290), rng.uniform(0, 360), rng.uniform(1, 1.18)
    ring = []
    for place in range(CANDIDATES):
        x, y = polar((0, 0), radius * rng.uniform(0.94, 1.06), turn + 60 * place + rng.uniform(-5, 5))
        ring.append((round(x * stretch), round(y)))
    (xs, ys), area = zip(*ring, strict=True), _LETTERED_AREA
    middles = Box(area.x0 - min(xs), area.y0 - min(ys), area.x1 - max(xs), area.y1 - max(ys))
    across, down = next(random_points(rng, middles, 1))
    return rng.shuffled((x + across, y + down) for x, y in ring)
