"""Which listed object is nearest, along the ground, to the center of the intersection?"""

from itertools import count
from typing import Annotated

from trueink.legacy.vocabulary import Axis, Between, Question, Rng, Solution, Style, Task, require, rounded
from trueink.picture import Picture
from trueink.tasks.three_d.street import scene
from trueink.tasks.three_d.street._distances import DistanceParams, apart, distances, merit, misleads
from trueink.tasks.three_d.street.scene import casting, plan, reading

_CONTEST = {0: [1, 2, 3]}


class Params(DistanceParams):
    # Any more at level 3, and the shape of a misleading layout would itself point at the answer.
    misleading_share: Annotated[float, plan.misleading(0.0, 0.3, 0.62, 0.8, 0.95)]
    distance_ratio: Annotated[
        float,
        Axis(
            "How many times as far as the nearest the runner-up is, at least.",
            Between(1.21, 1.8),
            levels=(1.8, 1.6, 1.38, 1.31, 1.24),
        ),
    ]


def build(rng: Rng, params: Params, style: Style) -> Question:
    actors = rng.shuffled(casting.cast(rng, params.vehicle_count, 4 - params.vehicle_count))
    misleading, cameras = rng.chance(params.misleading_share), count()
    (row,) = rng.choices(range(4), (3, 4, 4, 4))

    def choose(spots: casting.Spots) -> casting.Indices | None:
        metres = distances(spots)
        fair = apart(metres[:, 0], metres[:, 1:].min(axis=1), params.distance_ratio, 3)
        # Nor may the near end of a long rival be as near as the answer.
        fair &= (metres - spots.half_lengths[spots.layouts])[:, 1:].min(axis=1) > metres[:, 0] + 1
        # The answer should be in any row from the top, and mislead as aimed. The roads can rule out either.
        heights, camera = spots.pixels[spots.layouts, 1], next(cameras)
        if camera < 8:
            fair &= (heights < heights[:, :1]).sum(axis=1) == row
        if camera < 5 and misleading and row:
            fair &= misleads(spots, _CONTEST)[0]
        return casting.best(spots.layouts, fair, merit(spots, _CONTEST, misleading=misleading))

    staging = casting.stage(rng, params, actors, choose)
    options = scene.name_cards(rng, style, actors, params.correct_option_letter)
    return scene.question(rng, params, style, staging, options)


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
