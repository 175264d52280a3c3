"""How many icons of a named shape lie inside, or outside, a marked region?"""

from typing import Annotated

import numpy as np
import shapely

from trueink.kit import icons
from trueink.kit.placement import random_spots
from trueink.legacy.vocabulary import LARGE, Axis, Question, Rng, Solution, Style, Task, queries, require
from trueink.picture import Box, Outline, Picture, geometry
from trueink.tasks.icons.named_field import scene
from trueink.tasks.icons.named_field._counting import CountParams, on_two_sides, tally

_CLEARANCE_PX = 12


class Params(CountParams):
    query_id: Annotated[str, queries("inside_region_count", "outside_region_count")]
    region_shape: Annotated[str, Axis("The outline of the region.", ("box", "oval", "band"))]


def build(rng: Rng, params: Params, style: Style) -> Question:
    side, region = params.query_id.partition("_")[0], _region(rng, params.region_shape)
    spots, area = random_spots(rng, scene.centres(LARGE), 700), geometry.regions([region])[0]
    # The region is convex, so a square is inside if its corners are; outside, its sides' middles must be too.
    around = np.array([1, 1 + 1j, 1j, -1 + 1j, -1, -1 - 1j, -1j, 1 - 1j])[:, None]
    rim = spots + around * (scene.LARGEST_PX / 2 + _CLEARANCE_PX + 4)
    within = shapely.contains_xy(area, rim.real, rim.imag)
    inside, outside = spots[within.all(axis=0)], spots[~within.any(axis=0)]
    here, there = (inside, outside) if side == "inside" else (outside, inside)
    items, shape = on_two_sides(rng, params, icons.distinct_shapes(rng, 4), icons.distinct_colors(rng), here, there)
    return scene.question(rng, style, params, LARGE, items, {"shape": shape, "side": side}, region)


def _region(rng: Rng, kind: str) -> Outline:
    """About half of the field, toward its left or its right, so that icons fit on both sides."""
    field = scene.field(LARGE).grown(-14)
    across, down = {"box": (620, 600), "oval": (700, 700), "band": (520, field.height)}[kind]
    width, height = across + rng.uniform(-40, 40), min(field.height, down + rng.uniform(0, 50))
    inset = rng.uniform(0, field.width - width if kind == "band" else 30)
    x = rng.choice((field.x0 + inset, field.x1 - inset - width))
    y = field.y0 + rng.choice((0.05, 0.95)) * (field.height - height)
    box = Box(x, y, x + width, y + height)
    return Outline.ellipse(box.centre, width / 2, height / 2) if kind == "oval" else Outline.rect(box, 22)


def solve(picture: Picture, shape: str, side: str) -> Solution:
    area, found = geometry.regions([picture["region"].outline])[0], picture.find("icon", shape=shape)
    boxes = [shapely.box(*icon.box) for icon in found]
    require(not any(area.boundary.dwithin(box, _CLEARANCE_PX) for box in boxes), "an icon is on the region's edge")
    counted = [icon for icon, box in zip(found, boxes, strict=True) if area.contains(box) == (side == "inside")]
    return tally(picture, counted, shape, region_id="region")


TASK = Task(Params, build, solve, answer="integer", annotation="bbox_set")
