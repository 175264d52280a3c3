"""Options that cannot give the answer away: every combination of a few cuts' alternatives, any of which may be true."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from math import prod
from string import ascii_uppercase

from trueink.authoring import Letter, Rng, Solution, Step, least, only, require
from trueink.kit import cards
from trueink.tasks.three_d.technical_views.content import Sheet, overall
from trueink.tasks.three_d.technical_views.parts import Cut, Part, Stroke, View
from trueink.tasks.three_d.technical_views.reconstruction import is_settled

# By level, how many alternatives each of the cuts that vary has.
ALTERNATIVES = ((3, 2), (3, 2), (2, 2, 2), (3, 2, 2), (3, 2, 2))
ANSWER = Letter(levels=[ascii_uppercase[: prod(counts)] for counts in ALTERNATIVES])


def with_options(rng: Rng, block: Part, cuts: Sequence[Sequence[Cut]], aim: str, row: int | None = None) -> Sheet:
    """`cuts` has the alternatives for each cut. The true combination is picked last."""
    part, *others = rng.shuffled(map(block.with_cuts, product(*cuts)))
    rivals = tuple(cards.lettered(rng, part, others, aim).values())
    sheet = Sheet(part, overall(part, depth=False), row=row, rivals=rivals)
    require(is_settled(part, sheet.views), "the views fit several parts")
    return sheet


def solved(sheet: Sheet, clues: Sequence[tuple[Step, Callable[[View], bool]]]) -> Solution:
    """Each clue says what a cut looks like in the answer, and tests an option for it."""
    true, left, steps = sheet.option_of(sheet.part), sheet.lettered, []
    require(len(set(sheet.options)) == len(sheet.options), "two options are the same")
    answer = only((letter for letter, view in left.items() if view == true), "option is right")
    for step, holds in clues:
        if wrong := [letter for letter, view in left.items() if not holds(view)]:
            steps += [step, Step("rules_out", letters=wrong)]
            left = {letter: view for letter, view in left.items() if letter not in wrong}
    if extra := [letter for letter in left if letter != answer]:
        steps.append(Step("unexplained", letters=extra))
    options = {letter: f"option-{letter}" for letter in sheet.lettered}
    return Solution(answer, options[answer], [*steps, Step("remains", card=options[answer])], options=options)


def unlikeness(one: View, other: View) -> int:
    return len(one.solid ^ other.solid) + len(one.dashed ^ other.dashed)


def likest(sheet: Sheet, view: View) -> set[str]:
    return least({letter: unlikeness(view, option) for letter, option in sheet.lettered.items()})


def alike_in(sheet: Sheet, aspect: Callable[[frozenset[Stroke]], object]) -> set[str]:
    """The options that agree with the answer in some aspect of their strokes, solid or dashed."""
    true = sheet.option_of(sheet.part)
    wanted = aspect(true.solid | true.dashed)
    return {letter for letter, view in sheet.lettered.items() if aspect(view.solid | view.dashed) == wanted}


def medoid(sheet: Sheet) -> set[str]:
    return least({k: sum(unlikeness(view, other) for other in sheet.options) for k, view in sheet.lettered.items()})


def features(sheet: Sheet) -> Mapping[str, list[float]]:
    rows = {}
    for letter, view in sheet.lettered.items():
        strokes = view.solid | view.dashed
        circles = sum(kind.startswith("circle") for kind, _, _ in strokes)
        spread = sum(unlikeness(view, other) for other in sheet.options)
        centre = [sum(u for _, u, _ in strokes) / len(strokes), sum(v for _, _, v in strokes) / len(strokes)]
        rows[letter] = [len(view.solid), len(view.dashed), circles, spread, *centre]
    return rows
