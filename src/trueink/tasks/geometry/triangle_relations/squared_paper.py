"""Triangles whose corners are points of squared paper: how they are drawn and read back."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from trueink.authoring import LARGE, Ink, Look, Mark, Misread, Reading, Rng, Scene
from trueink.kit.palettes import standing_out
from trueink.picture import Box, Outline, Picture, mix, path
from trueink.tasks.geometry.diagram import Triangle, place
from trueink.tasks.geometry.styles import style_of

# Half-pixel edges keep the ruling crisp.
PAPER = Box(80.5, 54.5, 1040.5, 834.5)
_RULING_CONTRAST, _WIDTH, _DOT_RADIUS, _SLACK_PX = 1.6, 2, 4, 0.3

# Steps across and down from the paper's top left corner.
Node = tuple[int, int]
Corners = tuple[Node, ...]


@dataclass(frozen=True)
class Scatter:
    """The shaded triangle and the others, which are sorted. `pitch` is the pixels of a step."""

    pitch: int
    model: Corners
    others: tuple[Corners, ...]

    def pixels(self, corners: Corners) -> Triangle:
        a, b, c = ((PAPER.x0 + x * self.pitch, PAPER.y0 + y * self.pitch) for x, y in corners)
        return a, b, c


def steps_of(pitch: int) -> Node:
    return round(PAPER.width / pitch), round(PAPER.height / pitch)


def squared_sides(corners: Corners) -> list[int]:
    return sorted((x - u) ** 2 + (y - v) ** 2 for (x, y), (u, v) in combinations(corners, 2))


def draw(scatter: Scatter, look: Look) -> Picture:
    style, pitch, (columns, rows) = style_of(LARGE, look), scatter.pitch, steps_of(scatter.pitch)
    left, top, right, bottom = PAPER
    rules = [[(left + n * pitch, top), (left + n * pitch, bottom)] for n in range(columns + 1)]
    rules += [[(left, top + n * pitch), (right, top + n * pitch)] for n in range(rows + 1)]
    faint = standing_out(style.ground, style.ground, _RULING_CONTRAST)
    triangles = [scatter.pixels(each) for each in (scatter.model, *scatter.others)]
    elements = [
        *style.furniture,
        path(Outline.rect(PAPER), style.ground),
        path(Outline.polygon(triangles[0]), mix(style.ground, style.mark, 0.4), id="shading"),
        path(Outline.line(rules), stroke=faint, id="ruling"),
    ]
    for number, corners in enumerate(sorted(triangles)):
        elements.append(path(Outline.polygon(corners), stroke=style.line, width=_WIDTH, id=f"triangle-{number}"))
    dots = Outline.join([Outline.ellipse(corner, _DOT_RADIUS) for corners in triangles for corner in corners])
    return look.page(LARGE, [*elements, path(dots, style.line, id="corners")])


def read(ink: Ink) -> Reading:
    ends = ink.one("ruling").outline.vertices
    xs, ys = (sorted(set(along)) for along in zip(*ends, strict=True))
    pitch = round(xs[1] - xs[0])
    if any(abs(at - lines[0] - n * pitch) > _SLACK_PX for lines in (xs, ys) for n, at in enumerate(lines)):
        raise Misread("the ruling is not even")

    def corners_of(mark: Mark) -> Corners:
        steps = [((x - xs[0]) / pitch, (y - ys[0]) / pitch) for x, y in mark.outline.vertices]
        nodes = tuple((round(x), round(y)) for x, y in steps)
        if len(nodes) != 3 or max(map(math.dist, steps, nodes)) * pitch > _SLACK_PX:
            raise Misread(f"{mark} is no triangle on points of the paper")
        return nodes

    marks, model = {corners_of(mark): mark for mark in ink.all("triangle")}, corners_of(ink.one("shading"))
    scatter = Scatter(pitch, model, tuple(sorted(marks.keys() - {model})))
    spots = {place(at): mark.at(at, 0.7 * pitch) for each, mark in marks.items() for at in scatter.pixels(each)}
    return Reading(scatter, spots)


def with_squared_paper(scene: Scene, edits: Callable[[Scatter, Rng], Iterable[Scatter]]) -> Scene:
    """A scene whose content may also be a scatter."""

    def draw_either(content: Any, look: Look) -> Picture:
        return draw(content, look) if isinstance(content, Scatter) else scene.draw(content, look)

    def edit_either(content: Any, rng: Rng) -> Iterable[Any]:
        return edits(content, rng) if isinstance(content, Scatter) else scene.edits(content, rng)

    return replace(
        scene,
        draw=draw_either,
        read=lambda ink: read(ink) if ink.all("ruling") else scene.read(ink),
        edits=edit_either,
        shown=lambda content: content if isinstance(content, Scatter) else scene.shown(content),
        contrast={**scene.contrast, "triangle": 3},
    )
