"""A street as plain data, and the part of it that a viewer sees."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from trueink.authoring import only
from trueink.kit.cards import LETTERS
from trueink.picture import Box
from trueink.tasks.three_d.camera import Camera
from trueink.tasks.three_d.street.actors import Actor
from trueink.tasks.three_d.street.plan import arm_of

# For each letter in turn, the names on its card.
Options = tuple[tuple[str, ...], ...]
# Actors that share a name stand a whole number of these steps along their roads, so they read back in the same order.
GRID_M = 0.5


def by_name(actors: Iterable[Actor]) -> tuple[Actor, ...]:
    """The order that numbers objects. A viewer can work it out. Those of one name run from west to east, then north."""
    return tuple(sorted(actors, key=lambda actor: (actor.name, *(round(metres / GRID_M) for metres in actor.at))))


def near_to_far(actors: Iterable[Actor], name: str) -> list[Actor]:
    """Those of this name, from the middle of the junction outward."""
    return sorted((actor for actor in actors if actor.name == name), key=lambda actor: actor.distance)


@dataclass(frozen=True)
class Street:
    """`arrowed` and `ringed` are the names of marked actors, which no others share."""

    camera: Camera
    arms: tuple[int, ...]
    actors: tuple[Actor, ...]
    options: Options
    arrowed: str = ""
    ringed: str = ""
    # Whether a caption says that each listed name stands for the second nearest object of that name.
    second_nearest: bool = False
    # For each letter in turn, the name whose number on an arm tells which of several objects its card means.
    counted: tuple[str, ...] = ()
    # The side of the road that traffic keeps to.
    keeps_left: bool = False
    # How many times as far, at least, the farther of two rivals is. An edit keeps to it.
    ratio: float = 1
    # Where the actors stood before an edit. The dressing is laid out for these, so that an edit moves none of it.
    before_edit: tuple[Actor, ...] = ()

    def moving(self, *moved: Actor) -> "Street":
        """With these in place of the actors of their names."""
        new = {actor.name: actor for actor in moved}
        return replace(self, actors=tuple(new.get(a.name, a) for a in self.actors), before_edit=self.actors)


class View(NamedTuple):
    """`actors` are in the order of `by_name`, and `boxes` has each one's bounds in pixels."""

    camera: Camera
    arms: tuple[int, ...]
    actors: tuple[Actor, ...]
    boxes: tuple[Box, ...]
    options: Options
    arrowed: str
    ringed: str
    second_nearest: bool
    counted: tuple[str, ...]

    def named(self, name: str) -> Actor:
        return next(actor for actor in self.actors if actor.name == name)

    def all_named(self, name: str) -> list[Actor]:
        return [actor for actor in self.actors if actor.name == name]

    def on_arm_of(self, actor: Actor, name: str) -> list[Actor]:
        """Those of this name that share its arm."""
        return [other for other in self.all_named(name) if arm_of(other.at) == arm_of(actor.at)]

    def meant(self, name: str, card: int) -> Actor:
        """The actor that a name on a card stands for or, where nothing tells them apart, the first of that name."""
        if self.second_nearest:
            return near_to_far(self.actors, name)[1]
        if self.counted:
            counts = {actor: len(self.on_arm_of(actor, self.counted[card])) for actor in self.all_named(name)}
            return only((actor for actor in counts if [*counts.values()].count(counts[actor]) == 1), "odd one out")
        return self.named(name)

    def id(self, actor: Actor) -> str:
        return f"object-{self.actors.index(actor)}"

    def box(self, actor: Actor) -> Box:
        return self.boxes[self.actors.index(actor)]

    @property
    def lists(self) -> dict[str, list[Actor]]:
        """By letter, the actors that its card names."""
        return {LETTERS[card]: [self.meant(name, card) for name in names] for card, names in enumerate(self.options)}

    @property
    def offered(self) -> dict[str, Actor]:
        """By letter, the first or only actor that its card names."""
        return {letter: actors[0] for letter, actors in self.lists.items()}


def shown(street: Street) -> View:
    actors = by_name(street.actors)
    boxes = tuple(actor.thing.box(street.camera) for actor in actors)
    cues = street.arrowed, street.ringed, street.second_nearest, street.counted
    return View(street.camera, street.arms, actors, boxes, street.options, *cues)
