"""Flags in a breeze, with any number of stars, stripes or spokes. Each is drawn flat, 1.5 wide and 1 tall."""

from collections.abc import Callable, Iterable

import numpy as np

from trueink.authoring import Rng
from trueink.picture import Box, Element, Gradient, Outline, Point, path
from trueink.picture.outline import polar
from trueink.tasks.illustrations import props
from trueink.tasks.illustrations.altered_familiar.shapes import DARK, star, strewn

RED, WHITE, NAVY = "#d0323c", "#fdfbf5", "#1f3374"
# A flat outline, its colour, and whether it is one of the parts that are counted.
Patch = tuple[Outline, str, bool]


def _cloth(x0: float, y0: float, x1: float, y1: float) -> Outline:
    """A rectangle with enough points along it to bend."""
    xs = np.linspace(x0, x1, 20).tolist()
    return Outline.polygon([(x, y0) for x in xs] + [(x, y1) for x in xs[::-1]])


def _disc(centre: Point, radius: float) -> Outline:
    return Outline.polygon([polar(centre, radius, angle) for angle in range(0, 360, 6)])


def _flying(design: Callable[[Rng, int], Iterable[Patch]]) -> Callable[[Rng, Box, int, str], list[Element]]:
    def draw(rng: Rng, box: Box, count: int, id: str) -> list[Element]:
        tall = min((box.width - 50) / 1.5, box.height - 50) * rng.uniform(0.9, 1)
        left = box.x0 + 26 + rng.uniform(0, box.width - 40 - 1.5 * tall)
        top, phase = box.y0 + 28 + rng.uniform(0, 0.6 * (box.height - 50 - tall)), rng.uniform(0, 6.28)

        def waved(outline: Outline) -> Outline:
            x, y = outline.xy.T
            lift = 0.028 * (np.sin(6 * x + phase) - np.sin(phase) * (1 - x / 1.5))
            return Outline(outline.ops, np.stack([x, y + lift], 1) * tall + (left, top))

        parts = [
            *props.view(rng, box, night=False),
            path(Outline.line([(left - 5, top - 8), (left - 5, box.y1 - 4)]), None, "#6f655f", 7),
            path(Outline.ellipse((left - 5, top - 13), 8), props.BRASS),
            path(waved(_cloth(0, 0, 1.5, 1)), DARK, DARK, 1.5),
        ]
        for number, (outline, color, counted) in enumerate(design(rng, count)):
            parts.append(path(waved(outline), color, id=f"{id}-{number}" if counted else ""))
        folds = [("#10142a", 0.5 * (1 + float(np.cos(6 * x + phase)))) for x in np.linspace(0, 1.5, 13)]
        shade = Gradient.of((left, 0, left + 1.5 * tall, 0), *folds)
        return [*parts, path(waved(_cloth(0, 0, 1.5, 1)), shade, opacity=0.18, id=f"over-{id}")]

    return draw


def _stripes(count: int, canton: int, width: float, *, counted: bool) -> list[Patch]:
    """The top `canton` stripes begin beside a blue field of this width."""
    stripes = [_cloth(width * (n < canton), n / count + 0.001, 1.5, (n + 1) / count - 0.001) for n in range(count)]
    field = (_cloth(0, 0, width, canton / count), NAVY, False)
    return [field, *((stripe, WHITE if n % 2 else RED, counted) for n, stripe in enumerate(stripes))]


@_flying
def liberia(rng: Rng, count: int) -> list[Patch]:
    side = count // 2 / count
    return [*_stripes(count, count // 2, side, counted=True), (star((side / 2, side / 2), 0.3 * side), WHITE, False)]


@_flying
def europe(rng: Rng, count: int) -> list[Patch]:
    stars = [star(polar((0.75, 0.5), 0.34, 360 * n / count - 90), 0.056) for n in range(count)]
    return [(_cloth(0, 0, 1.5, 1), "#1c3f9e", False), *((each, "#ffd21e", True) for each in stars)]


@_flying
def india(rng: Rng, count: int) -> list[Patch]:
    """The white band is broad, so that the wheel is large enough to count."""
    centre, start = (0.75, 0.5), rng.uniform(0, 360)
    spoke = Outline.polygon([(0.052, 0), (0.125, -0.0075), (0.238, 0), (0.125, 0.0075)])
    return [
        (_cloth(0, 0, 1.5, 0.22), "#f7942e", False),
        (_cloth(0, 0.22, 1.5, 0.78), WHITE, False),
        (_cloth(0, 0.78, 1.5, 1), "#238a3a", False),
        (_disc(centre, 0.262), NAVY, False),
        (_disc(centre, 0.24), WHITE, False),
        (Outline.ellipse(centre, 0.058), NAVY, False),
        *((spoke.placed(centre, 1, start + 360 * n / count), NAVY, True) for n in range(count)),
    ]


@_flying
def states(rng: Rng, count: int) -> list[Patch]:
    """The stars stand in no rows, so each must be counted."""
    centres = strewn(rng, Box(0.042, 0.042, 0.818, 0.573), count, 0.069)
    return [*_stripes(13, 8, 0.86, counted=False), *((star(at, 0.029), WHITE, True) for at in centres)]
