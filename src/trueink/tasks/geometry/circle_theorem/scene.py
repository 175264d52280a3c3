"""The scene. Its own edits are those of the tasks that ask for an angle."""

from collections.abc import Iterator
from dataclasses import replace

from trueink.authoring import Rng, Scene
from trueink.tasks.geometry.diagram import UNKNOWN, Angle, Diagram, Sheet
from trueink.tasks.geometry.diagram_drawing import draw
from trueink.tasks.geometry.diagram_reading import read
from trueink.tasks.geometry.styles import FigureParams


def sizes(diagram: Diagram) -> dict[Angle, int]:
    return {angle: int(words[:-1]) for angle, words in sorted(diagram.angles.items()) if words != UNKNOWN}


def edits(sheet: Sheet, rng: Rng) -> Iterator[Sheet]:
    """One printed size changes a little. The drawing need not follow it."""
    diagram, order = sheet.diagram, rng.shuffled(sizes(sheet.diagram).items())
    for change in (2, -2, 1, -1):
        for angle, size in order:
            yield sheet._replace(diagram=replace(diagram, angles={**diagram.angles, angle: f"{size + change}°"}))


SCENE = Scene(version=1, params=FigureParams, draw=draw, read=read, edits=edits, shown=lambda sheet: sheet.diagram)
