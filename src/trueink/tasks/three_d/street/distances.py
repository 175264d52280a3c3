"""The two questions on distance along the ground from the middle of the junction."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, combinations, pairwise
from typing import Annotated

import numpy as np

from trueink.kit.cards import lettered
from trueink.picture.outline import Array
from trueink.protocol.vocabulary import (
    Axis,
    Between,
    Letter,
    Operands,
    Rng,
    Shortcut,
    Solution,
    Step,
    Task,
    least,
    only,
    require,
)
from trueink.records.annotation import rounded
from trueink.tasks.three_d.camera import Camera
from trueink.tasks.three_d.models import Flags
from trueink.tasks.three_d.street import answering, casting
from trueink.tasks.three_d.street.actors import KINDS, Actor
from trueink.tasks.three_d.street.answering import about, road_widths, way
from trueink.tasks.three_d.street.casting import Layouts, Role
from trueink.tasks.three_d.street.content import Street, View
from trueink.tasks.three_d.street.plan import VIEW, StreetParams, along_and_left, arm_of, misleading
from trueink.tasks.three_d.street.scene import SCENE

MIN_RATIO, MIN_GAP_M = 1.2, 1.5
# Constants by which one might stretch the vertical, in place of reading the perspective.
STRETCHES = (1.25, 1.5, 1.75, 2, 2.5, 3)
_LIKELIEST_STRETCHES = (1.75, 2, 2.5)
# Each role that must be nearer than others, with those rivals.
Contests = Mapping[int, Sequence[int]]
_NEAREST, _PAIRS = {0: [1, 2, 3]}, {0: [1], 2: [3]}


class DistanceParams(StreetParams):
    vehicle_count: Annotated[
        int, Axis("How many of the four listed objects are vehicles.", range(5), draw=(0, 1, 2, 2, 3, 3, 4, 4))
    ]


class NearestParams(DistanceParams):
    misleading_share: Annotated[float, misleading(0.0, 0.3, 0.55, 0.62, 0.7)]
    distance_ratio: Annotated[
        float,
        Axis(
            "How many times as far as the nearest the runner-up is, at least.",
            Between(1.21, 1.8),
            levels=(1.8, 1.5, 1.26, 1.23, 1.21),
        ),
    ]


class OrderParams(DistanceParams):
    misleading_share: Annotated[float, misleading(0.0, 0.4, 0.9, 0.95, 1.0)]
    distance_ratio: Annotated[
        float,
        Axis(
            "How many times as far the second is as the first, and the fourth as the third, at least.",
            Between(1.21, 1.55),
            levels=(1.55, 1.45, 1.3, 1.25, 1.21),
        ),
    ]


def _apart(near: Array | float, far: Array | float, ratio: float = MIN_RATIO, gap: float = MIN_GAP_M) -> Flags:
    return np.asarray((far >= ratio * near) & (far >= near + gap))


def _metres(found: Layouts) -> Array:
    """For each layout, how far each role is from the junction."""
    return np.asarray(np.linalg.norm(found.ground, axis=1)[found.rows])


def _upsets(found: Layouts, camera: Camera, contests: Contests, stretch: float = 1) -> Array:
    """For each layout, how many of its contests pixels give to a rival. Boxes count for more than feet do."""
    junction, upsets = camera.project((0, 0)), np.zeros(len(found.rows))
    for points, weight in ((found.centres, 0.75), (found.feet, 0.25)):
        pixels = np.linalg.norm((points - junction) * (1, stretch), axis=1)[found.rows]
        for near, rivals in contests.items():
            upsets += weight * (pixels[:, near] > pixels[:, rivals].min(axis=1))
    return upsets


def _merit(found: Layouts, camera: Camera, contests: Contests, level: int, *, misleads: bool) -> Array:
    """How well each layout suits. Pixels should mislead as aimed, and from level 3 so should stretched ones.

    Then the nearer object should not give itself away, as it would tend to, by standing in the middle of the view
    or of the others, or by being very much nearer.
    """
    merit = _upsets(found, camera, contests) * (6 if misleads else -6)
    if level >= 3:
        merit += sum(3.25 * _upsets(found, camera, contests, stretch) for stretch in _LIKELIEST_STRETCHES)
    metres, places = _metres(found), found.centres[found.rows]
    aside = np.linalg.norm(places - VIEW.centre, axis=2) / 300
    aside += np.linalg.norm(places - places.mean(axis=1, keepdims=True), axis=2) / 300
    for near, rivals in contests.items():
        merit += aside[:, near] - aside[:, rivals].mean(axis=1) - 8 * metres[:, rivals].mean(axis=1) / metres[:, near]
    return merit


def propose_nearest(rng: Rng, params: NearestParams, letter: str) -> tuple[Street, Operands]:
    """The first of the cast is the answer."""
    cast = rng.shuffled(casting.cast(rng, params.vehicle_count, 4 - params.vehicle_count))
    misleads = rng.chance(params.misleading_share)
    # The answer aims at any row from the top. A misleading layout tends to put it lowest, even unasked.
    (row,) = rng.choices(range(4), (1, 1, 1, 0) if misleads else None)
    half_lengths = np.array([actor.length / 2 for actor in cast])
    for attempt, camera in enumerate(casting.cameras(rng, params, 30 if params.vehicle_count == 4 else 33)):
        if not (found := casting.layouts(rng, camera, [Role(actor, params.arms) for actor in cast])):
            continue
        metres = _metres(found)
        fair = _apart(metres[:, 0], metres[:, 1:].min(axis=1), params.distance_ratio, 2)
        # Nor may the near end of a long rival be as near as the answer.
        fair &= (metres - half_lengths)[:, 1:].min(axis=1) > metres[:, 0] + 0.5
        if attempt < 2 and misleads:  # The roads can rule this out.
            fair &= _upsets(found, camera, _NEAREST) > 0
        found = found.where(fair)
        heights = found.centres[found.rows, 1]
        in_row = (heights < heights[:, :1]).sum(axis=1) == row
        if placed := found.best(_merit(found, camera, _NEAREST, params.level, misleads=misleads) + 6 * in_row):
            break
    options = casting.name_options(rng, placed, placed[0], letter)
    return Street(camera, params.arms, tuple(placed), options, ratio=params.distance_ratio), {}


def propose_order(rng: Rng, params: OrderParams, letter: str) -> tuple[Street, Operands]:
    """All options agree on which pair is nearer, so that pair can be the shorter, which fits best."""
    cast = sorted(casting.cast(rng, params.vehicle_count, 4 - params.vehicle_count), key=lambda actor: actor.length)
    roles = [Role(actor, params.arms) for actor in rng.shuffled(cast[:2])]
    roles += [Role(actor, params.arms, start=7) for actor in rng.shuffled(cast[2:])]
    misleads, ratios = rng.chance(params.misleading_share), (params.distance_ratio, 1.21, params.distance_ratio)
    for camera in casting.cameras(rng, params, 27 if params.vehicle_count == 4 else 29.5):
        if not (found := casting.layouts(rng, camera, roles)):
            continue
        metres = _metres(found)
        fair = np.all([_apart(metres[:, at], metres[:, at + 1], ratio, 2) for at, ratio in enumerate(ratios)], axis=0)
        found = found.where(fair)
        # The nearer of each pair would also tend to stand lower in the image.
        higher = found.centres[found.rows, 1] @ (-1, 1, -1, 1) / 120
        if placed := found.best(_merit(found, camera, _PAIRS, params.level, misleads=misleads) + higher):
            break
    a, b, c, d = (actor.name for actor in placed)
    orders = lettered(rng, (a, b, c, d), [(a, b, d, c), (b, a, c, d), (b, a, d, c)], letter)
    actors = casting.with_lookalikes(rng, params, camera, placed, placed)
    return Street(camera, params.arms, actors, tuple(orders.values()), ratio=params.distance_ratio), {}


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


def _near_to_far(view: View) -> list[Actor]:
    listed = {name for names in view.options for name in names}
    return sorted((actor for actor in view.actors if actor.name in listed), key=lambda actor: actor.distance)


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


def solve_order(view: View) -> Solution:
    order = _near_to_far(view)
    require(all(_apart(a.distance, b.distance) for a, b in pairwise(order)), "two objects are about as near")
    ids = [view.id(actor) for actor in order]
    return Solution(
        only((letter for letter, listed in view.lists.items() if listed == order), "option with the true order"),
        ids,
        [Step("ruler"), *(_measured(view, actor) for actor in view.lists["A"]), Step("order")],
        findings={
            "near_to_far_names": [actor.name for actor in order],
            "near_to_far_ids": ids,
            "near_to_far_m": [round(actor.distance, 1) for actor in order],
            "candidate_ground_positions": {view.id(actor): rounded(actor.at) for actor in order},
            "junction_id": "junction",
        },
        options={letter: f"option-{letter}" for letter in view.lists},
    )


def _by_pixels(name: str, stretch: float, *, feet: bool) -> Shortcut:
    """Picks the option that agrees best with distances in pixels: its object is nearest, or its list has them rise."""

    def guess(view: View) -> set[str]:
        junction = answering.foot(view, Actor("", ""))
        points = {actor: answering.foot(view, actor) if feet else view.box(actor).centre for actor in view.actors}
        pixels = {actor: answering.pixels_apart(point, junction, stretch) for actor, point in points.items()}
        if len(view.options[0]) == 1:
            return least({letter: pixels[actor] for letter, actor in view.offered.items()})
        return least(
            {k: sum(pixels[a] > pixels[b] for a, b in combinations(each, 2)) for k, each in view.lists.items()}
        )

    return Shortcut(name, guess)


def _one_end(end: int, view: View) -> set[str]:
    return {letter for letter, listed in view.lists.items() if listed[end] == _near_to_far(view)[end]}


def _of_kind(pick: Callable[..., str], view: View) -> str:
    return pick(view.offered, key=lambda letter: list(KINDS).index(view.offered[letter].kind))


_BY_PIXELS = [
    _by_pixels("nearest in pixels", 1, feet=False),
    _by_pixels("nearest in pixels, by its foot", 1, feet=True),
    *(_by_pixels(f"the vertical stretched {times:g} times", times, feet=False) for times in STRETCHES),
    *(_by_pixels(f"the vertical stretched {times:g} times, by its foot", times, feet=True) for times in STRETCHES),
]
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
)

DISTANCE_ORDER_LABEL = Task(
    SCENE,
    "Which listed order of four objects runs from the nearest to the farthest from the center of the intersection?",
    solve_order,
    answer=_LETTERS,
    annotation="bbox_sequence",
    params=OrderParams,
    propose=propose_order,
    edits=partial(_edits, [0, 2]),
    identity=answering.identity,
    shortcuts=[
        *_BY_PIXELS,
        Shortcut("find only the nearest", partial(_one_end, 0)),
        Shortcut("find only the farthest", partial(_one_end, -1)),
    ],
    features=answering.features,
    sequence_match="position",
)
