"""Which listed object is on the same arm of the intersection as the object in the pink ring?"""

from typing import Annotated

import numpy as np

from trueink.legacy.vocabulary import Axis, Question, Rng, Solution, Style, Task, only, require
from trueink.picture import Picture, path
from trueink.tasks.three_d.street import scene
from trueink.tasks.three_d.street.scene import casting, plan, reading


class Params(plan.StreetParams):
    # A T has three arms. A fourth option would share one, and so could never be the answer.
    correct_option_letter: Annotated[str, Axis("The letter of the right option.", tuple("ABC"), is_answer=True)]
    marked_object: Annotated[str, Axis("What is marked. The options are of the other sort.", ("vehicle", "furniture"))]


def build(rng: Rng, params: Params, style: Style) -> Question:
    # Furniture keeps off the corners, which two arms share.
    actors = [
        actor._replace(arm=arm, start=actor.start if actor.kind in casting.VEHICLES else plan.FRONTAGE)
        for actor, arm in zip(casting.cast(rng, 3, 3), rng.sample(params.arms, 3) * 2, strict=True)
    ][:: -1 if params.marked_object == "vehicle" else 1]
    answer, misleading = rng.randrange(3), rng.chance(params.misleading_share)

    def choose(spots: casting.Spots) -> casting.Indices | None:
        """Each of three arms has a listed object and a partner, any of which could be marked."""
        listed, rings = spots.pixels[spots.layouts[:, :3]], spots.camera.project(spots.ground)[spots.layouts[:, 3:]]
        gaps = np.linalg.norm(rings[:, :, None] - listed[:, None], axis=3)
        merit = ((gaps.diagonal(0, 1, 2) > 1.06 * gaps.min(axis=2)) == misleading).sum(axis=1)
        return casting.best(spots.layouts, merit >= 2 * misleading, merit)

    staging = casting.stage(rng, params, actors, choose, zoom=0.9)
    outline = scene.patch(staging.camera, staging.things[3 + answer], 0.7)
    ring = [path(outline, None, "#ffffff", 8), path(outline, scene.MARKER, scene.MARKER, 5, opacity=0.3, id="marker")]
    options = scene.name_cards(rng, style, actors[:3], params.correct_option_letter, answer)
    return scene.question(rng, params, style, staging, options, under=ring)


def _arm(seen: reading.Seen) -> str:
    require(abs(abs(seen.ground[0]) - abs(seen.ground[1])) > 2, "an object stands between two arms")
    return plan.ARMS[(plan.HEADINGS @ seen.ground).argmax()]


def solve(picture: Picture) -> Solution:
    options, ring = reading.offered(picture), reading.on_ground(picture, "marker")
    low, high = ring.min(axis=0), ring.max(axis=0)
    inside = [seen for seen in reading.objects(picture) if np.all((low < seen.ground) & (seen.ground < high))]
    marked = only(inside, "object in the ring")
    arms = {letter: _arm(seen) for letter, seen in options.items()}
    return reading.chosen(
        picture,
        options,
        only((letter for letter, arm in arms.items() if arm == _arm(marked)), "listed object on the marked arm"),
        reference_id=marked.element.id,
        reference_name=marked.name,
        reference_arm=_arm(marked),
        candidate_arms=arms,
        junction_id="junction",
    )


TASK = Task(Params, build, solve, answer="option_letter", annotation="bbox")
