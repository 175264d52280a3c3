"""How many of the six lamps are on, going by the solid's shadows?"""

from typing import Annotated

from trueink.kit import cards
from trueink.legacy.vocabulary import Question, Rng, Solution, Style, Task, counts
from trueink.picture import Picture
from trueink.tasks.physics.shadow_cause import scene


class Params(scene.FloorParams):
    target_count: Annotated[int, counts(5)]


def build(rng: Rng, params: Params, style: Style) -> Question:
    layout = scene.random_layout(rng, params)
    lit = rng.sample(list(layout.bases), params.target_count)
    shadows = [scene.cast(style, params, layout.shadows[way], f"shadow-{n}") for n, way in enumerate(lit)]
    names = dict(zip(cards.LETTERS, rng.shuffled(layout.bases), strict=True))
    return Question(
        scene.draw(style, params, layout, shadows, names),
        candidates=["object", *(f"lamp-{letter}" for letter in names)],
        # All shadows have one paint, and only the first has nothing but floor behind it.
        contrast={shadow.id: scene.MIN_SHADOW_CONTRAST for shadow in shadows[:1]},
    )


def solve(picture: Picture) -> Solution:
    lamps = sorted((scene.source_of(picture, shadow) for shadow in picture.find("shadow")), key=lambda lamp: lamp.id)
    return Solution(
        len(lamps),
        lamps,
        object_id="object",
        lit_ids=[lamp.id for lamp in lamps],
        lit_labels=[lamp.facts["label"] for lamp in lamps],
        shadow_directions=[scene.opposite(scene.direction_of(picture, lamp)) for lamp in lamps],
    )


TASK = Task(Params, build, solve, answer="integer", annotation="bbox_set")
