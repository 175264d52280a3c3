"""Streets as drawn, against a ray caster: order, solidity, visibility and full bleed."""

import os
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from support.rays import hits, in_world, interpenetrating, pixels_of, plain, rays, wrongly_painted

import trueink
from trueink.engine.drawing import first_fair_drawing
from trueink.engine.request import checked_request
from trueink.picture import Outline, path
from trueink.picture.paint import channels
from trueink.tasks.three_d.models import Thing
from trueink.tasks.three_d.street import drawing, furniture
from trueink.tasks.three_d.street.actors import KINDS, VEHICLES
from trueink.tasks.three_d.street.plan import FRONTAGE, HEADINGS, KERB, VIEW

TASKS = trueink.list_tasks("street")
BARE = "#ff00ff"

# `make audit` casts rays through 500 streets.
STREETS = int(os.environ.get("STREETS", 16))


class Street:
    """One sample, with the things that were drawn in it."""

    def __init__(self, seed, **pins):
        drawn, calls = Thing.drawn, []
        request = checked_request(TASKS[seed % len(TASKS)], seed, seed % 5 + 1, pins)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Thing, "drawn", lambda *call: calls.append(call) or drawn(*call))
            made = first_fair_drawing(request, Counter())
        self.picture, self.arms, self.camera = made.picture, list(made.puzzle.params.arms), calls[-1][1]
        self.lit = [(thing, light) for thing, camera, light, _ in calls if camera is self.camera]

    def from_road(self, points):
        """How far ground points are from the middle of the nearest road, measured square to it."""
        along, across = points @ HEADINGS[self.arms].T, abs(points @ HEADINGS[self.arms, ::-1].T)
        return np.maximum(across, -along).min(axis=-1)

    def faults(self):
        things, picture = [thing for thing, _ in self.lit], self.picture
        objects, clouds = picture.find("object"), [in_world(thing, thing.model.points) for thing in things]
        left_out = ("background", "arrow", "option")
        bare = (
            path(Outline.rect(picture.box), BARE),
            *(part for part in picture.elements if not part.id.startswith(left_out)),
        )
        image, rng = pixels_of(replace(picture, elements=bare)), np.random.default_rng(0)
        areas = [(VIEW, 900), *((one.box, 70) for one in objects)]
        spread = np.concatenate([rng.uniform(box[:2], box[2:], (count, 2)) for box, count in areas])
        pixels = plain(image, spread.astype(int).clip(1, (VIEW.x1 - 2, int(picture["panel"].box.y0) - 2)))
        found = [hits(thing, self.camera, pixels) for thing in things]
        depths = np.array([depth for depth, _ in found])
        own = depths[[thing.kind in KINDS for thing in things]]

        directions = rays(self.camera, pixels)
        ground = (self.camera.eye - directions * self.camera.eye[2] / directions[:, 2:])[:, :2]
        open_land = pixels[np.isinf(depths).all(axis=0) & (self.from_road(ground) > KERB + 1)]
        asphalt = channels(picture["ground"].paint.fill)
        reach = [
            (thing.kind, self.from_road(cloud[cloud[:, 2] < 1, :2]))
            for thing, cloud in zip(things, clouds, strict=True)
        ]
        checks = {
            "interpenetration": interpenetrating(clouds),
            "wrong order": wrongly_painted(image, pixels, self.lit, found),
            "hidden": (np.isfinite(own) & (own > depths.min(axis=0))).any(),
            "cropped": not all(VIEW.contains(one.box) for one in objects),
            "small": min(max(one.box.width, one.box.height) for one in objects) < 28,
            "bare canvas": (image[..., 1] == 0).any() and (image == channels(BARE)).all(axis=2).any(),
            "bare land": (image[open_land[:, 1], open_land[:, 0]] == asphalt).all(axis=1).any(),
            "off the road": any(span.max() > KERB for kind, span in reach if kind in VEHICLES),
            "on the road": any(span.min() < KERB for kind, span in reach if kind not in VEHICLES),
            "off the pavement": any(span.max() > FRONTAGE for kind, span in reach if kind in KINDS),
        }
        return {name: fault for name, fault in checks.items() if fault}


@pytest.mark.parametrize("seed", [367, 459])
def test_a_street_whose_first_layout_has_too_small_an_object_takes_another(seed):
    assert Street(seed).faults() == {}


def test_streets_have_no_fault():
    assert {seed: faults for seed in range(STREETS) if (faults := Street(seed).faults())} == {}


def test_the_wrong_order_is_found(monkeypatch):
    in_order = drawing.back_to_front
    monkeypatch.setattr(drawing, "back_to_front", lambda *street: in_order(*street)[::-1])
    assert set(Street(1, scene_variant="downtown").faults()) == {"wrong order"}


@pytest.mark.parametrize(("metres_before", "fault"), [(0, "interpenetration"), (5, "hidden")])
def test_a_tree_on_or_before_an_object_is_found(monkeypatch, metres_before, fault):
    def dress(street, look):
        toward = street.camera.eye[:2] - street.actors[0].at
        at = street.actors[0].at + toward / np.hypot(*toward) * metres_before
        return [Thing("tree", furniture.tree(), tuple(at), 0, {"leaves": "#00aa00"})]

    monkeypatch.setattr(drawing, "dress", dress)
    assert fault in Street(1).faults()


@pytest.mark.parametrize(("id", "fault"), [("ground", "bare canvas"), ("paving", "bare land"), ("object-0", "cropped")])
def test_a_part_that_slides_out_of_view_is_found(id, fault):
    street = Street(1)
    moved = [replace(part, outline=part.outline.placed((0, 700))) for part in street.picture[id].paths]
    changed = replace(street.picture[id], children=tuple(replace(part, id="") for part in moved))
    elements = tuple(changed if part.id == id else part for part in street.picture.elements)
    street.picture = replace(street.picture, elements=elements)
    assert fault in street.faults()
