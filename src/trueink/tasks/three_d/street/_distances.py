"""What the two tasks on distance from the junction share."""

from collections.abc import Mapping, Sequence
from typing import Annotated

import numpy as np

from trueink.kit.models import Flags
from trueink.legacy.vocabulary import Axis, FourLetters
from trueink.picture.outline import Array
from trueink.tasks.three_d.street.scene.casting import Spots
from trueink.tasks.three_d.street.scene.plan import VIEW, StreetParams

MIN_RATIO, MIN_GAP_M = 1.2, 1.5
# Each actor that must be nearer than others, with those rivals.
Contests = Mapping[int, Sequence[int]]


class DistanceParams(StreetParams):
    correct_option_letter: FourLetters
    vehicle_count: Annotated[
        int, Axis("How many of the four objects are vehicles.", range(5), draw=(0, 1, 2, 2, 3, 3, 4, 4))
    ]


def apart(near: Array | float, far: Array | float, ratio: Array | float = MIN_RATIO, gap: float = MIN_GAP_M) -> Flags:
    return np.asarray((far >= ratio * near) & (far >= near + gap))


def distances(spots: Spots) -> Array:
    """For each layout, how many metres each actor is from the junction."""
    return np.asarray(np.hypot(*spots.ground.T)[spots.layouts])


def misleads(spots: Spots, contests: Contests) -> Flags:
    """For each layout, whether pixels give a contest to a rival: (2, n), going by boxes and by feet."""
    offsets = np.array([spots.pixels, spots.camera.project(spots.ground)]) - spots.camera.project((0, 0))
    pixels = np.linalg.norm(offsets, axis=2)[:, spots.layouts]
    upsets = [pixels[..., near] > pixels[..., rivals].min(axis=2) for near, rivals in contests.items()]
    return np.asarray(np.any(upsets, axis=0))


def merit(spots: Spots, contests: Contests, *, misleading: bool) -> Array:
    """How well each layout suits. First, distances in pixels should mislead if that is the aim.

    Then the nearer actor should not give itself away, as it would tend to, by standing in the middle of the view
    or of the others, or by being very much nearer.
    """
    metres, places = distances(spots), spots.pixels[spots.layouts]
    aside = np.linalg.norm(places - VIEW.centre, axis=2) / 160
    aside += np.linalg.norm(places - places.mean(axis=1, keepdims=True), axis=2) / 100
    total: Array = 3.0 * (misleads(spots, contests) == misleading).sum(axis=0)
    for near, rivals in contests.items():
        total += aside[:, near] - aside[:, rivals].mean(axis=1) - 8 * metres[:, rivals].mean(axis=1) / metres[:, near]
    return total
