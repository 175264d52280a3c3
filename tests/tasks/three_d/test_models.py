from dataclasses import replace
from inspect import getmembers

import numpy as np
import pytest
import shapely
from support.rays import hits, interpenetrating, pixels_of, plain, wrongly_painted

from trueink.picture import Box, Outline, Picture, path
from trueink.tasks.three_d import models
from trueink.tasks.three_d.camera import Camera
from trueink.tasks.three_d.models import Light, Model, Thing, back_to_front
from trueink.tasks.three_d.solids import box, rect
from trueink.tasks.three_d.street import buildings, furniture, vehicles

VIEW, LIGHT = Box(0, 0, 200, 200), Light((0.52, -0.36, 0.77))
ARGUMENTS = {"street_sign": [(False,), (True,)]} | {
    name: [(width, floors, fronts) for width, floors, fronts in ((7, 1, "-y +x"), (11, 2, "-y -x"), (13, 4, "-x"))]
    for name in ("shop", "office", "station")
}
ARGUMENTS["house"] = [(9, 1, "-y +x"), (10, 2, "-y -x")]
MODELS = {
    f"{name}{arguments or ''}": make(*arguments)
    for module in (vehicles, furniture, buildings)
    for name, make in getmembers(module, lambda member: hasattr(member, "cache_info"))
    for arguments in ARGUMENTS.get(name, [()])
}
every_model = pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)


def misdrawn(model, views):
    """The wrong pixels of a model that has a colour of its own for each solid."""
    colors = [f"#{index * 15 + 20:02x}80{250 - index * 15:02x}" for index in range(len(model.solids))]
    solids = [
        replace(
            s,
            paints=(color * bool(s.paints[0]),) * len(s.faces),
            shaded=False,
            decals=tuple(d._replace(paint=color) for d in s.decals),
        )
        for s, color in zip(model.solids, colors, strict=True)
    ]
    model, wrong = Model(*solids), []
    size, grid = np.ptp(model.bounds[0], axis=0), np.mgrid[1:199:5, 1:199:5].reshape(2, -1).T
    for turn, yaw, pitch in views:
        camera = Camera((0, 0), 40, yaw, pitch, 5600 / size.max(), (100, 100 + 60 * size[2] / size.max()))
        thing = Thing("model", model, (0, 0), turn)
        image = pixels_of(Picture(200, 200, (path(Outline.rect(VIEW), "#ffffff"), *thing.drawn(camera, LIGHT, VIEW))))
        pixels = plain(image, grid)
        wrong += wrongly_painted(image, pixels, [(thing, LIGHT)], [hits(thing, camera, pixels)])
    return wrong


@every_model
def test_solids_are_convex_and_apart_and_decals_stay_on_their_faces(model):
    assert interpenetrating([solid.corners for solid in model.solids]) == []
    for solid in model.solids:
        assert (solid.corners @ solid.planes[:, :3].T + solid.planes[:, 3]).max() < 1e-6
        for face, points, _ in solid.decals:
            flat = np.arange(3) != abs(solid.planes[face, :3]).argmax()
            whole = shapely.Polygon(solid.corners[list(solid.faces[face])][:, flat]).buffer(0.015)
            assert whole.contains(shapely.MultiPoint(points[:, flat])), points


@every_model
def test_a_model_is_drawn_as_rays_find_it(model):
    assert misdrawn(model, [(0, 30, 25), (1, -40, 42), (2, 3, 18), (3, 50, 33)]) == []


def test_the_checks_find_solids_in_reverse_order_or_inside_each_other(monkeypatch):
    in_order = models._sorted
    monkeypatch.setattr(models, "_sorted", lambda hides: reversed(list(in_order(hides))))
    assert misdrawn(vehicles.pickup_truck(), [(0, 30, 25)])
    cubes = [box((x, x + 1), (0, 1), (0, 1), "#808080").corners for x in (0, 1, 1.9)]
    assert interpenetrating(cubes) == [[1, 2]]


def test_a_cube_takes_a_path_for_each_lit_face_and_one_for_decals_of_one_paint():
    cube = box((-1, 1), (-1, 1), (0, 2), "body").painted("-x -y +y", "#000000", rect((-0.5, 0.5), (0.5, 1.5)))
    thing = Thing("cube", Model(cube), (0, 0), 0, {"body": "#ff0000"})
    *faces, decals = thing.drawn(Camera((0, 0), 40, 30, 30, 1200, (100, 130)), LIGHT, VIEW)
    assert [face.outline.ops for face in faces] == ["MLLLLLZ", "MLLLZ", "MLLLZ"]
    assert len({face.paint.fill for face in faces}) == 3 and decals.outline.ops == "MLLLZ" * 2
    assert thing.drawn(Camera((0, 0), 40, 30, 30, 1200, (900, 130)), LIGHT, VIEW) == []


def test_a_post_before_a_long_wall_comes_after_it_though_its_middle_is_farther():
    wall = Thing("wall", Model(box((-15, 15), (0, 1), (0, 3), "#808080")), (0, 0))
    post = Thing("post", Model(box((0, 1), (0, 1), (0, 3), "#808080")), (12, -1.5))
    camera = Camera((0, 0), 40, 35, 30, 1200, (100, 100))
    assert back_to_front([post, wall], camera) == back_to_front([wall, post], camera) == [wall, post]


def test_a_shadow_falls_away_from_the_sun():
    cube = Thing("cube", Model(box((0, 1), (0, 1), (0, 2), "#808080")), (10, 0))
    assert cube.shadow(Light((0.6, 0, 0.6))).hull_box == pytest.approx((8, 0, 11, 1))


def test_a_fence_seen_edge_on_draws_nothing():
    fence = Thing("fence", furniture.fence(), (0, 0), 1)
    assert fence.drawn(Camera((0, 0), 40, 0, 30, 1200, (100, 100)), LIGHT, VIEW) == []
