"""The street's parameters and ground plan, in metres, with the junction at the origin and north up the image."""

from typing import Annotated

import numpy as np

from trueink.kit.camera import Camera, to_ground
from trueink.legacy.vocabulary import LARGE, Axis, Between, Rng, TaskParams
from trueink.picture import Box
from trueink.picture.outline import Array

# An arm's index is also its number of quarter turns from east.
ARMS = ("east", "north", "west", "south")
HEADINGS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)], dtype=float)
# From the middle of a road to the middle of a lane, to the kerb, and to the back of the pavement.
LANE, KERB, FRONTAGE = 1.85, 3.7, 7.3
VIEW = Box(0, 0, LARGE.width, 776)
_FOCAL_PX = 1500


def misleading(*levels: float) -> Axis:
    doc = "The share of samples that aim at a layout where going by distances in pixels gives a wrong answer."
    return Axis(doc, Between(0, 1), levels=levels)


class StreetParams(TaskParams):
    scene_variant: Annotated[str, Axis("The kind of district.", ("downtown", "neighborhood", "transit"))]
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
    camera_pitch_deg: Annotated[float, Axis("How far down the camera looks.", Between(25, 35))]
    context_density: Annotated[
        float,
        Axis(
            "The share of free places that get trees, benches and people.",
            Between(0, 1),
            levels=(0.55, 0.65, 0.75, 0.88, 1.0),
        ),
    ]
    misleading_share: Annotated[float, misleading(0.0, 0.4, 0.8, 0.9, 1.0)]

    @property
    def arms(self) -> list[int]:
        return [index for index, arm in enumerate(ARMS) if not self.intersection_layout.endswith(arm)]


def on_arm(arm: int, along: float, left: float) -> tuple[float, float]:
    """The point `along` an arm from the junction, and `left` of its middle as one drives away."""
    return ((along, left), (-left, along), (-along, -left), (left, -along))[arm]


def aimed_camera(rng: Rng, params: StreetParams, px_per_metre: float) -> Camera:
    """A camera with the junction anywhere well inside the view, though nearer a missing arm."""
    x, y = HEADINGS[params.arms].sum(axis=0) * (-90, 25)
    distance = _FOCAL_PX / px_per_metre
    camera = Camera((0, 0), distance, params.camera_yaw_deg, params.camera_pitch_deg, _FOCAL_PX, VIEW.centre)
    return camera.with_origin_at((rng.uniform(270 + max(x, -30), 850 + min(x, 30)), y + rng.uniform(290, 560)))


def floor(camera: Camera, margin_px: float = 0) -> Array:
    """The corners of the ground in view, clockwise on the ground from the far left."""
    return to_ground(camera.homography, VIEW.grown(margin_px).corners)
