"""The shortest queues: a pair of vehicles in each of two lanes, each with a name of its own."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from trueink.authoring import Rng
from trueink.picture.outline import Array
from trueink.tasks.three_d.camera import Camera
from trueink.tasks.three_d.street import casting
from trueink.tasks.three_d.street.actors import GRAY_CAR
from trueink.tasks.three_d.street.casting import Indices, Layouts, Role
from trueink.tasks.three_d.street.plan import StreetParams
from trueink.tasks.three_d.street.queues import Queue, progress

# For each camera, this many ways to place each pair of vehicles are crossed with as many for the other pair.
_WAYS_A_PAIR = 100
# From the middle of the car to that of a neighbour, at most.
_FARTHEST_M = 20
# A layout is two pairs, each with a spot for the car between. These are its columns for the car and what it may face.
_CASES = ((1, 0), (1, 2), (4, 3), (4, 5))
_LISTED = [vehicle for _, vehicle in _CASES]


def laid_out(rng: Rng, params: StreetParams) -> tuple[Camera, list[Queue]]:
    cast, misleads = rng.shuffled(casting.cast(rng, 4, 0, but="car")), rng.chance(params.misleading_share)
    for camera in casting.cameras(rng, params, 23 if params.level == 1 else 20):
        # The lanes of a through road have the most room.
        lanes = sorted(rng.shuffled(range(4)), key=lambda lane: not {lane, (lane + 2) % 4} <= set(params.arms))
        roles = [
            # Only the car may stand in the junction.
            Role(actor, params.arms, -2 if actor == GRAY_CAR else None, lane)
            for lane, rear, front in zip(lanes, cast[:2], cast[2:], strict=False)
            for actor in (rear, GRAY_CAR, front)
        ]
        if (found := _layouts(rng, camera, roles)) and len(found.rows):
            placed = found.best(_misleading(found) * (1 if misleads else -1))
            break
    return camera, [Queue([rear], car, [front]) for rear, car, front in (placed[:3], placed[3:])]


def _layouts(rng: Rng, camera: Camera, roles: Sequence[Role]) -> Layouts | None:
    """Ways to place the two pairs, with room for the car in either. None, if some role has no spot."""
    own = [casting.spots(rng, camera, role) for role in roles]
    if not all(own):
        return None
    spots = [spot for each in own for spot in each]
    numbers = np.split(np.arange(len(spots)), np.cumsum([len(each) for each in own[:-1]]))
    along, clear = np.array([progress(spot) for spot in spots]), ~casting.clashes(camera, spots, spots)
    leads = along - along[:, None]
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


def _misleading(found: Layouts) -> Array:
    """For each layout, how often it is wrong to take the nearest in pixels, or the nearest ahead in any lane."""
    ground, feet, wrong = found.ground[found.rows], found.feet[found.rows], np.zeros(len(found.rows))
    for case, (car, _) in enumerate(_CASES):
        offsets = ground[:, _LISTED] - ground[:, [car]]
        is_ahead = (offsets * offsets[:, [case]]).sum(axis=2) > 0
        wrong += 3 * (np.where(is_ahead, np.linalg.norm(offsets, axis=2), np.inf).argmin(axis=1) != case)
        wrong += np.linalg.norm(feet[:, _LISTED] - feet[:, [car]], axis=2).argmin(axis=1) != case
    return wrong
