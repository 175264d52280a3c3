"""Chooses the objects' kinds and colours first, and then where they stand."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, compress, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trueink.authoring import Reject, Rng
from trueink.kit.cards import lettered
from trueink.picture import Box, Point
from trueink.picture.outline import Array
from trueink.tasks.three_d.camera import Camera
from trueink.tasks.three_d.models import Flags, corner_pixels, extents, extents_of, overlap
from trueink.tasks.three_d.street.actors import FURNITURE, KINDS, VEHICLES, Actor
from trueink.tasks.three_d.street.content import GRID_M, Options, Street
from trueink.tasks.three_d.street.plan import (
    FRONTAGE,
    KERB,
    LANE,
    LEAST_OBJECT_PX,
    VIEW,
    StreetParams,
    aimed_camera,
    on_arm,
)

Indices = NDArray[np.intp]

_EDGE_ON_M, _BICYCLE_SLANT = 1.5, 0.3
_MIN_SIDE_PX, _GAP_PX, _EDGE_PX = 36, 8, 10
# Several of any longer kind leave no room for the rest.
SHORT_VEHICLES = ("car", "taxi", "pickup truck", "van", "box truck")
_MANHOLE = np.array([[(-0.2, -0.2, 0), (0.2, 0.2, 0)]])
_PROPOSALS, _EDIT_PROPOSALS, _TRIALS, _CAMERAS = 48, 200, 3000, 40
# How far along an arm spots are tried, at the scale of the middle of the view.
_REACH_PX = 620
# By level, how many unlisted objects of a listed kind join the street.
_LOOKALIKES = (0, 0, 1, 2, 4)
# Two objects of one kind never share one of these, which a red-green colour-blind viewer may confuse.
_HUES = ({"red", "orange", "green", "yellow"}, {"blue", "purple"}, {"white", "gray"})


class Role(NamedTuple):
    """An actor that is yet to be placed: on one of `arms`, with its near end `start` metres or more along it.

    A vehicle with a `lane` faces the way of that arm. One that `shares_name` stands on the grid. It shows in `frame`.
    """

    actor: Actor
    arms: Sequence[int]
    start: float | None = None
    lane: int | None = None
    shares_name: bool = False
    frame: Box = VIEW


def cast(rng: Rng, vehicle_count: int, furniture_count: int, but: str = "") -> list[Actor]:
    """Actors of different kinds, vehicles first."""
    kinds = rng.sample([kind for kind in VEHICLES if kind != but], vehicle_count)
    return painted(rng, kinds + rng.sample(list(FURNITURE), furniture_count))


def short_cast(rng: Rng, vehicle_count: int, furniture_count: int) -> list[Actor]:
    """Likewise, for a crowded street."""
    return painted(rng, rng.sample(SHORT_VEHICLES, vehicle_count) + rng.sample(list(FURNITURE), furniture_count))


def painted(rng: Rng, kinds: Sequence[str], but: str = "") -> list[Actor]:
    """An actor of each kind. Their colours differ, as far as the kinds allow."""
    colors: dict[str, str] = {}
    for kind in sorted(kinds, key=lambda kind: len(KINDS[kind].colors)):
        unused = [color for color in KINDS[kind].colors if color not in (but, *colors.values())]
        colors[kind] = rng.choice(unused or KINDS[kind].colors)
    return [Actor(kind, colors[kind]) for kind in kinds]


def name_options(rng: Rng, listed: Sequence[Actor], answer: Actor, letter: str) -> Options:
    """A card for each of the `listed`, with the answer's under `letter`."""
    others = [(actor.name,) for actor in listed if actor.name != answer.name]
    return tuple(lettered(rng, (answer.name,), others, letter).values())


def cameras(rng: Rng, params: StreetParams, px_per_metre: float, roam: Point = (0, 0)) -> Iterator[Camera]:
    """Cameras to try with one cast, so that a kind that is hard to place is no less likely in any role."""
    for attempt in range(_CAMERAS):
        # Ten in turn stand a little farther back, which makes room.
        yield aimed_camera(rng, params, px_per_metre * (1 - 0.015 * (attempt % 10)), roam)
    raise Reject("no layout is fair")


def spots(rng: Rng, camera: Camera, role: Role, tries: int = _PROPOSALS) -> list[Actor]:
    """The role's actor at many random places, less those where it would not show in full."""
    kind, color, _, _ = role.actor
    drives = kind in VEHICLES
    start = KERB + (0.2 if drives else 1) if role.start is None else role.start
    halves = role.actor.model.bounds[:, 1, :2].tolist()
    # Traffic keeps to the right. Furniture always shows its broad side.
    ways = [(arm, side, (arm + 1 + side) % 4 if drives else 0) for arm in role.arms for side in (-1, 1)]
    ways = [(arm, side, turn) for arm, side, turn in ways if role.lane in (None, turn)]
    reach, placed = _REACH_PX * camera.distance / camera.focal, []
    for arm, side, turn in rng.choices(ways, k=tries):
        half_along, half_across = halves[(turn + arm) % 4]
        share = rng.random()  # Near places are likelier, as more of them show.
        along = start + half_along + reach * share * (1 + share) / 2
        across = LANE if drives else KERB + 0.4 + half_across + 0.35 * rng.random()
        if role.shares_name:
            along, across = _on_grid(along), across if drives else _on_grid(across)
        placed.append(Actor(kind, color, on_arm(arm, round(along, 2), round(side * across, 2)), turn))
    if kind == "bicycle":  # It is flat, so from straight along the street it has next to no ink.
        placed = [actor for actor in placed if abs(actor.at[1] - camera.eye[1]) > _EDGE_ON_M]
    return list(compress(placed, in_full_view(camera, _boxes(placed), role.frame))) if placed else []


