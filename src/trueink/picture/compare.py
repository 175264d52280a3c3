"""Where two rasters differ by more than two builds of cairo do."""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

# Builds of cairo shade edges a little differently, and agree on flat colour.
EDGE_TOLERANCE = 24
FLAT_TOLERANCE = 3
FLAT_SIDE = 5


def pixels_off(expected: Image.Image, actual: Image.Image) -> NDArray[np.bool_]:
    """Pixels with a channel past EDGE_TOLERANCE, or amid a square that is all past FLAT_TOLERANCE."""
    if expected.size != actual.size:
        return np.ones(actual.size[::-1], dtype=bool)
    if expected.tobytes() == actual.tobytes():
        return np.zeros(actual.size[::-1], dtype=bool)
    gap = np.abs(np.asarray(expected, dtype=np.int16) - np.asarray(actual)).max(axis=2)
    shifted: Any = np.pad(gap > FLAT_TOLERANCE, FLAT_SIDE // 2)
    for axis in (0, 1):
        shifted = sliding_window_view(shifted, FLAT_SIDE, axis).all(axis=-1)
    return np.asarray((gap > EDGE_TOLERANCE) | shifted)
