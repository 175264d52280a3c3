"""Ways to answer that leave out a turn, a flip or a piece, or that count something in place of fitting it."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import partial

from trueink.authoring import Shortcut, least, most
from trueink.tasks.puzzles.polyomino_assembly import bitboards
from trueink.tasks.puzzles.polyomino_assembly.content import Seen, missing, sides
from trueink.tasks.puzzles.polyomino_assembly.matches import assemblies, clean_cuts
from trueink.tasks.puzzles.polyominoes import Shape, canonical, mirrored, normalized, poses, size, turns

Cards = Callable[[Seen], set[str]]


def _measured(measure: Callable[[int], int], shape: Shape) -> int:
    return measure(bitboards.packed(shape))


_MEASURES: dict[str, Callable[[Shape], int]] = {
    "perimeter": partial(_measured, bitboards.perimeter),
    "corners": partial(_measured, bitboards.corner_count),
    "tips": partial(_measured, bitboards.tip_count),
    "the longest straight run": partial(_measured, bitboards.longest_run),
    "chequerboard balance": partial(_measured, bitboards.balance),
    "width less height": lambda shape: size(shape)[1] - size(shape)[0],
}


def _overlap(these: Sequence[Shape], those: Sequence[Shape]) -> int:
    """How many cells shapes can share when they only slide."""
    shifts = (Counter([(r - s, c - d) for r, c in one for s, d in other]) for one in these for other in those)
    return sum(max(counted.values()) for counted in shifts)


def card_features(seen: Seen) -> dict[str, list[float]]:
    """Each card's measures, and its likeness to the other cards."""
    upright = {key: [canonical(shape, flips=True) for shape in shapes] for key, shapes in seen.offers.items()}
    return {
        key: [
            sum(_overlap(upright[key], other) for other in upright.values()),
            sum(len(set(poses(shape))) for shape in shapes),
            *(sum(map(measure, shapes)) for measure in _MEASURES.values()),
        ]
        for key, shapes in seen.offers.items()
    }


# ---- With a board


def _hole(seen: Seen) -> Shape:
    return normalized(missing(seen.given[0]))


def hole_in_any_pose(seen: Seen) -> Shape:
    return canonical(_hole(seen), flips=True)


def _alike_in(trait: Callable[[Shape], Hashable], seen: Seen) -> set[str]:
    wanted = trait(_hole(seen))
    return {key for key, (piece,) in seen.offers.items() if trait(piece) == wanted}


def _fit_once_flipped(seen: Seen) -> set[str]:
    hole = _hole(seen)
    return {key for key, (piece,) in seen.offers.items() if hole in turns(mirrored(piece))}


def _overlaps_with_hole(seen: Seen) -> dict[str, float]:
    hole = _hole(seen)
    return {key: _overlap(shapes, [hole]) for key, shapes in seen.offers.items()}


def _count_of(cards: Cards, seen: Seen) -> int:
    return len(cards(seen))


def _group_sizes(seen: Seen) -> set[int]:
    return set(Counter(canonical(piece, flips=True) for (piece,) in seen.offers.values()).values())


def likeness_features(seen: Seen) -> list[float]:
    """How far each piece overlaps the hole as it stands, and the sorted measures of the pieces."""
    measures = (sorted(measure(piece) for (piece,) in seen.offers.values()) for measure in _MEASURES.values())
    return [*sorted(_overlaps_with_hole(seen).values()), *(value for values in measures for value in values)]


_LOOK_ALIKES: dict[str, Cards] = {
    "match without turning or flipping": partial(_alike_in, lambda shape: shape),
    "turn but never flip": partial(_alike_in, partial(canonical, flips=False)),
    "always flip, then turn": _fit_once_flipped,
    "bounding size alone": partial(_alike_in, size),
    "sorted counts of rows and columns": partial(
        _alike_in, lambda shape: bitboards.line_counts(bitboards.packed(shape))
    ),
    **{f"{name} alone": partial(_alike_in, measure) for name, measure in _MEASURES.items()},
    "most overlap without turning": lambda seen: most(_overlaps_with_hole(seen)),
    "least overlap without turning": lambda seen: least(_overlaps_with_hole(seen)),
}
_HOLE_RECALLED = Shortcut("remember the hole", hole_in_any_pose, recalls=True)
FOR_FILL = [*(Shortcut(name, cards) for name, cards in _LOOK_ALIKES.items()), _HOLE_RECALLED]
FOR_COUNT = [
    *(Shortcut(name, partial(_count_of, cards)) for name, cards in _LOOK_ALIKES.items()),
    Shortcut("the size of a group of like pieces", _group_sizes, blind=True),
    _HOLE_RECALLED,
]


# ---- With pairs


def _best(score: Callable[[int, Sequence[Shape]], float], seen: Seen) -> set[str]:
    return most({letter: score(bitboards.packed(shape), pair) for letter, (shape, pair) in sides(seen).items()})


def _nearest_in(measure: Callable[[Shape], int], seen: Seen) -> set[str]:
    return least({key: abs(sum(map(measure, pair)) - measure(shape)) for key, (shape, pair) in sides(seen).items()})


def _unturned_places(piece: Shape, shape: int) -> list[int]:
    as_it_stands = bitboards.anchored_turns(piece)[0]
    return [part for part in bitboards.placements(piece, shape) if bitboards.anchored(part) == as_it_stands]


def _slide_together(shape: int, pair: Sequence[Shape]) -> bool:
    return any(shape ^ part in _unturned_places(pair[1], shape) for part in _unturned_places(pair[0], shape))


def _match_in_any_pose(seen: Seen) -> tuple[Shape, ...]:
    shape, pair = next(side for side in sides(seen).values() if assemblies(bitboards.packed(side[0]), side[1]))
    return tuple(sorted(canonical(each, flips=True) for each in (shape, *pair)))


_SCORES: dict[str, Callable[[int, Sequence[Shape]], float]] = {
    "slide together without turning": _slide_together,
    "each piece fits alone": lambda shape, pair: sum(bool(bitboards.placements(piece, shape)) for piece in pair),
    "each piece fits alone without turning": lambda shape, pair: sum(bool(_unturned_places(p, shape)) for p in pair),
    "most places for single pieces": lambda shape, pair: sum(len(bitboards.placements(p, shape)) for p in pair),
    "the larger piece comes off cleanly": lambda shape, pair: bool(clean_cuts(max(pair, key=len), shape)),
    "each piece alone comes off cleanly": lambda shape, pair: sum(bool(clean_cuts(piece, shape)) for piece in pair),
    "most clean cuts for single pieces": lambda shape, pair: sum(clean_cuts(piece, shape) for piece in pair),
    "most overlap without turning": lambda shape, pair: _overlap(pair, [tuple(bitboards.unpacked(shape))]),
}
FOR_PAIRS = [
    *(Shortcut(name, partial(_best, score)) for name, score in _SCORES.items()),
    *(Shortcut(f"nearest in {name}", partial(_nearest_in, measure)) for name, measure in _MEASURES.items()),
    Shortcut("remember the match", _match_in_any_pose, recalls=True),
]
