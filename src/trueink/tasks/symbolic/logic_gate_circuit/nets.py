"""Which wires are joined. Two may meet end to end; any other join needs a dot, and a crossing is none."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import shapely

from trueink.authoring import Mark, Misread, Point
from trueink.authoring.graphs import components
from trueink.picture.geometry import centrelines

_TOUCH_PX, _APART_PX = 0.5, 8
# Two curved wires that come this near must cross at this many degrees at least.
_CURVES_APART_PX, _STEEP = 6, 35


def loose_ends(wires: Sequence[Mark], dots: Sequence[Mark]) -> list[list[Point]]:
    """For each net of joined wires, those of its ends that meet no wire."""
    if any(wire.outline.ops.count("M") > 1 for wire in wires):
        raise Misread("a wire is broken")
    lines = [wire.outline.vertices for wire in wires]
    if any("L" in wire.outline.ops for wire in wires):
        _check_apart(lines)
    else:
        _check_curves_apart(lines)
    tree = shapely.STRtree(centrelines([wire.outline for wire in wires]))
    joined: dict[int, list[int]] = defaultdict(list)
    dotted = shapely.MultiPoint([dot.centre for dot in dots])
    for dot in dots:
        under = tree.query(shapely.Point(dot.centre), "dwithin", dot.box.width / 2 + 1).tolist()
        for wire in under:
            joined[wire] += under

    ends = [(wire, line[side]) for wire, line in enumerate(lines) for side in (0, -1)]
    met, loose = defaultdict(list), defaultdict(list)
    for end, wire in tree.query(shapely.points([at for _, at in ends]), "dwithin", _TOUCH_PX).T.tolist():
        met[end].append(wire)
    for end, (wire, at) in enumerate(ends):
        if dotted.dwithin(shapely.Point(at), _TOUCH_PX):
            continue
        if len(met[end]) == 1:
            loose[wire].append(at)
        elif len(met[end]) == 2 and all((other, at) in ends for other in met[end]):
            joined[wire] += met[end]
        else:
            raise Misread(f"wires meet at {at} with no dot")
    return [[at for wire in net for at in loose[wire]] for net in components(range(len(wires)), joined.__getitem__)]


def _check_apart(lines: Sequence[Sequence[Point]]) -> None:
    low, high = np.sort(np.array([pair for line in lines for pair in pairwise(line)]), axis=1).transpose(1, 0, 2)
    for axis in (0, 1):
        runs = (high - low)[:, axis] > (high - low)[:, 1 - axis]
        track, first, last = low[runs, 1 - axis], low[runs, axis], high[runs, axis]
        overlaps = first[:, None] < last
        if np.triu(overlaps & overlaps.T & (abs(track[:, None] - track) < _APART_PX), 1).any():
            raise Misread("two wires run together")


def _check_curves_apart(lines: Sequence[Sequence[Point]]) -> None:
    """By the middle of each piece that is long enough to keep it clear of a wire that joins on at its end."""
    pieces = np.array([pair for line in lines for pair in pairwise(line)])
    owners = np.repeat(np.arange(len(lines)), [len(line) - 1 for line in lines])
    runs = (pieces[:, 1] - pieces[:, 0]) @ (1, 1j)
    pieces, owners, runs = (each[abs(runs) > 2 * _CURVES_APART_PX + 1] for each in (pieces, owners, runs))
    tree = shapely.STRtree(np.asarray(shapely.linestrings(pieces)))
    one, other = tree.query(shapely.points(pieces.mean(axis=1)), "dwithin", _CURVES_APART_PX)
    is_shallow = abs(np.sin(np.angle(runs[one] / runs[other]))) < np.sin(np.radians(_STEEP))
    if (is_shallow & (owners[one] != owners[other])).any():
        raise Misread("two wires run together")
