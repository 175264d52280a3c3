"""How many icons have a named shape?"""

from trueink.legacy.vocabulary import Question, Rng, Solution, Style, Task
from trueink.picture import Picture
from trueink.tasks.icons.named_field._counting import CountParams, by_shape, tally


def build(rng: Rng, params: CountParams, style: Style) -> Question:
    return by_shape(rng, params, style, lambda shape: shape, "shape")


def solve(picture: Picture, shape: str) -> Solution:
    return tally(picture, picture.find("icon", shape=shape), shape)


TASK = Task(CountParams, build, solve, answer="integer", annotation="bbox_set")
