"""Which symbol completes a code, so that it reaches a given output label on the wheel?"""

from typing import Annotated

from trueink.legacy.vocabulary import Axis, Question, Rng, Solution, Style, Task, require
from trueink.picture import Picture
from trueink.tasks.symbolic.radial_code_wheel import scene


class Params(scene.WheelParams):
    missing_symbol: Annotated[str, Axis("The symbol that is the answer.", tuple(scene.SYMBOLS), is_answer=True)]
    missing_ring: Annotated[str, Axis("The ring whose symbol is missing.", scene.RINGS)]


def build(rng: Rng, params: Params, style: Style) -> Question:
    wheel = scene.random_wheel(rng, params)
    shown = "".join("?" if ring == params.missing_ring else rng.choice(scene.SYMBOLS) for ring in scene.RINGS)
    output = wheel[shown.replace("?", params.missing_symbol)]
    return Question(scene.draw(style, params, wheel, {"code": shown, "output": output}, {}))


def solve(picture: Picture) -> Solution:
    shown = picture["code"].facts["text"]
    code, route = scene.route_to(picture, picture["output"].facts["text"])
    gap = shown.index("?")
    require(shown.replace("?", code[gap]) == code, "no symbol completes the code")
    witness = scene.ring_anchors(picture, route)[f"{scene.RINGS[gap]}_ring_symbol"]
    return Solution(code[gap], witness, missing_ring=scene.RINGS[gap], **scene.route_findings(code, route))


TASK = Task(Params, build, solve, answer="string", annotation="point")
