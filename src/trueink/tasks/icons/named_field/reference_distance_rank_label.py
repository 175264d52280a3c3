"""Which lettered icon is closest to, second closest to or farthest from a named icon?"""

import math
from itertools import pairwise
from typing import Annotated

import numpy as np

from trueink.errors import Reject, require
from trueink.kit import cards, icons
from trueink.kit.look import LARGE
from trueink.kit.placement import random_spots, room, spread, uniforms
from trueink.legacy.vocabulary import Axis, Between, Question, Rng, SixLetters, Solution, Style, Task, queries
from trueink.picture import Box, Picture
from trueink.records.annotation import rounded
from trueink.tasks.icons.named_field import scene

RANKS = {
    "closest_to_named_reference_label": 1,
    "second_closest_to_named_reference_label": 2,
    "farthest_from_named_reference_label": 6,
}
_AREA = scene.centres(LARGE)
_LETTERED_AREA = _AREA._replace(y1=_AREA.y1 - 28)
_TO_LABEL, _LEAST_MARGIN_PX = 44j, 8


class Params(scene.FieldParams):
    query_id: Annotated[str, queries(*RANKS)]
    correct_option_letter: SixLetters
    other_icon_count: Annotated[
        int, Axis("Unlettered icons besides the reference.", range(4, 9), levels=(4, 5, (5, 6, 7), (7, 8), 8))
    ]
    look_alikes: Annotated[
        bool, Axis("Whether others share its colour and its shape.", (False, True), levels=[False] + [True] * 4)
    ]
    distance_rank_margin_px: Annotated[
        float, Axis("The least gap between adjacent ranks.", Between(_LEAST_MARGIN_PX, 48), draw=24.0)
    ]
    answer_gap_px: Annotated[
        float, Axis("The least gap beside the answer's rank.", Between(0, 48), levels=(48.0, 46.0, 44.0, 36.0, 28.0))
    ]


def build(rng: Rng, params: Params, style: Style) -> Question:
    rank = RANKS[params.query_id]
    candidates, spots = _layout(rng, params, rank)
    shapes, colors = icons.distinct_shapes(rng, 15), icons.distinct_colors(rng)
    if params.look_alikes:
        # A grid of looks, in which no row or column repeats an answer, and none stands out as the one copied.
        grid = [*((n % 2, n // 2) for n in range(6)), (2, 0), (2, 1), (2, 2)]
        looks = [(shapes[a], colors[b]) for a, b in (grid if rng.chance(0.5) else map(reversed, grid))]
    else:
        looks = list(zip(shapes[:9], colors * 3, strict=False))
    # Five spots complete only a two by two grid.
    chosen = rng.randrange(6 if len(spots) > 5 else 4 if params.look_alikes else 5)
    options = cards.lettered(rng, chosen, (n for n in range(6) if n != chosen), params.correct_option_letter)
    items = [scene.Item(*look, spot) for look, spot in zip(looks, spots, strict=False)]
    items += [scene.Item(shapes[9 + n], rng.choice(colors), candidates[n], letter) for letter, n in options.items()]
    shape, color = looks[chosen]
    return scene.question(rng, style, params, LARGE, items, {"color": color, "shape": shape, "rank": rank})


def _layout(rng: Rng, params: Params, rank: int) -> tuple[list[complex], list[complex]]:
    """Six candidates, and unlettered spots. From spot n, up to the sixth, candidate n would be a fair answer."""
    # The extra pixel allows for an icon's box being slightly off its spot.
    least = np.full((5, 1), params.distance_rank_margin_px + 1)
    least[max(0, rank - 2) : rank] = max(params.distance_rank_margin_px, params.answer_gap_px) + 1
    spots = random_spots(rng, _AREA, 2500)
    for _ in range(60):
        candidates = _ring(rng) if rank == 6 else spread([random_spots(rng, _LETTERED_AREA, 80)] * 6, 170)
        taken = [at + way for at in candidates for way in (0, _TO_LABEL)]
        distances = abs(spots - np.array(candidates)[:, None])
        gaps = np.diff(np.sort(distances, axis=0), axis=0)
        fair = np.asarray((gaps >= least).all(axis=0))
        fair[fair] = room(spots[fair], taken) >= scene.SPACING_PX
        if len(set(distances[:, fair].argsort(axis=0)[rank - 1].tolist())) == 6:
            answers, plain = distances.argsort(axis=0)[rank - 1], gaps.min(axis=0) >= _LEAST_MARGIN_PX
            # Spots past the sixth are never the reference. They only need answers that fit the grid of looks.
            pools = [spots[fair & (answers == n)] for n in range(6)]
            pools += [spots[plain & (answers == n)] for n in (2, 4, 0)]
            return candidates, spread(pools[: params.other_icon_count + 1], scene.SPACING_PX, taken, tries=5)
    raise Reject("some candidate could never be the answer")


def _ring(rng: Rng) -> list[complex]:
    radius, (stray, slip) = rng.uniform(215, 290), uniforms(rng, 2, 6) - 0.5
    ring = radius * (1 + 0.12 * stray) * np.exp(1j * math.tau * ((np.arange(6) + 0.16 * slip) / 6 + rng.random()))
    ring += ring.real * rng.uniform(0, 0.18)
    x0, y0, x1, y1 = _LETTERED_AREA
    free = Box(x0 - ring.real.min(), y0 - ring.imag.min(), x1 - ring.real.max(), y1 - ring.imag.max())
    return rng.shuffled((random_spots(rng, free, 1) + ring).tolist())


def solve(picture: Picture, color: str, shape: str, rank: int) -> Solution:
    reference, options = scene.named(picture, color, shape), scene.lettered(picture)
    distance = {letter: math.dist(icon.centre, reference.centre) for letter, icon in options.items()}
    order = sorted(distance, key=distance.__getitem__)
    require(all(distance[b] - distance[a] >= _LEAST_MARGIN_PX for a, b in pairwise(order)), "two ranks are too close")
    selected = options[order[rank - 1]]
    ranked = {
        options[letter].id: {"distance_to_reference_px": rounded(distance[letter]), "distance_rank": place}
        for place, letter in enumerate(order, 1)
    }
    return Solution(
        order[rank - 1],
        {"reference_icon": reference, "selected_candidate": selected},
        entities=ranked,
        sorted_candidate_labels_by_distance=order,
        sorted_candidate_ids=list(ranked),
        reference_id=reference.id,
        selected_id=selected.id,
    )


TASK = Task(Params, build, solve, answer="option_letter", annotation="bbox_map")
