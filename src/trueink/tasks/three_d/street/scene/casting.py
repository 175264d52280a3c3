"""The objects that questions are about: their kinds and colours first, and then where they stand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trueink.kit import furniture, vehicles
from trueink.kit.camera import Camera
from trueink.kit.models import Flags, Model, Thing, box_corners, extents, overlap
from trueink.kit.placement import uniforms
from trueink.kit.themes import NAMED_COLORS
from trueink.legacy.vocabulary import Reject, Rng
from trueink.picture.outline import Array
from trueink.tasks.three_d.street.scene.plan import FRONTAGE, HEADINGS, KERB, LANE, VIEW, StreetParams, aimed_camera

Indices = NDArray[np.intp]

# The named yellow would turn olive in shade.
PAINTS = NAMED_COLORS | {"yellow": "#f7ce1e", "white": "#f3f4f6", "gray": "#aab1bb"}
_ANY = ("red", "blue", "green", "purple", "orange")
VEHICLES: dict[str, tuple[Callable[[], Model], tuple[str, ...]]] = {
    "car": (vehicles.car, (*_ANY, "white")),
    "taxi": (vehicles.taxi, ("yellow",)),
    "van": (vehicles.van, (*_ANY, "white")),
    "pickup truck": (vehicles.pickup_truck, (*_ANY, "white")),
    "box truck": (vehicles.box_truck, ("blue", "green", "purple", "orange")),
    "fire truck": (vehicles.fire_truck, ("red",)),
    "bus": (vehicles.bus, _ANY),
}
FURNITURE: dict[str, tuple[Callable[[], Model], tuple[str, ...]]] = {
    "bicycle": (furniture.bicycle, ("red", "blue", "green", "purple")),
    "traffic cone": (furniture.traffic_cone, ("orange",)),
    "fire hydrant": (furniture.fire_hydrant, ("red", "yellow")),
    "trash can": (furniture.trash_can, ("green", "blue", "purple")),
    "mailbox": (furniture.mailbox, ("blue", "green", "purple")),
    "barrier": (furniture.barrier, ("red", "orange")),
}
KINDS = VEHICLES | FURNITURE

_MIN_SIDE_PX, _GAP_PX = 36, 6
_MANHOLE = np.array([[(-0.2, -0.2, 0), (0.2, 0.2, 0)]])
_PROPOSALS, _SPOTS, _TRIALS, _CAMERAS = 128, 36, 3000, 25


class Actor(NamedTuple):
    """It keeps to `arm`, if that is given, and `start` metres or more along it from the junction's middle."""

    kind: str
    color: str
    start: float
    arm: int = -1

    @property
    def name(self) -> str:
        return f"{self.color} {self.kind}"

    @property
    def model(self) -> Model:
        return KINDS[self.kind][0]()


class Staging(NamedTuple):
    """A camera, and the actors as they stand before it."""

    camera: Camera
    actors: Sequence[Actor]
    things: Sequence[Thing]


@dataclass(frozen=True)
class Spots:
    """Places in full view, for each actor. Each of `layouts` is a row with a spot for each, none hiding another."""

    camera: Camera
    clash: Flags
    layouts: Indices
    ground: Array
    pixels: Array
    turns: Indices
    half_lengths: Array
    owners: Indices


def cast(rng: Rng, vehicle_count: int, furniture_count: int, but: str = "") -> list[Actor]:
    """Actors of different kinds, vehicles first. Their colours differ too, as far as the kinds allow."""
    kinds = rng.sample([kind for kind in VEHICLES if kind != but], vehicle_count)
    kinds += rng.sample(list(FURNITURE), furniture_count)
    colors: dict[str, str] = {}
    for kind in sorted(kinds, key=lambda kind: len(KINDS[kind][1])):
        colors[kind] = rng.choice([color for color in KINDS[kind][1] if color not in colors.values()] or KINDS[kind][1])
    return [Actor(kind, colors[kind], KERB + (0.2 if kind in VEHICLES else 1)) for kind in kinds]


def best(layouts: Indices, fair: Flags, merit: Array | Indices) -> Indices | None:
    """The first of the fair layouts that have the most merit."""
    return layouts[fair][merit[fair].argmax()] if fair.any() else None


