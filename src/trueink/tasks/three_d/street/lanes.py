"""The question on which vehicle is next ahead of the arrowed car, in its own lane."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Annotated

import numpy as np

from trueink.protocol.vocabulary import Letter, Operands, Rng, Shortcut, Solution, Step, Task, least, most, require
from trueink.records.annotation import rounded
from trueink.tasks.three_d.camera import Camera
from trueink.tasks.three_d.models import Flags
from trueink.tasks.three_d.street import answering, casting
from trueink.tasks.three_d.street.actors import Actor
from trueink.tasks.three_d.street.answering import about
from trueink.tasks.three_d.street.casting import Role
from trueink.tasks.three_d.street.content import Street, View
from trueink.tasks.three_d.street.plan import ARMS, LANE, StreetParams, along_and_left, misleading
from trueink.tasks.three_d.street.scene import SCENE

_CAR = Actor("car", "gray")
_TRIES = 100
# Each listed vehicle, with a spot from which the car would come up behind it.
Followed = list[tuple[Actor, Actor]]
# By level, how many of the four listed vehicles each lane may hold.
_FILES = ([(2, 1, 1)], [(2, 1, 1), (2, 2)], [(2, 2)], [(2, 2), (3, 1)], [(2, 2), (3, 1), (3, 1)])


class Params(StreetParams):
    misleading_share: Annotated[float, misleading(0.0, 0.5, 1.0, 1.0, 1.0)]


def lead(car: Actor, other: Actor) -> float | None:
    """How far ahead of the car the other is: negative if behind, and None if in another lane."""
    ahead, aside = along_and_left(car.turn, (other.at[0] - car.at[0], other.at[1] - car.at[1]))
    return ahead if abs(aside) < LANE else None


def propose(rng: Rng, params: Params, letter: str) -> tuple[Street, Operands]:
    """A layout in which the car could follow any of the four; only then, its spot behind the answer."""
    cast, misleads = casting.cast(rng, 4, 0, but="car"), rng.chance(params.misleading_share)
    # Were the vehicle behind always the nearer, taking the farther neighbour would need no heading.
    behind_is_nearer = rng.chance(0.5) if misleads else None
    for camera in casting.cameras(rng, params, 23 if params.level == 1 else 20):
        # Only the lanes of a through road have room for a file.
        lanes = sorted(rng.shuffled(range(4)), key=lambda lane: not {lane, (lane + 2) % 4} <= set(params.arms))
        counts, waiting = rng.choice(_FILES[params.level - 1]), rng.shuffled(cast)
        files = {lane: [waiting.pop() for _ in range(count)] for lane, count in zip(lanes, counts, strict=False)}
        traffic = _Traffic(rng, camera, params.arms, files)
        if found := [pairs for _ in range(_TRIES) if (pairs := traffic.lined_up(rng, behind_is_nearer))]:
            break
    followed = max(found, key=lambda pairs: _misleading(camera, pairs) * (1 if misleads else -1))
    answer, car = rng.choice(followed)
    listed = [vehicle for vehicle, _ in followed]

    def is_not_between(other: Actor) -> bool:
        return not 0 < (lead(car, other) or 0) < math.dist(car.at, answer.at)

    actors = casting.with_lookalikes(rng, params, camera, [*listed, car], listed, is_not_between)
    return Street(camera, params.arms, actors, casting.name_options(rng, listed, answer, letter), arrowed=car.name), {}


class _Traffic:
    """The spots of each lane's vehicles, and of the car in that lane, by their numbers in `spots`."""

    def __init__(self, rng: Rng, camera: Camera, arms: Sequence[int], files: Mapping[int, Sequence[Actor]]) -> None:
        self.files, self.spots = files, list[Actor]()
        self.numbers: dict[tuple[int, Actor], range] = {}
        for lane, file in files.items():
            # Only the car may stand in the junction.
            for role in (Role(_CAR, arms, -2, lane), *(Role(actor, arms, None, lane) for actor in file)):
                own = sorted(casting.spots(rng, camera, role), key=_progress)
                self.numbers[lane, role.actor] = range(len(self.spots), len(self.spots) + len(own))
                self.spots += own
        self.progress = [_progress(spot) for spot in self.spots]
        self.clash = casting.clashes(camera, self.spots, self.spots) if self.spots else np.empty((0, 0), dtype=bool)

    def lined_up(self, rng: Rng, behind_is_nearer: bool | None) -> Followed:
        """One try at filling each lane from its back, with room for the car behind each vehicle."""
        by_vehicles, by_cars = np.zeros((2, len(self.spots)), dtype=bool)
        followed = []
        for lane, file in self.files.items():
            last = None
            for actor in file:
                start = -math.inf if last is None else self.progress[last]
                car = self._pick(rng, self.numbers[lane, _CAR], start, by_vehicles)
                if car is None:
                    return []
                least_lead = self.progress[car] - start + 0.5 if behind_is_nearer and last is not None else 0
                by_cars |= self.clash[car]
                last = self._pick(
                    rng, self.numbers[lane, actor], self.progress[car] + least_lead, by_vehicles | by_cars
                )
                if last is None:
                    return []
                if behind_is_nearer is False and self.progress[last] - self.progress[car] > self.progress[car] - start:
                    return []
                by_vehicles |= self.clash[last]
                followed.append((self.spots[last], self.spots[car]))
        return followed

    def _pick(self, rng: Rng, numbers: range, beyond: float, blocked: Flags) -> int | None:
        """A free spot. Those not far `beyond` are likeliest, as they leave room for the rest."""
        free = [number for number in numbers if self.progress[number] > beyond and not blocked[number]]
        return free[int(len(free) * rng.random() ** 3)] if free else None


