"""The question on which vehicle is next ahead of the arrowed car, in its own lane."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, product
from typing import Annotated

import numpy as np

from trueink.authoring import Letter, Operands, Rng, Shortcut, Solution, Step, Task, least, most, require
from trueink.picture.outline import Array
from trueink.records.annotation import rounded
from trueink.tasks.three_d.camera import Camera
from trueink.tasks.three_d.street import answering, casting
from trueink.tasks.three_d.street.actors import Actor
from trueink.tasks.three_d.street.answering import about
from trueink.tasks.three_d.street.casting import Indices, Layouts, Role
from trueink.tasks.three_d.street.content import Street, View
from trueink.tasks.three_d.street.plan import ARMS, LANE, StreetParams, along_and_left, misleading
from trueink.tasks.three_d.street.scene import SCENE

_CAR = Actor("car", "gray")
# For each camera, this many ways to place each pair of vehicles are crossed with as many for the other pair.
_WAYS_A_PAIR = 100
# From the middle of the car to that of a neighbour, at most.
_FARTHEST_M = 20
# A layout is two pairs, each with a spot for the car between. These are its columns for the car and what it may face.
_CASES = ((1, 0), (1, 2), (4, 3), (4, 5))
_LISTED = [vehicle for _, vehicle in _CASES]


class Params(StreetParams):
    misleading_share: Annotated[float, misleading(0.0, 0.5, 1.0, 1.0, 1.0)]


def lead(car: Actor, other: Actor) -> float | None:
    """How far ahead of the car the other is: negative if behind, and None if in another lane."""
    ahead, aside = along_and_left(car.turn, (other.at[0] - car.at[0], other.at[1] - car.at[1]))
    return ahead if abs(aside) < LANE else None


def propose(rng: Rng, params: Params, letter: str) -> tuple[Street, Operands]:
    """A pair of vehicles in each of two lanes; then the pair that the car stands between; last, the way all face."""
    cast, misleads = rng.shuffled(casting.cast(rng, 4, 0, but="car")), rng.chance(params.misleading_share)
    for camera in casting.cameras(rng, params, 23 if params.level == 1 else 20):
        # The lanes of a through road have the most room.
        lanes = sorted(rng.shuffled(range(4)), key=lambda lane: not {lane, (lane + 2) % 4} <= set(params.arms))
        roles = [
            # Only the car may stand in the junction.
            Role(actor, params.arms, -2 if actor == _CAR else None, lane)
            for lane, rear, front in zip(lanes, cast[:2], cast[2:], strict=False)
            for actor in (rear, _CAR, front)
        ]
        if (found := _layouts(rng, camera, roles)) and len(found.rows):
            placed = found.best(_misleading(found) * (1 if misleads else -1))
            break
    listed = [placed[column] for column in _LISTED]
    pairs = rng.shuffled((placed[:3], placed[3:]))

    def is_not_between(other: Actor) -> bool:
        return not any(0 < (lead(rear, other) or 0) < math.dist(rear.at, front.at) for rear, _, front in pairs)

    (rear, _, front), (_, spare_spot, _) = pairs
    actors = casting.with_lookalikes(rng, params, camera, placed, listed, is_not_between)
    actors = tuple(actor for actor in actors if actor != spare_spot)
    if keeps_left := rng.chance(0.5):
        actors = tuple(actor.turned_round() for actor in actors)
    options = casting.name_options(rng, listed, rear if keeps_left else front, letter)
    return Street(camera, params.arms, actors, options, arrowed=_CAR.name, keeps_left=keeps_left), {}


def _layouts(rng: Rng, camera: Camera, roles: Sequence[Role]) -> Layouts | None:
    """Ways to place the two pairs, with room for the car in either. None, if some role has no spot."""
    own = [casting.spots(rng, camera, role) for role in roles]
    if not all(own):
        return None
    spots = [spot for each in own for spot in each]
    numbers = np.split(np.arange(len(spots)), np.cumsum([len(each) for each in own[:-1]]))
    progress, clear = np.array([_progress(spot) for spot in spots]), ~casting.clashes(camera, spots, spots)
    leads = progress - progress[:, None]
    follows = clear & (leads > 0) & (leads < _FARTHEST_M)

    def pairs(rear: Indices, car: Indices, front: Indices) -> Indices:
        fits = follows[np.ix_(rear, car)][..., None] & follows[np.ix_(car, front)] & clear[np.ix_(rear, front)][:, None]
        ways = np.argwhere(fits)
        ways = ways[rng.sample(range(len(ways)), min(len(ways), _WAYS_A_PAIR))]
        return np.column_stack([rear[ways[:, 0]], car[ways[:, 1]], front[ways[:, 2]]])

    first, second = pairs(*numbers[:3]), pairs(*numbers[3:])
    fits = np.ones((len(first), len(second)), dtype=bool)
    for one, other in product(range(3), repeat=2):
        if (one, other) != (1, 1):  # The car is in only one of its spots.
            fits &= clear[np.ix_(first[:, one], second[:, other])]
    ones, others = np.nonzero(fits)
    return Layouts.of(camera, spots, np.column_stack([first[ones], second[others]]))


def _progress(vehicle: Actor) -> float:
    """How far along its lane it is."""
    return along_and_left(vehicle.turn, vehicle.at)[0]


def _misleading(found: Layouts) -> Array:
    """For each layout, how often it is wrong to take the nearest in pixels, or the nearest ahead in any lane."""
    ground, feet, wrong = found.ground[found.rows], found.feet[found.rows], np.zeros(len(found.rows))
    for case, (car, _) in enumerate(_CASES):
        offsets = ground[:, _LISTED] - ground[:, [car]]
        is_ahead = (offsets * offsets[:, [case]]).sum(axis=2) > 0
        wrong += 3 * (np.where(is_ahead, np.linalg.norm(offsets, axis=2), np.inf).argmin(axis=1) != case)
        wrong += np.linalg.norm(feet[:, _LISTED] - feet[:, [car]], axis=2).argmin(axis=1) != case
    return wrong


def _metres_if_ahead(car: Actor, other: Actor) -> float:
    return math.dist(car.at, other.at) if along_and_left(car.turn, other.at)[0] > _progress(car) else math.inf


def edits(street: Street, rng: Rng) -> Iterator[Street]:
    """The car or a listed vehicle moves or, failing that, two listed ones trade places."""
    listed = [name for (name,) in street.options]
    return chain(casting.moves(street, rng, [street.arrowed, *listed]), casting.exchanges(street, rng, listed))


def _in_lane(view: View) -> dict[str, float]:
    """By letter, the lead of each listed vehicle that is in the car's lane."""
    car = view.named(view.arrowed)
    return {letter: ahead for letter, actor in view.offered.items() if (ahead := lead(car, actor)) is not None}


