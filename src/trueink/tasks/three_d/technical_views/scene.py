"""The engineering drawing as a scene."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from trueink.authoring import Axis, Rng, Scene, TaskParams
from trueink.tasks.three_d.technical_views.content import Sheet, shown
from trueink.tasks.three_d.technical_views.drawing import draw
from trueink.tasks.three_d.technical_views.machining import tweaks
from trueink.tasks.three_d.technical_views.reading import read
from trueink.tasks.three_d.technical_views.reconstruction import is_settled
from trueink.tasks.three_d.technical_views.styles import STYLES


class Params(TaskParams):
    style: Annotated[str, Axis("The kind of sheet.", STYLES, look=True)]


def edits(sheet: Sheet, rng: Rng) -> Iterator[Sheet]:
    """The views show the part behind another option or, with no options, one whose cut is nudged."""
    others = sorted(rng.shuffled(sheet.rivals), key=lambda rival: len(set(rival.cuts) - set(sheet.part.cuts)))
    return (replace(sheet, part=part) for part in others or tweaks(sheet.part, rng) if is_settled(part, sheet.views))


SCENE = Scene(
    version=1,
    params=Params,
    draw=draw,
    read=read,
    edits=edits,
    shown=shown,
    contrast={"view": 1, "grid": 1, "hidden": 3},
    dense=True,
)