def stage(
    rng: Rng,
    params: StreetParams,
    actors: Sequence[Actor],
    choose: Callable[[Spots], Indices | None],
    *,
    zoom: float = 1,
    extras: int = 0,
) -> Staging:
    """The actors on the spots that `choose` picks, under the first camera for which it picks any.

    The actors stay the same throughout, so a kind that is hard to place is no less likely in any role.
    The last `extras` of them get spots, but no part in the layouts.
    """
    px_per_metre = zoom * (30 if all(actor.kind in VEHICLES for actor in actors) else 33)
    for _ in range(_CAMERAS):
        camera = aimed_camera(rng, params, px_per_metre)
        spots = _spots(rng, camera, actors, params.arms, len(actors) - extras)
        if spots and (chosen := choose(spots)) is not None:
            picked = [actors[owner] for owner in spots.owners[chosen]]
            places = zip(picked, spots.ground[chosen].tolist(), spots.turns[chosen].tolist(), strict=True)
            things = [Thing(a.kind, a.model, (x, y), turn, {"body": PAINTS[a.color]}) for a, (x, y), turn in places]
            return Staging(camera, picked, things)
    raise Reject("no layout is fair")


def _spots(rng: Rng, camera: Camera, actors: Sequence[Actor], open_arms: Sequence[int], laid: int) -> Spots | None:
    owners = np.arange(len(actors)).repeat(_PROPOSALS)
    which, side, far, wide = uniforms(rng, 4, len(owners))
    starts, kept_to = (np.array(values)[owners] for values in ([a.start for a in actors], [a.arm for a in actors]))
    arms = np.where(kept_to < 0, np.array(open_arms)[(which * len(open_arms)).astype(int)], kept_to)
    drives, left = np.array([actor.kind in VEHICLES for actor in actors])[owners], np.where(side < 0.5, 1, -1)
    # Traffic keeps to the right. Furniture always shows its broad side.
    turns = np.where(drives, (arms + 1 + left) % 4, 0)
    boxes = np.array([actor.model.bounds for actor in actors])[owners, turns]
    half_along, half_across = (boxes[np.arange(len(owners)), 1, axis % 2] for axis in (arms, arms + 1))
    along = starts + half_along + far * (1 + far) * camera.distance / 5
    across = left * np.where(drives, LANE, KERB + 0.4 + half_across + 0.35 * wide)
    ground = (HEADINGS[arms] * along[:, None] + HEADINGS[(arms + 1) % 4] * across[:, None]).round(2)
    boxes[..., :2] += ground[:, None]
    seen = extents(camera, boxes)
    low, high = seen[:, (0, 6)].transpose(0, 2, 1)
    shows = (low > 10).all(axis=1) & (high < (VIEW.x1 - 10, VIEW.y1 - 10)).all(axis=1)
    shows &= ((high - low).max(axis=1) >= _MIN_SIDE_PX) & ~_behind_buildings(camera, boxes)
    shows &= ~overlap(seen, extents(camera, _MANHOLE))[:, 0]
    kept = np.flatnonzero(shows & (shows.reshape(len(actors), -1).cumsum(axis=1).ravel() <= _SPOTS))
    counts = np.bincount(owners[kept], minlength=len(actors))
    if not counts.all():
        return None
    clash = overlap(seen[..., kept], seen[..., kept], _GAP_PX)
    layouts = (uniforms(rng, _TRIALS, laid) * counts[:laid]).astype(np.intp) + (counts.cumsum() - counts)[:laid]
    for column in range(1, laid):
        layouts = layouts[~clash[layouts[:, :column], layouts[:, column, None]].any(axis=1)]
    pixels = (low + high)[kept] / 2
    return Spots(camera, clash, layouts, ground[kept], pixels, turns[kept], half_along[kept], owners[kept])


def _behind_buildings(camera: Camera, boxes: Array) -> Flags:
    """Whether a line of sight to each box crosses one of the far blocks, however tall they are built."""
    (x, y, _), corners = camera.eye, box_corners(boxes)
    crossing = x + (corners[..., 0] - x) * (FRONTAGE - y) / (corners[..., 1] - y)
    return np.asarray(((corners[..., 1] > FRONTAGE) & (abs(crossing) > FRONTAGE - 0.3)).any(axis=1))