def _on_grid(metres: float) -> float:
    return math.ceil(metres / GRID_M) * GRID_M


def _boxes(actors: Sequence[Actor]) -> Array:
    """The lowest and highest corner of each actor: (n, 2, 3)."""
    kinds, _, places, turns = zip(*actors, strict=True)
    numbers = {kind: number for number, kind in enumerate(dict.fromkeys(kinds))}
    boxes = np.array([KINDS[kind].model().bounds for kind in numbers])[list(map(numbers.__getitem__, kinds)), turns]
    boxes[..., :2] += np.array(places)[:, None]
    return np.asarray(boxes)


def in_full_view(camera: Camera, boxes: Array, frame: Box = VIEW) -> Flags:
    pixels = corner_pixels(camera, boxes)
    (left, top), (right, bottom) = pixels.min(axis=1), pixels.max(axis=1)
    frame = frame.grown(-_EDGE_PX)
    inside = (left > frame.x0) & (top > frame.y0) & (right < frame.x1) & (bottom < frame.y1)
    large = np.maximum(right - left, bottom - top) >= _MIN_SIDE_PX
    hides_manhole = overlap(extents_of(pixels), _manhole(camera))[:, 0]
    return np.asarray(inside & large & ~hides_manhole & ~_behind_buildings(camera, boxes))


@lru_cache(maxsize=1)
def _manhole(camera: Camera) -> Array:
    return extents(camera, _MANHOLE)


def _behind_buildings(camera: Camera, boxes: Array) -> Flags:
    """Whether a line of sight to any of a box's corners crosses one of the far blocks, however tall they are built."""
    (eye_x, eye_y, _), x, y = camera.eye, boxes.T[0, :, None], boxes.T[1]
    x_at_frontage = eye_x + (x - eye_x) * (FRONTAGE - eye_y) / (y - eye_y)
    return np.asarray(((y > FRONTAGE) & (abs(x_at_frontage) > FRONTAGE - 0.3)).any(axis=(0, 1)))


def clashes(camera: Camera, first: Sequence[Actor], second: Sequence[Actor]) -> Flags:
    """For each of the `first`, which of the `second` it would hide, be hidden by, or crowd."""
    ours = extents(camera, _boxes(first))
    return overlap(ours, ours if second is first else extents(camera, _boxes(second)), _GAP_PX)


def free_spots(rng: Rng, camera: Camera, role: Role, others: Sequence[Actor], tries: int = _PROPOSALS) -> list[Actor]:
    found = spots(rng, camera, role, tries)
    return list(compress(found, ~np.asarray(clashes(camera, found, others).any(axis=1)))) if found else []


def shows_plainly(camera: Camera, actor: Actor) -> bool:
    """A thin object fills little of the box by which its spots are chosen, and a bicycle is a sliver from above."""
    if actor.kind == "bicycle" and actor.at[1] - camera.eye[1] < _BICYCLE_SLANT * camera.eye[2]:
        return False
    box = actor.thing.box(camera)
    return max(box.width, box.height) >= LEAST_OBJECT_PX


def joined(camera: Camera, placed: Sequence[Actor], choices: Sequence[Sequence[Actor]]) -> list[Actor] | None:
    """The `placed` actors and one from each of `choices`, as early in it as there is room; or None.

    The choice with the fewest free spots goes first.
    """
    if not (all(choices) and all(shows_plainly(camera, actor) for actor in placed)):
        return None
    candidates, actors = [spot for own in choices for spot in own], list(placed)
    owners = np.repeat(range(len(choices)), [len(own) for own in choices])
    reach = extents(camera, _boxes(candidates))
    free = ~overlap(reach, extents(camera, _boxes(placed)), _GAP_PX).any(axis=1)
    waiting = list(range(len(choices)))
    while waiting:
        owner = waiting.pop(np.bincount(owners[free], minlength=len(choices))[waiting].argmin())
        fitting = (at for at in np.flatnonzero(free & (owners == owner)) if shows_plainly(camera, candidates[at]))
        if (at := next(fitting, None)) is None:
            return None
        actors.append(candidates[at])
        free &= ~overlap(reach, reach[..., [at]], _GAP_PX)[:, 0]
    return actors


