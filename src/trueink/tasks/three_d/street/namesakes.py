"""Objects that share a listed name, so that one must rank them by distance to find the one that is meant."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, compress, pairwise, product

import numpy as np

from trueink.authoring import Rng
from trueink.picture.outline import Array
from trueink.tasks.three_d.camera import Camera
from trueink.tasks.three_d.street import casting
from trueink.tasks.three_d.street.actors import Actor
from trueink.tasks.three_d.street.casting import Layouts, Role
from trueink.tasks.three_d.street.content import Street, near_to_far
from trueink.tasks.three_d.street.plan import CAPTION, VIEW, along_and_left, arm_of, on_arm

# By level, the namesakes of each listed object: -1 is nearer to the junction than it is, and 1 is farther.
SIDES = {4: (-1,), 5: (-1, 1)}
FIRST_LEVEL = min(SIDES)
_RATIO, _GAP_M, _GAP_PX = 1.21, 1.6, 10
_TRIES, _EDIT_TRIES, _TRIALS = 130, 900, 900
_EDIT_SPOTS = 30
# This far off the grid, an object still reads back in its order.
_NUDGE_M = 0.18
# A name has at least this many spots, and some of them to spare at each end for its namesakes.
_FEWEST_SPOTS, _SPARE_SPOTS = 20, 2
# By what share each of the four may stand past its margin.
_SLACKS = (0.2, 0.06, 0.03, 0.06)
# How much being on the listed object's own arm, where no perspective is needed, counts against a spot, in metres.
_OWN_ARM_M = 6
# Each actor that an edit moves, and the same actor in its new place.
Moves = dict[Actor, Actor]


def role(actor: Actor, arms: Sequence[int]) -> Role:
    return Role(actor, arms, shares_name=True, frame=VIEW._replace(y1=CAPTION.y0))


def shows(camera: Camera, actor: Actor) -> bool:
    """Plainly, and clear of the caption."""
    return casting.shows_plainly(camera, actor) and actor.thing.box(camera).y1 < CAPTION.y0 - _GAP_PX


def _beyond(metres: Array | float, ratio: float = _RATIO) -> Array:
    """The least distance that is plainly farther."""
    return np.asarray(np.maximum(ratio * metres, metres + _GAP_M))


def layouts(rng: Rng, roles: Sequence[Role], level: int, ratio: float, camera: Camera) -> Layouts | None:
    """Ways to place four roles from near to far, each just past its margin, that leave spots for their namesakes.

    Places drawn at random would too seldom fall in so narrow a band.
    """
    pools = [sorted(casting.spots(rng, camera, each, _TRIES), key=lambda spot: spot.distance) for each in roles]
    if min(map(len, pools)) < _FEWEST_SPOTS:
        return None
    metres = [np.array([spot.distance for spot in pool]) for pool in pools]
    shares = np.frombuffer(rng.randbytes(2 * len(roles) * _TRIALS), dtype="<u2").reshape(len(roles), -1) / 2**16
    least = np.full(_TRIALS, _beyond(max(own[_SPARE_SPOTS] for own in metres[:2])))
    columns, first = [], 0
    for own, share, slack, step in zip(metres, shares, _SLACKS, (ratio, _RATIO, ratio, _RATIO), strict=True):
        picks = own.searchsorted(least * (1 + slack * share))
        columns.append(first + picks)
        # A pick past the last spot is infinitely far.
        least, first = _beyond(np.append(own, np.inf)[picks], step), first + len(own)
    farthest = min(own[-1 - _SPARE_SPOTS] for own in metres[2:]) if 1 in SIDES[level] else np.inf
    rows, spots = np.column_stack(columns)[least < farthest], [spot for pool in pools for spot in pool]
    return casting.without_clashes(camera, spots, rows) if len(rows) else None


def added(rng: Rng, level: int, camera: Camera, found: Layouts, listed: Sequence[Actor]) -> list[Actor] | None:
    """The four `listed`, from near to far, and then their namesakes; or None, if there is no room.

    Namesakes stand nearer than both of a pair, or farther than both, so they do not say which of the two is nearer.
    """
    metres, choices = np.linalg.norm(found.ground, axis=1), []
    for near, far in (listed[:2], listed[2:]):
        is_on_side = {-1: _beyond(metres) <= near.distance, 1: metres >= _beyond(far.distance)}
        for actor, side in product(rng.shuffled((near, far)), SIDES[level]):
            spots = [spot for spot in compress(found.spots, is_on_side[side]) if spot.kind == actor.kind]
            choices.append(sorted(spots, key=partial(_ease, rng, actor)))
    return casting.joined(camera, listed, choices)


def _ease(rng: Rng, listed: Actor, namesake: Actor) -> float:
    """Roughly how easy the two are to rank, in metres."""
    is_on_its_arm = arm_of(namesake.at) == arm_of(listed.at)
    return abs(namesake.distance - listed.distance) + _OWN_ARM_M * is_on_its_arm + rng.uniform(0, 2)


def edits(street: Street, rng: Rng) -> Iterator[Street]:
    """One object moves or, failing that, two do, so that another option is right by the same margins."""
    before, tried = _order(street, street.actors), set()
    for moves in chain(_single_moves(street, rng), _double_moves(street, rng)):
        actors = tuple(moves.get(actor, actor) for actor in street.actors)
        # Edits that are much alike would meet the same tree or bench.
        roughly = tuple((spot.name, round(spot.at[0] / 2), round(spot.at[1] / 2)) for spot in moves.values())
        if roughly not in tried and (order := _order(street, actors)) != before and order in street.options:
            tried.add(roughly)
            if all(shows(street.camera, spot) for spot in moves.values()):
                yield replace(street, actors=actors, before_edit=street.actors)


def _elsewhere(street: Street, rng: Rng, actor: Actor, leaving: Sequence[Actor], tries: int) -> list[Actor]:
    others = [other for other in street.actors if other not in leaving]
    return sorted(set(casting.free_spots(rng, street.camera, role(actor, street.arms), others, tries)))


def _single_moves(street: Street, rng: Rng) -> list[Moves]:
    """The shortest first."""
    named = [actor for actor in street.actors if actor.name in street.options[0]]
    found = [(actor, spot) for actor in named for spot in _elsewhere(street, rng, actor, [actor], _TRIES)]
    return [{actor: spot} for actor, spot in sorted(found, key=lambda move: math.dist(move[0].at, move[1].at))]


def _double_moves(street: Street, rng: Rng) -> Iterator[Moves]:
    """The two of a pair trade distances, as nearly as there is room."""
    listed = [near_to_far(street.actors, name)[1] for name in street.options[0]]
    for one, other in (listed[:2], listed[2:]):
        firsts, seconds = (
            sorted(_elsewhere(street, rng, new, (one, other), _EDIT_TRIES), key=partial(_off_by, old))[:_EDIT_SPOTS]
            for new, old in ((one, other), (other, one))
        )
        if firsts and seconds:
            for first, second in np.argwhere(~casting.clashes(street.camera, firsts, seconds)):
                yield {one: _nudged(firsts[first], other.distance), other: _nudged(seconds[second], one.distance)}


def _nudged(actor: Actor, metres: float) -> Actor:
    """A little along its arm toward this distance, as the grid's steps may miss a narrow band."""
    arm = arm_of(actor.at)
    along, left = along_and_left(arm, actor.at)
    nudge = max(-_NUDGE_M, min(_NUDGE_M, (metres - actor.distance) * actor.distance / along))
    return actor._replace(at=on_arm(arm, round(along + nudge, 2), left))


def _off_by(old: Actor, new: Actor) -> float:
    return abs(new.distance - old.distance)


def _order(street: Street, actors: Sequence[Actor]) -> tuple[str, ...]:
    """The listed names from near to far, or none if some margin is too small."""
    ranked = sorted((near_to_far(actors, name) for name in street.options[0]), key=lambda own: own[1].distance)
    ratios = street.ratio, _RATIO, street.ratio
    margins = [(near[1], far[1], ratio) for (near, far), ratio in zip(pairwise(ranked), ratios, strict=True)]
    margins += [(near, far, _RATIO) for own in ranked for near, far in pairwise(own)]
    is_plain = all(far.distance >= _beyond(near.distance, ratio) for near, far, ratio in margins)
    return tuple(own[1].name for own in ranked) if is_plain else ()
