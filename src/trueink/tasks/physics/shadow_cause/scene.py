"""Reads the room: which way each lamp's base and each shadow lies from the solid's footprint."""

import math
from collections.abc import Iterator
from dataclasses import replace

import shapely

from trueink.authoring import Ink, Mark, Misread, Reading, Rng, Scene, Spot
from trueink.picture import Point
from trueink.picture.outline import angle_between, bearing
from trueink.tasks.physics.shadow_cause import content
from trueink.tasks.physics.shadow_cause.content import Lamp, Room, Sketch, opposite
from trueink.tasks.physics.shadow_cause.drawing import draw


def read(ink: Ink) -> Reading:
    footprint, solid = ink.one("footprint"), ink.one("object")
    at = footprint.centre
    places: dict[str, Mark | Spot] = {"object": solid, "floor-solid": footprint.at(at, reach=solid.box.width / 2)}
    lamps = []
    by_way = {_snapped(bearing(at, lamp.one("lamp-base").centre)): lamp for lamp in ink.all("lamp")}
    for number, (way, lamp) in enumerate(sorted(by_way.items())):
        base, name = lamp.one("lamp-base"), lamp.text or str(number)
        lamps.append(Lamp(way, math.dist(at, base.centre), name, lit=bool(lamp.all("lamp-rays"))))
        places |= {f"lamp-{name}": lamp, f"floor-{name}": base.at(base.centre, reach=base.box.width)}
    shadows = {_way_of(at, shadow): shadow for shadow in ink.all("shadow")}
    places |= {f"shade-{way:g}": shadow.at(shadow.centre) for way, shadow in shadows.items()}
    sketches = []
    for card in ink.all("option"):
        outline = card.one("outline")
        sketches.append(Sketch(card.text, _way_of(card.one("foot").centre, outline), outline.fact("shape")))
        places[f"option-{card.text}"] = card
    return Reading(Room(solid.fact("shape"), at, tuple(lamps), tuple(sorted(shadows)), tuple(sketches)), places)


def _way_of(foot: Point, shadow: Mark) -> float:
    return _snapped(content.way_of(foot, shapely.Polygon(shadow.outline.xy)))


def _snapped(degrees: float) -> float:
    way = round(degrees / content.WAY_STEP_DEG) * content.WAY_STEP_DEG % 360
    if angle_between(way, degrees) > content.MAX_STRAY_DEG:
        raise Misread(f"a lamp or a shadow lies at {degrees:.1f}°, off every line")
    return way


def edits(room: Room, rng: Rng) -> Iterator[Room]:
    """Another lamp is lit, the nearest first; or, where several may be, one lamp is switched."""
    if room.many_lights:
        for lamp in rng.shuffled(room.lamps):
            yield replace(room, shadows=tuple(sorted(set(room.shadows) ^ {opposite(lamp.way)})))
        return
    lit = next(lamp.way for lamp in room.lamps if lamp.lit or opposite(lamp.way) in room.shadows)
    for lamp in sorted(rng.shuffled(room.lamps), key=lambda lamp: angle_between(lamp.way, lit)):
        yield content.lighting(room, lamp.way) if room.sketches else replace(room, shadows=(opposite(lamp.way),))


SCENE = Scene(
    version=2,
    params=content.FloorParams,
    draw=draw,
    read=read,
    edits=edits,
    shown=content.shown,
    tolerances={"at": 0.5, "distance": 0.5},
    # Behind the middle of the solid lie all its shadows, which say nothing of how plainly it stands on the floor.
    contrast={"footprint": 1, "object": 1},
)
