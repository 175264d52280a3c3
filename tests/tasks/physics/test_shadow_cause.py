import math
from dataclasses import replace

import numpy as np
import pytest
import shapely
from support.faults import with_drawing
from support.pictures import on_white, stock_pixels

import trueink
from trueink.kit.look import Look
from trueink.kit.rng import Rng
from trueink.kit.themes import load_theme
from trueink.picture import load_font
from trueink.picture.outline import angle_between, bearing
from trueink.picture.reader import read_svg
from trueink.picture.writer import write_svg
from trueink.tasks.physics.shadow_cause import halls, optics, props
from trueink.tasks.physics.shadow_cause.content import COMPASS, lighting, opposite

SHAPES = list(optics.SIZES)


def is_hit(shape, starts, ends):
    """Whether each ray passes through the unturned solid, by marching along it."""
    radius, height = optics.SIZES[shape]
    x, y, z = np.moveaxis(starts[..., None, :] + (ends - starts)[..., None, :] * np.linspace(0, 1, 90)[:, None], -1, 0)
    if shape == "sphere":
        return (x**2 + y**2 + (z - radius) ** 2 <= radius**2).any(axis=-1)
    out = abs(x) + abs(y) if shape in ("block", "pyramid") else np.hypot(x, y)
    return (out <= radius * (1 - z / height if shape in ("cone", "pyramid") else 1)).any(axis=-1)


def likest(element, by_rays):
    """The shape whose rays best give the element's pixels, and their IoU."""
    inked = stock_pixels(write_svg(on_white(element, size=(200, 200))), 200, 200, "L")[1::3, 1::3] < 250
    overlaps = {shape: (inked & mask).sum() / (inked | mask).sum() for shape, mask in by_rays.items()}
    return max(overlaps.items(), key=lambda item: item[1])


def floor_points(origin, scale=1):
    y, x = (np.mgrid[1.5:200:3, 1.5:200:3] - np.array(origin)[::-1, None, None]) / scale
    return np.stack([x, y / optics.SIN_PITCH, 0 * x], -1)


def test_a_certified_solid_has_the_silhouette_of_its_shape():
    floor, up = floor_points((100, 120)), 70 * np.array([0, optics.COS_PITCH / optics.SIN_PITCH, 1])
    by_rays = {shape: is_hit(shape, floor, floor + up) for shape in SHAPES}
    for shape in SHAPES:
        drawn = props.solid(optics.Solid(shape, 1, 0, (100, 120)), "#2d75e6")
        found, overlap = likest(drawn, by_rays)
        assert (found, overlap > 0.85) == (drawn.facts["shape"], True)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_certified_sketch_is_the_shadow_of_its_shape(shape):
    look, bulb = Look(load_theme("snow"), load_font("go"), "plain", {}, ()), np.array([-400, 0, optics.BULB_HEIGHT])
    outline, foot = props.shadow_sketch(look, optics.Solid(shape, 1, 0, (0, 0)), (-400, 0), (100, 100), "A")
    floor = floor_points(foot.centre, 0.5)
    ends = floor + (bulb - floor) * 70 / optics.BULB_HEIGHT
    # The two pointed shadows are nearly the same, which is why no question sets them against each other.
    others = set(SHAPES) - {"cone", "pyramid"} if shape in ("cone", "pyramid") else SHAPES
    found, overlap = likest(outline, {each: is_hit(each, floor, ends) for each in {shape, *others}})
    assert (found, overlap > 0.7) == (outline.facts["shape"], True)  # The stroke widens so thin a figure.


def lamps_behind(picture, foot, shadow):
    """The second route: the lamps whose bases a ray meets, sent from the shadow's middle back through the solid."""
    (x, y), way = picture["footprint"].centre, np.subtract(foot, shadow.geometry.centroid.coords[0])
    ray = shapely.LineString([(x, y), (x, y) + 500 * way / np.hypot(*way)])
    return [lamp for lamp in picture.find("lamp") if picture[f"{lamp.id}-base"].geometry.distance(ray) < 8]


def lamps_with_a_shadow(picture):
    """In a hall, the lamps whose bases such a ray meets within their own bay."""
    found = []
    for bay in range(len(picture.find("bay"))):
        foot = np.array(picture[f"footprint-{bay}"].centre)
        for shadow in picture.find(f"shadow-{bay}"):
            way = foot - shadow.geometry.centroid.coords[0]
            ray = shapely.LineString([foot, foot + 300 * way / np.hypot(*way)])
            found += [f"lamp-{bay}-{n}" for n in range(6) if ray.intersects(picture[f"lamp-{bay}-{n}-base"].geometry)]
    return found


