"""Ranks six lettered icons by their distance from a named one."""

import math
from collections.abc import Iterator
from typing import Annotated, Any

from trueink.authoring import LARGE, Axis, Between, Letter, Operands, Rng, Solution, Step, Task, only, require
from trueink.kit import cards
from trueink.records.annotation import rounded
from trueink.tasks.icons.named_field.content import Field, Icon, field_of
from trueink.tasks.icons.named_field.distance_layout import CANDIDATES, LEAST_MARGIN_PX, lay_out
from trueink.tasks.icons.named_field.distance_shortcuts import SHORTCUTS, candidates_alone
from trueink.tasks.icons.named_field.scene import SCENE, FieldParams
from trueink.tasks.icons.names import distinct_colors, distinct_shapes

RANKS = {
    "closest_to_named_reference_label": 1,
    "second_closest_to_named_reference_label": 2,
    "farthest_from_named_reference_label": 6,
}
# The row and column of each unlettered icon in a grid of shapes by colours. No icon stands out as the one copied.
_GRID = ((0, 0), (1, 0), (0, 1), (1, 1), (0, 2), (1, 2), (2, 0), (2, 1), (2, 2))


class Params(FieldParams):
    other_icon_count: Annotated[
        int, Axis("Unlettered icons besides the reference.", range(4, 9), levels=(4, 5, (5, 6, 7), (7, 8), 8))
    ]
    look_alikes: Annotated[
        bool, Axis("Whether others share its colour and its shape.", (False, True), levels=[False] + [True] * 4)
    ]
    distance_rank_margin_px: Annotated[
        float, Axis("The least gap between adjacent ranks.", Between(LEAST_MARGIN_PX, 48), draw=24.0)
    ]
    answer_gap_px: Annotated[
        float, Axis("The least gap beside the answer's rank.", Between(0, 48), levels=(48.0, 46.0, 44.0, 36.0, 24.0))
    ]


def propose(rng: Rng, params: Params, letter: str) -> tuple[Field, Operands]:
    """Every candidate is the answer from some unlettered icon. Only then is one of those named."""
    rank, margin = RANKS[params.query_id], params.distance_rank_margin_px
    # Gap n lies between the ranks n and n + 1.
    gaps = [max(margin, params.answer_gap_px) if n in (rank - 1, rank) else margin for n in range(1, CANDIDATES)]
    candidates, points = lay_out(rng, rank, gaps, params.other_icon_count + 1)

    shapes, colors = distinct_shapes(rng, len(_GRID) + CANDIDATES), distinct_colors(rng)
    if not params.look_alikes:
        looks = [(shapes[n], colors[n % len(colors)]) for n in range(len(points))]
    elif rng.chance(0.5):
        looks = [(shapes[row], colors[column]) for row, column in _GRID]
    else:
        looks = [(shapes[column], colors[row]) for row, column in _GRID]
    unlettered = [Icon(at, *look) for at, look in zip(points, looks, strict=False)]

    # Of five icons, the fifth has no other in its column of the grid.
    chosen = rng.randrange(4 if params.look_alikes and len(points) == 5 else min(len(points), CANDIDATES))
    options = cards.lettered(rng, chosen, (n for n in range(CANDIDATES) if n != chosen), letter)
    lettered = [Icon(candidates[n], shapes[len(_GRID) + n], rng.choice(colors), label) for label, n in options.items()]
    reference = unlettered[chosen]
    return field_of(LARGE, unlettered + lettered), {"color": reference.color, "shape": reference.shape, "rank": rank}


def solve(field: Field, color: str, shape: str, rank: int) -> Solution:
    reference_id, reference = only(field.find(color=color, shape=shape).items(), "icon of the named colour and shape")
    require(field.least_gap(reference) >= LEAST_MARGIN_PX, "two ranks are too close")
    ids, order = field.lettered(), field.letters_by_distance(reference)
    icons = field.find()
    distances = {letter: math.dist(icons[id].at, reference.at) for letter, id in ids.items()}
    answer = order[rank - 1]
    return Solution(
        answer,
        {"reference_icon": reference_id, "selected_candidate": ids[answer]},
        [
            Step("distance", letter=letter, id=id, length=field.in_percent(distances[letter]))
            for letter, id in ids.items()
        ],
        findings={
            "sorted_candidate_labels_by_distance": order,
            "sorted_candidate_ids": [ids[letter] for letter in order],
            "reference_id": reference_id,
            "selected_id": ids[answer],
        },
        entities={
            ids[letter]: {"distance_to_reference_px": rounded(distances[letter]), "distance_rank": place}
            for place, letter in enumerate(order, 1)
        },
        options=ids,
    )


def _reference_elsewhere(field: Field, rng: Rng, color: str, shape: str) -> Iterator[Field]:
    """The reference trades looks with another unlettered icon: first with the one whose ranks are the plainest."""
    reference = only(field.find(color=color, shape=shape).values(), "reference")
    for other in sorted(field.unlettered(), key=field.least_gap, reverse=True):
        yield field.with_icons(reference._replace(at=other.at), other._replace(at=reference.at))


def _whatever_the_letters(field: Field, color: str, shape: str) -> Any:
    return [(icon.at, icon.shape, icon.color, bool(icon.label)) for icon in field.icons], color, shape


REFERENCE_DISTANCE_RANK_LABEL = Task(
    SCENE,
    "Which lettered icon is closest to, second closest to or farthest from a named icon?",
    solve,
    answer=Letter(cards.LETTERS, param="correct_option_letter"),
    annotation="bbox_map",
    queries=list(RANKS),
    params=Params,
    propose=propose,
    edits=_reference_elsewhere,
    identity=_whatever_the_letters,
    shortcuts=SHORTCUTS,
    features=candidates_alone,
)
