"""Irregular places for hundreds of icons."""

import numpy as np

from trueink.authoring import Rng
from trueink.kit.placement import uniforms
from trueink.picture import Box, Point

_STEP_PX, _DARTS = 2, 200


def packed(rng: Rng, area: Box, spacing: int) -> list[Point]:
    """Points on whole pixels, in random order, until no more fit. Squares `spacing` wide around them are clear."""
    left, top, reach = round(area.x0), round(area.y0), -(-spacing // _STEP_PX)
    free = np.ones((int(area.height) // _STEP_PX + 1, int(area.width) // _STEP_PX + 1), dtype=bool)
    points: list[Point] = []
    while (spots := np.flatnonzero(free)).size:
        for spot in spots[(uniforms(rng, _DARTS) * spots.size).astype(int)].tolist():
            row, column = divmod(spot, free.shape[1])
            if free[row, column]:
                free[max(0, row - reach + 1) : row + reach, max(0, column - reach + 1) : column + reach] = False
                points.append((left + column * _STEP_PX, top + row * _STEP_PX))
    return rng.shuffled(points)
