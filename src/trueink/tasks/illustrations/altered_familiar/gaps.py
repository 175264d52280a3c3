"""Which symmetrical specimen lacks one spot or twig, if any does."""

import math
from collections.abc import Iterator

from trueink.authoring import Letter, Operands, Rng, Shortcut, Solution, Step, Task, least, require
from trueink.tasks.illustrations.altered_familiar.content import (
    FOLDS,
    Display,
    Notice,
    Polar,
    Specimen,
    images,
    lettered,
    notice_letter,
    options,
    replaced,
)
from trueink.tasks.illustrations.altered_familiar.scene import SCENE, Params
from trueink.tasks.illustrations.altered_familiar.specimens import APART, point_of, room_for_marks

LETTERS = ("ABCD", "ABCDEF", "ABCDEF", "ABCDEFGHI", "ABCDEFGHIJKL")
# By level, how many marks are sought for half of one repeat: on a creature with two sides, and on the others.
PAIRS = (range(2, 4), range(3, 6), range(6, 10), range(8, 13), range(11, 16))
RINGS = (range(1, 2), range(1, 3), range(2, 4), range(3, 5), range(4, 6))
# Most have two sides, as a gap is harder to find there than among arms or petals.
KINDS = (*FOLDS, *("butterfly", "ladybird") * 4)


def _specimen(rng: Rng, level: int) -> Specimen:
    kind = rng.choice(KINDS)
    wanted, room = rng.choice((PAIRS if FOLDS[kind] == 1 else RINGS)[level - 1]), room_for_marks(kind)
    chosen: dict[Polar, tuple[float, float]] = {}
    for mark in rng.choices(room, k=4 * wanted):
        at = point_of(mark)
        if len(chosen) < wanted and all(math.dist(at, other) >= APART for other in chosen.values()):
            chosen[mark] = at
    return Specimen(kind, frozenset(image for mark in chosen for image in images(kind, mark)))


def _damaged(rng: Rng, specimen: Specimen) -> Specimen:
    return specimen._replace(marks=specimen.marks - {rng.choice(sorted(specimen.marks))})


def propose(rng: Rng, params: Params, letter: str) -> tuple[Display, Operands]:
    """Every specimen has a pattern of its own, so none can be checked against another."""
    letters = LETTERS[params.level - 1]
    whole: Display = tuple(_specimen(rng, params.level) for _ in letters)
    display = replaced(whole, rng.randrange(len(letters)), Notice("Nothing is missing"))
    index = letters.index(letter)
    if isinstance(chosen := display[index], Specimen):
        display = replaced(display, index, _damaged(rng, chosen))
    return display, {}


def solve(display: Display) -> Solution:
    specimens = lettered(display, Specimen)
    lacking = [letter for letter, specimen in specimens.items() for _ in specimen.gaps]
    require(len(lacking) <= 1, "more than one mark is missing")
    steps = [
        Step(
            ("paired" if FOLDS[each.kind] == 1 else "repeated") + ("_but_one" if letter in lacking else ""),
            letter=letter,
            kind=each.kind,
            badge=f"option-{letter}",
            marks="twigs" if each.kind == "snowflake" else "spots",
            count=len(each.marks),
            folds=FOLDS[each.kind],
            share=-(-len(each.marks) // (2 if FOLDS[each.kind] == 1 else FOLDS[each.kind])),
        )
        for letter, each in specimens.items()
    ]
    answer = lacking[0] if lacking else notice_letter(display)
    witness = f"gap-{answer}-0" if lacking else f"option-{answer}"
    steps.append(Step("gap" if lacking else "whole", letter=answer, at=witness))
    return Solution(answer, witness, steps, options=options(display))


def edits(display: Display, rng: Rng) -> Iterator[Display]:
    """The missing mark is put back or, where none is missing, one is taken away."""
    for index, each in rng.shuffled(enumerate(display)):
        if isinstance(each, Specimen):
            yield replaced(display, index, each.completed() if each.gaps else _damaged(rng, each))


def _fewest_marks(display: Display) -> set[str]:
    return least({letter: len(each.marks) for letter, each in lettered(display, Specimen).items()})


def _fewest_of_its_kind(display: Display) -> set[str]:
    specimens = lettered(display, Specimen)
    counts = {kind: [len(each.marks) for each in specimens.values() if each.kind == kind] for kind in FOLDS}
    return least({letter: len(each.marks) / max(counts[each.kind]) for letter, each in specimens.items()})


def _only_the_radial(display: Display) -> set[str]:
    """Checks those with arms or petals, where a gap is easiest to see, and guesses among the rest."""
    specimens = lettered(display, Specimen)
    radial = {letter for letter, each in specimens.items() if FOLDS[each.kind] > 1}
    return {letter for letter in radial if specimens[letter].gaps} or set(options(display)) - radial


def _features(display: Display) -> dict[str, list[float]]:
    specimens = lettered(display, Specimen)
    rows: dict[str, list[float]] = {
        key: [list(FOLDS).index(s.kind), len(s.completed().marks)] for key, s in specimens.items()
    }
    return {letter: rows.get(letter, [-1, 0]) for letter in options(display)}


MISSING_PART_LABEL = Task(
    SCENE,
    "Which symmetrical specimen lacks one spot or twig, or is nothing missing?",
    solve,
    answer=Letter(levels=LETTERS),
    annotation="point",
    propose=propose,
    edits=edits,
    shortcuts=(
        Shortcut("the remembered answer", notice_letter, blind=True),
        Shortcut("the fewest marks", _fewest_marks),
        Shortcut("the fewest marks for its kind", _fewest_of_its_kind),
        Shortcut("only those with arms or petals checked", _only_the_radial),
    ),
    features=_features,
)
