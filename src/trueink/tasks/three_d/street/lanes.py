"""The question on which vehicle is next ahead of the arrowed car, in its own lane."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Annotated

from trueink.authoring import Letter, Operands, Rng, Shortcut, Solution, Step, Task, least, most, require
from trueink.records.annotation import rounded
from trueink.tasks.three_d.street import answering, casting, pairs, queues
from trueink.tasks.three_d.street.actors import GRAY_CAR, Actor
from trueink.tasks.three_d.street.answering import about
from trueink.tasks.three_d.street.content import Street, View, shown
from trueink.tasks.three_d.street.plan import ARMS, LANE, StreetParams, along_and_left, misleading
from trueink.tasks.three_d.street.queues import metres_if_ahead
from trueink.tasks.three_d.street.scene import SCENE


class Params(StreetParams):
    misleading_share: Annotated[float, misleading(0.0, 0.5, 1.0, 1.0, 1.0)]


def lead(car: Actor, other: Actor) -> float | None:
    """How far ahead of the car the other is: negative if behind, and None if in another lane."""
    ahead, aside = along_and_left(car.turn, (other.at[0] - car.at[0], other.at[1] - car.at[1]))
    return ahead if abs(aside) < LANE else None


def propose(rng: Rng, params: Params, letter: str) -> tuple[Street, Operands]:
    """A queue in each of two lanes; then the one that the car stands in; last, the way all face."""
    camera, both = (pairs if params.level < queues.FIRST_LEVEL else queues).laid_out(rng, params)
    own, spare = rng.shuffled(both)
    listed = [side[0] for queue in both for side in (queue.rear, queue.front)]

    def may_stand(other: Actor) -> bool:
        gaps = [(queue.rear[0], queue.front[0]) for queue in both]
        is_in_a_gap = any(0 < (lead(rear, other) or 0) < math.dist(rear.at, front.at) for rear, front in gaps)
        return not is_in_a_gap and queues.is_large_enough(camera, other)

    placed = [actor for queue in both for actor in (*queue.rear, queue.car, *queue.front)]
    actors = casting.with_lookalikes(rng, params, camera, placed, listed, may_stand)
    actors = tuple(actor for actor in actors if actor != spare.car)
    if keeps_left := rng.chance(0.5):
        actors = tuple(actor.turned_round() for actor in actors)
    options = casting.name_options(rng, listed, (own.rear if keeps_left else own.front)[0], letter)
    return Street(camera, params.arms, actors, options, arrowed=GRAY_CAR.name, keeps_left=keeps_left), {}


def edits(street: Street, rng: Rng) -> Iterator[Street]:
    """The car or a listed vehicle moves or, failing that, two listed ones trade places."""
    listed = [name for (name,) in street.options]
    if sum(actor.name in listed for actor in street.actors) > len(listed):
        view = shown(street)
        return queues.edits(street, view.named(view.arrowed), _ahead(view)[0])
    return chain(casting.moves(street, rng, [street.arrowed, *listed]), casting.exchanges(street, rng, listed))


def _listed(view: View) -> dict[Actor, str]:
    """Each vehicle that an option names, with that option's letter."""
    return {actor: letter for letter, first in view.offered.items() for actor in view.all_named(first.name)}


def _in_lane(view: View) -> dict[Actor, float]:
    """The lead of each listed vehicle that is in the car's lane."""
    car = view.named(view.arrowed)
    return {actor: ahead for actor in _listed(view) if (ahead := lead(car, actor)) is not None}


def _ahead(view: View) -> list[Actor]:
    """The listed vehicles ahead in the lane, from the nearest on."""
    leads = _in_lane(view)
    return sorted((actor for actor in leads if leads[actor] > 0), key=leads.__getitem__)


def solve(view: View) -> Solution:
    car, listed, leads, ahead = view.named(view.arrowed), _listed(view), _in_lane(view), _ahead(view)
    require(ahead, "nothing is ahead in the lane")
    first = leads[ahead[0]]
    require(not any(0 < (lead(car, other) or 0) < first for other in view.actors), "an unlisted vehicle comes first")
    steps = [Step("arrow", object=about(view, car), way=answering.way(view, car.turn))]
    for actor in listed:
        if actor in leads:
            key = "ahead" if leads[actor] > 0 else "behind"
            steps.append(Step(key, object=about(view, actor), lengths=f"{abs(leads[actor]) / car.length:.1f}"))
        else:
            steps.append(
                Step("oncoming" if (actor.turn - car.turn) % 2 == 0 else "crossing", object=about(view, actor))
            )
    first_of_its_name: dict[str, Actor] = {}
    for actor in ahead:
        first_of_its_name.setdefault(listed[actor], actor)
    return answering.chosen(
        view,
        ahead[0],
        [*steps, Step("first_ahead", object=about(view, ahead[0]))],
        first_of_its_name,
        reference_id=view.id(car),
        heading=ARMS[car.turn],
        distances_ahead={letter: rounded(leads[actor]) for letter, actor in first_of_its_name.items()},
        lead_m=round(first, 1),
    )


