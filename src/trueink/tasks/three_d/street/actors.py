"""The objects that questions are about: their kinds and colours, and the one function that draws them."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from trueink.kit.themes import NAMED_COLORS
from trueink.picture import Box, Element, Outline, Point, group
from trueink.picture.element import certify
from trueink.tasks.three_d.camera import Camera
from trueink.tasks.three_d.models import Light, Model, Thing, Vector
from trueink.tasks.three_d.street import furniture, vehicles
from trueink.tasks.three_d.street.plan import ARMS, VIEW

# The named yellow would turn olive in shade.
PAINTS = NAMED_COLORS | {"yellow": "#f7ce1e", "white": "#f3f4f6", "gray": "#aab1bb"}
_ANY = ("red", "blue", "green", "purple", "orange")


class Kind(NamedTuple):
    model: Callable[[], Model]
    colors: tuple[str, ...]


VEHICLES = {
    "car": Kind(vehicles.car, (*_ANY, "white")),
    "taxi": Kind(vehicles.taxi, ("yellow",)),
    "van": Kind(vehicles.van, (*_ANY, "white")),
    "pickup truck": Kind(vehicles.pickup_truck, (*_ANY, "white")),
    "box truck": Kind(vehicles.box_truck, ("blue", "green", "purple", "orange")),
    "fire truck": Kind(vehicles.fire_truck, ("red",)),
    "bus": Kind(vehicles.bus, _ANY),
}
FURNITURE = {
    "bicycle": Kind(furniture.bicycle, ("red", "blue", "green", "purple")),
    "traffic cone": Kind(furniture.traffic_cone, ("orange",)),
    "fire hydrant": Kind(furniture.fire_hydrant, ("red", "yellow")),
    "trash can": Kind(furniture.trash_can, ("green", "blue", "purple")),
    "mailbox": Kind(furniture.mailbox, ("blue", "green", "purple")),
    "barrier": Kind(furniture.barrier, ("red", "orange")),
}
KINDS = VEHICLES | FURNITURE


class Actor(NamedTuple):
    """An object with its middle `at` a point of the ground. It faces the way that the arm numbered `turn` runs."""

    kind: str
    color: str
    at: Point = (0, 0)
    turn: int = 0

    @property
    def name(self) -> str:
        return f"{self.color} {self.kind}"

    @property
    def distance(self) -> float:
        """From the middle of the junction."""
        return math.hypot(*self.at)

    @property
    def model(self) -> Model:
        return KINDS[self.kind].model()

    @property
    def length(self) -> float:
        return 2 * float(self.model.bounds[0, 1, 0])

    @property
    def thing(self) -> Thing:
        return Thing(self.kind, self.model, self.at, self.turn, {"body": PAINTS[self.color]})

    def turned_round(self) -> "Actor":
        return self._replace(turn=(self.turn + 2) % 4)

    def patch(self, camera: Camera, margin: float) -> Outline:
        """The ground under it, and `margin` metres around it."""
        across, up, _ = (2 * self.model.bounds[self.turn, 1]).tolist()
        flat = Outline.rect(Box.around(self.at, across, up).grown(margin), margin + 0.2 * min(across, up))
        return Outline(flat.ops, camera.project(flat.xy))


GRAY_CAR = Actor("car", "gray")
# Its arrow lies level with its roof.
ARROW = np.array(
    [(x, y, 1.5) for x, y in ((2.1, 0), (0.4, 0.9), (0.4, 0.3), (-1.7, 0.3), (-1.7, -0.3), (0.4, -0.3), (0.4, -0.9))]
)


def drawn(actor: Actor, camera: Camera, sun: Vector, id: str) -> Element:
    """The actor's model in its colour. A reader may believe its kind, colour and heading."""
    paths = actor.thing.drawn(camera, Light(sun), VIEW)
    return certify(group(paths, id=id, name=actor.name), kind=actor.kind, color=actor.color, heading=ARMS[actor.turn])
