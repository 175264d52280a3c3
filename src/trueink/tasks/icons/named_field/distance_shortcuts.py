"""Ways to rank the lettered icons without finding the named one."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from statistics import fmean

from trueink.authoring import Shortcut, least
from trueink.picture import Point
from trueink.tasks.icons.named_field.content import Field, Icon

Score = Callable[[Field, Icon], float]


def _candidates(field: Field) -> list[Point]:
    return [icon.at for icon in field.icons if icon.label]


def _to_centroid(field: Field, icon: Icon) -> float:
    xs, ys = zip(*_candidates(field), strict=True)
    return math.dist(icon.at, (fmean(xs), fmean(ys)))


def _to_another_candidate(field: Field, icon: Icon) -> float:
    return min(math.dist(icon.at, at) for at in _candidates(field) if at != icon.at)


def _look_alikes(field: Field, icon: Icon) -> float:
    return sum((other.shape == icon.shape) + (other.color == icon.color) for other in field.unlettered())


def _answers_from(field: Field, references: Iterable[Icon], rank: int) -> set[str]:
    return {field.letters_by_distance(reference)[rank - 1] for reference in references}


def _by_guess(score: Score, sign: int, field: Field, rank: int) -> set[str]:
    return _answers_from(field, least({icon: sign * score(field, icon) for icon in field.unlettered()}), rank)


def _by_one_trait(trait: str, field: Field, rank: int, **operands: str) -> set[str]:
    return _answers_from(field, (icon for icon in field.unlettered() if getattr(icon, trait) == operands[trait]), rank)


def candidates_alone(field: Field, rank: int) -> dict[str, list[float]]:
    """Each candidate's place among the others, and how many unlettered icons would make it the answer."""
    votes = Counter(field.letters_by_distance(icon)[rank - 1] for icon in field.unlettered())
    rows = {}
    for icon in field.icons:
        if icon.label:
            reaches = [math.dist(icon.at, other.at) for other in field.unlettered()]
            among_candidates = _to_centroid(field, icon), _to_another_candidate(field, icon)
            rows[icon.label] = [*among_candidates, votes[icon.label], min(reaches), max(reaches), *icon.at]
    return rows


_BY_PLACE = "the reference guessed from its place"
_GUESSES: dict[str, tuple[Score, int]] = {
    _BY_PLACE: (_to_centroid, 1),
    f"{_BY_PLACE}: farthest from the candidates' centroid": (_to_centroid, -1),
    f"{_BY_PLACE}: nearest to a candidate": (_to_another_candidate, 1),
    f"{_BY_PLACE}: farthest from any candidate": (_to_another_candidate, -1),
    f"{_BY_PLACE}: with the closest ranks": (Field.least_gap, 1),
    f"{_BY_PLACE}: with the plainest ranks": (Field.least_gap, -1),
    "the reference as the icon with the fewest look-alikes": (_look_alikes, 1),
    "the reference as the icon with the most look-alikes": (_look_alikes, -1),
}
SHORTCUTS = (
    *(Shortcut(name, partial(_by_guess, score, sign), blind=True) for name, (score, sign) in _GUESSES.items()),
    Shortcut("the reference by colour alone", partial(_by_one_trait, "color")),
    Shortcut("the reference by shape alone", partial(_by_one_trait, "shape")),
)
