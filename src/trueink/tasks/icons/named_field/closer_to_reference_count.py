"""How many icons of a named shape are nearer one named icon than another?"""

import cmath
import math
from typing import Annotated

from trueink.kit import icons
from trueink.kit.placement import random_spots
from trueink.legacy.vocabulary import LARGE, Axis, Between, Question, Rng, Solution, Style, Task, require
from trueink.picture import Picture
from trueink.tasks.icons.named_field import scene
from trueink.tasks.icons.named_field._counting import CountParams, on_two_sides, tally

_LEAST_MARGIN_PX = 40


class Params(CountParams):
    distance_margin_px: Annotated[
        float,
        Axis(
            "The least difference between an icon's distances to the two references.",
            Between(_LEAST_MARGIN_PX, 140),
            levels=(140.0, 120.0, 100.0, 80.0, 60.0),
        ),
    ]


def build(rng: Rng, params: Params, style: Style) -> Question:
    area, colors = scene.centres(LARGE), icons.distinct_colors(rng)
    near_shape, far_shape, *shapes = icons.distinct_shapes(rng, 6)
    middle = complex(*area.centre) + complex(rng.uniform(-40, 40), rng.uniform(-40, 40))
    reach = cmath.rect(rng.uniform(200, 300), rng.uniform(0, math.tau))
    near = scene.Item(near_shape, rng.choice(colors), middle + reach)
    far = scene.Item(far_shape, rng.choice(colors), middle - reach)
    spots = random_spots(rng, area, 500)
    # The extra pixel allows for an icon's box being slightly off its spot.
    lead, margin = abs(spots - far.spot) - abs(spots - near.spot), params.distance_margin_px + 1
    here, there = spots[lead >= margin], spots[-lead >= margin]
    items, shape = on_two_sides(rng, params, shapes, colors, here, there, (near.spot, far.spot))
    references = {"near_color": near.color, "near_shape": near.shape, "far_color": far.color, "far_shape": far.shape}
    return scene.question(rng, style, params, LARGE, [near, far, *items], {"shape": shape, **references})


def solve(picture: Picture, shape: str, near_color: str, near_shape: str, far_color: str, far_shape: str) -> Solution:
    near, far = scene.named(picture, near_color, near_shape), scene.named(picture, far_color, far_shape)
    leads = {
        icon: math.dist(icon.centre, far.centre) - math.dist(icon.centre, near.centre)
        for icon in picture.find("icon", shape=shape)
    }
    require(all(abs(lead) >= _LEAST_MARGIN_PX for lead in leads.values()), "an icon is about as near to both")
    return tally(picture, (icon for icon, lead in leads.items() if lead > 0), shape, near_id=near.id, far_id=far.id)


TASK = Task(Params, build, solve, answer="integer", annotation="bbox_set")
