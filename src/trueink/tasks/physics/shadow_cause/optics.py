"""Solids and their true shadows, in a parallel view from high above the floor.

A world point is (x, y, z) in pixels from the middle of the solid's base, with y down the image and z up.
"""

import math
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from trueink.caching import cached_property
from trueink.picture.outline import Array, Point

SIN_PITCH, COS_PITCH = math.sin(math.radians(48)), math.cos(math.radians(48))
BULB_HEIGHT = 120 / COS_PITCH
# Radius and height. No solid is so tall that its shadow could reach the lamp opposite.
SIZES = {"block": (37, 59), "cylinder": (28, 62), "sphere": (32, 64), "cone": (33, 70), "pyramid": (40, 70)}
_ROUND = np.radians(np.arange(96) * 360 / 96)


def seen(points: Array, origin: Point) -> Array:
    """The pixels of world points."""
    return np.stack([points[..., 0], points[..., 1] * SIN_PITCH - points[..., 2] * COS_PITCH], -1) + origin


def hull(pixels: Array) -> BaseGeometry:
    return shapely.LineString(pixels).convex_hull


@dataclass(frozen=True)
class Solid:
    """`turn` is in degrees about the vertical, and `at` is the pixel of the middle of its base.

    `size` shrinks it together with its lamps.
    """

    shape: str
    scale: float
    turn: float
    at: Point
    size: float = 1

    @property
    def radius(self) -> float:
        return SIZES[self.shape][0] * self.scale * self.size

    @cached_property
    def base(self) -> Array:
        """The edge of its patch of floor. A sphere's is the dark spot under it."""
        angles = _ROUND[::24] + math.radians(self.turn) if self.shape in ("block", "pyramid") else _ROUND
        radius = self.radius * (0.78 if self.shape == "sphere" else 1)
        return np.column_stack([radius * np.cos(angles), radius * np.sin(angles), np.zeros(len(angles))])

    @cached_property
    def top(self) -> Array:
        """Its upper edge, or its apex."""
        up = np.array([(0, 0, SIZES[self.shape][1] * self.scale * self.size)])
        return up + self.base if self.shape in ("block", "cylinder") else up

    def shadow(self, lamp_base: Point) -> BaseGeometry:
        """Its projection onto the floor from the bulb above `lamp_base`, in pixels."""
        height = BULB_HEIGHT * self.size
        bulb = np.array((lamp_base[0] - self.at[0], (lamp_base[1] - self.at[1]) / SIN_PITCH, height))
        edge = self._grazed_by(bulb) if self.shape == "sphere" else np.concatenate([self.base, self.top])
        return hull(seen(bulb + (edge - bulb) * height / (height - edge[:, 2:]), self.at))

    def _grazed_by(self, bulb: Array) -> Array:
        """The circle in which the bulb's rays graze the sphere."""
        axis = bulb - (0, 0, self.radius)
        sine = self.radius / math.hypot(*axis)
        level = np.array((axis[1], -axis[0], 0)) / math.hypot(axis[0], axis[1])
        around = np.outer(np.cos(_ROUND), level) + np.outer(np.sin(_ROUND), np.cross(axis, level) / math.hypot(*axis))
        return np.asarray((0, 0, self.radius) + axis * sine**2 + around * self.radius * math.sqrt(1 - sine**2))