def _features(view: View) -> dict[str, list[float]]:
    """For each option, the looks and places of its first and last vehicle, how far apart, and how many it has."""
    rows = {}
    for letter, first in view.offered.items():
        alike = view.all_named(first.name)
        ends = [value for actor in (first, alike[-1]) for value in answering.looks_and_place(view, actor)]
        rows[letter] = [*ends, math.dist(first.at, alike[-1].at), len(alike)]
    return rows


def _picking(name: str, pick: Callable[[View], Iterable[Actor]]) -> Shortcut:
    """Guesses the options that name the picked vehicles."""
    return Shortcut(name, lambda view: {_listed(view)[actor] for actor in pick(view)})


def _nearest_in_pixels(view: View) -> set[Actor]:
    arrow = view.box(view.named(view.arrowed)).centre
    return least({actor: math.dist(view.box(actor).centre, arrow) for actor in _listed(view)})


def _ahead_in_any_lane(view: View) -> list[Actor]:
    return sorted(_listed(view), key=partial(metres_if_ahead, view.named(view.arrowed)))


def _nearest_in_lane(view: View) -> set[Actor]:
    return least({actor: abs(ahead) for actor, ahead in _in_lane(view).items()})


def _farther_neighbour(view: View) -> set[Actor]:
    """Of the vehicles next to the car in its lane, on either side, the farther or the only one."""
    leads = _in_lane(view)
    sides = [{actor: abs(ahead) for actor, ahead in leads.items() if ahead * sign > 0} for sign in (1, -1)]
    return most({actor: side[actor] for side in sides for actor in least(side)})


def _from_the_front(view: View, rank: int) -> list[Actor]:
    leads = _in_lane(view)
    return sorted(leads, key=leads.__getitem__, reverse=True)[rank : rank + 1]


def _only_ahead(view: View) -> list[Actor]:
    behind = {actor.name for actor, ahead in _in_lane(view).items() if ahead < 0}
    return [actor for actor in _ahead(view) if actor.name not in behind]


def _by_namesakes_count(view: View, pick: Callable[[dict[Actor, int]], set[Actor]]) -> set[Actor]:
    return pick({actor: len(view.all_named(actor.name)) for actor in _ahead(view)})


def _by_namesakes_place(view: View, pick: Callable[[dict[Actor, float]], set[Actor]]) -> set[Actor]:
    """Of the vehicles ahead, by how near to the car one of the same name stands in another lane."""
    car = view.named(view.arrowed)
    metres = queues.metres_by_name(car, (actor for actor in view.actors if lead(car, actor) is None))
    return pick({actor: metres.get(actor.name, math.inf) for actor in _ahead(view)})


LANE_AHEAD_OBJECT_LABEL = Task(
    SCENE,
    "Which listed vehicle is next ahead of the arrowed car, in its own lane?",
    solve,
    answer=Letter("ABCD", param="correct_option_letter"),
    annotation="bbox",
    params=Params,
    propose=propose,
    edits=edits,
    identity=answering.identity,
    shortcuts=[
        _picking("nearest to the arrow in pixels", _nearest_in_pixels),
        _picking("nearest ahead, in any lane", lambda view: _ahead_in_any_lane(view)[:1]),
        _picking("second nearest ahead, in any lane", lambda view: _ahead_in_any_lane(view)[1:2]),
        _picking("anything in the lane", _in_lane),
        _picking("nearest in the lane, whichever way the car points", _nearest_in_lane),
        _picking("the farther neighbour, whichever way the car points", _farther_neighbour),
        _picking("any listed vehicle ahead in the lane", _ahead),
        _picking("the front of the lane", partial(_from_the_front, rank=0)),
        _picking("second from the front of the lane", partial(_from_the_front, rank=1)),
        _picking("third from the front of the lane", partial(_from_the_front, rank=2)),
        _picking("fourth from the front of the lane", partial(_from_the_front, rank=3)),
        _picking("a name that is ahead and not behind", _only_ahead),
        _picking("the commonest of the names ahead", partial(_by_namesakes_count, pick=most)),
        _picking("the rarest of the names ahead", partial(_by_namesakes_count, pick=least)),
        _picking("of the names ahead, the nearest in another lane", partial(_by_namesakes_place, pick=least)),
        _picking("of the names ahead, the farthest in another lane", partial(_by_namesakes_place, pick=most)),
    ],
    features=_features,
    version=3,
)
