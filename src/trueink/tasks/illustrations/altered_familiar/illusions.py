"""Lines whose ornaments make them look longer or shorter, and their reader."""

import math
from itertools import pairwise

import numpy as np

from trueink.authoring import Look, Mark, Rng, Spot
from trueink.picture import Box, Element, Gradient, Outline, path
from trueink.picture.outline import bearing, polar
from trueink.tasks.illustrations.altered_familiar.content import Line

ORNAMENTS = ("fins", "fins", "rings", "diamonds", "forks")


def _ornament(kind: str, reach: float) -> Outline:
    """At the origin, for a line that comes from the left."""
    if kind == "rings":
        return Outline.ellipse((reach / 2, 0), abs(reach) / 2)
    if kind == "diamonds":
        return Outline.polygon([(0, 0), (reach / 2, -15), (reach, 0), (reach / 2, 15)])
    if kind == "forks":
        return Outline.line([(reach, -14), (0, -14), (0, 14), (reach, 14)])
    return Outline.line([(reach, -17), (0, 0), (reach, 17)])


def _vista(rng: Rng, box: Box) -> list[Element]:
    """Rays that meet at a far point, which mislead the eye about length too."""
    far = (rng.uniform(box.x0 + 20, box.x1 - 20), rng.uniform(box.y0 + 20, box.y1 - 20))
    sides = pairwise([*box.corners, box.corners[0]])
    rays = [[far, *edge] for side in sides for edge in np.linspace(*side, 9)[:-1].reshape(-1, 2, 2).tolist()]
    tint = rng.choice(("#f6d58e", "#bfe0c0", "#b9dcee", "#e3cdee", "#f8cfb4"))
    glow = Gradient.of((*far, box.width), "#fffdf4", tint)
    return [path(Outline.rect(box), glow), path(Outline.polygon(rays), "#ffffff", opacity=0.5)]


def draw_line(look: Look, box: Box, line: Line, number: int) -> list[Element]:
    rng, kind = look.stream("line", number), look.stream("ornament").choice(ORNAMENTS)
    ends = [polar((0, 0), line.length / 2, line.turn + back) for back in (180, 0)]
    shaft = Outline.line(ends)
    ornaments = [
        _ornament(kind, reach).placed(end, 1, line.turn + back)
        for end, reach, back in zip(ends, line.reaches, (180, 0), strict=True)
    ]
    whole = Outline.join([shaft, *ornaments]).hull_box
    x = box.x0 - whole.x0 + rng.uniform(0.1, 0.9) * (box.width - whole.width)
    y = box.y0 - whole.y0 + rng.uniform(0.1, 0.9) * (box.height - whole.height)
    parts = [path(o.placed((x, y)), None, "#27496d", 3.5, id=f"ornament-{number}-{n}") for n, o in enumerate(ornaments)]
    return [*_vista(rng, box.grown(3)), *parts, path(shaft.placed((x, y)), None, "#c42e1c", 4.5, id=f"shaft-{number}")]


def read_line(exhibit: Mark, letter: str) -> tuple[Line, dict[str, Spot]]:
    shaft = exhibit.one("shaft")
    start, end = shaft.outline.vertices
    length, reaches = math.dist(start, end), []
    for here, there in ((start, end), (end, start)):
        distances = {mark: math.dist(mark.centre, here) for mark in exhibit.all("ornament")}
        ornament = min(distances, key=distances.__getitem__)
        beyond = (np.array(ornament.outline.vertices) - here) @ np.subtract(here, there) / length
        reaches.append(round(beyond[np.abs(beyond).argmax()]))
    line = Line(round(length), round(bearing(start, end)) % 360, (reaches[0], reaches[1]))
    return line, {f"end-{letter}-{n}": shaft.vertex(n) for n in (0, 1)}
