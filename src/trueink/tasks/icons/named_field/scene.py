"""The scene. Each of its tasks brings its own content."""

from typing import Annotated

from trueink.authoring import Axis, Scene, TaskParams
from trueink.tasks.icons.named_field.content import one_icon_changed
from trueink.tasks.icons.named_field.drawing import draw
from trueink.tasks.icons.named_field.reading import read


class FieldParams(TaskParams):
    header_style: Annotated[str, Axis("How the panel's header is set.", ("band", "tint", "rule"), look=True)]


SCENE = Scene(
    version=2,
    params=FieldParams,
    draw=draw,
    read=read,
    edits=one_icon_changed,
    contrast={"icon": 3},
)
