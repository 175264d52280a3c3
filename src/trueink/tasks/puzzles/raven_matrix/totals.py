"""Totals of a figure's counts, and the counts of a group and its options, in which other totals nearly fit too."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import permutations, product

from trueink.authoring import Reject, Rng, require

# A total adds each layer's count, subtracts it, or leaves it out.
Signs = tuple[int, ...]
Counts = tuple[int, ...]
# The values of the total that the members share, and of a rival total.
Values = tuple[int, int]
# The counts of the members, and those of the options.
Tallies = tuple[list[Counts], list[Counts]]
_SMALL_GROUP, _LARGE_GROUP, _GROUPS_TRIED = 6, 9, 40
# The four totals that two values make: each alone, their sum and their difference.
_LINES = ((1, 0), (0, 1), (1, 1), (1, -1))


@cache
def every_total(layers: int) -> list[Signs]:
    """Of a total and its negative, the one that adds more counts, or else adds the earlier one."""
    every = product((1, 0, -1), repeat=layers)
    return [signs for signs in every if (sum(signs), signs) > (-sum(signs), tuple(-sign for sign in signs))]


def value_of(signs: Signs, counts: Counts) -> int:
    return sum(sign * each for sign, each in zip(signs, counts, strict=True))


def shared_totals(members: Sequence[Counts]) -> list[Signs]:
    return [signs for signs in every_total(len(members[0])) if len({value_of(signs, each) for each in members}) == 1]


@cache
def _by_values(signs: Signs, rival: Signs, counts: range) -> dict[Values, list[Counts]]:
    found: dict[Values, list[Counts]] = {}
    for each in product(counts, repeat=len(signs)):
        found.setdefault((value_of(signs, each), value_of(rival, each)), []).append(each)
    return found


def _middle_run(rng: Rng, values: Collection[int], many: int) -> list[int]:
    start = (len(values) - many + rng.randint(0, 1)) // 2
    return sorted(values)[start : start + many]


def _offers(rng: Rng, possible: Collection[Values], many: int) -> list[Values]:
    """They are consecutive in both totals, so the options do not tell which of the two the members share."""
    runs = [rng.shuffled(_middle_run(rng, {pair[side] for pair in possible}, many)) for side in (0, 1)]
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
        members = [rng.choice(ways[pair]) for pair in rng.shuffled([usual] * (_SMALL_GROUP - 1) + [exception])]
        if len(shared_totals(members)) == 1:
            return members
    raise Reject("the members share a second total")


def with_one_rival(rng: Rng, layers: int, counts: range, many: int, right: int) -> Tallies:
    """The members share a single count. Of `many` options, the one at `right` has it too."""
    totals = rng.shuffled(each for each in every_total(layers) if sum(map(abs, each)) == 1)
    # One layer has only one total, which is then its own rival.
    ways = _by_values(totals[0], totals[-1], counts)
    offers = _offers(rng, ways, many)
    return _members(rng, ways, offers, offers[right]), [rng.choice(ways[pair]) for pair in offers]


def with_three_rivals(rng: Rng, counts: range, many: int, right: int) -> Tallies:
    """All members but one agree in one count and in a total of the other two, and so in four totals.

    Each of the four suits another option. Only the remaining member tells which holds.
    """
    single = rng.randrange(3)
    double = rng.choice([each for each in every_total(3) if sum(map(abs, each)) == 2 and not each[single]])
    ways = _by_values(double, tuple(int(layer == single) for layer in range(3)), counts)
    across, down = (_middle_run(rng, {pair[side] for pair in ways}, many) for side in (0, 1))
    offers = rng.shuffled((across[x], down[y]) for x, y in enumerate(rng.choice(_queens(many))))
    usual, line = rng.choice(_crossings(offers)[offers[right]])
    exceptions = [pair for pair in ways if pair != usual and value_of(line, pair) == value_of(line, usual)]
    for _ in range(_GROUPS_TRIED):
        pairs = rng.shuffled([usual] * (_LARGE_GROUP - 1) + [rng.choice(exceptions)])
        if len(shared_totals(members := [rng.choice(ways[pair]) for pair in pairs])) == 1:
            return members, [rng.choice(ways[pair]) for pair in offers]
    raise Reject("the members share a second total")


def _crossings(offers: Sequence[Values]) -> dict[Values, list[tuple[Values, Signs]]]:
    """The values at which the four totals suit four different offers. Each is listed under those, with the total."""
    suited = {line: {value_of(line, offer): offer for offer in offers} for line in _LINES}
    found: dict[Values, list[tuple[Values, Signs]]] = {offer: [] for offer in offers}
    for pair in product(sorted(x for x, _ in offers), sorted(y for _, y in offers)):
        if pair not in offers and all(value_of(line, pair) in suited[line] for line in _LINES):
            for line in _LINES:
                found[suited[line][value_of(line, pair)]].append((pair, line))
    return found


@cache
def _queens(many: int) -> list[tuple[int, ...]]:
    """Like queens that do not attack, these offers differ in all four totals. Any one of them can be the answer."""
    return [
        rows
        for rows in permutations(range(many))
        if all(len({x + sign * y for x, y in enumerate(rows)}) == many for sign in (1, -1))
        and all(_crossings(list(enumerate(rows))).values())
    ]
