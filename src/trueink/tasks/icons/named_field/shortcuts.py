"""Ways to answer without finding the named icons, or with only part of the question."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial

import numpy as np
import shapely

from trueink.legacy.shortcuts import Case, Shortcuts, Strategy, extremes, least
from trueink.picture import Element, geometry
from trueink.tasks.icons.named_field.scene import lettered

_LOOKS = ("shape", "color")


def _spots(icons: Iterable[Element]) -> np.ndarray:
    return np.array([complex(*icon.centre) for icon in icons])


def _unlettered(case: Case, **facts: str) -> list[Element]:
    return [icon for icon in case.picture.find("icon", **facts) if "label" not in icon.facts]


def _answer_from(case: Case, spot: complex) -> str:
    options = lettered(case.picture)
    return str(list(options)[abs(_spots(options.values()) - spot).argsort()[case.operands["rank"] - 1]])


def _by_look(look: str, case: Case) -> list[str]:
    return [_answer_from(case, spot) for spot in _spots(_unlettered(case, **{look: case.operands[look]}))]


def _by_guess(score: Callable[[Case, Element], float], sign: int, case: Case) -> list[str]:
    guesses = least({icon: sign * score(case, icon) for icon in _unlettered(case)})
    return sorted({_answer_from(case, spot) for spot in _spots(guesses)})


def _to_candidates(case: Case, icon: Element) -> np.ndarray:
    return np.asarray(_spots(lettered(case.picture).values()) - complex(*icon.centre))


_REFERENCE_SCORES: dict[str, Callable[[Case, Element], float]] = {
    "distance to the candidates' centroid": lambda case, icon: abs(_to_candidates(case, icon).mean()),
    "distance to a candidate": lambda case, icon: abs(_to_candidates(case, icon)).min(),
    "gap between ranks": lambda case, icon: np.diff(np.sort(abs(_to_candidates(case, icon)))).min(),
    "size": lambda case, icon: max(icon.box.width, icon.box.height),
    "number of look-alikes": lambda case, icon: sum(len(_unlettered(case, **{k: icon.facts[k]})) for k in _LOOKS),
}


def _places(case: Case) -> dict[str, list[float]]:
    """Each candidate's place among the others, and how many unlettered icons would make it the answer."""
    others = _spots(_unlettered(case))
    votes = Counter(_answer_from(case, spot) for spot in others)
    rows = {}
    for letter, icon in lettered(case.picture).items():
        ways, reach = _to_candidates(case, icon), abs(others - complex(*icon.centre))
        rows[letter] = [abs(ways.mean()), np.sort(abs(ways))[1], votes[letter], reach.min(), reach.max(), *icon.box]
    return rows


def _place(column: int, case: Case) -> dict[str, float]:
    return {letter: row[column] for letter, row in _places(case).items()}


_DISTANCE = Shortcuts(
    [
        *(
            Strategy(f"reference by {word} {name}", partial(_by_guess, score, sign), ceiling=0.3)
            for name, score in _REFERENCE_SCORES.items()
            for word, sign in (("lowest", 1), ("highest", -1))
        ),
        *extremes("distance to the candidates' centroid", partial(_place, 0), ceiling=0.27),
        *extremes("distance to another candidate", partial(_place, 1), ceiling=0.27),
        *extremes("number of unlettered icons that point to it", partial(_place, 2), ceiling=0.27),
        *(Strategy(f"reference by {look} alone", partial(_by_look, look), 0.6, blind=False) for look in _LOOKS),
    ],
    _places,
    lettered,
    ceiling=0.27,
)


def _total(case: Case) -> int:
    return len(case.picture.find("icon"))


def _group_sizes(case: Case, *looks: str) -> list[int]:
    groups = Counter(tuple(icon.facts[look] for look in looks) for icon in case.picture.find("icon"))
    return sorted(groups.values(), reverse=True)


