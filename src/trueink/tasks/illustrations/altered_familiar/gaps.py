"""Which symmetrical specimen lacks one spot or twig, if any does."""

import math
from collections.abc import Iterator

from trueink.authoring import Letter, Operands, Rng, Shortcut, Solution, Step, Task, least, require
from trueink.tasks.illustrations.altered_familiar.content import (
    FOLDS,
    Display,
    Notice,
    Specimen,
    images,
    lettered,
    notice_letter,
    options,
    replaced,
)
from trueink.tasks.illustrations.altered_familiar.scene import SCENE, Params
from trueink.tasks.illustrations.altered_familiar.specimens import APART, ON_THE_AXIS, point_of, room_for_marks

LETTERS = ("ABCD", "ABCDEF", "ABCDEF", "ABCDEFGHI", "ABCDEFGHIJKL")
# By level, how many marks are sought for half of one repeat: on a creature with two sides, and on the others.
PAIRS = (range(2, 4), range(3, 6), range(6, 10), range(11, 16), range(19, 26))
RINGS = (range(1, 2), range(1, 3), range(2, 4), range(3, 5), range(4, 6))
# Most have two sides, as a gap is harder to find there than among arms or petals.
KINDS = (*FOLDS, *("butterfly", "ladybird") * 4)
_THROWS_A_MARK = 8


def _specimen(rng: Rng, level: int) -> Specimen:
    """Some marks may lie on its axis, so that a whole one may have an odd number."""
    kind = rng.choice(KINDS)
    wanted, room = rng.choice((PAIRS if FOLDS[kind] == 1 else RINGS)[level - 1]), room_for_marks(kind)
    chosen = {mark: point_of(mark) for mark in ON_THE_AXIS.get(kind, ()) if rng.chance(0.5)}
    most_marks = len(chosen) + wanted
    for mark in rng.choices(room, k=_THROWS_A_MARK * wanted):
        at = point_of(mark)
        if all(math.dist(at, other) >= APART for other in chosen.values()):
            chosen[mark] = at
            if len(chosen) == most_marks:
                break
    return Specimen(kind, frozenset(image for mark in chosen for image in images(kind, mark)))


def _damaged(rng: Rng, specimen: Specimen) -> Specimen:
    repeated = sorted(mark for mark in specimen.marks if len(images(specimen.kind, mark)) > 1)
    return specimen._replace(marks=specimen.marks - {rng.choice(repeated)})


def _share(specimen: Specimen) -> int:
    """The marks that each arm should have, or each side apart from the axis."""
    whole, folds = specimen.completed().marks, FOLDS[specimen.kind]
    return len(whole) // folds if folds > 1 else sum(0 < angle < 180 for _, angle in whole)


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
            share=_share(each),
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


def _with_an_odd_number(display: Display) -> set[str]:
    odd = {letter for letter, each in lettered(display, Specimen).items() if len(each.marks) % 2}
    return odd or {notice_letter(display)}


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
        Shortcut("an odd number of marks", _with_an_odd_number),
        Shortcut("only those with arms or petals checked", _only_the_radial),
    ),
    features=_features,
)
