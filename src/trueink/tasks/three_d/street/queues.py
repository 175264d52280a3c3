"""Two queues of traffic, one in each lane of a through road, in which a name belongs to several vehicles."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import compress, count, islice, permutations, product
from typing import NamedTuple

import numpy as np
import shapely

from trueink.authoring import Reject, Rng
from trueink.picture.outline import Array
from trueink.tasks.three_d.camera import Camera
from trueink.tasks.three_d.models import TURNS, box_corners
from trueink.tasks.three_d.street import casting
from trueink.tasks.three_d.street.actors import ARROW, GRAY_CAR, KINDS, Actor
from trueink.tasks.three_d.street.content import GRID_M, Street
from trueink.tasks.three_d.street.plan import LANE, StreetParams, aimed_camera, along_and_left, on_arm
from trueink.tasks.three_d.street.reading import is_precise

_GRID = np.arange(-60, 60, GRID_M).tolist()
_MIDDLE_LINES = np.array([place for along in _GRID for place in ((along, 0), (0, along))])
_LANES = np.array([(along, -LANE, 0) for along in _GRID]) @ TURNS.transpose(0, 2, 1)
_GAP_PX, _MIN_SIDE_PX = 4, 30
# Between bumpers, at least: next to the gray car, and elsewhere.
_CAR_GAPS_M, _GAPS_M = (1.2, 6), (1.0, 2)
# How far apart along the road the car's two spots are.
_STAGGER_M = (2, 14)
# By level, how many vehicles stand on the two sides of the car's spot, in each lane.
_SIZES = {3: ((2, 3), (2, 3)), 4: ((2, 3), (3, 4)), 5: ((3, 4), (3, 4))}
FIRST_LEVEL = min(_SIZES)
# By level, the scales of the cameras to try. Each stands farther back than the last, until there is room.
_PX_PER_METRE = {level: np.linspace(nearest, 13, 16).tolist() for level, nearest in ((3, 19), (4, 17), (5, 16))}
_PLANS = 4
# Under this height a vehicle is taken to fill its box.
_WAIST_M = 1


class Queue(NamedTuple):
    """A spot for the gray car, and the vehicles on either side of it, from the nearest outward."""

    rear: Sequence[Actor]
    car: Actor
    front: Sequence[Actor]

    @property
    def listed(self) -> list[Actor]:
        return [*self.rear, *self.front]


def progress(vehicle: Actor) -> float:
    """How far along its lane it is."""
    return along_and_left(vehicle.turn, vehicle.at)[0]


def _in_lane(vehicle: Actor, turn: int, along: float) -> Actor:
    """Keeping to the right."""
    return Actor(vehicle.kind, vehicle.color, on_arm(turn, along, -LANE), turn)


def metres_if_ahead(car: Actor, other: Actor) -> float:
    """In any lane."""
    return math.dist(car.at, other.at) if along_and_left(car.turn, other.at)[0] > progress(car) else math.inf


def metres_by_name(car: Actor, others: Iterable[Actor]) -> dict[str, float]:
    """How far the nearest of each name is."""
    metres: dict[str, float] = {}
    for other in others:
        metres[other.name] = min(metres.get(other.name, math.inf), math.dist(car.at, other.at))
    return metres


def is_large_enough(camera: Camera, vehicle: Actor) -> bool:
    """Whichever way it faces. Seen from far and end on, a vehicle is much smaller than the box around it."""
    boxes = [each.thing.box(camera) for each in (vehicle, vehicle.turned_round())]
    return all(max(box.width, box.height) >= _MIN_SIDE_PX for box in boxes)


@cache
def _shell(kind: str, arrowed: bool, turn: int) -> Array:
    """Points whose hull holds the vehicle whichever way it faces."""
    model = KINDS[kind].model()
    base = box_corners(np.minimum(model.bounds[:1], (math.inf, math.inf, _WAIST_M)))[0]
    corners = np.concatenate([*(solid.corners for solid in model.solids), *([ARROW] if arrowed else [])])
    points = np.concatenate([base, corners[corners[:, 2] > _WAIST_M]])
    return np.asarray(np.unique(np.concatenate([points, points @ TURNS[2]]), axis=0) @ TURNS[turn].T)


class Road:
    """Where vehicles can stand before one camera. It goes by their silhouettes, as boxes would waste too much room."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self._in_view: dict[tuple[str, int], list[float]] = {}
        self._silhouettes: dict[Actor, shapely.Geometry] = {}

    def in_view(self, actor: Actor) -> list[float]:
        """The places along its lane where it shows in full."""
        if (key := (actor.kind, actor.turn)) not in self._in_view:
            shows = casting.in_full_view(self.camera, actor.model.bounds[actor.turn] + _LANES[actor.turn, :, None])
            self._in_view[key] = list(compress(_GRID, shows))
        return self._in_view[key]

    def silhouette(self, actor: Actor) -> shapely.Geometry:
        if actor not in self._silhouettes:
            points = np.add(_shell(actor.kind, actor.name == GRAY_CAR.name, actor.turn), (*actor.at, 0))
            self._silhouettes[actor] = shapely.LineString(self.camera.project(points)).convex_hull
        return self._silhouettes[actor]

    def free_spots(self, actor: Actor, others: Sequence[Actor], start: float, way: int) -> Iterator[Actor]:
        """The actor at each place where it is clear of the others, from `start` on, forward or back by `way`."""
        taken = np.array([self.silhouette(other) for other in others], dtype=object)
        places = self.in_view(actor)
        for along in places[bisect_left(places, start) :] if way > 0 else places[: bisect_right(places, start)][::-1]:
            spot = _in_lane(actor, actor.turn, along)
            if not shapely.dwithin(self.silhouette(spot), taken, _GAP_PX).any():
                yield spot


