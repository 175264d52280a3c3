"""Which of four outlined shadows would the one lit lamp cast?"""

import math

from trueink.kit import cards
from trueink.legacy.vocabulary import Anchor, FourLetters, Question, Rng, Solution, Style, Task, only
from trueink.picture import Element, Outline, Picture, group, path
from trueink.picture.outline import bearing, polar
from trueink.tasks.physics.shadow_cause import scene


class Params(scene.FloorParams):
    correct_option_letter: FourLetters
    shadow_direction: scene.ShadowDirection


def _option(style: Style, params: Params, layout: scene.Layout, letter: str, way: str) -> Element:
    shadow, solid = layout.shadows[way], layout.solid.at
    outline = Outline.of_geometry(shadow)
    reach = max(math.dist(solid, point) for point in outline.vertices)
    # Light enough that the outlines stay apart where they cross.
    opacity = params.shadow_contrast / 20
    tint = path(outline, style.theme.shadow, style.theme.ink, 2, opacity=opacity, id=f"outline-{letter}")
    label = cards.badge(style, letter, polar(solid, max(86, 0.68 * reach), bearing(layout.bases[way], solid)))
    return group([tint, label], id=f"option-{letter}", label=letter)


def build(rng: Rng, params: Params, style: Style) -> Question:
    layout = scene.random_layout(rng, params, including=[scene.opposite(params.shadow_direction)])
    lit, *others = layout.bases
    offered = cards.lettered(rng, lit, others[:3], params.correct_option_letter)
    options = [_option(style, params, layout, letter, way) for letter, way in offered.items()]
    names = {str(n): way for n, way in enumerate(rng.shuffled(layout.bases))}
    return Question(
        scene.draw(style, params, layout, options, names, lit),
        candidates=[f"lamp-{name}" for name in names],
        overlaps=[f"lamp-{name}-pole" for name in names],
    )


def solve(picture: Picture) -> Solution:
    lamp = only(picture.find("lamp", lit="true"), "lit lamp")
    fitting = [letter for letter in cards.options(picture) if scene.casts(picture, lamp, picture[f"outline-{letter}"])]
    letter = only(fitting, "outline opposite the lit lamp")
    bases = [picture[f"{other.id}-base"] for other in picture.find("lamp")]
    ends = Anchor(picture[f"{lamp.id}-base"], rivals=bases), Anchor(picture["object"], rivals=picture.find("outline"))
    return Solution(letter, ends, option_id=f"option-{letter}", **scene.source_findings(picture, lamp))


TASK = Task(Params, build, solve, answer="option_letter", annotation="segment")
