"""The shapes of the pots. Each is a profile turned on a wheel, with a handle or a spout where it has one."""

from functools import cache
from typing import NamedTuple

import numpy as np
import shapely

from trueink.picture import Outline, Point
from trueink.picture.outline import Array


class Pot(NamedTuple):
    """`profile` has (height, radius) from the foot up, and `limbs` are lines of (x, height) with their thickness.

    Stripes are painted around the height `waist`.
    """

    profile: tuple[Point, ...]
    waist: float
    limbs: tuple[tuple[tuple[Point, ...], float], ...] = ()


POTS = {
    "vase": Pot(((0, 9), (4, 9), (24, 20), (44, 20), (56, 6), (66, 7), (74, 15)), 31),
    "bottle": Pot(((0, 13), (3, 14), (42, 14), (50, 13), (57, 4.5), (72, 4.5), (73, 6.5), (80, 6)), 24),
    "mug": Pot(((0, 13), (3, 15), (20, 15), (38, 15)), 19, ((((14, 31), (27, 32), (27, 10), (14, 9)), 4.5),)),
    "bowl": Pot(((0, 11), (3, 10), (7, 20), (20, 27), (36, 28)), 21),
    "goblet": Pot(((0, 13), (3, 12), (6, 3), (22, 2.5), (26, 4), (32, 15), (50, 16), (64, 15)), 47),
    "jug": Pot(
        ((0, 12), (4, 15), (22, 20), (42, 13), (52, 10), (62, 13)),
        24,
        ((((10, 54), (29, 58), (29, 32), (16, 24)), 4.5), (((-8, 55), (-13, 58), (-18, 60.5)), 5)),
    ),
    "teapot": Pot(
        ((0, 11), (3, 16), (18, 22), (35, 17), (39, 10), (43, 8), (45, 2), (48, 5), (52, 3)),
        20,
        ((((15, 32), (31, 37), (31, 12), (16, 10)), 4.5), (((-16, 13), (-27, 15), (-25, 31), (-32, 36)), 5.5)),
    ),
}


class Shape(NamedTuple):
    """A pot's outlines in a box of side 1 around the origin. `stripes` has them for each count from 1."""

    size: Point
    body: Outline
    shade: Outline
    gleam: Outline
    stripes: tuple[Outline, ...]


def _smoothed(points: tuple[Point, ...]) -> Array:
    """The line with its corners cut twice over. Its ends stay."""
    line = np.array(points, dtype=float)
    for _ in range(2):
        cuts = np.stack([0.75 * line[:-1] + 0.25 * line[1:], 0.25 * line[:-1] + 0.75 * line[1:]], 1).reshape(-1, 2)
        line = np.concatenate([line[:1], cuts[1:-1], line[-1:]])
    return line


@cache
def shape_of(kind: str) -> Shape:
    pot = POTS[kind]
    heights, radii = _smoothed(pot.profile).T

    def strip(left: float, right: float, levels: Array) -> Array:
        """The part between two shares of the radius, over these heights."""
        reach = np.interp(levels, heights, radii)
        return np.concatenate([np.stack([left * reach, -levels], 1), np.stack([right * reach, -levels], 1)[::-1]])

    limbs = [shapely.LineString(_smoothed(line) * (1, -1)).buffer(thick / 2, 2) for line, thick in pot.limbs]
    whole = shapely.union_all([shapely.Polygon(strip(-1, 1, heights)), *limbs]).simplify(0.1)
    body = Outline.of_geometry(whole)
    box = body.hull_box

    def fitted(outline: Outline) -> Outline:
        return Outline(outline.ops, (outline.xy - box.centre) / (box.width, box.height))

    def stripes(count: int) -> Outline:
        middles = pot.waist + 9 * (np.arange(count) - (count - 1) / 2)
        return fitted(Outline.polygon([strip(-0.84, 0.84, np.array([at - 2.3, at + 2.3])) for at in middles]))

    shade = Outline.polygon(strip(0.5, 1, heights[::2]))
    gleam = Outline.polygon(strip(-0.72, -0.5, pot.waist + np.linspace(-11, 12, 5)))
    return Shape((box.width, box.height), fitted(body), fitted(shade), fitted(gleam), tuple(map(stripes, (1, 2, 3))))
