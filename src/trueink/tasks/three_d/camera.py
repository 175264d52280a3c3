"""A pinhole camera over flat ground. The world has x east, y north and z up."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from trueink.caching import cached_property
from trueink.picture.outline import Array, Point


@dataclass(frozen=True)
class Camera:
    """Looks at the ground point `target`, which lands on the pixel `centre`, from `distance` away.

    `yaw` is in degrees clockwise from north, `pitch` in degrees down, and `focal` in pixels.
    """

    target: Point
    distance: float
    yaw: float
    pitch: float
    focal: float
    centre: Point

    @cached_property
    def axes(self) -> Array:
        """The camera's right, down and forward directions, as rows."""
        yaw, pitch = math.radians(self.yaw), math.radians(self.pitch)
        east, north, down, level = math.sin(yaw), math.cos(yaw), math.sin(pitch), math.cos(pitch)
        forward = east * level, north * level, -down
        return np.array([(north, -east, 0), (-east * down, -north * down, -level), forward])

    @cached_property
    def eye(self) -> Array:
        return np.asarray((*self.target, 0) - self.distance * self.axes[2])

    @cached_property
    def matrix(self) -> Array:
        """The 3×4 projection from world points to pixels."""
        lens = np.array([(self.focal, 0, self.centre[0]), (0, self.focal, self.centre[1]), (0, 0, 1)])
        return np.asarray(lens @ np.column_stack([self.axes, -self.axes @ self.eye]))

    def project(self, points: ArrayLike) -> Array:
        """The pixels of world points, (..., 3), or of points on the ground, (..., 2)."""
        world = np.asarray(points, dtype=float)
        seen = world @ self.matrix[:, : world.shape[-1]].T + self.matrix[:, 3]
        return np.asarray(seen[..., :2] / seen[..., 2:])

    @property
    def homography(self) -> Array:
        """The 3×3 projection from the ground to pixels."""
        return self.matrix[:, (0, 1, 3)] / self.distance

    def with_origin_at(self, pixel: Point) -> "Camera":
        """This camera, slid over the ground until the world's origin lands on `pixel`."""
        x, y = (self.target - to_ground(self.homography, pixel)).tolist()
        return replace(self, target=(x, y))


def to_ground(homography: Array, pixels: ArrayLike) -> Array:
    """The ground points, (..., 2), that a homography sends to these pixels."""
    inverse = np.linalg.inv(homography)
    ground = np.asarray(pixels) @ inverse[:, :2].T + inverse[:, 2]
    return np.asarray(ground[..., :2] / ground[..., 2:])
