"""The Go scene. Each task plays a game of its own, towards what it asks."""

from typing import Annotated

from trueink.authoring import Axis, Rng, Scene, TaskParams
from trueink.tasks.games.go.drawing import STYLES, draw
from trueink.tasks.games.go.play import Game
from trueink.tasks.games.go.position import with_a_stone_changed
from trueink.tasks.games.go.reading import read

SIZES = (7, 9, 13, 15, 19)
_MOST_LINES_OF_A_CORNER = 18


class Params(TaskParams):
    style: Annotated[str, Axis("What the board is drawn as.", tuple(STYLES), look=True)]
    coordinates: Annotated[bool, Axis("Whether the lines are named.", (False, True), look=True)]


class CroppedParams(Params):
    view: Annotated[
        str, Axis("A whole board, or a corner of one of 19 lines.", ("whole", "corner"), ("whole", "whole", "corner"))
    ]

    def game(self, rng: Rng) -> Game:
        size = SIZES[self.level - 1]
        if self.view == "whole":
            return Game(rng, size)
        open_sides = frozenset((rng.choice(("left", "right")), rng.choice(("top", "bottom"))))
        return Game(rng, min(size + 1, _MOST_LINES_OF_A_CORNER), open_sides)


SCENE = Scene(
    version=2,
    params=Params,
    draw=draw,
    read=read,
    edits=with_a_stone_changed,
    contrast={"board": 1, "lines": 3, "stone": 3, "triangle": 3, "move": 3},
)
