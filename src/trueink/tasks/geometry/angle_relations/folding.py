"""The constructions of folded paper: a sheet, and a fold."""

from itertools import combinations

import shapely
from shapely.geometry.base import BaseGeometry

from trueink.authoring import Rng, bearing, require
from trueink.tasks.geometry import constructions
from trueink.tasks.geometry.figure import Fold
from trueink.tasks.geometry.grammar import Construction, Move, slip
from trueink.tasks.geometry.plane import hit, mirrored
from trueink.tasks.geometry.sketch import Sketch


def rectangle(_: Sketch, rng: Rng) -> Move:
    heading, depth = constructions.tilt(rng), rng.uniform(0.5, 0.8)

    def move(sketch: Sketch, _: int) -> None:
        a, b, c, d = constructions.polygon(sketch, heading, [90, 90, 90], [1, depth])
        sketch.mark_parallel(a + b, c + d)
        sketch.right_angles = (d + a + b, a + b + c, b + c + d, c + d + a)

    return move


def sheet(shape: Construction) -> Construction:
    """The polygon, as the edge of a sheet of paper."""

    def of_paper(sketch: Sketch, rng: Rng) -> Move:
        outline = shape(sketch, rng)

        def move(sketch: Sketch, skew: int) -> None:
            outline(sketch, skew)
            sketch.paper = "".join(sketch.points)

        return move

    return of_paper


def fold(sketch: Sketch, rng: Rng) -> Move:
    """One corner, or two that are neighbours, go over. The crease starts on a side, or now and then at a corner."""
    first, count = rng.randrange(len(sketch.paper)), rng.choice((1, 1, 2)) if len(sketch.paper) > 3 else 1
    around = (sketch.paper[first:] + sketch.paper[:first])[:: rng.choice((1, -1))]
    corners, kept = around[:count], around[count:]
    require(not any(corner in fold.flap for fold in sketch.folds for corner in corners), "a crease would be folded")
    leaves, arrives = corners[0] + kept[-1], corners[-1] + kept[0]
    share = 1 if rng.chance(0.2) else rng.uniform(0.2, 0.7)
    aim = bearing(sketch.along(leaves, share), sketch.along(arrives, rng.uniform(0.2, 0.7)))
    angle, off = round(aim - sketch.heading(*leaves)), round(slip(rng) * 0.6)  # The flap's edges turn twice as far.

    def move(sketch: Sketch, skew: int) -> None:
        start = sketch.point(sketch.along(leaves, share))
        heading = sketch.heading(*leaves) + angle + skew * off
        end = sketch.point(hit(sketch[start], heading, *sketch.ends(arrives)))
        require(end not in around and end in sketch.line(arrives), "the crease misses its side")
        images = "".join(sketch.point(mirrored(sketch[corner], sketch[start], sketch[end])) for corner in corners)
        flap = end + start + images
        for index, corner in enumerate(flap):
            sketch.join(flap[index - 1], corner)
        sketch.paper = end + kept + start * (start not in kept)
        sketch.folds += (Fold(flap, end + start + corners),)
        shapes = [_shape(sketch, part) for fold in sketch.folds for part in fold]
        require(all(one.intersection(other).area < 1e-9 for one, other in combinations(shapes, 2)), "two flaps overlap")

    return move


def _shape(sketch: Sketch, corners: str) -> BaseGeometry:
    return shapely.LineString([sketch[corner] for corner in corners]).convex_hull
