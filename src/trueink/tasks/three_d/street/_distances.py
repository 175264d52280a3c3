"""What the two tasks on distance from the junction share."""

import numpy as np

from trueink.kit.models import Flags
from trueink.picture.outline import Array
from trueink.tasks.three_d.street.scene.casting import Spots

MIN_RATIO, MIN_GAP_M = 1.2, 1.5


def apart(near: Array | float, far: Array | float, ratio: Array | float = MIN_RATIO, gap: float = MIN_GAP_M) -> Flags:
    return np.asarray((far >= ratio * near) & (far >= near + gap))


def distances(spots: Spots) -> tuple[Array, Array, Array]:
    """For each layout, how far each actor is from the junction: in metres, and in pixels by its box and its foot."""
    junction = spots.camera.project((0, 0))
    offsets = spots.ground, spots.pixels - junction, spots.camera.project(spots.ground) - junction
    metres, by_box, by_foot = (np.hypot(*offset.T)[spots.layouts] for offset in offsets)
    return metres, by_box, by_foot
