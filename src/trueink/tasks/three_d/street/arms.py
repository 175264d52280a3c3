"""The question on which object shares an arm of the junction with the one in the ring."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, product
from typing import Annotated

import numpy as np

from trueink.authoring import (
    Axis,
    Between,
    Letter,
    Operands,
    Reject,
    Rng,
    Shortcut,
    Solution,
    Step,
    Task,
    only,
    require,
)
from trueink.kit.cards import lettered
from trueink.picture.outline import Array
from trueink.tasks.three_d.camera import Camera
from trueink.tasks.three_d.street import answering, casting, tallies
from trueink.tasks.three_d.street.actors import VEHICLES, Actor
from trueink.tasks.three_d.street.answering import about, way
from trueink.tasks.three_d.street.casting import Layouts, Role
from trueink.tasks.three_d.street.content import Street, View
from trueink.tasks.three_d.street.plan import ARMS, StreetParams, arm_of, pitches
from trueink.tasks.three_d.street.scene import SCENE

# Where two of a misleading layout's listed objects start, so that their partners can be nearer to others.
_FAR_OUT_M = (14, 10)
# With counted objects: the scale of the view, how far the ranks may be missed, and the layouts tried for a camera.
_CROWDED_PX_PER_METRE, _CROWDED_MISSES, _CROWDED_LAYOUTS = 26, 7, 4
_CASTS = 2
Ranks = tuple[int, int, int]


class Params(StreetParams):
    camera_pitch_deg: Annotated[float, pitches(Between(35, 55), Between(42, 55))]
    marked_object: Annotated[str, Axis("What is marked. The options are of the other sort.", ("vehicle", "furniture"))]


def propose(rng: Rng, params: Params, letter: str) -> tuple[Street, Operands]:
    """Each of three arms has a listed object and a partner, any of which could be marked. The ring comes last.

    Where no camera has room for what a level counts, even with another cast, the street is that of a level below.
    """
    for level, _ in product(range(params.level, tallies.FIRST_LEVEL - 1, -1), range(_CASTS)):
        with suppress(Reject):
            return _with_counts(rng, params, level, letter), {}
    return _with_names(rng, params, letter), {}


def _with_names(rng: Rng, params: Params, letter: str) -> Street:
    cast, arms = casting.cast(rng, 3, 3), rng.sample(params.arms, 3)
    roles = [tallies.role(actor, arm, shares_name=False) for actor, arm in zip(cast, arms * 2, strict=True)]
    roles = roles[3:] + roles[:3] if params.marked_object == "vehicle" else roles
    roles, ranks = _aimed(rng, params, roles)
    camera, placed = next(
        (camera, placed)
        for attempt, camera in enumerate(casting.cameras(rng, params, 26))
        for placed in _near_ranks(rng, camera, roles, ranks, 3 + attempt // 2)
    )
    listed, answer = placed[:3], rng.randrange(3)
    actors = casting.with_lookalikes(rng, params, camera, placed, listed, _is_on_one_arm)
    options = casting.name_options(rng, listed, listed[answer], letter)
    return Street(camera, params.arms, actors, options, ringed=placed[3 + answer].name)


def _with_counts(rng: Rng, params: Params, level: int, letter: str) -> Street:
    """The listed objects share one name. Each is on the arm that is the odd one out in one of three counted names."""
    if params.marked_object == "vehicle":
        *partners, vehicle, listed, first, second = casting.short_cast(rng, 4, 3)
    else:
        vehicle, listed, first, second, *partners = casting.short_cast(rng, 2, 5)
    counted = rng.shuffled([vehicle, first, second])
    # Little of the north arm shows between its buildings.
    arms = rng.shuffled([arm for arm in params.arms if len(params.arms) == 3 or ARMS[arm] != "north"])
    plan = tallies.planned(rng, level, counted, arms)
    roles = [tallies.role(listed, arm, shares_name=True) for arm in arms]
    roles += [tallies.role(actor, arm, shares_name=False) for actor, arm in zip(partners, arms, strict=True)]
    camera, placed = _crowded(rng, params, *_aimed(rng, params, roles), plan)

    def may_stand(actor: Actor) -> bool:
        return _is_on_one_arm(actor) and casting.shows_plainly(camera, actor)

    actors, answer = casting.with_lookalikes(rng, params, camera, placed, counted, may_stand), rng.randrange(3)
    others = [actor.name for actor in counted if actor != counted[answer]]
    names = tuple(lettered(rng, counted[answer].name, others, letter).values())
    return Street(camera, params.arms, actors, ((listed.name,),) * 3, ringed=partners[answer].name, counted=names)


def _crowded(
    rng: Rng, params: Params, roles: Sequence[Role], ranks: Ranks, plan: tallies.Plan
) -> tuple[Camera, list[Actor]]:
    """The roles' actors, and then those of the plan."""
    for camera in casting.cameras(rng, params, _CROWDED_PX_PER_METRE):
        if choices := tallies.choices(rng, camera, plan):
            for six in islice(_near_ranks(rng, camera, roles, ranks, _CROWDED_MISSES), _CROWDED_LAYOUTS):
                if placed := casting.joined(camera, six, choices):
                    return camera, placed
    raise Reject("the arms have no room for all that is counted")


