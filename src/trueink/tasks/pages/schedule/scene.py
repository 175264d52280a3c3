"""The scene and its parameters."""

from collections.abc import Iterator
from typing import Annotated

from trueink.authoring import Axis, Ink, Look, Reading, Rng, Scene, TaskParams
from trueink.picture import Picture
from trueink.tasks.pages.schedule import gantt, week_view
from trueink.tasks.pages.schedule.content import Diary, Plan
from trueink.tasks.pages.schedule.styles import STYLES


class Params(TaskParams):
    style: Annotated[str, Axis("Where the schedule might be found.", tuple(STYLES), look=True)]
    texture: Annotated[str, Axis("The page is plain, as a texture would pass for a grid.", ("plain",), look=True)]


def draw(schedule: Plan | Diary, look: Look) -> Picture:
    return gantt.draw(schedule, look) if isinstance(schedule, Plan) else week_view.draw(schedule, look)


def read(ink: Ink) -> Reading:
    return week_view.read(ink) if ink.all("hour") else gantt.read(ink)


def edits(schedule: Plan | Diary, rng: Rng) -> Iterator[Plan | Diary]:
    return schedule.edits(rng)


SCENE = Scene(version=2, params=Params, draw=draw, read=read, edits=edits, contrast={"grid": 1}, dense=True)
