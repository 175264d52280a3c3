"""A figure with its givens, and the corners where others could go."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from trueink.authoring import LARGE, SMALL, Box, Rng
from trueink.tasks.geometry.figure import Angle, Figure, Label, Size
from trueink.tasks.geometry.grammar import Grown
from trueink.tasks.geometry.layout import Layout, usual_lettering

# How many degrees a printed size may differ from its picture, before the figure looks absurd.
MOST_DISTORTION = 18


class Content(NamedTuple):
    """`markable` has the true size of each angle that has room for an arc. No viewer sees it."""

    figure: Figure
    markable: Mapping[Angle, int]

    def labelled(self, labels: Mapping[Angle, Label]) -> "Content":
        return self._replace(figure=replace(self.figure, labels=labels))

    def sizes_of(self, angles: Iterable[Angle]) -> dict[Angle, Label]:
        return {angle: Label(Size(self.markable[angle])) for angle in angles}


def canvas_at(level: int) -> Box:
    return SMALL if level < 3 else LARGE


def unlabelled(grown: Grown) -> tuple[Content, Layout]:
    figure, mesh = grown.figure, grown.figure.mesh
    layout, markable = Layout(figure, usual_lettering()), {}
    for vertex in figure.points:
        for angle in mesh.wedges(vertex)[1:]:  # The widest holds the point's name.
            drawn, size = mesh.drawn(angle), grown.size(angle)
            looks_the_part = abs(drawn - size) <= MOST_DISTORTION and (drawn - 90) * (size - 90) > 1
            if 26 < drawn < 160 and looks_the_part and layout.alone(angle):
                markable[angle] = size
    return Content(figure, markable), layout


def edits(content: Content, rng: Rng) -> Iterator[Content]:
    """One printed number changes a little, if it can to one of as many digits. The drawing need not follow it."""
    labels, givens = content.figure.labels, rng.shuffled(content.figure.givens.items())
    changes = [
        (angle, size, size._replace(degrees=size.degrees + sign * amount))
        for amount in (4, 2, 6, 3, 5, 1, *range(7, 15))
        for sign in rng.shuffled((1, -1))
        for angle, size in givens
    ]
    for as_long in (True, False):
        for angle, size, changed in changes:
            stays_acute_or_obtuse = size.times_x or (size.degrees - 90) * (changed.degrees - 90) > 0
            if stays_acute_or_obtuse and as_long == (len(str(changed)) == len(str(size))):
                yield content.labelled({**labels, angle: labels[angle]._replace(size=changed)})