def _census(case: Case) -> list[float]:
    """The total, and the sizes of the groups of one shape, one colour and both, with nothing named."""
    sizes = (_group_sizes(case, *looks) for looks in (["shape"], ["color"], _LOOKS))
    return [_total(case), *(size for groups in sizes for size in (groups + [0] * 7)[:7])]


def _only(*operands: str, ceiling: float | None = None, without: bool = False) -> Strategy:
    """Counts the icons with each operand, heedless of all else, and adds them up; or counts those left `without`."""

    def guess(case: Case) -> list[int]:
        count = sum(len(case.picture.find("icon", **{k.removeprefix("old_"): case.operands[k]})) for k in operands)
        return [_total(case) - count if without else count]

    name = f"count all {'without' if without else 'with'} the {' plus all with the '.join(operands)}"
    return Strategy(name, guess, ceiling, blind=False)


def _halves(half: float | None = None, both: float | None = None, *, without: bool = False) -> list[Strategy]:
    """Drop either half of the condition, or ignore that an icon can meet both."""
    singly = [_only(look, ceiling=half, without=without) for look in _LOOKS]
    return [*singly, _only(*_LOOKS, ceiling=both, without=without)]


def _whole_side(case: Case) -> list[int]:
    icons, named = case.picture.find("icon"), case.operands
    if "side" in named:
        area = geometry.regions([case.picture["region"].outline])[0]
        return [sum(area.contains(shapely.Point(icon.centre)) == (named["side"] == "inside") for icon in icons)]
    near, far = (_spots(case.picture.find("icon", shape=named[f"{end}_shape"])) for end in ("near", "far"))
    return [int((abs(_spots(icons) - near) < abs(_spots(icons) - far)).sum()) - 1]


def _without_commonest(case: Case) -> list[int]:
    return [_total(case) - _group_sizes(case, "shape")[0]]


def _counting(strategies: Sequence[Strategy], ceiling: float | None = None) -> Shortcuts:
    return Shortcuts(strategies, _census, lookups={"total of icons": _total}, ceiling=ceiling)


# A union of 0 equals both of its halves, and a union of 1 equals one of them: 1.5 of 9 answers, plus 4 points.
_UNION_HALF = 0.21
# It takes three icons for halves to overlap with neither inside the other, so a union up to 2 is their sum.
_UNION_SUM = 0.38
# With so few colours, a very small union or remainder shows in how few icons have some colour.
_SMALL_GROUPS = 0.25
# Of 11 or 12 icons, leaving 0 to 5 takes removing a majority, and one more answer can be guessed: 7 of 11, plus 4.
_MAJORITY = 0.68
_COMMONEST = Strategy("count the commonest shape", lambda case: _group_sizes(case, "shape")[:1])
_BY_SIDE = _counting([_only("shape"), Strategy("count every shape on that side", _whole_side, blind=False)])
SHORTCUTS = {
    "reference_distance_rank_label": _DISTANCE,
    "single_attribute_membership_count": _counting([_COMMONEST]),
    "multi_attribute_and_count": _counting(_halves()),
    "multi_attribute_or_count": _counting(_halves(_UNION_HALF, _UNION_SUM), _SMALL_GROUPS),
    "multi_attribute_xor_count": _counting(_halves()),
    "multi_attribute_complement_count": _counting(_halves(both=_UNION_SUM, without=True), _SMALL_GROUPS),
    "multi_attribute_exclusion_count": _counting([*_halves(), *_halves(without=True)]),
    "scoped_attribute_count": _BY_SIDE,
    "closer_to_reference_count": _BY_SIDE,
    "counterfactual_attribute_count": _counting([_only(key, ceiling=_UNION_HALF) for key in ("shape", "old_shape")]),
    "counterfactual_total_count": _counting(
        [
            Strategy("remove nothing", lambda case: [_total(case)], blind=False),
            Strategy("remove the commonest shape", _without_commonest, _MAJORITY, blind=False),
        ],
        _MAJORITY,
    ),
}
