"""Ways to answer without turning any piece in the mind."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from trueink.kit.cards import options
from trueink.kit.polyominoes import Shape, canonical, cuts, neighbours, normalized, parts, poses, size
from trueink.legacy.shortcuts import Case, Shortcuts, Strategy, extremes
from trueink.tasks.puzzles.polyomino_assembly import _pairs, scene

Scores = Callable[[Case], dict[str, float]]


def _corners(shape: Shape) -> int:
    touching = Counter((row + down, column + across) for row, column in shape for down in (0, 1) for across in (0, 1))
    return sum(cells % 2 for cells in touching.values())


_TRAITS: dict[str, Callable[[Shape], int]] = {
    "cell count": len,
    "bounding size": lambda shape: size(shape)[0] * size(shape)[1],
    "perimeter": lambda shape: sum(other not in shape for cell in shape for other in neighbours(cell)),
    "chequerboard balance": lambda shape: abs(sum((-1) ** sum(cell) for cell in shape)),
    "symmetry": lambda shape: 8 // len(set(poses(shape))),
    "width less height": lambda shape: size(shape)[1] - size(shape)[0],
}


@lru_cache(maxsize=1)
def _read(case: Case) -> tuple[list[Shape], dict[str, list[Shape]]]:
    """The hole, or else what the panel shows, and the shapes on each card."""
    name = next(name for name in ("board", "shape", "pieces") if name in case.picture.by_id)
    given = scene.shapes(case.picture[name])
    return [normalized(scene.missing(given[0]))] if name == "board" else given, scene.offers(case.picture)


def _overlap(these: Sequence[Shape], those: Sequence[Shape]) -> int:
    """How many cells shapes can share when they only slide."""
    shifts = (Counter((r - s, c - d) for r, c in one for s, d in other) for one in these for other in those)
    return sum(max(counted.values()) for counted in shifts)


def _difference(trait: Callable[[Shape], int], case: Case) -> dict[str, float]:
    given, offers = _read(case)
    return {key: abs(sum(map(trait, offer)) - sum(map(trait, given))) for key, offer in offers.items()}


def _unturned_overlap(case: Case) -> dict[str, float]:
    given, offers = _read(case)
    return {key: _overlap(offer, given) for key, offer in offers.items()}


def _likeness(case: Case) -> dict[str, float]:
    offers = {key: [canonical(shape, flips=True) for shape in offer] for key, offer in _read(case)[1].items()}
    return {key: sum(_overlap(offer, other) for other in offers.values()) for key, offer in offers.items()}


def _features(case: Case) -> dict[str, list[float]]:
    likeness = _likeness(case)
    return {
        key: [
            likeness[key],
            *(sum(map(trait, offer)) for trait in _TRAITS.values()),
            *case.picture[f"option-{key}"].box,
        ]
        for key, offer in _read(case)[1].items()
    }


def _unturned(case: Case) -> list[str]:
    given, offers = _read(case)
    return [key for key, offer in offers.items() if offer == given]


def _sliding(case: Case) -> list[str]:
    sides = _pairs.sides(case.picture).items()
    return [k for k, (s, pair) in sides if any(tuple(map(normalized, cut)) == pair for cut in cuts(s, len(pair[0])))]


def _lone_fits(turns: int, case: Case) -> dict[str, float]:
    """How many of each option's two pieces fit inside its shape alone, in their first `turns` poses."""
    return {
        key: sum(any(pose in parts(shape, len(piece)).values() for pose in poses(piece)[:turns]) for piece in pair)
        for key, (shape, pair) in _pairs.sides(case.picture).items()
    }


def _placements(case: Case) -> dict[str, float]:
    """In how many ways each option's pieces, one at a time and in any turn, lie inside its shape."""
    return {
        key: sum(part in poses(piece)[:4] for piece in pair for part in parts(shape, len(piece)).values())
        for key, (shape, pair) in _pairs.sides(case.picture).items()
    }


def _group_sizes(case: Case) -> list[int]:
    return sorted(Counter(canonical(piece, flips=True) for (piece,) in _read(case)[1].values()).values())


def _tally(scores: Scores, case: Case) -> tuple[float, ...]:
    return tuple(sorted(scores(case).values()))


_DIFFERENCES = {f"difference in {name}": partial(_difference, trait) for name, trait in _TRAITS.items()}
_COMPARISONS = [
    *extremes("likeness to the other options", _likeness),
    *extremes("overlap without turning", _unturned_overlap, blind=False),
    *(strategy for name, scores in _DIFFERENCES.items() for strategy in extremes(name, scores, blind=False)),
]
_PAIRS = [
    *_COMPARISONS,
    Strategy("slide together without turning", _sliding, blind=False),
    *extremes("count of pieces that fit alone", partial(_lone_fits, 4), blind=False),
    *extremes("count of pieces that fit alone without turning", partial(_lone_fits, 1), blind=False),
    # The true assembly adds two placements, so this half of the search must pay something: at most twice chance.
    *extremes("count of placements of single pieces", _placements, 0.5, blind=False),
]
SHORTCUTS = {
    "hole_fill_piece_label": Shortcuts(
        [
            *_COMPARISONS,
            *extremes("difference in corners", partial(_difference, _corners), blind=False),
            Strategy("match without turning or flipping", _unturned, blind=False),
        ],
        _features,
        options,
    ),
    "composition_result_label": Shortcuts(_PAIRS, _features, options),
    "decomposition_pair_label": Shortcuts(_PAIRS, _features, options),
    "fitting_piece_count": Shortcuts(
        [
            Strategy("count matches without turning or flipping", lambda case: [len(_unturned(case))], blind=False),
            Strategy("size of a group of congruent pieces", _group_sizes),
        ],
        lambda case: [value for row in sorted(_features(case).values()) for value in row],
        lookups={
            "total of pieces": lambda case: len(_read(case)[1]),
            "sizes of the congruent groups": lambda case: tuple(_group_sizes(case)),
            **{name: partial(_tally, scores) for name, scores in _DIFFERENCES.items()},
        },
    ),
}