def solve(view: View) -> Solution:
    car, offered, leads = view.named(view.arrowed), view.offered, _in_lane(view)
    ahead = sorted((letter for letter in leads if leads[letter] > 0), key=leads.__getitem__)
    require(ahead, "nothing is ahead in the lane")
    first = leads[ahead[0]]
    require(not any(0 < (lead(car, other) or 0) < first for other in view.actors), "an unlisted vehicle comes first")
    steps = [Step("arrow", object=about(view, car), way=answering.way(view, car.turn))]
    for letter, actor in offered.items():
        if letter in leads:
            key = "ahead" if leads[letter] > 0 else "behind"
            steps.append(Step(key, object=about(view, actor), lengths=f"{abs(leads[letter]) / car.length:.1f}"))
        else:
            steps.append(
                Step("oncoming" if (actor.turn - car.turn) % 2 == 0 else "crossing", object=about(view, actor))
            )
    return answering.chosen(
        view,
        offered[ahead[0]],
        [*steps, Step("first_ahead")],
        reference_id=view.id(car),
        heading=ARMS[car.turn],
        distances_ahead={letter: rounded(leads[letter]) for letter in ahead},
        lead_m=round(first, 1),
    )


def _pixels_from_arrow(view: View, actor: Actor) -> float:
    return math.dist(view.box(actor).centre, view.box(view.named(view.arrowed)).centre)


def _farther_neighbour(view: View) -> set[str]:
    """Of the vehicles next to the car in its lane, on either side, the farther or the only one."""
    leads = _in_lane(view)
    sides = [{letter: abs(ahead) for letter, ahead in leads.items() if ahead * sign > 0} for sign in (1, -1)]
    return most({letter: side[letter] for side in sides for letter in least(side)})


LANE_AHEAD_OBJECT_LABEL = Task(
    SCENE,
    "Which listed vehicle is next ahead of the arrowed car, in its own lane?",
    solve,
    answer=Letter("ABCD", param="correct_option_letter"),
    annotation="bbox",
    params=Params,
    propose=propose,
    edits=edits,
    identity=answering.identity,
    shortcuts=[
        answering.lowest("nearest to the arrow in pixels", _pixels_from_arrow),
        answering.lowest(
            "nearest ahead, in any lane", lambda view, other: _metres_if_ahead(view.named(view.arrowed), other)
        ),
        Shortcut("anything in the lane", lambda view: set(_in_lane(view))),
        Shortcut(
            "nearest in the lane, whichever way the car points",
            lambda view: least({letter: abs(ahead) for letter, ahead in _in_lane(view).items()}),
        ),
        Shortcut("the farther neighbour, whichever way the car points", _farther_neighbour),
        Shortcut("the front of the lane", lambda view: most(_in_lane(view))),
    ],
    features=answering.features,
    version=2,
)