def _progress(vehicle: Actor) -> float:
    """How far along its lane it is."""
    return along_and_left(vehicle.turn, vehicle.at)[0]


def _misleading(camera: Camera, followed: Followed) -> int:
    """How often, over the car's spots, it is wrong to take the nearest in pixels, or the nearest ahead in any lane."""
    vehicles = [vehicle for vehicle, _ in followed]
    feet, cars = camera.project([(vehicle.at, car.at) for vehicle, car in followed]).transpose(1, 0, 2).tolist()
    by_pixels = sum(min(feet, key=partial(math.dist, car)) != own for own, car in zip(feet, cars, strict=True))
    return by_pixels + 2 * sum(min(vehicles, key=partial(_metres_if_ahead, car)) != own for own, car in followed)


def _metres_if_ahead(car: Actor, other: Actor) -> float:
    return math.dist(car.at, other.at) if along_and_left(car.turn, other.at)[0] > _progress(car) else math.inf


def edits(street: Street, rng: Rng) -> Iterator[Street]:
    return casting.moves(street, rng, [street.arrowed, *(name for (name,) in street.options)])


def _in_lane(view: View) -> dict[str, float]:
    """By letter, the lead of each listed vehicle that is in the car's lane."""
    car = view.named(view.arrowed)
    return {letter: ahead for letter, actor in view.offered.items() if (ahead := lead(car, actor)) is not None}


def solve(view: View) -> Solution:
    car, offered, leads = view.named(view.arrowed), view.offered, _in_lane(view)
    ahead = sorted((letter for letter in leads if leads[letter] > 0), key=leads.__getitem__)
    require(ahead, "nothing is ahead in the lane")
    first = leads[ahead[0]]
    require(not any(0 < (lead(car, other) or 0) < first for other in view.actors), "an unlisted vehicle comes first")
    steps = [Step("arrow", object=about(view, car), way=answering.way(view, car.turn))]
    for letter, actor in offered.items():
        if letter in leads:
            key = "ahead" if leads[letter] > 0 else "behind"
            steps.append(Step(key, object=about(view, actor), lengths=f"{abs(leads[letter]) / car.length:.1f}"))
        else:
            steps.append(
                Step("oncoming" if (actor.turn - car.turn) % 2 == 0 else "crossing", object=about(view, actor))
            )
    return answering.chosen(
        view,
        offered[ahead[0]],
        [*steps, Step("first_ahead")],
        reference_id=view.id(car),
        heading=ARMS[car.turn],
        distances_ahead={letter: rounded(leads[letter]) for letter in ahead},
        lead_m=round(first, 1),
    )


def _pixels_from_arrow(view: View, actor: Actor) -> float:
    return math.dist(view.box(actor).centre, view.box(view.named(view.arrowed)).centre)


def _farther_neighbour(view: View) -> set[str]:
    """Of the vehicles next to the car in its lane, on either side, the farther or the only one."""
    leads = _in_lane(view)
    sides = [{letter: abs(ahead) for letter, ahead in leads.items() if ahead * sign > 0} for sign in (1, -1)]
    return most({letter: side[letter] for side in sides for letter in least(side)})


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
        answering.lowest("nearest to the arrow in pixels", _pixels_from_arrow),
        answering.lowest(
            "nearest ahead, in any lane", lambda view, other: _metres_if_ahead(view.named(view.arrowed), other)
        ),
        Shortcut("anything in the lane", lambda view: set(_in_lane(view))),
        Shortcut(
            "nearest in the lane, whichever way the car points",
            lambda view: least({letter: abs(ahead) for letter, ahead in _in_lane(view).items()}),
        ),
        Shortcut("the farther neighbour, whichever way the car points", _farther_neighbour),
        Shortcut("the front of the lane", lambda view: most(_in_lane(view))),
    ],
    features=answering.features,
)
