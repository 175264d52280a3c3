"""Dashed lines, and their reader. Each dash is a piece of the outline, so all renderers draw it alike."""

import math
from collections.abc import Sequence
from itertools import cycle

import numpy as np

from trueink.errors import Misread, unknown
from trueink.picture import Mark, Outline, Point

# In stroke widths, a dash and a gap in turn. Round caps add one width to each dash, and take one from each gap.
DASHES = {"solid": (), "dashed": (3, 3), "dotted": (0.05, 2.2), "long": (7, 3), "dash-dot": (4, 2.6, 0.05, 2.6)}


def dashed(points: Sequence[Point], pattern: str, width: float) -> Outline:
    """The line through the points, cut into dashes for a stroke of this width."""
    if pattern not in DASHES:
        raise unknown("dash pattern", pattern, DASHES)
    if not DASHES[pattern]:
        return Outline.line(points)
    xs, ys = np.array(points, dtype=float).T
    reached = np.concatenate([[0], np.hypot(np.diff(xs), np.diff(ys)).cumsum()])
    lengths = np.multiply(DASHES[pattern], width)
    cuts = np.concatenate([[0], np.tile(lengths, int(reached[-1] / lengths.sum()) + 2).cumsum()])
    starts = cuts[::2][cuts[::2] < reached[-1]]
    if not len(starts):
        return Outline.join(())
    ends = np.minimum(cuts[1::2][: len(starts)], reached[-1])
    within = np.searchsorted(starts, reached, "right") - 1
    corners = reached[(starts[within] < reached) & (reached < ends[within])]
    stops = np.sort(np.concatenate([starts, corners, ends]))
    ops = "".join(np.where(np.isin(stops, starts), "M", "L").tolist())
    return Outline(ops, np.column_stack([np.interp(stops, reached, xs), np.interp(stops, reached, ys)]))


def read_dashes(mark: Mark) -> str:
    """A line's pattern, from the lengths of its dashes. The last is left out, as the line's end may cut it short."""
    points, lengths = iter(mark.outline.vertices), []
    for piece in mark.outline.ops.split("M")[1:-1]:
        dash = [next(points) for _ in range(len(piece) + 1)]
        lengths.append(sum(map(math.dist, dash, dash[1:])) / mark.paint.width)
    if not lengths:
        return "solid"
    for name, pattern in DASHES.items():
        if pattern and all(abs(seen - meant) < 0.2 for seen, meant in zip(lengths, cycle(pattern[::2]))):
            return name
    raise Misread(f"{mark} has no known pattern of dashes")
