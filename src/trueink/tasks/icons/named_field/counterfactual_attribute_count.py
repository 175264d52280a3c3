"""How many icons would have a named shape if all of another shape turned into it?"""

from trueink.legacy.vocabulary import Question, Rng, Solution, Style, Task
from trueink.picture import Picture
from trueink.tasks.icons.named_field._counting import UnionParams, by_shape, tally


def build(rng: Rng, params: UnionParams, style: Style) -> Question:
    return by_shape(rng, params, style, lambda shape, old_shape: shape or old_shape, "shape", "old_shape")


def solve(picture: Picture, shape: str, old_shape: str) -> Solution:
    changed = picture.find("icon", shape=old_shape)
    return tally(picture, picture.find("icon", shape=shape) + changed, shape, old_shape_count=len(changed))


TASK = Task(UnionParams, build, solve, answer="integer", annotation="bbox_set")
