"""What the two tasks on distance from the junction share."""

from collections.abc import Mapping, Sequence
from typing import Annotated

import numpy as np

from trueink.engine.params import Axis, FourLetters
from trueink.kit.models import Flags
from trueink.picture.outline import Array
from trueink.tasks.three_d.street.scene.casting import Spots
from trueink.tasks.three_d.street.scene.plan import VIEW, StreetParams

MIN_RATIO, MIN_GAP_M = 1.2, 1.5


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


def merit(spots: Spots, contests: Mapping[int, Sequence[int]], *, misleading: bool) -> Array:
    """How well each layout suits, where `contests` gives each actor that must be nearer than certain rivals.

    First, distances in pixels should mislead if that is the aim, whether taken to boxes or to feet. Then the nearer
    actor should not give itself away, as it would tend to, by standing lower or more centrally than its rivals.
    """
    junction, metres, places = spots.camera.project((0, 0)), distances(spots), spots.pixels[spots.layouts]
    off_centre = np.linalg.norm(places - VIEW.centre, axis=2)
    total = np.zeros(len(places))
    for points in (spots.pixels, spots.camera.project(spots.ground)):
        pixels = np.hypot(*(points - junction).T)[spots.layouts]
        upsets = [pixels[:, near] > pixels[:, rivals].min(axis=1) for near, rivals in contests.items()]
        total += 3 * (np.any(upsets, axis=0) == misleading)
    for near, rivals in contests.items():
        total += (off_centre[:, near] - off_centre[:, rivals].mean(axis=1)) / 160
        total += (places[:, rivals, 1].min(axis=1) - places[:, near, 1]) / 110
        total -= metres[:, rivals].mean(axis=1) / metres[:, near]
    return total
