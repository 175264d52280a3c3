"""The members of a group agree in one total of their counts. Which option agrees too?"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import product

from trueink.authoring import (
    Letter,
    Operands,
    Reject,
    Rng,
    Shortcut,
    Solution,
    Step,
    Task,
    most,
    only,
    require,
)
from trueink.tasks.puzzles.raven_matrix import options
from trueink.tasks.puzzles.raven_matrix.figures import LAYERS, Figure, Puzzle, count, merged, recounted, with_count
from trueink.tasks.puzzles.raven_matrix.scene import SCENE, Params

# A total adds each layer's count, subtracts it, or leaves it out.
Signs = tuple[int, ...]
Counts = tuple[int, ...]
# The values of the total that the members share, and of a rival total.
Values = tuple[int, int]
# By level: the layers drawn, those in the total, the counts of each, and the options.
_DRAWN, _TERMS = (1, 2, 3, 3, 3), (1, 1, 2, 2, 3)
_COUNTS, _OPTIONS = (range(2, 7), range(1, 7), range(1, 9), range(2, 11), range(4, 13)), (4, 4, 6, 8, 8)
_MEMBERS, _GROUPS_TRIED = 6, 40


@cache
def _totals(layers: int) -> list[Signs]:
    """Of a total and its negative, the one that adds more counts, or else adds the earlier one."""
    every = product((1, 0, -1), repeat=layers)
    return [signs for signs in every if (sum(signs), signs) > (-sum(signs), tuple(-sign for sign in signs))]


def _value(signs: Signs, counts: Counts) -> int:
    return sum(sign * each for sign, each in zip(signs, counts, strict=True))


@cache
def _by_values(signs: Signs, rival: Signs, counts: range) -> dict[Values, list[Counts]]:
    found: dict[Values, list[Counts]] = {}
    for each in product(counts, repeat=len(signs)):
        found.setdefault((_value(signs, each), _value(rival, each)), []).append(each)
    return found


def _offers(rng: Rng, possible: Collection[Values], many: int) -> list[Values]:
    """They are consecutive in both totals, so the options do not tell which of the two the members share."""
    runs = []
    for side in (0, 1):
        values = sorted({pair[side] for pair in possible})
        start = (len(values) - many + rng.randint(0, 1)) // 2
        runs.append(rng.shuffled(values[start : start + many]))
    offers = []
    for value in runs[0]:
        partners = [other for other in runs[1] if (value, other) in possible]
        require(bool(partners), "no counts give both totals")
        runs[1].remove(partners[0])
        offers.append((value, partners[0]))
    return rng.shuffled(offers)


def _members(rng: Rng, ways: Mapping[Values, list[Counts]], offers: Sequence[Values], right: Values) -> list[Counts]:
    """All but one also agree in the rival total, and by it suit a wrong option."""
    misleading = {other for _, other in offers} - {right[1]}
    fitting = [pair for pair in ways if pair[0] == right[0]]
    # They are drawn again until they share no other total, so that no value is rejected more often than another.
    for _ in range(_GROUPS_TRIED):
        usual, exception = (sorted(rng.shuffled(fitting), key=lambda pair: pair[1] not in misleading) * 2)[:2]
        members = [rng.choice(ways[pair]) for pair in rng.shuffled([usual] * (_MEMBERS - 1) + [exception])]
        if len(_shared(members)) == 1:
            return members
    raise Reject("the members share a second total")


def _propose(rng: Rng, params: Params, aim: str) -> tuple[Puzzle, Operands]:
    level = params.level - 1
    size = options.SIZES[level]
    totals = rng.shuffled(each for each in _totals(_DRAWN[level]) if sum(map(abs, each)) == _TERMS[level])
    # One layer has only one total, which is then its own rival.
    ways = _by_values(totals[0], totals[-1], _COUNTS[level])
    offers = _offers(rng, ways, _OPTIONS[level])
    values = dict(zip(options.LETTERS, offers, strict=False))

    def figure(counts: Counts) -> Figure:
        return merged(with_count(rng, size, *pair) for pair in zip(LAYERS, counts, strict=False))

    given = tuple(map(figure, _members(rng, ways, offers, values[aim])))
    return Puzzle(size, given, {letter: figure(rng.choice(ways[pair])) for letter, pair in values.items()}), {}


def _counted(seen: Puzzle, figures: Sequence[Figure]) -> list[Counts]:
    layers = seen.layers
    return [tuple(count(figure, layer, seen.size) for layer in layers) for figure in figures]


def _shared(members: Sequence[Counts]) -> list[Signs]:
    return [signs for signs in _totals(len(members[0])) if len({_value(signs, each) for each in members}) == 1]


def _offered(seen: Puzzle) -> dict[str, Counts]:
    return dict(zip(seen.options, _counted(seen, list(seen.options.values())), strict=True))


def _solve(seen: Puzzle) -> Solution:
    members, offered = _counted(seen, seen.given), _offered(seen)
    signs = only(_shared(members), "total that the members share")
    wanted, things = _value(signs, members[0]), [Step(f"{layer}_counted") for layer in seen.layers]
    steps = [Step("tallied", things=things)]
    steps += [Step("member", place=f"given-{number}", counts=counts) for number, counts in enumerate(members, 1)]
    added, taken = ([thing for thing, sign in zip(things, signs, strict=True) if sign == way] for way in (1, -1))
    steps.append(Step("shared_less" if taken else "shared", added=added, taken=taken, value=wanted))
    steps += [Step("offered", letter=key, counts=each, value=_value(signs, each)) for key, each in offered.items()]
    fitting = [letter for letter, counts in offered.items() if _value(signs, counts) == wanted]
    return options.chosen(seen, fitting, steps, signs=dict(zip(seen.layers, signs, strict=True)))


def _edits(content: Puzzle, rng: Rng) -> Iterator[Puzzle]:
    """Every member's count of one layer goes up or down by one."""
    for layer, change in rng.shuffled(product(content.layers, (1, -1))):
        wanted = [count(figure, layer, content.size) + change for figure in content.given]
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
    runs = {signs: {_value(signs, counts) for counts in offered.values()} for signs in _totals(len(first))}
    likely = most({signs: min(run) - max(run) for signs, run in runs.items() if len(run) == len(offered)})
    return {key for key, counts in offered.items() for signs in likely if _value(signs, counts) == _value(signs, first)}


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
        Shortcut("adds all the counts", _adds_everything),
        Shortcut("the option that looks most like the members", lambda seen: options.likest(seen, seen.given)),
    ],
)
