"""Which of six codes reaches a given output label on the wheel?"""

from trueink.kit import cards
from trueink.legacy.vocabulary import Question, Rng, SixLetters, Solution, Style, Task, only
from trueink.picture import Picture
from trueink.tasks.symbolic.radial_code_wheel import scene


class Params(scene.WheelParams):
    correct_option_letter: SixLetters


def build(rng: Rng, params: Params, style: Style) -> Question:
    wheel = scene.random_wheel(rng, params)
    code, *rivals = scene.rival_codes(rng)
    offered = cards.lettered(rng, code, rivals, params.correct_option_letter)
    picture = scene.draw(style, params, wheel, {"output": wheel[code]}, offered)
    return Question(picture, candidates=[f"option-{letter}" for letter in offered])


def solve(picture: Picture) -> Solution:
    code, route = scene.route_to(picture, picture["output"].facts["text"])
    card = only(picture.find("option", text=code), "option with the code")
    return Solution(card.facts["label"], scene.ring_anchors(picture, route), **scene.route_findings(code, route))


TASK = Task(Params, build, solve, answer="string", annotation="point_map")
