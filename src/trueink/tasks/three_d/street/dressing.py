"""The context: buildings on the far blocks, and whatever else fits without hiding what matters."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, compress, cycle, islice, product

import numpy as np

from trueink.authoring import Look, require
from trueink.picture import Point
from trueink.picture.outline import Array
from trueink.tasks.three_d.camera import Camera
from trueink.tasks.three_d.models import GLOW, Flags, Model, Thing, box_corners, boxes_of, extents, may_hide, overlap
from trueink.tasks.three_d.street import furniture
from trueink.tasks.three_d.street.content import Street
from trueink.tasks.three_d.street.districts import DISTRICTS, Design
from trueink.tasks.three_d.street.plan import FRONTAGE, KERB, VIEW, on_arm

_MODELS: dict[str, Sequence[Callable[[], Model]]] = {
    "tree": [partial(furniture.tree, scale) for scale in (0.85, 1, 1.1)],
    "tall tree": [partial(furniture.tree, scale) for scale in (1.35, 1.6)],
    "street sign": [partial(furniture.street_sign, warning) for warning in (False, True)],
    **{
        make.__name__.replace("_", " "): [make]
        for make in (
            *(furniture.conifer, furniture.shrub, furniture.hedge, furniture.flower_bed, furniture.fence),
            *(furniture.bench, furniture.street_lamp, furniture.traffic_light, furniture.shelter),
            *(furniture.fountain, furniture.cafe_table, furniture.pedestrian),
        )
    },
}
_ACCENTS = ("#c8473f", "#2f7f78", "#35629c", "#d9932f", "#4c8a4d", "#8a4a72")
_LEAVES = ("#6fb254", "#58a352", "#8abd52", "#6fb254", "#58a352", "#d9a441")
_SKINS = ("#f0c9a5", "#c98f62", "#8a5a3c")
# Something this narrow keeps clear even of an object before or behind it, or it would seem a part of it.
_SMALL_M = 3
_ROOM_M, _NEAREST_M = 0.15, 10


class _Dresser:
    """Proposes things, most wanted first. It knows nothing of where the objects stand."""

    def __init__(self, street: Street, look: Look) -> None:
        self.rng, self.arms, self.camera = look.stream("dressing"), street.arms, street.camera
        self.district, self.density = DISTRICTS[look.choices["scene_variant"]], look.choices["context_density"]
        self.shared = {"trim": "#f5f1e6", "glass": "#4b6f8f", GLOW: "#ffdf8e" if look.theme.dark else "#9cc7dd"}
        self.approach_side = -1 if street.keeps_left else 1
        self.walls = self.rng.shuffled(self.district.walls)

    def thing(self, kind: str, at: Point, turn: int = 0) -> Thing:
        choice = self.rng.choice
        palette = {"accent": choice(_ACCENTS), "leaves": choice(_LEAVES), "skin": choice(_SKINS), GLOW: "#ffeeb5"}
        return Thing(kind.removeprefix("tall "), choice(_MODELS[kind])(), at, turn, palette)

    def building(self, design: Design, corner: Point, way: int, fronts: str) -> tuple[Thing, Point]:
        """A building that reaches north and `way` along x from `corner`, and the corner opposite."""
        make, widths, floors = design
        model = make(self.rng.choice(widths), self.rng.choice(floors), fronts)
        (x0, y0, _), (x1, y1, _) = model.bounds[0].tolist()
        self.walls = [*self.walls[1:], self.walls[0]]
        own = {"wall": self.walls[0], "roof": self.rng.choice(self.district.roofs), "accent": self.rng.choice(_ACCENTS)}
        at, opposite = (corner[0] - (x0 if way > 0 else x1), corner[1] - y0), (way * (x1 - x0), y1 - y0)
        return Thing(make.__name__, model, at, 0, self.shared | own), (corner[0] + opposite[0], corner[1] + opposite[1])

    def shows(self, x: float, y: float, z: float = 0) -> bool:
        across, down = self.camera.project((x, y, z)).tolist()
        return bool(-100 < across < VIEW.x1 + 100 and down > 10)

    def far_blocks(self) -> Iterator[Thing]:
        """A row of buildings each way from the north arm, and what shows behind each."""
        district, design = self.district, self.district.landmark
        split = self.rng.uniform(-6, 6)
        for way in (1, -1) if self.camera.yaw > 0 else (-1, 1):
            on_corner = 1 in self.arms
            x = way * FRONTAGE if on_corner else split + way * 0.01
            while self.shows(x, FRONTAGE) or self.shows(x, FRONTAGE + 8):
                flank = ("-x" if way > 0 else "+x") * on_corner
                thing, (end, y) = self.building(design, (x, FRONTAGE), way, f"-y {flank}")
                yield thing
                if on_corner and way * self.camera.eye[0] < FRONTAGE:
                    yield from self.north_arm((x, y), way, flank)
                elif self.shows((x + end) / 2, y + 1, 0 if district.gardens else thing.model.bounds[0, 1, 2]):
                    yield from self.back_lot((x, y), way)
                x, on_corner, design = end + way * 0.02, False, self.rng.choice(district.designs)

    def north_arm(self, corner: Point, way: int, flank: str) -> Iterator[Thing]:
        x, y = corner
        while self.shows(x, y) and y < 55:
            thing, (_, y) = self.building(self.rng.choice(self.district.designs), (x, y + 0.02), way, flank)
            yield thing

    def back_lot(self, corner: Point, way: int) -> Iterator[Thing]:
        x, y = corner
        if self.district.gardens:
            for across, back in ((2, 3.5), (7, 9)):
                yield self.thing("tall tree", (x + way * across, y + back + self.rng.uniform(0, 3)))
        else:
            make, widths, floors = self.district.designs[0]
            yield self.building((make, widths[:1], floors[-1:]), (x, y + 0.02), way, "-y")[0]

    def borders(self) -> Iterator[Thing]:
        """The edges of the near blocks, which are parks and squares."""
        rng, district, arms = self.rng, self.district, self.arms
        for arm, side in product(arms, (-1, 1)):
            kinds = rng.shuffled(district.border)[: 1 if district.gardens else None]
            along = FRONTAGE + 1.8 if (arm + side) % 4 in arms else 0.8
            for kind in islice(cycle(kinds), 4):
                half = _MODELS[kind][0]().bounds[0, 1, 0]
                at, along = on_arm(arm, along + half, side * (FRONTAGE + 1)), along + 2 * half + 1.6
                if at[1] < FRONTAGE - half * (arm == 1):
                    yield self.thing(kind, at, (arm + (side < 0) * 2) % 4)

    def pavilions(self) -> Iterator[Thing]:
        """Only a low building, well back from the roads, leaves them in view."""
        make, widths, _ = self.district.designs[-1]
        for way in (-1, 1):
            x, y = way * (FRONTAGE + self.rng.uniform(3, 8)), -FRONTAGE - 14.5
            if self.camera.project((x + 4 * way, y))[1] < VIEW.y1 + 40:
                yield self.building((make, widths, [1]), (x, y), way, "-y -x +x")[0]

    def squares(self) -> Iterator[Thing]:
        rng, district, arms = self.rng, self.district, self.arms
        xs = FRONTAGE + 4.4 + 5.2 * np.arange(4)
        rows = [(x, -y) for x in (*xs, *-xs, *(() if 3 in arms else (-6, 0, 6))) for y in xs[:3]]
        rows += [(way * x, y) for way, arm in ((1, 0), (-1, 2)) if arm not in arms for x in xs for y in (-6, -1, 4)]
        places = [(x + rng.uniform(-0.6, 0.6), y + rng.uniform(-0.6, 0.6)) for x, y in rows]
        places = [places[at] for at in np.hypot(*(self.camera.project(places) - VIEW.centre).T).argsort()]
        for kind, at in zip(chain(district.features[:1], cycle(district.features[1:])), places[:15], strict=False):
            if kind == district.features[0] or rng.chance(self.density):
                yield from (self.thing(kind, at), self.thing("shrub", at))

    def pavements(self) -> Iterator[Thing]:
        rng, district = self.rng, self.district
        for arm in self.arms:
            yield self.thing(district.corner, on_arm(arm, KERB + 3.7, self.approach_side * (KERB + 0.65)))
        for arm, side in product(self.arms, (-1, 1)):
            kinds = rng.shuffled(district.kerbside)
            for index in range(3):
                kind, along = kinds[index % len(kinds)], 11.5 + 6.5 * index + rng.uniform(-1.2, 1.2)
                seat = kind in ("bench", "shelter")
                if rng.chance(self.density):
                    at = on_arm(arm, along, side * (FRONTAGE - 0.95 if seat else KERB + 0.9))
                    yield self.thing(kind, at, (arm + (side < 0) * 2) % 4 if seat else 0)
            if rng.chance(self.density * 0.6):
                yield self.thing("pedestrian", on_arm(arm, rng.uniform(5, 16), side * rng.uniform(5.4, 6.4)))


def dress(street: Street, look: Look) -> list[Thing]:
    """The far blocks, which no object is behind, and each other proposed thing that has room and spoils nothing."""
    dresser, camera = _Dresser(street, look), street.camera
    built = list(dresser.far_blocks())
    built = [built[index] for index in _first_come(boxes_of(built), np.zeros(len(built), dtype=bool), 0)]
    proposed = [*dresser.borders(), *dresser.pavilions(), *dresser.squares(), *dresser.pavements()]
    proposed = list(compress(proposed, _in_view(camera, boxes_of(proposed))))
    boxes = boxes_of(proposed)
    objects = boxes_of([actor.thing for actor in street.before_edit or street.actors])
    unfit = _spoils_objects(camera, boxes, objects) | _covers_roads(camera, boxes, street.arms)
    unfit |= _meet(boxes, boxes_of(built), _ROOM_M).any(axis=1)
    kept = _first_come(boxes, unfit, 2 * _ROOM_M)
    if street.before_edit:
        moved = boxes_of([actor.thing for actor in street.actors])
        require(not _hides(camera, boxes[kept], moved).any(), "the dressing is in a moved object's way")
    return built + [proposed[index] for index in kept]


def _first_come(boxes: Array, unfit: Flags, room: float) -> list[int]:
    """Which boxes stay, if each one that is fit needs `room` from those that stayed before it."""
    neighbours, kept = _meet(boxes, boxes, room), []
    for index in range(len(boxes)):
        if not unfit[index]:
            kept.append(index)
            unfit = unfit | neighbours[index]
    return kept


def _in_view(camera: Camera, boxes: Array) -> Flags:
    corners = box_corners(boxes)
    # What stands beside the camera, or right under it, cannot be projected or would fill the view.
    ahead = ((corners - camera.eye) @ camera.axes[2]).min(axis=1) > _NEAREST_M
    pixels = camera.project(corners)
    low, high = pixels.min(axis=1), pixels.max(axis=1)
    return np.asarray(ahead & (high > 0).all(axis=1) & (low < (VIEW.x1, VIEW.y1 - 20)).all(axis=1))


def _meet(first: Array, second: Array, room: float) -> Flags:
    """For each of the `first` boxes, which of the `second` come within `room` of it on the ground."""
    low, high = first[:, None, 0, :2] - room, first[:, None, 1, :2] + room
    return np.asarray(((low < second[:, 1, :2]) & (second[:, 0, :2] < high)).all(axis=2))


def _hides(camera: Camera, boxes: Array, objects: Array) -> Flags:
    """For each box, which objects it would stand on or before."""
    overlaps = overlap(extents(camera, boxes), extents(camera, objects), 1)
    return (overlaps & may_hide(boxes, objects, camera.eye)) | _meet(boxes, objects, _ROOM_M)


def _spoils_objects(camera: Camera, boxes: Array, objects: Array) -> Flags:
    small, small_object = ((each[:, 1, :2] - each[:, 0, :2]).max(axis=1) < _SMALL_M for each in (boxes, objects))
    crowds = overlap(extents(camera, boxes), extents(camera, objects), 4) & (small[:, None] | small_object)
    return np.asarray((crowds | _hides(camera, boxes, objects)).any(axis=1))


def _covers_roads(camera: Camera, boxes: Array, arms: Sequence[int]) -> Flags:
    """A pole may cross a road, but not the middle of the junction."""
    roads = [(on_arm(arm, x, -1.5), on_arm(arm, x + 4, 1.5)) for arm in arms for x in (4, 8, 12)]
    flat = np.insert(np.sort([((-2, -2), (2, 2)), *roads], axis=1), 2, 0, axis=2)
    covers = may_hide(boxes, flat, camera.eye) & overlap(extents(camera, boxes), extents(camera, flat))
    bulky = (boxes[:, 1] - boxes[:, 0]).min(axis=1) > 1
    return np.asarray(covers[:, 0] | (covers.any(axis=1) & bulky))
