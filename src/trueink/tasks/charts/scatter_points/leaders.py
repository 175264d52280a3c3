"""Plots whose points are labelled from the top and right margins, by leader lines that curve and cross."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from trueink.authoring import Reject, Rng
from trueink.kit.placement import uniforms
from trueink.picture import Point
from trueink.tasks.charts.scatter_points.content import Dot, Scatter, Tag, Trend
from trueink.tasks.charts.scatter_points.sampling import TRIES, Field, blank, cloud_point
from trueink.tasks.charts.scatter_points.scene import Params
from trueink.tasks.charts.scatter_points.traffic import Traffic, bezier
from trueink.tasks.charts.scatter_points.winding import wound

# In steps, between labels along the top and down the right.
_TOP_PITCH, _RIGHT_PITCH = 0.7, 0.4
_LETTERS = "ABCDEFHKLNPRSTUVXYZ"
_BATCH, _BEZIER = 16, bezier(100)


class Level(NamedTuple):
    """`parts` are those of a step of the y axis, where values are read.

    A leader is one curve, whose `bend` is a share of its length, or else it winds through up to so many `arcs`.
    """

    labelled: int
    plain: int
    colours: int
    parts: int
    bend: float = 0
    arcs: int = 0


LEVELS = {
    1: Level(4, 5, 1, 1, 0),
    2: Level(8, 12, 2, 2, 0),
    3: Level(14, 26, 2, 2, 0),
    4: Level(22, 20, 3, 5, 0.5),
    5: Level(30, 12, 3, 5, arcs=7),
}


def _trends(rng: Rng, plot: Scatter, sign: int) -> tuple[Trend, ...]:
    """Their slopes differ widely, so they cross, and the nearest is often not a point's own."""
    names, middle = plot.keys[0].names, plot.y.intervals / 2
    rises = [sign * middle * (share + rng.uniform(-0.06, 0.06)) for share in (0.55, -0.3, 0.12)[: len(names)]]
    lines = []
    for name, rise in zip(rng.shuffled(names), rises, strict=True):
        centre = middle * rng.uniform(0.8, 1.2)
        lines.append(Trend(name, round(centre - rise, 2), round(centre + rise, 2)))
    return tuple(sorted(lines))


def sample(rng: Rng, params: Params, *, with_trends: bool = False) -> Scatter:
    """Without trend lines, every point lies on a horizontal gridline."""
    level = LEVELS[params.level]
    plot, topic = blank(rng, params.level, (level.colours,), 1 if with_trends else level.parts)
    width, height, field, traffic = plot.x.intervals, plot.y.intervals, Field(plot), Traffic(plot)
    trends = {trend.name: trend for trend in _trends(rng, plot, -topic.x.better * topic.y.better) if with_trends}

    def candidates(name: str) -> Iterator[Point]:
        for _ in range(TRIES):
            x, y = cloud_point(rng, plot, topic)
            y = (
                trends[name].height(x / width) + rng.gauss(0, height / 6)
                if trends
                else round(y * level.parts) / level.parts
            )
            if field.has_room(point := (x, round(y, 2))) and traffic.is_quiet(point):
                yield point

    slots = [complex(round(0.5 + n * _TOP_PITCH, 2), height) for n in range(int((width - 0.3) / _TOP_PITCH))]
    slots += [complex(width, round(0.3 + n * _RIGHT_PITCH, 2)) for n in range(int((height - 0.3) / _RIGHT_PITCH))]

    def unlabelled(count: int) -> list[Dot]:
        return [Dot(*field.place(candidates(name)), (name,)) for name in rng.choices(plot.keys[0].names, k=count)]

    # Winding leaders would leave no room for points, so there all the points come first.
    waiting = {complex(dot.x, dot.y): dot for dot in unlabelled(level.labelled + level.plain)} if level.arcs else {}
    for dot in waiting.values():
        traffic.reserve(dot[:2])
    letters, dots = rng.sample(_LETTERS, 4), []
    for code in rng.sample(range(4 * 90), level.labelled):
        if level.arcs:
            controls = wound(rng, slots, list(waiting), traffic, height, level.arcs)
            dot = waiting.pop(controls[-1])
        else:
            name = rng.choice(plot.keys[0].names)
            point, controls = _routed(rng, candidates(name), slots, traffic, level.bend)
            field.take(point)
            dot = Dot(*point, (name,))
        slots.remove(controls[0])
        start, *bends = ((each.real, each.imag) for each in controls[:-1])
        dots.append(dot._replace(tag=Tag(f"{letters[code % 4]}{10 + code // 4}", *start, tuple(bends))))
    dots += waiting.values() if level.arcs else unlabelled(level.plain)
    return replace(plot.with_dots(dots), trends=tuple(trends.values()))


def _routed(
    rng: Rng, points: Iterator[Point], slots: list[complex], traffic: Traffic, bend: float
) -> tuple[Point, list[complex]]:
    """The first point to which a fair curve runs from a free slot, with that curve's four controls.

    Of those that are tried, a straight leader is the shortest, as in a published figure, and a bent one the longest.
    """
    for point in points:
        starts, end = np.array(rng.choices(slots, k=_BATCH))[:, None], complex(*point)
        sideways = 1j * bend * (2 * uniforms(rng, _BATCH, 4) - 1) * (0, 1, 1, 0)
        controls = (starts + (end - starts) * (np.arange(4) / 3 + sideways)).round(2)
        curves = controls @ _BEZIER
        if (merits := traffic.admits(curves) * abs(starts[:, 0] - end) ** (1 if bend else -1)).any():
            traffic.add(curves[merits.argmax()], point)
            return point, controls[merits.argmax()].tolist()
    raise Reject("no room is left for a leader line")


def swap_labels(plot: Scatter, rng: Rng) -> Iterator[Scatter]:
    """Two labels change places. No point or line moves."""
    tags = {dot: dot.tag for dot in plot.dots if dot.tag}
    for one, other in rng.shuffled(combinations(tags, 2)):
        swapped = {one: tags[one]._replace(text=tags[other].text), other: tags[other]._replace(text=tags[one].text)}
        yield plot.with_dots([dot._replace(tag=swapped[dot]) if dot in swapped else dot for dot in plot.dots])