def _aimed(rng: Rng, params: Params, roles: Sequence[Role]) -> tuple[list[Role], Ranks]:
    """The ranks to aim at, and the roles moved to suit them.

    Distance says nothing if a partner's own listed object is the nearest to it, the second or the farthest, in turn.
    """
    if not rng.chance(params.misleading_share):
        return list(roles), (0, 0, 0)
    starts = dict(zip(rng.sample(range(3), 2), _FAR_OUT_M, strict=True))
    return [role._replace(start=starts.get(at, role.start)) for at, role in enumerate(roles)], (0, 1, 2)


def _near_ranks(rng: Rng, camera: Camera, roles: Sequence[Role], ranks: Ranks, slack: int) -> Iterator[list[Actor]]:
    """The layouts that miss these ranks by no more than `slack`, the best first."""
    if found := casting.layouts(rng, camera, roles):
        rulers = (found.ground, found.centres, found.feet * (1, 2))
        # The nearest is the likeliest guess, so being it twice costs most.
        misses = np.sum([abs(_own_ranks(found, points) - ranks) @ (1, 2, 1) for points in rulers], axis=0)
        yield from (placed for _, placed in islice(found.ranked(-misses), (misses <= slack).sum()))


def _own_ranks(found: Layouts, points: Array) -> Array:
    """For each layout, how many listed objects are nearer each partner than that of its own arm, fewest first."""
    xs, ys = points.T[:, found.rows.T]
    apart = (xs[3:, None] - xs[:3]) ** 2 + (ys[3:, None] - ys[:3]) ** 2
    own = apart[range(3), range(3)]
    ranks = (apart < own[:, None]).sum(axis=1)
    fewest, most = ranks.min(axis=0), ranks.max(axis=0)
    return np.column_stack([fewest, ranks.sum(axis=0) - fewest - most, most])


def edits(street: Street, rng: Rng) -> Iterator[Street]:
    """The ring goes to another object of its sort, whose name is its own."""
    names = [actor.name for actor in street.actors]
    drives = {actor.name: actor.kind in VEHICLES for actor in street.actors}
    for name in rng.shuffled(drives):
        if drives[name] == drives[street.ringed] and names.count(name) == 1:
            yield replace(street, ringed=name)


def _is_on_one_arm(actor: Actor) -> bool:
    return abs(abs(actor.at[0]) - abs(actor.at[1])) > 2


def _counts(view: View) -> Iterator[Step]:
    """How each option's object is found, where they share a name."""
    for (letter, meant), name in zip(view.offered.items(), view.counted, strict=False):
        require(all(map(_is_on_one_arm, view.all_named(name))), "an object stands between two arms")
        yield Step("count", letter=letter, name=name)
        for actor in view.all_named(meant.name):
            ids, toward = [view.id(each) for each in view.on_arm_of(actor, name)], way(view, arm_of(actor.at))
            yield Step("arm_has", way=toward, count=len(ids), ids=ids) if ids else Step("arm_has_none", way=toward)
        yield Step("odd_one_out", letter=letter, way=way(view, arm_of(meant.at)), object=about(view, meant))


def solve(view: View) -> Solution:
    marked, offered = view.named(view.ringed), view.offered
    require(all(map(_is_on_one_arm, (marked, *offered.values()))), "an object stands between two arms")
    arm = arm_of(marked.at)
    steps = [Step("ring", object=about(view, marked), way=way(view, arm)), *_counts(view)]
    for actor in offered.values():
        key = "same_arm" if arm_of(actor.at) == arm else "other_arm"
        steps.append(Step(key, object=about(view, actor), way=way(view, arm_of(actor.at))))
    return answering.chosen(
        view,
        only((actor for actor in offered.values() if arm_of(actor.at) == arm), "listed object on the marked arm"),
        [*steps, Step("shares_arm_of_three" if view.counted else "shares_arm")],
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
    version=2,
)
