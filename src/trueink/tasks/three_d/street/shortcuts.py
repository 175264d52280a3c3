"""Ways to answer from pixels, places or kinds, without reading the ground."""

import math
from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np

from trueink.kit.cards import options
from trueink.legacy.shortcuts import Case, Shortcuts, Strategy, extremes, least
from trueink.picture import Element, Picture
from trueink.tasks.three_d.street.scene import reading
from trueink.tasks.three_d.street.scene.casting import KINDS, PAINTS
from trueink.tasks.three_d.street.scene.plan import LANE, VIEW

_PIXELS_CEILING, _PLACES_CEILING = 0.6, 0.55
Measure = Callable[[Picture, Element], float]


def _listed(picture: Picture) -> dict[str, list[Element]]:
    """The objects that each option names, in its order."""
    by_name = {one.facts["name"]: one for one in picture.find("object")}
    return {k: [by_name[name] for name in card.facts["text"].split(", ")] for k, card in options(picture).items()}


def _candidates(picture: Picture) -> dict[str, Element]:
    return {letter: seen.element for letter, seen in reading.offered(picture).items()}


@lru_cache(maxsize=16)
def _scores(measure: Measure, case: Case) -> dict[str, float]:
    """An option's measure. That of an order is lowest when the measure rises along it."""
    return {
        letter: sum(measure(case.picture, one) / rank for rank, one in enumerate(named, 1))
        for letter, named in _listed(case.picture).items()
    }


def _features(measures: dict[str, Measure], case: Case) -> dict[str, list[float]]:
    columns = [_scores(measure, case) for measure in measures.values()]
    return {letter: [column[letter] for column in columns] for letter in _listed(case.picture)}


def _pixels_from(id: str, part: str = "object") -> Measure:
    return lambda picture, one: math.dist(picture[one.id.replace("object", part)].centre, picture[id].centre)


def _from_centroid(picture: Picture, one: Element) -> float:
    return math.dist(one.centre, np.mean([o.centre for named in _listed(picture).values() for o in named], axis=0))


def _one_end(end: int, case: Case) -> list[str]:
    true = sorted(reading.objects(case.picture), key=lambda seen: seen.distance)[end].element
    return [letter for letter, named in _listed(case.picture).items() if named[end] is true]


def _in_lane(case: Case) -> list[str]:
    """Finds the lane of the arrowed car, but takes no notice of what is ahead or behind in it."""
    arrow, offered = reading.on_ground(case.picture, "arrow"), reading.offered(case.picture)
    car = next(seen for seen in reading.objects(case.picture) if seen.element.facts["kind"] == "car")
    across = abs(arrow[0] - arrow.mean(axis=0)).argmin()
    return [letter for letter, seen in offered.items() if abs(seen.ground - car.ground)[across] < LANE]


def _lowest(name: str, measure: Measure, ceiling: float = _PIXELS_CEILING) -> Strategy:
    return Strategy(name, lambda case: least(_scores(measure, case)), ceiling, blind=False)


def _blind(measures: dict[str, Measure], ceiling: float | None = None) -> list[Strategy]:
    """With a ceiling of its own, a strategy is known to see something, and may also fall far below chance."""
    scores = {name: partial(_scores, measure) for name, measure in measures.items()}
    return [strategy for name in scores for strategy in extremes(name, scores[name], ceiling, blind=not ceiling)]


_LOOKS: dict[str, Measure] = {
    "kind": lambda _, one: list(KINDS).index(one.facts["kind"]),
    "length of kind": lambda _, one: KINDS[one.facts["kind"]][0]().bounds[0, 1, 0],
    "color": lambda _, one: list(PAINTS).index(one.facts["color"]),
}
_PLACES: dict[str, Measure] = {
    "x": lambda _, one: one.centre[0],
    "y": lambda _, one: one.centre[1],
    "distance from the middle of the view": lambda _, one: math.dist(one.centre, VIEW.centre),
    "distance from the objects' centroid": _from_centroid,
}
_ALL = partial(_features, _LOOKS | _PLACES)
_BY_DISTANCE = [
    _lowest("pixels from the junction to the box", _pixels_from("junction")),
    _lowest("pixels from the junction to the footprint", _pixels_from("junction", "footprint")),
    *_blind(_LOOKS),
    *_blind(_PLACES, _PLACES_CEILING),
]
# Finding one end of the order leaves two options.
_ENDS = [
    Strategy(f"find only the {name}", partial(_one_end, end), 0.52, blind=False)
    for name, end in (("nearest", 0), ("farthest", -1))
]
SHORTCUTS = {
    "intersection_nearest_label": Shortcuts(_BY_DISTANCE, _ALL, _candidates, ceiling=_PLACES_CEILING),
    "distance_order_label": Shortcuts([*_BY_DISTANCE, *_ENDS], _ALL, options, ceiling=_PLACES_CEILING),
    "lane_ahead_object_label": Shortcuts(
        [
            _lowest("pixels from the arrow", _pixels_from("arrow")),
            # At least two of the four vehicles share a lane.
            Strategy("anything in the lane", _in_lane, 0.75, blind=False),
            *_blind(_LOOKS | _PLACES),
        ],
        _ALL,
        _candidates,
    ),
    "same_road_arm_reference_label": Shortcuts(
        [_lowest("pixels from the ring", _pixels_from("marker")), *_blind(_LOOKS | _PLACES)], _ALL, _candidates
    ),
}
