"""The scene of stacked cubes. Each task builds a stack of its own, around what it asks."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from trueink.authoring import Axis, Letter, Rng, Scene, TaskParams
from trueink.kit.cube_drawing import CUBE_STYLES
from trueink.tasks.puzzles.voxel_cube.content import Display, shown
from trueink.tasks.puzzles.voxel_cube.drawing import draw
from trueink.tasks.puzzles.voxel_cube.reading import read
from trueink.tasks.puzzles.voxel_cube.stacks import Size, one_cube_off, towers, visible

SIZES = (Size(2, 3, 3), Size(3, 3, 4), Size(4, 4, 5), Size(6, 8, 8), Size(10, 15, 11))
# Cards differ in two or three rows, and show every mix of them.
OPTIONS = Letter(levels=("ABCD", "ABCD", "ABCDEFGH", "ABCDEFGH", "ABCDEFGH"))


class Params(TaskParams):
    style: Annotated[str, Axis("What the cubes are made of.", tuple(CUBE_STYLES), look=True)]

    @property
    def size(self) -> Size:
        return SIZES[self.level - 1]

    @property
    def letters(self) -> list[str]:
        return list(OPTIONS.at(self.level))

    @property
    def varied_rows(self) -> int:
        return len(self.letters).bit_length() - 1


def edits(display: Display, rng: Rng) -> Iterator[Display]:
    """A cube more or fewer, and then two. A tinted cube stays in view."""
    near = rng.shuffled(one_cube_off(display.heights, display.tallest))
    for stacks in (near, (far for heights in near for far in one_cube_off(heights, display.tallest))):
        for heights in stacks:
            if display.tints.keys() <= set(visible(heights)):
                yield replace(display, stacks=(heights,))


def at_a_glance(display: Display) -> list[float]:
    """What can be counted without working out a height."""
    heights = display.heights
    return [len(towers(heights)), len(visible(heights)), max(heights[0]), sum(heights[-1]), len(display.tints)]


SCENE = Scene(
    version=2, params=Params, draw=draw, read=read, edits=edits, shown=shown, contrast={"face": 1, "square": 1}
)
