"""Leader lines that wind across the plot, as chains of arcs."""

from collections.abc import Sequence

import numpy as np

from trueink.authoring import Reject, Rng
from trueink.kit.placement import uniforms
from trueink.tasks.charts.scatter_points.traffic import Points, Traffic, bezier

# In steps, an arc's shortest and longest chord. In radians, the most that it turns for each step of its chord.
_SHORTEST, _LONGEST, _MOST_TURN = 1.3, 2.5, 0.95
# In steps, how near a leader may come back to itself.
_OWN_ROOM = 0.3
# Each second failure lowers the fewest arcs by one.
_FEWEST_ARCS, _TRIES = 5, 12
_WALKS, _MOST_CHECKED, _SAMPLES = 128, 4, 26
_ALONG = bezier(_SAMPLES)


def _arcs(starts: Points, headings: Points, ends: Points) -> Points:
    """The four controls of each circular arc that sets out on a heading, which is a number of length 1."""
    chords = ends - starts
    half_turns = chords / abs(chords) / headings
    handles = headings * abs(chords) / (1.5 * (1 + half_turns.real))
    return np.column_stack([starts, starts + handles, ends - handles * half_turns**2, ends]).round(2)


def _headings(walks: Points) -> Points:
    last = walks[:, -1] - walks[:, -2]
    return np.asarray(last / abs(last))


def _extended(walks: Points, ends: Points, traffic: Traffic, *, to_reserved: bool = False) -> Points:
    """Those that may go on by an arc to their end."""
    arcs = _arcs(walks[:, -1], _headings(walks), ends)
    return np.hstack([walks, arcs[:, 1:]])[traffic.admits(arcs @ _ALONG, to_reserved=to_reserved)]


def _wandered(rng: Rng, walks: Points, traffic: Traffic) -> Points:
    """Many random next arcs are tried, so a few walks that have got through can breed."""
    walks = walks[np.arange(_WALKS) % len(walks)]
    lengths, turns = uniforms(rng, 2, _WALKS)
    chords = _SHORTEST + (_LONGEST - _SHORTEST) * lengths
    ends = walks[:, -1] + _headings(walks) * chords * np.exp(1j * _MOST_TURN * chords * (turns - 0.5))
    return _extended(walks, ends, traffic)


def _arrived(walks: Points, points: Points, traffic: Traffic) -> Points:
    ahead = (points - walks[:, -1:]) / _headings(walks)[:, None]
    in_reach = (abs(ahead) > _SHORTEST / 2) & (abs(ahead) < _LONGEST)
    rows, columns = np.nonzero(in_reach & (2 * abs(np.angle(ahead)) < _MOST_TURN * abs(ahead)))
    return _extended(walks[rows], points[columns], traffic, to_reserved=True)


def _curve(controls: Points) -> Points:
    arcs = np.lib.stride_tricks.sliding_window_view(controls, 4)[::3]
    return np.append(controls[0], (arcs @ _ALONG)[:, 1:])


def _returns_to_itself(curve: Points) -> bool:
    return bool(np.triu(abs(curve[::2, None] - curve[::2]) < _OWN_ROOM, _SAMPLES // 2).any())


def _longest_first(rng: Rng, slots: Sequence[complex], traffic: Traffic, top: float, arcs: int) -> list[Points]:
    """The walks of `arcs` arcs, or as many as get through, and then those that they grew from."""
    # Each begins with a control outside the frame, which aims it squarely inwards.
    grown = [np.array([(slot + (1j if slot.imag == top else 1), slot) for slot in rng.shuffled(slots)])]
    while len(grown) <= arcs and len(walks := _wandered(rng, grown[-1], traffic)):
        grown.append(walks)
    return grown[:0:-1]


def wound(
    rng: Rng, slots: Sequence[complex], points: Sequence[complex], traffic: Traffic, top: float, arcs: int
) -> list[complex]:
    """The controls of a fair leader, from any slot to any of the reserved points. In a crowd it has fewer arcs."""
    for tried in range(_TRIES):
        for walks in _longest_first(rng, slots, traffic, top, arcs - 1):
            if walks.shape[1] // 3 < _FEWEST_ARCS - 1 - tried // 2:
                break
            for controls in _arrived(walks, np.array(points), traffic)[:_MOST_CHECKED, 1:]:
                if not _returns_to_itself(curve := _curve(controls)):
                    traffic.add(curve, (controls[-1].real, controls[-1].imag))
                    return list(controls.tolist())
    raise Reject("no room is left for a leader line")
