"""Which of six lamps casts the solid's shadow?"""

from trueink.kit import cards
from trueink.legacy.vocabulary import Question, Rng, SixLetters, Solution, Style, Task
from trueink.picture import Picture
from trueink.tasks.physics.shadow_cause import scene


class Params(scene.FloorParams):
    correct_option_letter: SixLetters
    shadow_direction: scene.ShadowDirection


def build(rng: Rng, params: Params, style: Style) -> Question:
    layout = scene.random_layout(rng, params, including=[scene.opposite(params.shadow_direction)])
    source, *others = layout.bases
    names = cards.lettered(rng, source, others, params.correct_option_letter)
    picture = scene.draw(style, params, layout, [scene.cast(style, params, layout.shadows[source], "shadow")], names)
    candidates = ["object", *(f"lamp-{letter}" for letter in names)]
    return Question(picture, candidates=candidates, contrast={"shadow": scene.MIN_SHADOW_CONTRAST})


def solve(picture: Picture) -> Solution:
    lamp = scene.source_of(picture, picture["shadow"])
    return Solution(
        lamp.facts["label"],
        lamp,
        internal_query_id="source_from_shadow_label",
        shadow_id="shadow",
        option_directions={other.facts["label"]: scene.direction_of(picture, other) for other in picture.find("lamp")},
        **scene.source_findings(picture, lamp),
    )


TASK = Task(Params, build, solve, answer="option_letter", annotation="bbox")
