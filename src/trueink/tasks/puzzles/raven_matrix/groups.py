"""The members of a group agree in one total of their counts. Which option agrees too?"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from trueink.authoring import Letter, Operands, Rng, Shortcut, Solution, Step, Task, most, only
from trueink.tasks.puzzles.raven_matrix import options
from trueink.tasks.puzzles.raven_matrix.figures import LAYERS, Figure, Puzzle, count, merged, recounted, with_count
from trueink.tasks.puzzles.raven_matrix.scene import SCENE, Params
from trueink.tasks.puzzles.raven_matrix.totals import (
    Counts,
    every_total,
    shared_totals,
    value_of,
    with_one_rival,
    with_three_rivals,
)

# By level: the layers drawn, the counts of each, and the options.
_DRAWN, _OPTIONS = (1, 2, 3, 3, 3), (4, 4, 6, 8, 8)
_COUNTS = (range(2, 7), range(1, 7), range(1, 9), range(4, 13), range(9, 21))


def _propose(rng: Rng, params: Params, aim: str) -> tuple[Puzzle, Operands]:
    level = params.level - 1
    size, layers, counts, many = options.SIZES[level], _DRAWN[level], _COUNTS[level], _OPTIONS[level]
    right = options.LETTERS.index(aim)
    if layers < len(LAYERS):
        members, offered = with_one_rival(rng, layers, counts, many, right)
    else:
        members, offered = with_three_rivals(rng, counts, many, right)

    def figure(counts: Counts) -> Figure:
        return merged(with_count(rng, size, *pair) for pair in zip(LAYERS, counts, strict=False))

    return Puzzle(size, tuple(map(figure, members)), dict(zip(options.LETTERS, map(figure, offered), strict=False))), {}


def _counted(seen: Puzzle, figures: Sequence[Figure]) -> list[Counts]:
    layers = seen.layers
    return [tuple(count(figure, layer, seen.size) for layer in layers) for figure in figures]


def _offered(seen: Puzzle) -> dict[str, Counts]:
    return dict(zip(seen.options, _counted(seen, list(seen.options.values())), strict=True))


def _solve(seen: Puzzle) -> Solution:
    members, offered = _counted(seen, seen.given), _offered(seen)
    signs = only(shared_totals(members), "total that the members share")
    wanted, things = value_of(signs, members[0]), [Step(f"{layer}_counted") for layer in seen.layers]
    steps = [Step("tallied", things=things)]
    steps += [Step("member", place=f"given-{number}", counts=counts) for number, counts in enumerate(members, 1)]
    added, taken = ([thing for thing, sign in zip(things, signs, strict=True) if sign == way] for way in (1, -1))
    steps.append(Step("shared_less" if taken else "shared", added=added, taken=taken, value=wanted))
    steps += [Step("offered", letter=key, counts=each, value=value_of(signs, each)) for key, each in offered.items()]
    fitting = [letter for letter, counts in offered.items() if value_of(signs, counts) == wanted]
    return options.chosen(seen, fitting, steps, signs=dict(zip(seen.layers, signs, strict=True)))


def _edits(content: Puzzle, rng: Rng) -> Iterator[Puzzle]:
    """Every member's count of one layer goes up or down by one, or else by a little more."""
    changes = rng.shuffled(product(content.layers, (1, -1)))
    for step, (layer, sign) in product((1, 2, 3), changes):
        wanted = [count(figure, layer, content.size) + sign * step for figure in content.given]
        given = (recounted(rng, f, layer, content.size, n) for f, n in zip(content.given, wanted, strict=True))
        yield replace(content, given=tuple(given))


def _nearest_counts(seen: Puzzle) -> set[str]:
    members = _counted(seen, seen.given)

    def distance(counts: Counts) -> int:
        return sum((a - b) ** 2 for member in members for a, b in zip(member, counts, strict=True))

    return most({letter: -distance(counts) for letter, counts in _offered(seen).items()})


def _like_one_member(seen: Puzzle) -> set[str]:
    members = _counted(seen, seen.given)

    def distance(counts: Counts) -> int:
        return min(sum(abs(a - b) for a, b in zip(member, counts, strict=True)) for member in members)

    return most({letter: -distance(counts) for letter, counts in _offered(seen).items()})


def _adds_everything(seen: Puzzle) -> set[str]:
    wanted = sum(_counted(seen, seen.given[:1])[0])
    return most({letter: -abs(sum(counts) - wanted) for letter, counts in _offered(seen).items()})


def _by_the_first_member(seen: Puzzle) -> set[str]:
    """It tries those totals in which the options all differ, and lie closest together."""
    offered, first = _offered(seen), _counted(seen, seen.given[:1])[0]
    runs = {signs: {value_of(signs, counts) for counts in offered.values()} for signs in every_total(len(first))}
    likely = most({signs: min(run) - max(run) for signs, run in runs.items() if len(run) == len(offered)})
    return {
        key for key, counts in offered.items() for signs in likely if value_of(signs, counts) == value_of(signs, first)
    }


def _by_two_members(seen: Puzzle) -> set[str]:
    """It tries those totals in which the options all differ, on the first two members."""
    offered, two = _offered(seen), _counted(seen, seen.given[:2])
    likely = [s for s in shared_totals(two) if len({value_of(s, each) for each in offered.values()}) == len(offered)]
    return {key for key, counts in offered.items() for s in likely if value_of(s, counts) == value_of(s, two[0])}


GROUP_MEMBERSHIP_LABEL = Task(
    SCENE,
    "Which option has the total of counts that all members of a group share?",
    _solve,
    answer=Letter(levels=[options.LETTERS[:many] for many in _OPTIONS]),
    annotation="bbox",
    propose=_propose,
    edits=_edits,
    features=options.features,
    shortcuts=[
        *options.OPTIONS_ALONE,
        Shortcut("the counts nearest the members' mean", _nearest_counts),
        Shortcut("the counts nearest one member's", _like_one_member),
        Shortcut("the first member alone", _by_the_first_member),
        Shortcut("the first two members alone", _by_two_members),
        Shortcut("adds all the counts", _adds_everything),
        Shortcut("the option that looks most like the members", lambda seen: options.likest(seen, seen.given)),
    ],
)
