"""Which listed vehicle is next ahead of the arrowed car, in its own lane?"""

import numpy as np

from trueink.kit.models import TURNS
from trueink.legacy.vocabulary import FourLetters, Question, Rng, Solution, Style, Task, only, require, rounded
from trueink.picture import Box, Outline, Picture, path
from trueink.picture.outline import Array
from trueink.tasks.three_d.street import scene
from trueink.tasks.three_d.street.scene import casting, plan, reading

# It lies level with the car's roof, tip first.
_ARROW = np.array(
    [(x, y, 1.5) for x, y in ((2.1, 0), (0.4, 0.9), (0.4, 0.3), (-1.7, 0.3), (-1.7, -0.3), (0.4, -0.3), (0.4, -0.9))]
)
# It may stand in the junction, and is cast twice over to have more spots.
_CAR = casting.Actor("car", "gray", start=-2)
_LAYOUTS_TRIED, _FARTHEST_M = 300, 22


class Params(plan.StreetParams):
    correct_option_letter: FourLetters


def _leads(offsets: Array, heading: Array) -> Array:
    """How far ahead in the lane each offset is, or infinity if it is behind or in another lane."""
    ahead = offsets[..., 0] * heading[..., 0] + offsets[..., 1] * heading[..., 1]
    aside = offsets[..., 1] * heading[..., 0] - offsets[..., 0] * heading[..., 1]
    return np.where((ahead > 0) & (abs(aside) < plan.LANE), ahead, np.inf)


def build(rng: Rng, params: Params, style: Style) -> Question:
    listed = casting.cast(rng, 4, 0, but="car")
    answer, misleading = rng.randrange(4), rng.chance(params.misleading_share)

    def choose(spots: casting.Spots) -> casting.Indices | None:
        """A layout in which the car could follow any of the four; only then, its spot behind the answer."""
        cars = np.flatnonzero(spots.owners >= 4)
        leads = _leads(spots.ground[:, None] - spots.ground[cars], plan.HEADINGS[spots.turns[cars]])
        has_room = np.logical_or.reduce((leads < _FARTHEST_M) & ~spots.clash[:, cars], axis=1)
        layouts = spots.layouts[has_room[spots.layouts].all(axis=1)]
        # Vehicles in file come first, so that finding the lane is not enough.
        in_file = ((spots.turns[layouts][:, :, None] == spots.turns[layouts][:, None]).sum(axis=2) > 1).sum(axis=1)
        tried = np.argsort(-in_file, kind="stable")[:_LAYOUTS_TRIED]
        layouts, leads = layouts[tried], leads[layouts[tried]]
        follows = (leads == leads.min(axis=1, keepdims=True)) & (leads < _FARTHEST_M)
        follows &= ~spots.clash[:, cars][layouts].any(axis=1, keepdims=True)
        gaps = np.linalg.norm(spots.pixels[:, None] - spots.pixels[cars], axis=2)[layouts]
        as_aimed = follows & ((gaps > gaps.min(axis=1, keepdims=True)) == misleading)
        merit = as_aimed.any(axis=2).sum(axis=1) + 3 * in_file[tried]
        row = casting.best(np.arange(len(layouts)), np.all(follows.any(axis=2), axis=1) & (in_file[tried] > 0), merit)
        if row is None:
            return None
        return np.append(layouts[row], cars[(1 * follows + as_aimed)[row, answer].argmax()])

    staging = casting.stage(rng, params, [*listed, *[_CAR] * 2], choose, zoom=0.84, extras=2)
    car = staging.things[-1]
    outline = Outline.polygon(staging.camera.project(_ARROW @ TURNS[car.turn].T + (*car.at, 0)))
    options = scene.name_cards(rng, style, listed, params.correct_option_letter, answer)
    arrow = path(outline, scene.MARKER, "#ffffff", 1.8, id="arrow")
    return scene.question(rng, params, style, staging, options, over=[arrow])


def solve(picture: Picture) -> Solution:
    options, under_arrow = reading.offered(picture), Box.around(picture["arrow"].centre, 0, 0)
    cars = [seen for seen in reading.objects(picture) if seen.element.facts["kind"] == "car"]
    car = only((seen for seen in cars if seen.element.box.contains(under_arrow)), "car under the arrow")
    # A level arrow keeps its direction when it is taken down to the ground.
    arrow = reading.on_ground(picture, "arrow")
    heading = int((plan.HEADINGS @ (arrow[0] - arrow.mean(axis=0))).argmax())
    leads = {
        letter: float(_leads(seen.ground - car.ground, plan.HEADINGS[heading])) for letter, seen in options.items()
    }
    ahead = sorted((letter for letter in leads if leads[letter] < np.inf), key=leads.__getitem__)
    require(ahead, "nothing is ahead in the lane")
    return reading.chosen(
        picture,
        options,
        ahead[0],
        reference_id=car.element.id,
        heading=plan.ARMS[heading],
        distances_ahead={letter: rounded(leads[letter]) for letter in ahead},
        lead_m=round(leads[ahead[0]], 1),
    )


TASK = Task(Params, build, solve, answer="option_letter", annotation="bbox")
