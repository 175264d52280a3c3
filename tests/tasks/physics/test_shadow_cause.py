import math

import numpy as np
import pytest
from support.pictures import on_white, square

import trueink
from trueink.errors import Reject
from trueink.picture import group
from trueink.picture.outline import angle_between, bearing
from trueink.picture.reader import read_svg
from trueink.tasks.physics.shadow_cause import _optics, light_source_label, lit_lamp_count, shadow_outcome_label
from trueink.tasks.physics.shadow_cause.scene import COMPASS

TO_THE_RIGHT, DOWNWARD, TO_THE_LEFT = (200, 140, 280, 160), (190, 150, 210, 230), (120, 140, 200, 160)


def small_floor(*shadows):
    """Lamp A is left of the solid, B above it and lit, and C right of it."""
    places = {"A": (20, 150), "B": (200, 20), "C": (380, 150)}
    lamps = [
        group(
            [square(x - 5, y - 5, x + 5, y + 5, id=f"lamp-{k}-base")],
            id=f"lamp-{k}",
            label=k,
            lit=str(k == "B").lower(),
        )
        for k, (x, y) in places.items()
    ]
    solid = [square(190, 140, 210, 160, id=id, shape="block") for id in ("footprint", "object")]
    return on_white(*shadows, *solid, *lamps)


@pytest.mark.parametrize(("shadow", "letter"), [(TO_THE_RIGHT, "A"), (DOWNWARD, "B"), (TO_THE_LEFT, "C")])
def test_the_source_is_the_lamp_opposite_the_shadow(shadow, letter):
    solution = light_source_label.solve(small_floor(square(*shadow, id="shadow")))
    assert (solution.answer, solution.witnesses.id) == (letter, f"lamp-{letter}")


def test_a_shadow_with_no_lamp_opposite_is_rejected():
    with pytest.raises(Reject):
        light_source_label.solve(small_floor(square(190, 70, 210, 150, id="shadow")))


def test_each_shadow_counts_its_lamp():
    two = lit_lamp_count.solve(small_floor(square(*TO_THE_LEFT, id="shadow-0"), square(*DOWNWARD, id="shadow-1")))
    assert (two.answer, [lamp.id for lamp in two.witnesses]) == (2, ["lamp-B", "lamp-C"])
    assert lit_lamp_count.solve(small_floor()).answer == 0


def test_the_outcome_points_away_from_the_lit_lamp():
    boxes = {"A": TO_THE_RIGHT, "B": TO_THE_LEFT, "C": DOWNWARD}
    options = [group([square(*box, id=f"outline-{k}")], id=f"option-{k}", label=k) for k, box in boxes.items()]
    solution = shadow_outcome_label.solve(small_floor(*options))
    assert (solution.answer, [end.point for end in solution.witnesses]) == ("C", [(200, 20), (200, 150)])


def test_shadows_are_true_projections():
    height = _optics.BULB_HEIGHT
    cone, sphere = (_optics.Solid(shape, 1, 0, (0, 0)) for shape in ("cone", "sphere"))
    assert cone.shadow((-400, 0)).bounds[2] == pytest.approx(400 * 70 / (height - 70))
    towards, spread = math.atan2(400, height - 32), math.asin(32 / math.hypot(400, height - 32))
    ellipse = sphere.shadow((-400, 0))
    x0, y0, x1, y1 = ellipse.bounds
    assert (x0, x1) == pytest.approx([height * math.tan(towards + side * spread) - 400 for side in (-1, 1)], abs=0.1)
    assert ellipse.area == pytest.approx(math.pi / 4 * (x1 - x0) * (y1 - y0), rel=0.01)


@pytest.mark.parametrize("shape", _optics.SIZES)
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
