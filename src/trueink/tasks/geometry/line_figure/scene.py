"""The scene: how a figure is drawn and read back. Each task builds a figure of its own, around what it asks."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

from trueink.authoring import LARGE, Ink, Look, Mark, Misread, Reading, Rng, Scene, Spot
from trueink.kit.cards import slots
from trueink.picture import Box, Element, Outline, Picture, Point, group, mix, path
from trueink.tasks.geometry.line_figure.content import (
    Circle,
    Figure,
    Segment,
    Weave,
    at_origin,
    from_corner,
    midway,
    segment,
)
from trueink.tasks.geometry.styles import FigureParams, Style, style_of

OPTIONS_AREA = Box(40, 660, 1080, 852)
_DOT_RADIUS, _DIAMOND_RADIUS, _WOVEN_WIDTH = 5.5, 12, 2.4


def draw(figure: Figure, look: Look) -> Picture:
    style = style_of(LARGE, look)

    def stroked(outline: Outline, id: str) -> Element:
        return path(outline, stroke=style.line, width=style.width, id=id)

    parts = [stroked(Outline.ellipse(*circle), f"circle-{_tag(circle.centre)}") for circle in figure.circles]
    if figure.segments:
        parts.append(stroked(Outline.line(figure.segments), "lines"))
    if isinstance(figure, Weave):
        parts += _weave(figure, style)
    elif figure.curve:
        parts.append(stroked(_smooth(figure.curve), "curve"))
    dots = [path(Outline.ellipse(dot, _DOT_RADIUS), style.mark, id=f"dot-{_tag(dot)}") for dot in figure.dots]
    return look.page(LARGE, [*style.furniture, group(parts, id="figure"), *dots, *_options(figure, look, style)])


def _tag(point: Point) -> str:
    return f"{point[0]:.0f}-{point[1]:.0f}"


def _smooth(corners: Sequence[Point]) -> Outline:
    """A parabola round each corner, from the middle of one side to the middle of the next."""
    corner = np.array(corners, dtype=float)
    start, end = ((corner + np.roll(corner, shift, axis=0)) / 2 for shift in (1, -1))
    bends = np.stack([(start + 2 * corner) / 3, (end + 2 * corner) / 3, end], axis=1)
    return Outline(f"M{'C' * len(corners)}Z", np.concatenate([start[:1], bends.reshape(-1, 2)]))


def _weave(weave: Weave, style: Style) -> Iterable[Element]:
    for number, corners in enumerate(sorted([weave.curve, *weave.others])):
        yield path(_smooth(corners), stroke=style.line, width=min(style.width, _WOVEN_WIDTH), id=f"curve-{number}")
    diamond = Outline.polygon(_DIAMOND_RADIUS * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]) + midway(weave.curve))
    yield path(diamond, style.ground, style.mark, 3.5, id="diamond")


def _options(figure: Figure, look: Look, style: Style) -> Iterable[Element]:
    boxes = slots(OPTIONS_AREA, len(figure.shapes), 1, 0) if figure.shapes else []
    for (letter, corners), box in zip(figure.shapes.items(), boxes, strict=True):
        outline = Outline.polygon(corners)
        size = outline.hull_box
        at = round(box.centre[0] - size.width / 2), round(box.centre[1] - 16 - size.height / 2)
        tint = mix(style.ground, style.mark, 0.16)
        shape = path(outline.placed(at), tint, style.mark, style.width, id=f"shape-{letter}")
        label = look.text(letter, (box.centre[0], box.y1 - 14), 17, "candidate_label", style.name)
        yield group([shape, label], id=f"option-{letter}")


def _segments(mark: Mark) -> list[Segment]:
    ends = mark.outline.vertices
    if mark.outline.ops != "ML" * (len(ends) // 2):
        raise Misread("the lines are not all straight")
    return list(map(segment, ends[::2], ends[1::2]))


def _centre(mark: Mark) -> Point:
    return round(mark.centre[0], 1), round(mark.centre[1], 1)


def _circle(mark: Mark) -> Circle:
    box = mark.outline.hull_box
    if mark.outline.ops != "MCCCCZ" or abs(box.width - box.height) > 0.1:
        raise Misread(f"{mark} is not round")
    return Circle(_centre(mark), round(box.width / 2, 1))


def _corners_of_curve(mark: Mark) -> list[Point]:
    xy = mark.outline.xy
    if mark.outline.ops != f"M{'C' * (len(xy) // 3)}Z":
        raise Misread("the curve is not one closed line")
    from_start, from_end = 1.5 * xy[1::3] - 0.5 * xy[:-1:3], 1.5 * xy[2::3] - 0.5 * xy[3::3]
    if np.abs(from_start - from_end).max() > 0.1:
        raise Misread("the curve does not bend smoothly")
    return [(x, y) for x, y in from_start.round(1).tolist()]


def _read_weave(ink: Ink) -> Weave:
    curves, diamond = [tuple(_corners_of_curve(mark)) for mark in ink.all("curve")], ink.one("diamond").centre
    under = [(each, at) for each in curves for at in range(len(each)) if math.dist(midway(each, at), diamond) < 1]
    if len(under) != 1:
        raise Misread("the diamond is not on one curve")
    [(marked, first)] = under
    curves.remove(marked)
    dots = tuple(sorted(map(_centre, ink.all("dot"))))
    return Weave(curve=from_corner(marked, first), dots=dots, others=tuple(sorted(curves)))


def _read(ink: Ink) -> Figure:
    if len(ink.all("curve")) > 1:
        return _read_weave(ink)
    return Figure(
        segments=tuple(sorted(each for mark in ink.all("lines") for each in _segments(mark))),
        circles=tuple(sorted(map(_circle, ink.all("circle")))),
        curve=tuple(corner for mark in ink.all("curve") for corner in _corners_of_curve(mark)),
        dots=tuple(sorted(map(_centre, ink.all("dot")))),
        shapes={option.text: at_origin(option.one("shape").outline.vertices) for option in ink.all("option")},
    )


def place(kind: str, point: Point) -> str:
    """The name of a point that has no ink of its own."""
    return f"{kind}-{point[0]:.1f}-{point[1]:.1f}"


def named(kind: str, points: Iterable[Point]) -> dict[str, Point]:
    return {place(kind, point): point for point in points}


def scene(points: Callable[[Figure], Mapping[str, Point]], edits: Callable[[Figure, Rng], Iterable[Figure]]) -> Scene:
    """The scene as one task needs it. `points` works out, from what was read, the points that its solution names."""

    def read(ink: Ink) -> Reading:
        figure, whole = _read(ink), ink.one("figure")
        spots = points(figure)
        # Where points are many, marks strewn at random would otherwise come near them.
        reach = min(36, 150 / math.sqrt(len(spots) + len(figure.dots) + 1))
        places: dict[str, Mark | Spot] = {name: whole.at(point, reach) for name, point in spots.items()}
        places |= {place("dot", _centre(dot)): dot.at(dot.centre, reach) for dot in ink.all("dot")}
        places |= {f"option-{option.text}": option for option in ink.all("option")}
        return Reading(figure, places)

    plain = dict.fromkeys(("lines", "circle", "curve", "dot", "diamond", "shape"), 3)
    return Scene(version=2, params=FigureParams, draw=draw, read=read, edits=edits, contrast=plain)
