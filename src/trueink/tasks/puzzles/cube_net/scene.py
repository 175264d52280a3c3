"""The scene of cube nets. Each task letters or marks nets of its own."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from trueink.authoring import Axis, Rng, Scene, TaskParams
from trueink.kit.cube_drawing import CUBE_STYLES
from trueink.tasks.puzzles.cube_net.content import LETTERS, Page, shown
from trueink.tasks.puzzles.cube_net.drawing import draw
from trueink.tasks.puzzles.cube_net.folding import beside
from trueink.tasks.puzzles.cube_net.reading import read

TILTS = (0, 0, 0, 20, 33)


class Params(TaskParams):
    style: Annotated[str, Axis("What the nets and cubes are made of.", tuple(CUBE_STYLES), look=True)]

    @property
    def tilt(self) -> int:
        return TILTS[self.level - 1]


def edits(page: Page, rng: Rng) -> Iterator[Page]:
    """The ring moves to another letter."""
    return (replace(page, ringed=letter) for letter in rng.shuffled(LETTERS))


def letter_features(page: Page) -> dict[str, list[float]]:
    """Where each letter stands in the last net, and how many squares are beside it."""
    net = page.nets[-1]
    return {
        letter: [*place, sum(beside(place, heading) in net.squares for heading in range(4))]
        for letter, place in sorted({**net.letters, **net.corner_letters}.items())
    }


SCENE = Scene(
    version=2,
    params=Params,
    draw=draw,
    read=read,
    edits=edits,
    shown=shown,
    overlaps=("ring",),
    contrast={"face": 1, "square": 1, "panel": 1, "board": 1},
)
