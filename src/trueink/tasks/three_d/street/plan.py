"""The street's parameters and ground plan, in metres, with the junction at the origin and north up the image."""

import math
from typing import Annotated

import numpy as np

from trueink.authoring import LARGE, Axis, Between, Rng, TaskParams
from trueink.picture import Box, Point
from trueink.picture.outline import Array
from trueink.tasks.three_d.camera import Camera, to_ground

# An arm's index is also its number of quarter turns from east.
ARMS = ("east", "north", "west", "south")
HEADINGS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)], dtype=float)
# From the middle of a road to the middle of a lane, to the kerb, and to the back of the pavement.
LANE, KERB, FRONTAGE = 1.85, 3.7, 7.3
VIEW = Box(0, 0, LARGE.width, 776)
PANEL = LARGE._replace(y0=VIEW.y1)
# Where the options have a caption, it covers the foot of the view.
CAPTION = VIEW._replace(y0=VIEW.y1 - 28)
# The longer side of an object's ink, at least.
LEAST_OBJECT_PX = 28

_PITCHES = (Between(28, 35), Between(25, 40), Between(25, 55), Between(25, 55), Between(25, 55))
# By level, the range of focal lengths in pixels. A shorter one brings the camera closer, and deepens the perspective.
_LENSES = ((1500, 1500), (1100, 1500), (750, 1150), (750, 1000), (750, 850))
# The top of the view looks at least this many degrees down, so that the ground fills it.
_BELOW_HORIZON = 10


def misleading(*levels: float) -> Axis:
    doc = "The share of samples that aim at a layout where going by distances in pixels gives a wrong answer."
    return Axis(doc, Between(0, 1), levels=levels)


def pitches(*top_levels: Between) -> Axis:
    """The camera's pitch, with other ranges at the top levels for a task that needs more of the ground in sight."""
    levels = (*_PITCHES[: len(_PITCHES) - len(top_levels)], *top_levels)
    return Axis("How far down the camera looks.", Between(25, 55), levels=levels)


class StreetParams(TaskParams):
    scene_variant: Annotated[str, Axis("The kind of district.", ("downtown", "neighborhood", "transit"), look=True)]
    intersection_layout: Annotated[
        str,
        Axis(
            "Which roads meet; north is up the image.",
            ("four_way", *(f"t_missing_{arm}" for arm in ARMS)),
            draw=("four_way", "four_way", *(f"t_missing_{arm}" for arm in ARMS)),
        ),
    ]
    camera_yaw_deg: Annotated[
        int, Axis("How far east of north the camera looks.", (-35, -30, -25, -20, 20, 25, 30, 35))
    ]
    camera_pitch_deg: Annotated[float, pitches()]
    context_density: Annotated[
        float,
        Axis(
            "The share of free places that get trees, benches and people.",
            Between(0, 1),
            levels=(0.55, 0.65, 0.75, 0.88, 1.0),
            look=True,
        ),
    ]
    misleading_share: Annotated[float, misleading(0.0, 0.4, 1.0, 1.0, 1.0)]

    @property
    def arms(self) -> tuple[int, ...]:
        return tuple(index for index, arm in enumerate(ARMS) if not self.intersection_layout.endswith(arm))


def on_arm(arm: int, along: float, left: float) -> Point:
    """The point `along` an arm from the junction, and `left` of its middle as one drives away."""
    return ((along, left), (-left, along), (-along, -left), (left, -along))[arm]


def along_and_left(arm: int, point: Point) -> Point:
    """The inverse of `on_arm`."""
    return on_arm(-arm % 4, *point)


def arm_of(point: Point) -> int:
    """The arm that a point is farthest along."""
    return max(range(4), key=lambda arm: along_and_left(arm, point)[0])


def aimed_camera(rng: Rng, params: StreetParams, px_per_metre: float, roam: Point = (0, 0)) -> Camera:
    """A camera with the junction anywhere well inside the view, though nearer a missing arm.

    It may stray `roam` pixels farther, across and down.
    """
    pitch = params.camera_pitch_deg
    shortest = VIEW.height / 2 / math.tan(math.radians(pitch - _BELOW_HORIZON))
    focal = round(max(shortest, rng.uniform(*_LENSES[params.level - 1])))
    camera = Camera((0, 0), focal / px_per_metre, params.camera_yaw_deg, pitch, focal, VIEW.centre)
    right, down = (HEADINGS[list(params.arms)].sum(axis=0) * (-90, 25)).tolist()
    across = rng.uniform(270 - roam[0] + max(right, -30), 850 + roam[0] + min(right, 30))
    return camera.with_origin_at((across, down + rng.uniform(260 - roam[1], 540 + roam[1])))


def floor(camera: Camera, margin_px: float = 0) -> Array:
    """The corners of the ground in view, clockwise on the ground from the far left."""
    return to_ground(camera.homography, VIEW.grown(margin_px).corners)
