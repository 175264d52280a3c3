"""Reads each icon's size and turn from its outline, and finds its counterpart by its place."""

import math
from functools import cache

import numpy as np

from trueink.authoring import Box, Ink, Mark, Misread, Reading
from trueink.kit.themes import load_theme
from trueink.picture.outline import Array
from trueink.tasks.icons.icon import icon
from trueink.tasks.icons.paired_canvas.content import MOST_DRIFT, PANEL, TILTED_TURNS, Icon, Pair
from trueink.tasks.icons.paired_canvas.drawing import MIRROR_NOTE, posed


def read(ink: Ink) -> Reading:
    first, second = (panel.box for panel in ink.all("panel"))
    mirrored = ink.all("caption")[1].text.endswith(MIRROR_NOTE)
    left = {_icon(mark, first, mirrored=False): mark for mark in ink.all("left")}
    right = {_icon(mark, second, mirrored=mirrored): mark for mark in ink.all("right")}
    if len(left) != len(right):
        raise Misread(f"one panel has {len(left)} icons, and the other {len(right)}")
    places: dict[str, Mark] = {}
    counterparts = []
    for index, before in enumerate(sorted(left)):
        near = [after for after in right if math.hypot(after.x - before.x, after.y - before.y) <= MOST_DRIFT + 1]
        if len(near) != 1:
            raise Misread(f"{left[before]} has {len(near)} counterparts")
        counterparts += near
        places |= {f"left-{index}": left[before], f"right-{index}": right[near[0]]}
    return Reading(Pair(tuple(sorted(left)), tuple(counterparts), mirrored), places)


@cache
def _poses(shape: str, size: int, *, mirrored: bool) -> Array:
    """The points of the shape's first outline about the origin, at each of TILTED_TURNS."""
    theme, tilts = load_theme("paper"), {turn % 90 for turn in TILTED_TURNS}
    tilted = {tilt: icon(shape, "red", (0, 0), size, "flat", theme, "", tilt).paths[0].outline for tilt in tilts}
    return np.array([posed(tilted[turn % 90], (0, 0), turn - turn % 90, mirrored=mirrored).xy for turn in TILTED_TURNS])


def _icon(mark: Mark, panel: Box, *, mirrored: bool) -> Icon:
    shape, size, (x, y) = mark.fact("shape"), round(max(mark.box.width, mark.box.height)), mark.centre
    misfits = np.abs(mark.outline.xy - (x, y) - _poses(shape, size, mirrored=mirrored)).max(axis=(1, 2))
    best = misfits.argmin()
    if misfits[best] > 1:
        raise Misread(f"{mark} is not a {shape} at any known turn")
    frame = Box.around(panel.centre, PANEL.width, PANEL.height)  # The panel's box takes in its border.
    across = frame.x1 - x if mirrored else x - frame.x0
    return Icon(round(y - frame.y0), round(across), mark.fact("color"), shape, size, TILTED_TURNS[best])
