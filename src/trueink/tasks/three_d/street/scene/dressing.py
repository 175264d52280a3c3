"""The context: buildings on the far blocks, and whatever else fits without hiding what matters."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, cycle, islice, product

import numpy as np

from trueink.kit import furniture
from trueink.kit.camera import Camera
from trueink.kit.models import GLOW, Model, Thing, boxes_of, extents, may_hide, overlap
from trueink.legacy.vocabulary import Rng
from trueink.picture import Point
from trueink.tasks.three_d.street.scene.districts import DISTRICTS, Design
from trueink.tasks.three_d.street.scene.plan import FRONTAGE, KERB, VIEW, StreetParams, on_arm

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


class _Dresser:
    """Proposes things, most wanted first. It knows nothing of where the objects stand."""

    def __init__(self, rng: Rng, params: StreetParams, camera: Camera, *, evening: bool) -> None:
        self.rng, self.params, self.camera = rng, params, camera
        self.district = DISTRICTS[params.scene_variant]
        self.shared = {"trim": "#f5f1e6", "glass": "#4b6f8f", GLOW: "#ffdf8e" if evening else "#9cc7dd"}
        self.walls = rng.shuffled(self.district.walls)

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
            on_corner = 1 in self.params.arms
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
        rng, district, arms = self.rng, self.district, self.params.arms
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
        rng, district, arms = self.rng, self.district, self.params.arms
        xs = FRONTAGE + 4.4 + 5.2 * np.arange(4)
        rows = [(x, -y) for x in (*xs, *-xs, *(() if 3 in arms else (-6, 0, 6))) for y in xs[:3]]
        rows += [(way * x, y) for way, arm in ((1, 0), (-1, 2)) if arm not in arms for x in xs for y in (-6, -1, 4)]
        places = [(x + rng.uniform(-0.6, 0.6), y + rng.uniform(-0.6, 0.6)) for x, y in rows]
        places = [places[at] for at in np.hypot(*(self.camera.project(places) - VIEW.centre).T).argsort()]
        for kind, at in zip(chain(district.features[:1], cycle(district.features[1:])), places[:15], strict=False):
            if kind == district.features[0] or rng.chance(self.params.context_density):
                yield from (self.thing(kind, at), self.thing("shrub", at))

    def pavements(self) -> Iterator[Thing]:
        rng, district = self.rng, self.district
        for arm in self.params.arms:
            yield self.thing(district.corner, on_arm(arm, KERB + 3.7, KERB + 0.65))
        for arm, side in product(self.params.arms, (-1, 1)):
            kinds = rng.shuffled(district.kerbside)
            for index in range(3):
                kind, along = kinds[index % len(kinds)], 11.5 + 6.5 * index + rng.uniform(-1.2, 1.2)
                seat = kind in ("bench", "shelter")
                if rng.chance(self.params.context_density):
                    at = on_arm(arm, along, side * (FRONTAGE - 0.95 if seat else KERB + 0.9))
                    yield self.thing(kind, at, (arm + (side < 0) * 2) % 4 if seat else 0)
            if rng.chance(self.params.context_density * 0.6):
                yield self.thing("pedestrian", on_arm(arm, rng.uniform(5, 16), side * rng.uniform(5.4, 6.4)))


def dress(rng: Rng, params: StreetParams, camera: Camera, objects: Sequence[Thing], *, evening: bool) -> list[Thing]:
    """Each proposed thing that has room and spoils nothing. The far blocks spoil nothing: no object is behind them."""
    dresser = _Dresser(rng, params, camera, evening=evening)
    things = [*objects, *dresser.far_blocks()]
    own, built = slice(len(objects)), slice(len(things))
    # What stands beside the camera is far out of view, and cannot be projected.
    east, north, _ = camera.axes[2].tolist()
    others = chain(dresser.borders(), dresser.pavilions(), dresser.squares(), dresser.pavements())
    things += [thing for thing in others if thing.at[0] * east + thing.at[1] * north > -20]
    boxes = boxes_of(things)
    seen, sizes = extents(camera, boxes), boxes[:, 1] - boxes[:, 0]

    crowds = overlap(seen, seen[..., own], 4)
    small = sizes[:, :2].max(axis=1) < _SMALL_M
    spoils = (crowds & (may_hide(boxes, boxes[own], camera.eye) | small[own] | small[:, None])).any(axis=1)
    roads = [(on_arm(arm, x, -1.5), on_arm(arm, x + 4, 1.5)) for arm in params.arms for x in (4, 8, 12)]
    flat = np.insert(np.sort([((-2, -2), (2, 2)), *roads], axis=1), 2, 0, axis=2)
    covers = may_hide(boxes, flat, camera.eye) & overlap(seen, extents(camera, flat))
    # A pole may cross a road, but not the middle of the junction.
    spoils |= covers[:, 0] | (covers.any(axis=1) & (sizes.min(axis=1) > 1))
    spoils |= (seen[1, 0] < 0) | (seen[0, 0] > VIEW.x1) | (seen[1, 6] < 0) | (seen[0, 6] > VIEW.y1 - 20)
    spoils[built], spoils[own] = False, True

    room = np.full((len(things), 1), 0.15)
    room[built] = 0
    low, high = boxes[:, 0, :2] - room, boxes[:, 1, :2] + room
    meets = np.asarray(((low[:, None] < high) & (low < high[:, None])).all(axis=2))
    taken, kept = np.logical_or.reduce(meets[own]), []
    for at in np.flatnonzero(~spoils).tolist():
        if not taken[at]:
            kept.append(things[at])
            taken |= meets[at]
    return kept
