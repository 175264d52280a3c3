"""What a viewer can read from a street picture: each object, and where on the ground it stands."""

from typing import Any, NamedTuple

import numpy as np

from trueink.kit import cards
from trueink.kit.camera import to_ground
from trueink.legacy.vocabulary import Solution, only, rounded
from trueink.picture import Element, Picture
from trueink.picture.outline import Array


class Seen(NamedTuple):
    """An object, and the middle of its footprint, in metres from the middle of the junction."""

    element: Element
    ground: Array

    @property
    def name(self) -> str:
        return self.element.facts["name"]

    @property
    def distance(self) -> float:
        return float(np.hypot(*self.ground))


def on_ground(picture: Picture, id: str) -> Array:
    """The corners of a path that lies on the ground, in metres from the middle of the junction."""
    homography = np.array(picture.facts["ground-to-image"].split(), dtype=float).reshape(3, 3)
    junction, corners = (to_ground(homography, picture[name].outline.xy) for name in ("junction", id))
    return np.asarray(corners - junction.mean(axis=0))


def objects(picture: Picture) -> list[Seen]:
    found = picture.find("object")
    return [Seen(one, on_ground(picture, one.id.replace("object", "footprint")).mean(axis=0)) for one in found]


def named(everything: list[Seen], name: str) -> Seen:
    return only((seen for seen in everything if seen.name == name), "object of that name")


def offered(picture: Picture) -> dict[str, Seen]:
    """The object that each option names, by letter."""
    everything = objects(picture)
    return {letter: named(everything, card.facts["text"]) for letter, card in cards.options(picture).items()}


def chosen(picture: Picture, options: dict[str, Seen], letter: str, **findings: Any) -> Solution:
    """The solution whose answer is one of the `offered` objects."""
    answer = options[letter].element
    return Solution(
        letter,
        answer,
        selected_object_id=answer.id,
        selected_object_type=answer.facts["kind"],
        selected_object_name=answer.facts["name"],
        candidate_ground_positions={label: rounded(seen.ground) for label, seen in options.items()},
        projected_object_bboxes={label: rounded(seen.element.box) for label, seen in options.items()},
        option_descriptors={label: seen.name for label, seen in options.items()},
        option_bboxes={label: rounded(card.box) for label, card in cards.options(picture).items()},
        **findings,
    )
