"""The chess scene. Each task steers a random game of its own towards what it asks."""

from typing import Annotated

from trueink.authoring import Axis, Rng, Scene, TaskParams
from trueink.tasks.games.chess.drawing import STYLES, draw
from trueink.tasks.games.chess.pieces import SETS
from trueink.tasks.games.chess.play import Game
from trueink.tasks.games.chess.position import VIEWS, with_pieces_moved
from trueink.tasks.games.chess.reading import read

PIECES = (12, 16, 20, 24, 26)
_SIDES = tuple(VIEWS)


class Params(TaskParams):
    side: Annotated[str, Axis("Where White sits.", _SIDES, levels=("bottom", _SIDES[:2], _SIDES, _SIDES, _SIDES))]
    style: Annotated[str, Axis("What the board is drawn as.", tuple(STYLES), look=True)]
    pieces: Annotated[str, Axis("The set of pieces.", tuple(SETS), look=True)]

    def game(self, rng: Rng) -> Game:
        return Game(rng, PIECES[self.level - 1])


SCENE = Scene(
    version=1,
    params=Params,
    draw=draw,
    read=read,
    edits=with_pieces_moved,
    contrast={"board": 1, "piece": 3},
)