def laid_out(rng: Rng, params: StreetParams) -> tuple[Camera, list[Queue]]:
    """Queues as long as the level asks or, where no camera has room for them, those of a level below."""
    through = [arm for arm in params.arms if (arm + 2) % 4 in params.arms]
    misleads = rng.chance(params.misleading_share)
    for level in range(params.level, FIRST_LEVEL - 1, -1):
        # Plans cost little, so they are tested before they are fitted to a view, as well as after.
        drawn = (_planned(rng, _SIZES[level]) for _ in count())
        plans = list(islice((plan for plan in drawn if not misleads or _misleads(plan)), _PLANS))
        for px_per_metre in _PX_PER_METRE[level]:
            road, turn = Road(aimed_camera(rng, params, px_per_metre, (60, 60))), rng.choice(through)
            if not is_precise(road.camera, _MIDDLE_LINES):
                continue
            for queues in filter(None, (_fitted(rng, road, turn, plan) for plan in plans)):
                vehicles = (actor for queue in queues for actor in (queue.car, *queue.listed))
                if (not misleads or _misleads(queues)) and all(is_large_enough(road.camera, one) for one in vehicles):
                    return road.camera, queues
    raise Reject("the road has no room for two queues")


def _misleads(queues: Sequence[Queue]) -> bool:
    """Whether each of three guesses is right in at most two of the four cases, which are two spots and two headings.

    They are the nearest ahead in any lane, the second nearest, and the name ahead that is farthest in the other lane.
    """
    listed, right = [actor for queue in queues for actor in queue.listed], [0, 0, 0]
    for own, other in permutations(queues):
        car, oncoming = own.car, metres_by_name(own.car, other.listed)
        by_distance = sorted(listed, key=lambda actor: math.dist(car.at, actor.at))
        along, middle = car.turn % 2, car.at[car.turn % 2]
        for ahead in (own.front, own.rear):
            way = ahead[0].at[along] - middle
            guesses = [actor.name for actor in by_distance if (actor.at[along] - middle) * way > 0][:2]
            guesses.append(max((actor.name for actor in ahead), key=oncoming.__getitem__))
            right = [times + (guess == ahead[0].name) for times, guess in zip(right, guesses, strict=True)]
    return max(right) <= 2


