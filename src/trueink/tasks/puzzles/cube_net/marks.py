"""Marks that point one way. Each is its own mirror image, so a square with one can be read from any side."""

import numpy as np

from trueink.picture.outline import Array

# By name: the colour, and the right half of the outline from the top down, as shares of a square's side.
_HALVES = {
    "arrow": ("#d3342a", ((0, 0.36), (0.27, 0.04), (0.09, 0.04), (0.09, -0.34), (0, -0.34))),
    "triangle": ("#1f62c9", ((0, 0.36), (0.2, -0.33), (0, -0.33))),
    "tee": ("#26232b", ((0, 0.32), (0.3, 0.32), (0.3, 0.14), (0.09, 0.14), (0.09, -0.33), (0, -0.33))),
    "cup": ("#17824a", ((0, -0.13), (0.12, -0.13), (0.12, 0.31), (0.29, 0.31), (0.29, -0.31), (0, -0.31))),
    "fork": ("#8339b8", ((0, 0.2), (0.13, 0.36), (0.25, 0.26), (0.08, 0.05), (0.08, -0.38), (0, -0.38))),
    "heart": (
        "#e07a10",
        ((0, 0.15), (0.05, 0.25), (0.13, 0.3), (0.22, 0.29), (0.29, 0.22), (0.31, 0.12), (0.27, 0), (0, -0.34)),
    ),
}
MARKS = tuple(_HALVES)


def colour_of(mark: str) -> str:
    return _HALVES[mark][0]


def outline_of(mark: str, centre: Array, up: Array, aside: Array) -> Array:
    """Its corners on a face. `up` spans the face the way that the mark points, and `aside` across that."""
    half = np.array(_HALVES[mark][1])
    whole = np.concatenate([half, half[-2:0:-1] * (-1, 1)])
    return np.asarray(centre + whole @ np.array([aside, up]))
