"""The scene of two panels. Each task makes the changes that it asks about."""

from typing import Annotated

from trueink.authoring import Axis, Scene, TaskParams
from trueink.tasks.icons.paired_canvas.content import with_one_icon_changed
from trueink.tasks.icons.paired_canvas.drawing import STYLES, draw
from trueink.tasks.icons.paired_canvas.reading import read

_MIRRORED = (False, False, False, (False, True), True)


class Params(TaskParams):
    mirrored: Annotated[bool, Axis("Whether the right panel is a mirror image.", (False, True), levels=_MIRRORED)]
    style: Annotated[str, Axis("How the panels are framed and the icons filled.", STYLES, look=True)]


SCENE = Scene(version=2, params=Params, draw=draw, read=read, edits=with_one_icon_changed, contrast={"panel": 1})
