"""Which listed object is nearest, along the ground, to the center of the intersection?"""

from typing import Annotated

import numpy as np

from trueink.engine.annotation import rounded
from trueink.engine.params import Axis, Between, FourLetters
from trueink.engine.task import Question, Solution, Task
from trueink.errors import require
from trueink.kit.rng import Rng
from trueink.kit.style import Style
from trueink.picture import Picture
from trueink.tasks.three_d.street import scene
from trueink.tasks.three_d.street._distances import apart, distances
from trueink.tasks.three_d.street.scene import casting, plan, reading


class Params(plan.StreetParams):
    correct_option_letter: FourLetters
    vehicle_count: casting.VehicleCount
    distance_ratio: Annotated[
        float,
        Axis(
            "How many times as far as the nearest the runner-up is, at least.",
            Between(1.21, 1.8),
            levels=(1.8, 1.6, 1.45, 1.35, 1.25),
        ),
    ]


def build(rng: Rng, params: Params, style: Style) -> Question:
    actors = rng.shuffled(casting.cast(rng, params.vehicle_count, 4 - params.vehicle_count))
    misleading, ranks = rng.chance(params.misleading_share), (rng.randrange(4), rng.randrange(4))

    def choose(spots: casting.Spots) -> casting.Indices | None:
        """The first actor is nearest. It should be no likelier than the others to look central."""
        metres, by_box, by_foot = distances(spots)
        fair = apart(metres[:, 0], metres[:, 1:].min(axis=1), params.distance_ratio, 2.5)
        merit = 3 * sum((pixels.argmin(axis=1) > 0) == misleading for pixels in (by_box, by_foot))
        places = spots.pixels[spots.layouts]
        for middle, rank in zip((places.mean(axis=1, keepdims=True), plan.VIEW.centre), ranks, strict=True):
            away = np.linalg.norm(places - middle, axis=2)
            merit = merit - abs((away < away[:, :1]).sum(axis=1) - rank)
        return casting.best(spots.layouts, fair, np.asarray(merit))

    staging = casting.stage(rng, params, actors, choose)
    return scene.question(
        rng, params, style, staging, scene.name_cards(rng, style, actors, params.correct_option_letter)
    )


def solve(picture: Picture) -> Solution:
    options = reading.offered(picture)
    order = sorted(options, key=lambda letter: options[letter].distance)
    nearest, runner_up = (options[letter] for letter in order[:2])
    require(apart(nearest.distance, runner_up.distance), "two objects are about as near")
    return reading.chosen(
        picture,
        options,
        order[0],
        candidate_distances={letter: rounded(seen.distance) for letter, seen in options.items()},
        near_to_far_labels=order,
        nearest_m=round(nearest.distance, 1),
        runner_up_m=round(runner_up.distance, 1),
        runner_up_id=runner_up.element.id,
        runner_up_name=runner_up.name,
        junction_id="junction",
    )


TASK = Task(Params, build, solve, answer="option_letter", annotation="bbox")
