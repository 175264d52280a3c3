"""Reads a street from its ink: the perspective from the roads, and then where on the ground each object stands."""

import math

import numpy as np
import shapely

from trueink.authoring import Ink, Mark, Misread, Reading, Spot, sole
from trueink.picture import Box, Point
from trueink.picture.outline import Array
from trueink.tasks.three_d.camera import Camera, to_ground
from trueink.tasks.three_d.solids import rect
from trueink.tasks.three_d.street import phrasing
from trueink.tasks.three_d.street.actors import Actor
from trueink.tasks.three_d.street.content import View, by_name
from trueink.tasks.three_d.street.plan import ARMS, KERB, VIEW, arm_of, on_arm

_BOX_SLACK_PX = 1.0
# The junction's corners are drawn to 0.01 px, and all else is worked out from them.
TOLERANCES = {
    "at": 0.05,
    "boxes": _BOX_SLACK_PX,
    "target": 0.05,
    "distance": 0.5,
    "focal": 15,
    "yaw": 0.1,
    "pitch": 0.1,
}
_SQUARE = rect((-KERB, KERB), (-KERB, KERB))
_KERB_SLACK_M, _RING_SLACK_M = 0.1, 0.3


def read(ink: Ink) -> Reading:
    junction = ink.one("junction")
    camera = _camera(junction)
    footprints = {mark: _middle(camera, mark) for mark in ink.all("footprint")}
    marks = {_actor(camera, mark, footprints): mark for mark in ink.all("object")}
    actors = by_name(marks)
    cards = sorted(ink.all("option"), key=lambda card: card.text)
    view = View(
        camera,
        _open_arms(camera, ink.one("kerb")),
        actors,
        tuple(marks[actor].box for actor in actors),
        tuple(_names(card) for card in cards),
        arrowed=" and ".join(_arrowed(camera, arrow, marks) for arrow in ink.all("arrow")),
        ringed=" and ".join(_ringed(camera, ring, actors) for ring in ink.all("marker")),
        second_nearest=any(caption.text == phrasing.SECOND_NEAREST for caption in ink.all("caption")),
        counted=tuple(name for card in cards for name in phrasing.names_in_odd_one_out(_lines(card))[1:]),
    )
    x, y = camera.project((0, 0)).tolist()
    places: dict[str, Mark | Spot] = {"junction": junction.at((x, y))}
    places |= {view.id(actor): mark for actor, mark in marks.items()}
    places |= {f"option-{card.text[0]}": card for card in cards}
    return Reading(view, places)


def _camera(junction: Mark) -> Camera:
    """The roads cross in a square, one road wide. Its four corners fix the homography, and that fixes the camera."""
    if len(junction.outline.xy) != 4:
        raise Misread("the junction is no quadrilateral")
    x, y = junction.outline.xy.mean(axis=0)
    counterclockwise = sorted(junction.outline.vertices, key=lambda corner: math.atan2(y - corner[1], corner[0] - x))
    cameras = [_camera_of(_homography(_SQUARE[turn:] + _SQUARE[:turn], counterclockwise)) for turn in range(4)]
    # North is whichever way of the roads is most nearly ahead.
    return min(cameras, key=lambda camera: abs(camera.yaw))


def is_precise(camera: Camera, places: Array) -> bool:
    """Whether the junction shows large enough to fix the camera, and those of the `places` that are in view."""
    found = _camera_of(_homography(_SQUARE, camera.project(_SQUARE).round(2).tolist()))
    pixels = camera.project(places)
    in_view = ((pixels > VIEW[:2]) & (pixels < VIEW[2:])).all(axis=1)
    errors = {
        name: np.subtract(getattr(found, name), getattr(camera, name))
        for name in ("target", "distance", "focal", "yaw", "pitch")
    }
    errors["at"] = to_ground(found.homography, pixels[in_view]) - places[in_view]
    # The rest of each tolerance is left for the footprints' own rounding.
    return all((abs(error) < 0.7 * TOLERANCES[name]).all() for name, error in errors.items())


def _homography(ground: list[Point], pixels: list[Point]) -> Array:
    """From four points of the ground to their pixels, counted from the middle of the view."""
    equations, values = [], []
    for (x, y), pixel in zip(ground, pixels, strict=True):
        u, v = pixel[0] - VIEW.centre[0], pixel[1] - VIEW.centre[1]
        equations += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
        values += [u, v]
    return np.append(np.linalg.solve(equations, values), 1).reshape(3, 3)


