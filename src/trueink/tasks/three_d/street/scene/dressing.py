"""The context: buildings on the far blocks, and whatever else fits without hiding what matters."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product

import numpy as np

from trueink.kit import furniture
from trueink.kit.camera import Camera
from trueink.kit.models import GLOW, Model, Thing, boxes_of, extents, may_hide, overlap
from trueink.kit.rng import Rng
from trueink.picture import Point
from trueink.picture.outline import Array
from trueink.tasks.three_d.street.scene.districts import DISTRICTS, Design
from trueink.tasks.three_d.street.scene.plan import FRONTAGE, KERB, VIEW, StreetParams, on_arm

_MODELS: dict[str, Sequence[Callable[[], Model]]] = {
    "tree": [partial(furniture.tree, scale) for scale in (0.85, 1, 1.1)],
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
        return Thing(kind, choice(_MODELS[kind])(), at, turn, palette)

    def building(self, design: Design, corner: Point, way: int, flank: int) -> tuple[Thing, Point]:
        """A building that reaches north and `way` along x from `corner`, and the corner opposite."""
        make, widths, floors = design
        model = make(self.rng.choice(widths), self.rng.choice(floors), flank)
        (x0, y0, _), (x1, y1, _) = model.bounds[0].tolist()
        self.walls = [*self.walls[1:], self.walls[0]]
        own = {"wall": self.walls[0], "roof": self.rng.choice(self.district.roofs), "accent": self.rng.choice(_ACCENTS)}
        at = corner[0] - (x0 if way > 0 else x1), corner[1] - y0
        return Thing(make.__name__, model, at, 0, self.shared | own), (corner[0] + way * (x1 - x0), corner[1] + y1 - y0)

    def shows(self, x: float, y: float, z: float = 0) -> bool:
        across, down = self.camera.project((x, y, z)).tolist()
        return bool(-150 < across < VIEW.x1 + 150 and down > 15)

    def far_blocks(self) -> Iterator[Thing]:
        """Rows of buildings outward from the north arm, and more behind wherever the ground would show."""
        rng, district, open_north = self.rng, self.district, 1 in self.params.arms
        gap = 1.4 if self.params.scene_variant == "neighborhood" else 0.02
        split, design = rng.uniform(-6, 6), district.landmark
        for way in (1, -1) if self.camera.yaw > 0 else (-1, 1):
            x, flank = (way * FRONTAGE, -way) if open_north else (split + way * gap / 2, 0)
            while self.shows(x, FRONTAGE) or self.shows(x, FRONTAGE + 12):
                y, reach = FRONTAGE + gap * (design is not district.landmark), 0.0
                while True:
                    thing, (end, y) = self.building(design, (x, y), way, flank)
                    yield thing
                    design, reach, y = rng.choice(district.designs), reach or end, y + gap
                    height = 0 if flank or gap > 1 else thing.model.bounds[0, 1, 2] - 1
                    if not (self.shows(x, y, height) or self.shows(end, y, height)):
                        break
                x, flank = reach + way * gap, 0

    def near_blocks(self) -> Iterator[Thing]:
        rng, district = self.rng, self.district
        edge = FRONTAGE if 3 in self.params.arms else -1
        for way in (-1, 1):
            corner = way * (edge + rng.uniform(7, 10)), -FRONTAGE - rng.uniform(15, 17)
            make, widths, floors = rng.choice(district.designs)
            yield self.building((make, widths, floors[:1]), corner, way, -way)[0]
        for arm, side in product(self.params.arms, (-1, 1)):
            border = rng.shuffled(district.border)
            start = FRONTAGE + 3.2 if (arm + side) % 4 in self.params.arms else 2
            for index in range(6):
                at = on_arm(arm, start + 4 * index, side * (FRONTAGE + 1))
                if at[1] < FRONTAGE:
                    kind = border[0 if "fence" in border else index % len(border)]
                    yield self.thing(kind, at, (arm + (side < 0) * 2) % 4)
        places = [
            (way * x, y) for way in (-1, 1) for x in np.arange(edge + 4.6, 34, 4.4) for y in np.arange(-12.2, -30, -4.2)
        ]
        places += [
            (way * x, y)
            for way, arm in ((1, 0), (-1, 2))
            if arm not in self.params.arms
            for x in (12, 16.4, 20.8, 25.2)
            for y in (-8, -3.6, 0.8, 5)
        ]
        for index, (x, y) in enumerate(sorted(places, key=lambda at: abs(at[0]) + abs(at[1]))):
            at = x + rng.uniform(-0.4, 0.4), y + rng.uniform(-0.4, 0.4)
            if index == 0 or rng.chance(self.params.context_density):
                yield self.thing(
                    district.features[
                        index % len(district.features) if index < 2 else rng.randrange(1, len(district.features))
                    ],
                    at,
                )
                yield self.thing("shrub", at)

    def pavements(self) -> Iterator[Thing]:
        rng, district = self.rng, self.district
        for arm in self.params.arms:
            yield self.thing(district.corner, on_arm(arm, KERB + 3.7, KERB + 0.65))
        for arm, side in product(self.params.arms, (-1, 1)):
            kinds = rng.shuffled(district.kerbside)
            for index in range(5):
                kind, along = kinds[index % len(kinds)], 10.5 + 4.6 * index + rng.uniform(-0.7, 0.7)
                seat = kind in ("bench", "shelter")
                if rng.chance(self.params.context_density):
                    at = on_arm(arm, along, side * (FRONTAGE - 1 if seat else KERB + 0.9))
                    yield self.thing(kind, at, (arm + (side < 0) * 2) % 4 if seat else 0)
            if rng.chance(self.params.context_density):
                yield self.thing("pedestrian", on_arm(arm, rng.uniform(5, 16), side * rng.uniform(5.4, 6.4)))


def dress(rng: Rng, params: StreetParams, camera: Camera, objects: Sequence[Thing], *, evening: bool) -> list[Thing]:
    dresser = _Dresser(rng, params, camera, evening=evening)
    backdrop, near = list(dresser.far_blocks()), list(dresser.near_blocks())
    things = [*backdrop, *near, *dresser.pavements()]
    index, boxes, own = np.arange(len(things)), boxes_of(things), boxes_of(objects)
    # What stands beside the camera is far out of view, and cannot be projected.
    ahead = (boxes.mean(axis=1) - camera.eye) @ camera.axes[2] > 20
    index, boxes = index[ahead], boxes[ahead]
    seen = extents(camera, boxes)

    def covers(targets: Array, gap: float) -> Array:
        return np.asarray(may_hide(boxes, targets, camera.eye) & overlap(seen, extents(camera, targets), gap))

    roads = [sorted([on_arm(arm, x, -1.5), on_arm(arm, x + 4, 1.5)]) for arm in params.arms for x in (4, 8, 12)]
    road_boxes, junction = (
        np.insert(np.sort(flat, axis=1), 2, 0, axis=2) for flat in (roads, [[(-2.6, -2.6), (2.6, 2.6)]])
    )
    bulky = (boxes[:, 1] - boxes[:, 0]).min(axis=1) > 1
    small = own[:, 1, 2] < 1.5 * furniture.ENLARGED
    small &= (own[:, 1] - own[:, 0]).max(axis=1) < 3
    spoils = covers(own, 4).any(axis=1) | overlap(seen, extents(camera, own), 4)[:, small].any(axis=1)
    spoils |= covers(junction, 0).any(axis=1) & bulky | covers(road_boxes, 0).any(axis=1) & bulky
    in_view = (seen[1, 0] > 0) & (seen[0, 0] < VIEW.x1) & (seen[1, 6] > 0) & (seen[0, 6] < VIEW.y1 - 14)
    fits = in_view & ((index < len(backdrop)) | ~spoils)
    plans = np.concatenate([own + np.array([[-0.3], [0.3]]), boxes[fits]])[..., :2]
    meets = ((plans[:, None, 0] < plans[:, 1]) & (plans[:, 0] < plans[:, None, 1])).all(axis=2)
    kept = np.arange(len(plans)) < len(own)
    for at in range(len(own), len(plans)):
        kept[at] = not (meets[at] & kept).any()
    return [things[at] for at in index[fits][kept[len(own) :]]]
