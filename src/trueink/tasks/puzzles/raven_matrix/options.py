"""What the tasks share about options: how they are crossed, sifted, and tried without the rest of the picture."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from typing import Any, TypeVar

from trueink.authoring import Letter, Rng, Shortcut, Solution, Step, most, only
from trueink.tasks.puzzles.raven_matrix.figures import LAYERS, MOTIONS, Figure, Puzzle, count, moved, sites

T = TypeVar("T")
LETTERS = "ABCDEFGH"
# By level: the cells along a figure's side, and the variants of each layer that a matrix's options cross.
SIZES, VARIANTS = (3, 3, 4, 5, 6), ((4,), (2, 2), (2, 2, 2), (2, 2, 2), (2, 2, 2))
MATRIX_ANSWER = Letter(levels=[LETTERS[:4], LETTERS[:4], LETTERS, LETTERS, LETTERS])
# For one layer, the letters of the options that suit it.
Fits = Callable[[Puzzle, str], set[str]]


def crossed(rng: Rng, variants: Mapping[str, Sequence[T]]) -> dict[str, dict[str, T]]:
    """By letter, every way to take one variant of each layer. So each variant is as common as its rivals."""
    ways = [dict(zip(variants, way, strict=True)) for way in product(*variants.values())]
    return dict(zip(LETTERS, rng.shuffled(ways), strict=False))


def layer_rows(seen: Puzzle, layer: str) -> list[list[Figure]]:
    """One layer of the matrix. The last row has two figures."""
    parts = [figure & sites(seen.size, layer) for figure in seen.given]
    return [parts[:3], parts[3:6], parts[6:]]


def showing(seen: Puzzle, layer: str, parts: Iterable[Figure]) -> set[str]:
    """The options whose layer is one of these."""
    wanted = set(parts)
    return {letter for letter, figure in seen.options.items() if figure & sites(seen.size, layer) in wanted}


def chosen(seen: Puzzle, letters: Iterable[str], steps: Sequence[Step], **findings: Any) -> Solution:
    letter = only(letters, "option that fits")
    places = {each: f"option-{each}" for each in seen.options}
    return Solution(letter, places[letter], steps, {"chosen": places[letter], **findings}, options=places)


def sifted(seen: Puzzle, fits: Fits, layers: Iterable[str]) -> set[str]:
    return set(seen.options).intersection(*(fits(seen, layer) for layer in layers))


def row_places(row: int) -> list[str]:
    return [f"given-{number}" for number in range(3 * row + 1, min(3 * row + 4, 9))]


def features(seen: Puzzle) -> dict[str, list[float]]:
    return {
        letter: [
            *(count(figure, layer, seen.size) for layer in LAYERS),
            len(figure),
            *map(sum, zip(*figure, strict=True)),
        ]
        for letter, figure in seen.options.items()
    }


def likest(seen: Puzzle, others: Iterable[Figure]) -> set[str]:
    figures = list(others)
    return most({letter: -sum(len(figure ^ other) for other in figures) for letter, figure in seen.options.items()})


def _by_vote(seen: Puzzle) -> set[str]:
    traits = {letter: list(enumerate(row)) for letter, row in features(seen).items()}
    votes = Counter(trait for its in traits.values() for trait in its)
    return most({letter: sum(votes[trait] for trait in its) for letter, its in traits.items()})


def _most_symmetric(seen: Puzzle) -> set[str]:
    def symmetry(figure: Figure) -> float:
        return sum(len(figure & moved(figure, motion, seen.size)) for motion in MOTIONS) / len(figure)

    return most({letter: symmetry(figure) for letter, figure in seen.options.items()})


OPTIONS_ALONE = [
    Shortcut("the medoid of the options", lambda seen: likest(seen, seen.options.values()), blind=True),
    Shortcut("the option with the commonest attributes", _by_vote, blind=True),
    Shortcut("the most symmetric option", _most_symmetric, blind=True),
]


def matrix_shortcuts(fits: Fits) -> list[Shortcut]:
    def without(skipped: str) -> Shortcut:
        return Shortcut(f"ignores the {skipped}", lambda seen: sifted(seen, fits, set(seen.layers) - {skipped}))

    return [
        *OPTIONS_ALONE,
        *map(without, LAYERS),
        Shortcut("the option most like the last row", lambda seen: likest(seen, seen.given[6:])),
        Shortcut("the option most like the last column", lambda seen: likest(seen, seen.given[2::3])),
    ]
