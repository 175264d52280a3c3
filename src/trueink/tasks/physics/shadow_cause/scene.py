"""Reads the room: which way each lamp's base and each shadow lies from the solid's footprint."""

import math
from collections.abc import Iterator
from dataclasses import replace

import shapely

from trueink.authoring import Ink, Mark, Misread, Reading, Rng, Scene, Spot
from trueink.picture import Point
from trueink.picture.outline import angle_between, bearing
from trueink.tasks.physics.shadow_cause import content, halls
from trueink.tasks.physics.shadow_cause.content import Floor, Hall, Lamp, Room, Sketch, opposite
from trueink.tasks.physics.shadow_cause.drawing import draw

Places = dict[str, Mark | Spot]


def read(ink: Ink) -> Reading:
    places: Places = {}
    bays = sorted(ink.all("bay"), key=lambda bay: [round(each) for each in bay.one("footprint").centre])
    step, sketches = content.HALL_STEP_DEG if bays else content.WAY_STEP_DEG, []
    for card in ink.all("option"):
        outline = card.one("outline")
        sketches.append(Sketch(card.text, _way_of(card.one("foot").centre, outline, step), outline.fact("shape")))
        places[f"option-{card.text}"] = card
    if not bays:
        return Reading(replace(_room(ink, "", step, places), sketches=tuple(sketches)), places)
    rooms = tuple(_room(bay, f"{number}-", step, places) for number, bay in enumerate(bays))
    return Reading(Hall(rooms, tuple(sketches)), places)


def _room(within: Ink | Mark, prefix: str, step: float, places: Places) -> Room:
    footprint, solid = within.one("footprint"), within.one("object")
    at = footprint.centre
    places[f"object-{prefix}".rstrip("-")] = solid
    places[f"floor-{prefix}solid"] = footprint.at(at, reach=solid.box.width / 2)
    lamps = []
    by_way = {_snapped(bearing(at, lamp.one("lamp-base").centre), step): lamp for lamp in within.all("lamp")}
    for number, (way, lamp) in enumerate(sorted(by_way.items())):
        base, name = lamp.one("lamp-base"), lamp.text or f"{prefix}{number}"
        lamps.append(Lamp(way, math.dist(at, base.centre), name, lit=bool(lamp.all("lamp-rays"))))
        places |= {f"lamp-{name}": lamp, f"floor-{name}": base.at(base.centre, reach=base.box.width)}
    shadows = {_way_of(at, shadow, step): shadow for shadow in within.all("shadow")}
    places |= {f"shade-{prefix}{way:g}": shadow.at(shadow.centre) for way, shadow in shadows.items()}
    return Room(solid.fact("shape"), at, tuple(lamps), tuple(sorted(shadows)))


def _way_of(foot: Point, shadow: Mark, step: float) -> float:
    return _snapped(content.way_of(foot, shapely.Polygon(shadow.outline.xy)), step)


def _snapped(degrees: float, step: float) -> float:
    way = round(degrees / step) * step % 360
    if angle_between(way, degrees) > content.MAX_STRAY_DEG:
        raise Misread(f"a lamp or a shadow lies at {degrees:.1f}°, off every line")
    return way


def edits(room: Floor, rng: Rng) -> Iterator[Floor]:
    """Another lamp is lit, the nearest first; or, where several may be, one lamp is switched."""
    if isinstance(room, Hall):
        yield from halls.edits(room, rng)
        return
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
    contrast={"footprint": 1, "object": 1, "bay": 1},
)