def _planned(rng: Rng, sizes: Sequence[tuple[int, int]]) -> list[Queue]:
    """Two queues on the road from west to east, with no thought for what a camera would see.

    Each name stands next to one of the car's two spots, and farther out in the other lane. A side's third and fourth
    names are those of the opposite side, so that telling which names are on both sides still leaves two.
    """
    cast = casting.painted(rng, rng.sample(casting.SHORT_VEHICLES, 4), but="white")
    queues, stagger = [], rng.choice((-1, 1)) * rng.uniform(*_STAGGER_M)
    for lane, own_sizes in enumerate(rng.shuffled(sizes)):
        nearest, farther = cast[lane::2], rng.shuffled(cast[1 - lane :: 2])
        car, sides = _in_lane(GRAY_CAR, 2 * lane, stagger / 2), []
        for side, size in enumerate(rng.shuffled(own_sizes)):
            repeated = rng.sample([nearest[1 - side], farther[1 - side]], size - 2)
            line = [car]
            for actor in (nearest[side], *rng.shuffled([farther[side], *repeated])):
                gap = rng.uniform(*(_CAR_GAPS_M if line[-1] == car else _GAPS_M))
                apart = (line[-1].length + actor.length) / 2 + gap
                line.append(_in_lane(actor, car.turn, progress(line[-1]) + (apart if side else -apart)))
            sides.append(line[1:])
        queues.append(Queue(sides[0], car, sides[1]))
    return queues


def _fitted(rng: Rng, road: Road, turn: int, plan: Sequence[Queue]) -> list[Queue] | None:
    """The plan on the road that runs the way of `turn`, in the middle of what shows.

    The queues grow outward together from the car's spots. A vehicle that would hide another stands farther out.
    """
    shows = road.in_view(GRAY_CAR._replace(turn=turn))
    eastings = [actor.at[0] for queue in plan for actor in queue.listed]
    if not shows or shows[-1] - shows[0] < max(eastings) - min(eastings):
        return None
    shift = (shows[0] + shows[-1] - min(eastings) - max(eastings)) / 2
    cars: list[Actor] = []
    for queue, way in zip(plan, (1, -1), strict=True):
        car = queue.car._replace(turn=(turn + queue.car.turn) % 4)
        cars += islice(road.free_spots(car, [], progress(queue.car) + way * shift, 1), 1)
    if len(cars) < len(plan):
        return None
    placed, lines = list(cars), {(lane, way): [cars[lane]] for lane, way in product((0, 1), (-1, 1))}
    for rank in range(max(len(side) for queue in plan for side in (queue.rear, queue.front))):
        for lane, way in rng.shuffled(lines):
            planned, last = [plan[lane].car, *(plan[lane].front if way > 0 else plan[lane].rear)], lines[lane, way][-1]
            if rank + 1 < len(planned):
                start = progress(last) + progress(planned[rank + 1]) - progress(planned[rank])
                spots = road.free_spots(planned[rank + 1]._replace(turn=last.turn), placed, start, way)
                if not (spot := next(spots, None)):
                    return None
                placed.append(spot)
                lines[lane, way].append(spot)
    return [Queue(lines[lane, -1][1:], car, lines[lane, 1][1:]) for lane, car in enumerate(cars)]


def _nearest_spots(street: Street, vehicle: Actor, others: Sequence[Actor]) -> Iterator[Actor]:
    """Where on its road the vehicle can stand among the others, nearest to its own place first."""
    # A road keeps to the right, and has the same room for a vehicle that is turned round.
    road = Road(street.camera)
    spots = [spot for each in (vehicle, vehicle.turned_round()) for spot in road.free_spots(each, others, -math.inf, 1)]
    for spot in sorted(spots, key=lambda spot: math.dist(spot.at, vehicle.at)):
        if is_large_enough(street.camera, spot):
            yield spot.turned_round() if street.keeps_left else spot


def edits(street: Street, car: Actor, ahead: Actor) -> Iterator[Street]:
    """The car moves or, failing that, trades places with the vehicle ahead, as nearly as their sizes allow."""
    rest = [actor for actor in street.actors if actor not in (car, ahead)]
    yield from map(street.moving, _nearest_spots(street, car, [*rest, ahead]))
    for moved in islice(_nearest_spots(street, car._replace(at=ahead.at), rest), 1):
        for passed in _nearest_spots(street, ahead._replace(at=car.at), [*rest, moved]):
            yield replace(street, actors=(*rest, moved, passed), before_edit=street.actors)
