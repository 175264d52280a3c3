"""Ways to answer without following the light: the shadow, or which lamp is lit, is withheld."""

import math
from collections.abc import Callable, Mapping
from functools import lru_cache

from trueink.kit.cards import options
from trueink.legacy.shortcuts import Case, Shortcuts, Strategy, extremes
from trueink.picture import Element, Picture
from trueink.picture.outline import angle_between, bearing
from trueink.tasks.physics.shadow_cause.scene import COMPASS, direction_of

_MEASURES = ("distance from the solid", "x", "y", "room beside it", "count of others opposite", "size")


def _lamps(picture: Picture) -> dict[str, Element]:
    return {lamp.facts["label"]: lamp for lamp in picture.find("lamp")}


def _guesses(candidates: Callable[[Picture], Mapping[str, Element]]) -> Shortcuts:
    """Every rule here looks at the candidates' places around the solid, and at nothing else."""

    @lru_cache(maxsize=1)
    def measures(case: Case) -> dict[str, list[float]]:
        solid, shown = case.picture["footprint"].centre, candidates(case.picture)
        ways = {key: bearing(solid, case.picture.by_id.get(f"{it.id}-base", it).centre) for key, it in shown.items()}
        rows = {}
        for key, it in shown.items():
            gaps = sorted(round(angle_between(ways[key], other) / 45) for other in ways.values())[1:]
            size = round(it.box.width * it.box.height, -2)
            rows[key] = [math.dist(solid, it.centre), *it.centre, sum(gaps[:2]), gaps.count(4), size, ways[key]]
        return rows

    def rule(index: int) -> list[Strategy]:
        return extremes(_MEASURES[index], lambda case: {key: row[index] for key, row in measures(case).items()})

    return Shortcuts([strategy for index in range(len(_MEASURES)) for strategy in rule(index)], measures, candidates)


def _lamp_places(case: Case) -> list[float]:
    taken = [direction_of(case.picture, lamp) for lamp in case.picture.find("lamp")]
    return [*case.picture["object"].box, *(way in taken for way in COMPASS)]


SHORTCUTS = {
    "light_source_label": _guesses(_lamps),
    "shadow_outcome_label": _guesses(options),
    "lit_lamp_count": Shortcuts(
        [],
        _lamp_places,
        lookups={
            "the total of lamps": lambda case: len(case.picture.find("lamp")),
            "the solid's shape": lambda case: case.picture["object"].facts["shape"],
        },
    ),
}
