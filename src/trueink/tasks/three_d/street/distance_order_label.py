"""Which listed order of four objects runs from the nearest to the farthest from the center of the intersection?"""

from itertools import pairwise
from typing import Annotated

import numpy as np

from trueink.kit import cards
from trueink.legacy.vocabulary import Axis, Between, Question, Rng, Solution, Style, Task, only, require, rounded
from trueink.picture import Box, Element, Picture, group
from trueink.tasks.three_d.street import scene
from trueink.tasks.three_d.street._distances import DistanceParams, apart, distances, merit
from trueink.tasks.three_d.street.scene import casting, reading

_PAIRS = {0: [1], 2: [3]}


class Params(DistanceParams):
    distance_ratio: Annotated[
        float,
        Axis(
            "How many times as far the second is as the first, and the fourth as the third, at least.",
            Between(1.21, 1.55),
            levels=(1.55, 1.5, 1.45, 1.35, 1.25),
        ),
    ]


def _card(style: Style, letter: str, names: list[str], box: Box) -> Element:
    lines = [f"{rank}. {name}" for rank, name in enumerate(names, 1)]
    size = min(14, (box.width - 56) / max(style.font.width(line, 1) for line in lines))
    tops = [(box.x0 + 47, box.y0 + 16 + 23 * row) for row in range(4)]
    words = [style.text(line, top, size, "option_text", align="left") for line, top in zip(lines, tops, strict=True)]
    return cards.option_card(style, letter, box, [group(words)], text=", ".join(names))


def build(rng: Rng, params: Params, style: Style) -> Question:
    # All options agree on which pair is nearer, so that pair can be the shorter, which fits best.
    cast = casting.cast(rng, params.vehicle_count, 4 - params.vehicle_count)
    by_length = sorted(cast, key=lambda actor: actor.model.bounds[0, 1, 0])
    actors = rng.shuffled(by_length[:2]) + rng.shuffled(actor._replace(start=8) for actor in by_length[2:])
    misleading = rng.chance(params.misleading_share)

    def choose(spots: casting.Spots) -> casting.Indices | None:
        metres = distances(spots)
        ratios = np.array([params.distance_ratio, 1.21, params.distance_ratio])
        fair = apart(metres[:, :-1], metres[:, 1:], ratios, 2).all(axis=1)
        # The nearer of each pair would also tend to stand lower in the image.
        higher = spots.pixels[spots.layouts, 1] @ (-1, 1, -1, 1) / 60
        return casting.best(spots.layouts, np.asarray(fair), merit(spots, _PAIRS, misleading=misleading) + higher)

    staging = casting.stage(rng, params, actors, choose, zoom=0.9)
    a, b, c, d = (actor.name for actor in actors)
    orders = cards.lettered(rng, [a, b, c, d], [[a, b, d, c], [b, a, c, d], [b, a, d, c]], params.correct_option_letter)
    boxes = cards.slots(scene.PANEL.grown(-7)._replace(y0=scene.PANEL.y0 + 10), 4, 1, 7)
    options = [_card(style, letter, names, box) for (letter, names), box in zip(orders.items(), boxes, strict=True)]
    return scene.question(rng, params, style, staging, options)


def solve(picture: Picture) -> Solution:
    order = sorted(reading.objects(picture), key=lambda seen: seen.distance)
    require(all(apart(near.distance, far.distance) for near, far in pairwise(order)), "two objects are about as near")
    names, ids = [seen.name for seen in order], [seen.element.id for seen in order]
    card = only(picture.find("option", text=", ".join(names)), "option with the true order")
    return Solution(
        card.facts["label"],
        [seen.element for seen in order],
        near_to_far_names=names,
        near_to_far_ids=ids,
        near_to_far_m=[round(seen.distance, 1) for seen in order],
        candidate_ground_positions={seen.element.id: rounded(seen.ground) for seen in order},
        junction_id="junction",
    )


TASK = Task(Params, build, solve, answer="option_letter", annotation="bbox_sequence")
