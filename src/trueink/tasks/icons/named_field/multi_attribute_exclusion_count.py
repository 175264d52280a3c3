"""How many icons have a named shape but not a named colour, or the colour but not the shape?"""

from typing import Annotated

from trueink.legacy.vocabulary import Question, Rng, Solution, Style, Task, queries
from trueink.picture import Picture
from trueink.tasks.icons.named_field._counting import CountParams, Rule, by_shape_and_color, solve_by_rule

_RULES: dict[str, Rule] = {
    "shape": lambda shape, color: shape and not color,
    "color": lambda shape, color: color and not shape,
}


class Params(CountParams):
    query_id: Annotated[str, queries("shape_and_not_color_count", "color_and_not_shape_count")]


def build(rng: Rng, params: Params, style: Style) -> Question:
    wanted = params.query_id.partition("_")[0]
    return by_shape_and_color(rng, params, style, _RULES[wanted], wanted=wanted)


def solve(picture: Picture, shape: str, color: str, wanted: str) -> Solution:
    return solve_by_rule(picture, shape, color, _RULES[wanted])


TASK = Task(Params, build, solve, answer="integer", annotation="bbox_set")
