"""The two questions on distance along the ground from the middle of the junction."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, combinations, pairwise
from typing import Annotated

import numpy as np

from trueink.authoring import (
    Axis,
    Between,
    Letter,
    Operands,
    Reject,
    Rng,
    Shortcut,
    Solution,
    Step,
    Task,
    least,
    only,
    require,
)
from trueink.kit.cards import lettered
from trueink.picture.outline import Array
from trueink.records.annotation import rounded
from trueink.tasks.three_d.camera import Camera
from trueink.tasks.three_d.models import Flags
from trueink.tasks.three_d.street import answering, casting, namesakes
from trueink.tasks.three_d.street.actors import KINDS, Actor
from trueink.tasks.three_d.street.answering import about, road_widths, way
from trueink.tasks.three_d.street.casting import Role
from trueink.tasks.three_d.street.content import Street, View, near_to_far
from trueink.tasks.three_d.street.contests import UNSTRETCHED, Stretch, best_layout, fair_layouts
from trueink.tasks.three_d.street.plan import StreetParams, along_and_left, arm_of, misleading, pitches
from trueink.tasks.three_d.street.scene import SCENE

MIN_RATIO, MIN_GAP_M = 1.2, 1.5
_STRETCHES = (*((times, times) for times in (1.25, 1.5, 1.75, 2, 2.5, 3)), (2, 1.25), (2.5, 1.5), (3, 1.5))
# Toward the edge of the view the perspective also shears the ground, which no stretch allows for.
_ROAM_PX = (70, 50)
_NEAREST, _PAIRS = {0: [1, 2, 3]}, {0: [1], 2: [3]}
# With namesakes, the scale of the view by the number of vehicles.
_CROWDED_PX_PER_METRE = (25, 24, 23, 21, 19)
_VEHICLES = Axis("How many of the four listed objects are vehicles.", range(5), draw=(0, 1, 2, 2, 3, 3, 4, 4))


class DistanceParams(StreetParams):
    vehicle_count: Annotated[int, _VEHICLES]


class NearestParams(DistanceParams):
    misleading_share: Annotated[float, misleading(0.0, 0.3, 0.55, 0.62, 0.7)]
    distance_ratio: Annotated[
        float,
        Axis(
            "How many times as far as the nearest the runner-up is, at least.",
            Between(1.21, 1.8),
            levels=(1.55, 1.4, 1.23, 1.22, 1.21),
        ),
    ]


class OrderParams(DistanceParams):
    # A T seldom has room for four vehicles and all their namesakes.
    vehicle_count: Annotated[int, replace(_VEHICLES, draw=None, levels=[_VEHICLES.draw] * 3 + [(1, 2, 2, 2, 3)] * 2)]
    camera_pitch_deg: Annotated[float, pitches(Between(30, 55), Between(35, 55))]
    misleading_share: Annotated[float, misleading(0.0, 0.4, 0.9, 0.95, 1.0)]
    distance_ratio: Annotated[
        float,
        Axis(
            "How many times as far the second is as the first, and the fourth as the third, at least.",
            Between(1.21, 1.55),
            levels=(1.35, 1.3, 1.24, 1.22, 1.21),
        ),
    ]


def _apart(near: Array | float, far: Array | float, ratio: Array | float = MIN_RATIO, gap: float = MIN_GAP_M) -> Flags:
    return np.asarray((far >= ratio * near) & (far >= near + gap))


def propose_nearest(rng: Rng, params: NearestParams, letter: str) -> tuple[Street, Operands]:
    """The first of the cast is the answer."""
    cast = rng.shuffled(casting.cast(rng, params.vehicle_count, 4 - params.vehicle_count))
    half_lengths = np.array([actor.length / 2 for actor in cast])

    def is_fair(metres: Array) -> Flags:
        # Nor may the near end of a long rival be as near as the answer.
        ends_are_farther = (metres - half_lengths)[:, 1:].min(axis=1) > metres[:, 0] + 0.5
        return np.asarray(_apart(metres[:, 0], metres[:, 1:].min(axis=1), params.distance_ratio, 2) & ends_are_farther)

    roles = [Role(actor, params.arms) for actor in cast]
    cameras = casting.cameras(rng, params, 30 if params.vehicle_count == 4 else 33, _ROAM_PX)
    camera, placed = best_layout(rng, params, _NEAREST, cameras, partial(fair_layouts, rng, roles, is_fair))
    options = casting.name_options(rng, placed, placed[0], letter)
    return Street(camera, params.arms, tuple(placed), options, ratio=params.distance_ratio), {}


def _four_alone(rng: Rng, params: OrderParams) -> tuple[Camera, list[Actor]]:
    """All options agree on which pair is nearer, so that pair can be the shorter, which fits best."""
    cast = sorted(casting.cast(rng, params.vehicle_count, 4 - params.vehicle_count), key=lambda actor: actor.length)
    roles = [Role(actor, params.arms) for actor in rng.shuffled(cast[:2])]
    roles += [Role(actor, params.arms, start=7) for actor in rng.shuffled(cast[2:])]
    ratios = np.array((params.distance_ratio, 1.21, params.distance_ratio))

    def is_fair(metres: Array) -> Flags:
        return np.asarray(_apart(metres[:, :-1], metres[:, 1:], ratios, 2).all(axis=1))

    cameras = casting.cameras(rng, params, 27 if params.vehicle_count == 4 else 29.5, _ROAM_PX)
    return best_layout(rng, params, _PAIRS, cameras, partial(fair_layouts, rng, roles, is_fair))


def _four_with_namesakes(rng: Rng, params: OrderParams, level: int) -> tuple[Camera, list[Actor]]:
    """The four come first in the list."""
    cast = casting.short_cast(rng, params.vehicle_count, 4 - params.vehicle_count)
    cast.sort(key=lambda actor: actor.length)
    roles = [namesakes.role(actor, params.arms) for actor in (*rng.shuffled(cast[:2]), *rng.shuffled(cast[2:]))]
    cameras = casting.cameras(rng, params, _CROWDED_PX_PER_METRE[params.vehicle_count], _ROAM_PX)
    layouts = partial(namesakes.layouts, rng, roles, level, params.distance_ratio)
    return best_layout(rng, params, _PAIRS, cameras, layouts, partial(namesakes.added, rng, level))


def _order_layout(rng: Rng, params: OrderParams) -> tuple[Camera, list[Actor]]:
    """As many namesakes as the level asks or, where no camera has room for them, those of a level below."""
    for level in range(params.level, namesakes.FIRST_LEVEL - 1, -1):
        with suppress(Reject):
            return _four_with_namesakes(rng, params, level)
    return _four_alone(rng, params)


def propose_order(rng: Rng, params: OrderParams, letter: str) -> tuple[Street, Operands]:
    camera, placed = _order_layout(rng, params)
    a, b, c, d = (actor.name for actor in placed[:4])
    orders = tuple(lettered(rng, (a, b, c, d), [(a, b, d, c), (b, a, c, d), (b, a, d, c)], letter).values())
    actors = casting.with_lookalikes(rng, params, camera, placed, placed[:4], partial(_suits, camera, len(placed) > 4))
    return Street(camera, params.arms, actors, orders, second_nearest=len(placed) > 4, ratio=params.distance_ratio), {}


def _suits(camera: Camera, is_captioned: bool, lookalike: Actor) -> bool:
    return not is_captioned or namesakes.shows(camera, lookalike)


def _edits(ranks: Sequence[int], street: Street, rng: Rng) -> Iterator[Street]:
    """One listed object moves or, failing that, two trade places. Each of `ranks` keeps its lead over the next."""
    names = {name for option in street.options for name in option}
    tried = set()
    for edited in chain(casting.moves(street, rng, names), casting.exchanges(street, rng, names)):
        order = sorted((actor for actor in edited.actors if actor.name in names), key=lambda actor: actor.distance)
        # Edits that are much alike would meet the same tree or bench.
        roughly = tuple((actor.name, round(actor.at[0] / 2), round(actor.at[1] / 2)) for actor in order)
        if roughly not in tried and all(order[at + 1].distance >= street.ratio * order[at].distance for at in ranks):
            tried.add(roughly)
            yield edited


def _order_edits(street: Street, rng: Rng) -> Iterator[Street]:
    return namesakes.edits(street, rng) if street.second_nearest else _edits([0, 2], street, rng)


def _true_order(view: View) -> list[Actor]:
    return sorted(view.lists["A"], key=lambda actor: actor.distance)


def _measured(view: View, actor: Actor) -> Step:
    arm = arm_of(actor.at)
    along, aside = map(road_widths, along_and_left(arm, actor.at))
    far = road_widths(actor.distance)
    return Step("measure", object=about(view, actor), way=way(view, arm), along=along, aside=aside, far=far)


def solve_nearest(view: View) -> Solution:
    offered = view.offered
    order = sorted(offered, key=lambda letter: offered[letter].distance)
    nearest, runner_up = offered[order[0]], offered[order[1]]
    require(_apart(nearest.distance, runner_up.distance), "two objects are about as near")
    for rival in order[1:]:
        near_end = offered[rival].distance - offered[rival].length / 2
        require(near_end > nearest.distance + 0.3, "the end of a long object is as near as the nearest")
    verdict = Step("nearest", far=road_widths(nearest.distance), next=road_widths(runner_up.distance))
    return answering.chosen(
        view,
        nearest,
        [Step("ruler"), *(_measured(view, actor) for actor in offered.values()), verdict],
        candidate_distances={letter: rounded(actor.distance) for letter, actor in offered.items()},
        near_to_far_labels=order,
        nearest_m=round(nearest.distance, 1),
        runner_up_m=round(runner_up.distance, 1),
        runner_up_id=view.id(runner_up),
        runner_up_name=runner_up.name,
        junction_id="junction",
    )


def _found_and_measured(view: View, actor: Actor) -> list[Step]:
    """With its namesakes, if it has any."""
    ranked = near_to_far(view.actors, actor.name)
    require(all(_apart(a.distance, b.distance) for a, b in pairwise(ranked)), "two of a name are about as near")
    verdict = Step("second_nearest", object=about(view, actor), far=road_widths(actor.distance))
    return [*(_measured(view, each) for each in view.all_named(actor.name)), *[verdict] * view.second_nearest]


def solve_order(view: View) -> Solution:
    order = _true_order(view)
    require(all(_apart(a.distance, b.distance) for a, b in pairwise(order)), "two objects are about as near")
    ids = [view.id(actor) for actor in order]
    return Solution(
        only((letter for letter, listed in view.lists.items() if listed == order), "option with the true order"),
        ids,
        [
            Step("ruler"),
            *(step for actor in view.lists["A"] for step in _found_and_measured(view, actor)),
            Step("order"),
        ],
        findings={
            "near_to_far_names": [actor.name for actor in order],
            "near_to_far_ids": ids,
            "near_to_far_m": [round(actor.distance, 1) for actor in order],
            "candidate_ground_positions": {view.id(actor): rounded(actor.at) for actor in order},
            "junction_id": "junction",
        },
        options={letter: f"option-{letter}" for letter in view.lists},
    )


def _by_pixels(stretch: Stretch, *, feet: bool) -> Shortcut:
    """Picks the option that agrees best with distances in pixels: its object is nearest, or its list has them rise."""
    above, below = stretch
    name = "nearest in pixels" if stretch == UNSTRETCHED else f"the vertical stretched {above:g} times"
    if above != below:
        name += f" above the junction and {below:g} below"

    def guess(view: View) -> set[str]:
        junction = answering.foot(view, Actor("", ""))
        points = {actor: answering.foot(view, actor) if feet else view.box(actor).centre for actor in view.actors}
        pixels = {
            actor: answering.pixels_apart(point, junction, above if point[1] < junction[1] else below)
            for actor, point in points.items()
        }
        if len(view.options[0]) == 1:
            return least({letter: pixels[actor] for letter, actor in view.offered.items()})
        return least(
            {k: sum(pixels[a] > pixels[b] for a, b in combinations(each, 2)) for k, each in view.lists.items()}
        )

    return Shortcut(name + ", by its foot" * feet, guess)


def _one_end(end: int, view: View) -> set[str]:
    return {letter for letter, listed in view.lists.items() if listed[end] == _true_order(view)[end]}


def _of_kind(pick: Callable[..., str], view: View) -> str:
    return pick(view.offered, key=lambda letter: list(KINDS).index(view.offered[letter].kind))


_BY_PIXELS = [_by_pixels(stretch, feet=feet) for feet in (False, True) for stretch in (UNSTRETCHED, *_STRETCHES)]
_LETTERS = Letter("ABCD", param="correct_option_letter")

INTERSECTION_NEAREST_LABEL = Task(
    SCENE,
    "Which listed object is nearest, along the ground, to the center of the intersection?",
    solve_nearest,
    answer=_LETTERS,
    annotation="bbox",
    params=NearestParams,
    propose=propose_nearest,
    edits=partial(_edits, [0]),
    identity=answering.identity,
    shortcuts=[*_BY_PIXELS, Shortcut("the kind alone", partial(_of_kind, max), blind=True)],
    features=answering.features,
    version=2,
)

DISTANCE_ORDER_LABEL = Task(
    SCENE,
    "Which listed order of four objects runs from the nearest to the farthest from the center of the intersection?",
    solve_order,
    answer=_LETTERS,
    annotation="bbox_sequence",
    params=OrderParams,
    propose=propose_order,
    edits=_order_edits,
    identity=answering.identity,
    shortcuts=[
        *_BY_PIXELS,
        Shortcut("find only the nearest", partial(_one_end, 0)),
        Shortcut("find only the farthest", partial(_one_end, -1)),
    ],
    features=answering.features,
    version=3,
    sequence_match="position",
)
