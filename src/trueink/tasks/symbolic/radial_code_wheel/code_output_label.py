"""Which option shows the output label that a three-symbol code reaches on the wheel?"""

from itertools import product
from typing import Annotated

from trueink.kit import cards
from trueink.legacy.vocabulary import Axis, Question, Rng, SixLetters, Solution, Style, Task, only
from trueink.picture import Picture
from trueink.tasks.symbolic.radial_code_wheel import scene


class Params(scene.WheelParams):
    correct_option_letter: SixLetters
    similar_labels: Annotated[
        bool,
        Axis(
            "Whether the options share two letters and three digits.",
            (False, True),
            levels=[False] * 3 + [True] * 2,
        ),
    ]


def build(rng: Rng, params: Params, style: Style) -> Question:
    code, *rivals = codes = scene.rival_codes(rng)
    alike = product(rng.sample(scene.LABEL_LETTERS, 2), rng.sample(scene.LABEL_DIGITS, 3))
    placed = dict(zip(codes, rng.shuffled(map("".join, alike)), strict=True))
    wheel = scene.random_wheel(rng, params, placed if params.similar_labels else {})
    offered = cards.lettered(rng, wheel[code], [wheel[rival] for rival in rivals], params.correct_option_letter)
    picture = scene.draw(style, params, wheel, {"code": code}, offered)
    return Question(picture, candidates=[f"option-{letter}" for letter in offered])


def solve(picture: Picture) -> Solution:
    code = picture["code"].facts["text"]
    route = scene.routes(picture)[code]
    card = only(picture.find("option", text=route.terminal.facts["text"]), "option with the output label")
    return Solution(card.facts["label"], scene.ring_anchors(picture, route), **scene.route_findings(code, route))


TASK = Task(Params, build, solve, answer="string", annotation="point_map")