@dataclass(frozen=True)
class Layouts:
    """Many ways to place a cast, none hiding another. Each of `rows` has, for each role, an index into `spots`."""

    spots: Sequence[Actor]
    rows: Indices
    # For each spot: where it is on the ground and in the image, and the middle of its box there.
    ground: Array
    feet: Array
    centres: Array

    @classmethod
    def of(cls, camera: Camera, spots: Sequence[Actor], rows: Indices) -> "Layouts":
        ground = np.array([actor.at for actor in spots])
        return cls(spots, rows, ground, camera.project(ground), camera.project(_boxes(spots).mean(axis=1)))

    def where(self, fair: Flags) -> "Layouts":
        return replace(self, rows=self.rows[fair])

    def ranked(self, merit: Array) -> Iterator[tuple[float, list[Actor]]]:
        """Each layout with its merit, the most first."""
        for row in (-merit).argsort(kind="stable"):
            yield merit[row], [self.spots[at] for at in self.rows[row]]

    def best(self, merit: Array) -> list[Actor]:
        """The first layout of those with the most merit, if there is any."""
        return [self.spots[at] for at in self.rows[merit.argmax()]] if len(merit) else []


def layouts(rng: Rng, camera: Camera, roles: Sequence[Role]) -> Layouts | None:
    """None, if some role has no spot before this camera."""
    placed: list[Actor] = []
    columns = []
    for role in roles:
        own = spots(rng, camera, role)
        if not own:
            return None
        picks = np.frombuffer(rng.randbytes(2 * _TRIALS), dtype="<u2").astype(np.intp) % len(own)
        columns.append(len(placed) + picks)
        placed += own
    return without_clashes(camera, placed, np.column_stack(columns))


def without_clashes(camera: Camera, placed: Sequence[Actor], rows: Indices) -> Layouts:
    """Those of the `rows` in which no actor hides or crowds another."""
    is_used = np.bincount(rows.ravel(), minlength=len(placed)) > 0
    used, columns = list(compress(placed, is_used)), (is_used.cumsum() - 1)[rows].T
    clash = clashes(camera, used, used)
    clashing = np.any([clash[one, other] for one, other in combinations(columns, 2)], axis=0)
    return Layouts.of(camera, placed, rows[~clashing])


def with_lookalikes(
    rng: Rng,
    params: StreetParams,
    camera: Camera,
    placed: Sequence[Actor],
    listed: Sequence[Actor],
    may_stand: Callable[[Actor], bool] = lambda _: True,
) -> tuple[Actor, ...]:
    """The `placed` actors and, as the level asks and room allows, some of a listed kind in plainly another colour."""
    actors = list(placed)
    for actor in rng.shuffled(listed):
        confusable = next(hue for hue in _HUES if actor.color in hue)
        colors = [color for color in KINDS[actor.kind].colors if color not in confusable]
        if colors and len(actors) < len(placed) + _LOOKALIKES[params.level - 1]:
            role = Role(Actor(actor.kind, rng.choice(colors)), params.arms)
            actors += [spot for spot in free_spots(rng, camera, role, actors) if may_stand(spot)][:1]
    return tuple(actors)


def _elsewhere(actor: Actor, street: Street, rng: Rng, others: Sequence[Actor]) -> list[Actor]:
    found = free_spots(rng, street.camera, Role(actor, street.arms), others, _EDIT_PROPOSALS)
    return [spot.turned_round() for spot in found] if street.keeps_left else found


def moves(street: Street, rng: Rng, names: Collection[str] = ()) -> Iterator[Street]:
    """One actor stands somewhere else, the shortest moves first. `names` limits which."""
    found = []
    for actor in street.actors:
        if not names or actor.name in names:
            others = [other for other in street.actors if other != actor]
            for spot in _elsewhere(actor, street, rng, others):
                found.append((math.dist(spot.at, actor.at), spot))
    for _, spot in sorted(found):
        yield street.moving(spot)


def exchanges(street: Street, rng: Rng, names: Collection[str]) -> Iterator[Street]:
    """Two actors trade places, as nearly as their sizes and sorts allow. Those most alike in distance come first."""
    pairs = combinations([actor for actor in street.actors if actor.name in names], 2)
    for pair in sorted(pairs, key=lambda pair: abs(math.log(pair[0].distance / pair[1].distance))):
        others = [actor for actor in street.actors if actor not in pair]
        firsts, seconds = (_in_place_of(old, new, street, rng, others) for old, new in (pair, pair[::-1]))
        if firsts and seconds:
            clash = clashes(street.camera, firsts, seconds)
            for one, other in sorted(product(range(len(firsts)), range(len(seconds))), key=sum):
                if not clash[one, other]:
                    yield street.moving(firsts[one], seconds[other])


def _in_place_of(old: Actor, new: Actor, street: Street, rng: Rng, others: Sequence[Actor]) -> list[Actor]:
    found = _elsewhere(new, street, rng, others)
    return sorted(found, key=lambda spot: math.dist(spot.at, old.at) + 6 * abs(spot.distance - old.distance))[:10]
