"""How many icons would remain if all of a named shape were removed?"""

from trueink.engine.task import Question, Solution, Task
from trueink.kit.rng import Rng
from trueink.kit.style import Style
from trueink.picture import Picture
from trueink.tasks.icons.named_field._counting import RemainderParams, by_shape, tally


def build(rng: Rng, params: RemainderParams, style: Style) -> Question:
    return by_shape(rng, params, style, lambda shape: not shape, "shape")


def solve(picture: Picture, shape: str) -> Solution:
    return tally(picture, (icon for icon in picture.find("icon") if icon.facts["shape"] != shape), shape)


TASK = Task(RemainderParams, build, solve, answer="integer", annotation="bbox_set")