@pytest.mark.parametrize(("seed", "level"), [(0, 4), (0, 5), (1, 5), (2, 5)])
def test_halls_agree_with_rays_sent_back_from_the_shadows(seed, level):
    sample = trueink.generate("lit_lamp_count", seed, level)
    assert sorted(lamps_with_a_shadow(read_svg(sample.svg))) == sample.record()["witness_ids"]
    sample = trueink.generate("shadow_outcome_label", seed, level)
    picture = read_svg(sample.svg)
    lamps = {f"lamp-{bay}-{n}" for bay in range(4 if level == 4 else 9) for n in range(6)}
    (lamp,) = lamps.difference(lamps_with_a_shadow(picture))
    bay = lamp.split("-")[1]
    way = bearing(picture[f"{lamp}-base"].centre, picture[f"footprint-{bay}"].centre)
    fitting = [
        outline.id[-1]
        for outline in picture.find("outline", shape=picture[f"object-{bay}"].facts["shape"])
        if angle_between(way, bearing(picture[f"foot-{outline.id[-1]}"].centre, outline.geometry.centroid.coords[0]))
        < 4
    ]
    assert fitting == [sample.record()["answer_gt"]["value"]]


def test_a_hall_with_one_shadow_a_step_off_is_refused(monkeypatch):
    with_drawing(monkeypatch, "lit_lamp_count", lambda draw, hall, look: draw(next(halls.edits(hall, Rng(0))), look))
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate("lit_lamp_count", 0, 4)


@pytest.mark.parametrize("level", [1, 3])
def test_counts_and_outcomes_agree_with_rays_sent_back_from_the_shadows(level):
    for seed in range(3):
        sample = trueink.generate("lit_lamp_count", seed, level)
        picture = read_svg(sample.svg)
        lit = [
            lamp.id for s in picture.find("shadow") for lamp in lamps_behind(picture, picture["footprint"].centre, s)
        ]
        assert sorted(lit) == sample.record()["witness_ids"]
        sample = trueink.generate("shadow_outcome_label", seed, level)
        picture = read_svg(sample.svg)
        fitting = [
            outline.id[-1]
            for outline in picture.find("outline", shape=picture["object"].facts["shape"])
            if lamps_behind(picture, picture[f"foot-{outline.id[-1]}"].centre, outline)
            == picture.find("lamp", lit="true")
        ]
        assert fitting == [sample.record()["answer_gt"]["value"]]


@pytest.mark.parametrize(
    ("task", "fault"),
    [
        ("light_source_label", lambda room: replace(room, shadows=tuple(map(opposite, room.shadows)))),
        ("lit_lamp_count", lambda room: replace(room, shadows=tuple(sorted({*room.shadows} ^ {0})))),
        ("shadow_outcome_label", lambda room: lighting(room, next(lamp.way for lamp in room.lamps if not lamp.lit))),
        ("shadow_outcome_label", lambda room: replace(room, shape="cone" if room.shape == "sphere" else "sphere")),
    ],
)
def test_a_wrong_drawing_is_refused(monkeypatch, task, fault):
    with_drawing(monkeypatch, task, lambda draw, room, look: draw(fault(room), look))
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate(task)


def test_shadows_are_true_projections():
    height = optics.BULB_HEIGHT
    cone, sphere = (optics.Solid(shape, 1, 0, (0, 0)) for shape in ("cone", "sphere"))
    assert cone.shadow((-400, 0)).bounds[2] == pytest.approx(400 * 70 / (height - 70))
    towards, spread = math.atan2(400, height - 32), math.asin(32 / math.hypot(400, height - 32))
    ellipse = sphere.shadow((-400, 0))
    x0, y0, x1, y1 = ellipse.bounds
    assert (x0, x1) == pytest.approx([height * math.tan(towards + side * spread) - 400 for side in (-1, 1)], abs=0.1)
    assert ellipse.area == pytest.approx(math.pi / 4 * (x1 - x0) * (y1 - y0), rel=0.01)


@pytest.mark.parametrize("shape", optics.SIZES)
def test_the_shadow_touches_the_solid_mostly_shows_and_points_from_base_and_bulb_alike(shape):
    for seed, direction in enumerate(COMPASS * 2):
        pins = {"object_shape": shape, "shadow_direction": direction}
        sample = trueink.generate("light_source_label", seed, seed % 5 + 1, pins)
        picture, source = read_svg(sample.svg), sample.record()["witness_ids"]
        shadow, solid, centre = picture["shadow"].geometry, picture["object"].geometry, picture["footprint"].centre
        assert shadow.intersects(solid)
        assert shadow.difference(solid).area > 0.5 * shadow.area
        assert not any(shadow.intersects(lamp.geometry) for lamp in picture.find("lamp"))
        away = bearing(centre, shadow.centroid.coords[0])
        assert angle_between(away, 45 * COMPASS.index(direction)) <= 3
        bulbs = {lamp.id: np.subtract(picture[f"{lamp.id}-base"].centre, (0, 120)) for lamp in picture.find("lamp")}
        strays = {id: angle_between(bearing(bulb, centre), away) for id, bulb in bulbs.items()}
        assert strays.pop(source) + 8 < min(strays.values())
