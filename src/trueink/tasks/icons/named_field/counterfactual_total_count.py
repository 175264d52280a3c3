"""How many icons would remain if all of a named shape were removed?"""

from trueink.kit import icons
from trueink.legacy.vocabulary import Question, Rng, Solution, Style, Task
from trueink.picture import Picture
from trueink.tasks.icons.named_field._counting import RemainderParams, scatter, tally


def build(rng: Rng, params: RemainderParams, style: Style) -> Question:
    # A small remainder forces the named shape to be the commonest. So every picture has two large groups and a few
    # strays, and either group is as likely to be named: the picture alone then leaves two answers open.
    named, other, *strays = icons.distinct_shapes(rng, 4)
    remaining = [*strays[: rng.randrange(3)], *[other] * params.target_count][: params.target_count]
    shapes, colors = [named] * (params.icon_count - params.target_count) + remaining, icons.distinct_colors(rng)
    return scatter(rng, style, params, [(shape, rng.choice(colors)) for shape in shapes], {"shape": named})


def solve(picture: Picture, shape: str) -> Solution:
    return tally(picture, (icon for icon in picture.find("icon") if icon.facts["shape"] != shape), shape)


TASK = Task(RemainderParams, build, solve, answer="integer", annotation="bbox_set")