def _camera_of(homography: Array) -> Camera:
    """The level camera that has this homography. Its rows give the image's right, its down, and depth."""
    right, down, depth = (math.hypot(x, y) for x, y, _ in homography.tolist())
    if down >= right or not depth:
        raise Misread("the junction is no square in perspective")
    pitch = math.asin(down / right)
    yaw = math.atan2(-homography[0, 1], homography[0, 0])
    focal = right * math.cos(pitch) / depth
    x, y = to_ground(homography, (0, 0)).tolist()
    distance = float(homography[2] @ (x, y, 1)) * focal / right
    return Camera((x, y), distance, math.degrees(yaw), math.degrees(pitch), focal, VIEW.centre)


def _open_arms(camera: Camera, kerb: Mark) -> tuple[int, ...]:
    """The ways in which no kerb closes the junction. Their own kerbs must carry on the sides of its square."""
    land = kerb.geometry

    def on_land(points: list[Point]) -> list[bool]:
        """For each of the points that is in view."""
        pixels = camera.project(points)
        in_view = ((pixels > VIEW[:2]) & (pixels < VIEW[2:])).all(axis=1)
        return list(shapely.contains_xy(land, pixels[in_view]))

    arms = tuple(arm for arm in range(4) if not any(on_land([on_arm(arm, KERB + 0.5, 0)])))
    gutter, pavement = (
        [on_arm(arm, along, side * (KERB + off)) for arm in arms for along in (6, 12) for side in (-1, 1)]
        for off in (-_KERB_SLACK_M, _KERB_SLACK_M)
    )
    if any(on_land(gutter)) or not all(on_land(pavement)):
        raise Misread("the kerbs do not run along the sides of the junction")
    return arms


def _middle(camera: Camera, patch: Mark) -> Point:
    """That of a shape that lies on the ground, in metres."""
    x, y = to_ground(camera.homography, patch.outline.xy).mean(axis=0).round(2).tolist()
    return x, y


def _actor(camera: Camera, mark: Mark, footprints: dict[Mark, Point]) -> Actor:
    """The object, at the footprint on which a model of its kind and heading would fill just its box."""
    unplaced = Actor(mark.fact("kind"), mark.fact("color"), turn=ARMS.index(mark.fact("heading")))

    def stands_on(footprint: Mark) -> bool:
        box = unplaced._replace(at=footprints[footprint]).thing.box(camera)
        return max(abs(ours - theirs) for ours, theirs in zip(box, mark.box, strict=True)) <= _BOX_SLACK_PX

    under = (footprint for footprint in footprints if footprint.box.overlaps(mark.box) and stands_on(footprint))
    return unplaced._replace(at=footprints[sole(under, f"footprint under the {unplaced.name}")])


def _lines(card: Mark) -> list[str]:
    """Those after its letter."""
    return [path.text for path in card.paths if path.text][1:]


def _names(card: Mark) -> tuple[str, ...]:
    """What a card offers, in the order of the lines' numbers if they have any."""
    lines = _lines(card)
    if described := phrasing.names_in_odd_one_out(lines):
        return (described[0],)
    return tuple(line.lstrip("0123456789. ") for line in sorted(lines))


def _arrowed(camera: Camera, arrow: Mark, marks: dict[Actor, Mark]) -> str:
    car = min(marks, key=lambda actor: math.dist(marks[actor].centre, arrow.centre))
    if not marks[car].box.contains(Box.around(arrow.centre, 0, 0)):
        raise Misread("the arrow is on no object")
    # A level arrow keeps its direction when it is taken down to the ground. Its tip is the one corner on its axis.
    corners = to_ground(camera.homography, arrow.outline.xy)
    corners -= corners.mean(axis=0)
    x, y = min(corners.tolist(), key=lambda corner: min(map(abs, corner)) / max(map(abs, corner)))
    if arm_of((x, y)) != car.turn:
        raise Misread(f"the arrow does not point the way that the {car.name} faces")
    return car.name


def _ringed(camera: Camera, ring: Mark, actors: tuple[Actor, ...]) -> str:
    middle = _middle(camera, ring)
    actor = min(actors, key=lambda actor: math.dist(actor.at, middle))
    if math.dist(actor.at, middle) > _RING_SLACK_M:
        raise Misread("the ring is around no object")
    return actor.name
