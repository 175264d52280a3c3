"""The question on which object shares an arm of the junction with the one in the ring."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Annotated

import numpy as np

from trueink.authoring import Axis, Letter, Operands, Rng, Shortcut, Solution, Step, Task, only, require
from trueink.picture.outline import Array
from trueink.tasks.three_d.street import answering, casting
from trueink.tasks.three_d.street.actors import VEHICLES, Actor
from trueink.tasks.three_d.street.answering import about, way
from trueink.tasks.three_d.street.casting import Layouts, Role
from trueink.tasks.three_d.street.content import Street, View
from trueink.tasks.three_d.street.plan import ARMS, FRONTAGE, StreetParams, arm_of
from trueink.tasks.three_d.street.scene import SCENE

# Where two of a misleading layout's listed objects start, so that their partners can be nearer to others.
_FAR_OUT_M = (14, 10)


class Params(StreetParams):
    marked_object: Annotated[str, Axis("What is marked. The options are of the other sort.", ("vehicle", "furniture"))]


def propose(rng: Rng, params: Params, letter: str) -> tuple[Street, Operands]:
    """Each of three arms has a listed object and a partner, any of which could be marked. The ring comes last."""
    cast, arms = casting.cast(rng, 3, 3), rng.sample(params.arms, 3)
    # Furniture keeps off the corners, which two arms share.
    vehicles = [Role(actor, [arm]) for actor, arm in zip(cast[:3], arms, strict=True)]
    furniture = [Role(actor, [arm], FRONTAGE) for actor, arm in zip(cast[3:], arms, strict=True)]
    roles = furniture + vehicles if params.marked_object == "vehicle" else vehicles + furniture
    # Distance says nothing if a partner's own listed object is the nearest to it, the second or the farthest, in turn.
    ranks = (0, 1, 2) if rng.chance(params.misleading_share) else (0, 0, 0)
    if any(ranks):
        for far, start in zip(rng.sample(range(3), 2), _FAR_OUT_M, strict=True):
            roles[far] = roles[far]._replace(start=start)
    for attempt, camera in enumerate(casting.cameras(rng, params, 26)):
        if found := casting.layouts(rng, camera, roles):
            rulers = (found.ground, found.centres, found.feet * (1, 2))
            # The nearest is the likeliest guess, so being it twice costs most.
            misses = np.sum([abs(_own_ranks(found, points) - ranks) @ (1, 2, 1) for points in rulers], axis=0)
            if (misses <= 3 + attempt // 2).any():
                placed = found.best(-misses)
                break
    listed, answer = placed[:3], rng.randrange(3)
    actors = casting.with_lookalikes(rng, params, camera, placed, listed, _is_on_one_arm)
    options = casting.name_options(rng, listed, listed[answer], letter)
    return Street(camera, params.arms, actors, options, ringed=placed[3 + answer].name), {}


def _own_ranks(found: Layouts, points: Array) -> Array:
    """For each layout, how many listed objects are nearer each partner than that of its own arm, fewest first."""
    xs, ys = points.T[:, found.rows.T]
    apart = (xs[3:, None] - xs[:3]) ** 2 + (ys[3:, None] - ys[:3]) ** 2
    own = apart[range(3), range(3)]
    ranks = (apart < own[:, None]).sum(axis=1)
    fewest, most = ranks.min(axis=0), ranks.max(axis=0)
    return np.column_stack([fewest, ranks.sum(axis=0) - fewest - most, most])


def edits(street: Street, rng: Rng) -> Iterator[Street]:
    """The ring goes to another object of its sort."""
    drives = {actor.name: actor.kind in VEHICLES for actor in street.actors}
    for name in rng.shuffled(drives):
        if drives[name] == drives[street.ringed]:
            yield replace(street, ringed=name)


def _is_on_one_arm(actor: Actor) -> bool:
    return abs(abs(actor.at[0]) - abs(actor.at[1])) > 2


def solve(view: View) -> Solution:
    marked, offered = view.named(view.ringed), view.offered
    require(all(map(_is_on_one_arm, (marked, *offered.values()))), "an object stands between two arms")
    arm = arm_of(marked.at)
    steps = [Step("ring", object=about(view, marked), way=way(view, arm))]
    for actor in offered.values():
        key = "same_arm" if arm_of(actor.at) == arm else "other_arm"
        steps.append(Step(key, object=about(view, actor), way=way(view, arm_of(actor.at))))
    return answering.chosen(
        view,
        only((actor for actor in offered.values() if arm_of(actor.at) == arm), "listed object on the marked arm"),
        [*steps, Step("shares_arm")],
        reference_id=view.id(marked),
        reference_name=marked.name,
        reference_arm=ARMS[arm],
        candidate_arms={letter: ARMS[arm_of(actor.at)] for letter, actor in offered.items()},
        junction_id="junction",
    )


def _pixels_from_ring(stretch: float, view: View, actor: Actor) -> float:
    return answering.pixels_apart(view.box(actor).centre, answering.foot(view, view.named(view.ringed)), stretch)


def _metres_from_ring(view: View, actor: Actor) -> float:
    return math.dist(actor.at, view.named(view.ringed).at)


def _second_nearest(view: View) -> str:
    offered = view.offered
    return sorted(offered, key=lambda letter: _metres_from_ring(view, offered[letter]))[1]


SAME_ROAD_ARM_REFERENCE_LABEL = Task(
    SCENE,
    "Which listed object is on the same arm of the intersection as the object in the pink ring?",
    solve,
    # A T has three arms. A fourth option would share one, and so could never be the answer.
    answer=Letter("ABC", param="correct_option_letter"),
    annotation="bbox",
    params=Params,
    propose=propose,
    edits=edits,
    identity=answering.identity,
    shortcuts=[
        answering.lowest("nearest to the ring in pixels", partial(_pixels_from_ring, 1)),
        answering.lowest("nearest to the ring, with the vertical doubled", partial(_pixels_from_ring, 2)),
        answering.lowest("nearest to the ring along the ground", _metres_from_ring),
        Shortcut("second nearest to the ring", _second_nearest),
        answering.lowest("farthest from the ring", lambda view, actor: -_metres_from_ring(view, actor)),
    ],
    features=answering.features,
)
