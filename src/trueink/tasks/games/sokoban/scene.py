"""The Sokoban scene. Each task builds a room of its own."""

from typing import Annotated

from trueink.authoring import Axis, Scene, TaskParams
from trueink.tasks.games.sokoban.drawing import draw
from trueink.tasks.games.sokoban.reading import read
from trueink.tasks.games.sokoban.room import with_changes
from trueink.tasks.games.sokoban.skins import SKINS


class Params(TaskParams):
    style: Annotated[str, Axis("What the room is drawn as.", tuple(SKINS), look=True)]


SCENE = Scene(
    version=2,
    params=Params,
    draw=draw,
    read=read,
    edits=with_changes,
    contrast={"floor": 1, "walls": 3, "box": 3, "player": 3},
)
