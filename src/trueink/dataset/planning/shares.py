"""How many of a split's samples each source gets, and at which levels. Every count is an exact share, rounded."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction

from trueink.dataset.planning.recipe import Source
from trueink.engine.registry import find


def whole_shares(weights: Sequence[float | Fraction]) -> list[int]:
    """The smallest whole numbers in the ratio of the weights."""
    exact = [Fraction(str(weight)) for weight in weights]
    unit = Fraction(math.gcd(*(w.numerator for w in exact)), math.lcm(*(w.denominator for w in exact)))
    return [int(weight / unit) for weight in exact]


def exact_counts(sources: Sequence[Source], total: int) -> list[Fraction]:
    shares = whole_shares([source.weight for source in sources])
    whole = sum(shares)
    return [Fraction(total * share, whole) for share in shares]


def counts(sources: Sequence[Source], total: int) -> list[int]:
    """The samples of each source. Sources with the same levels get their exact share together too."""
    exact = exact_counts(sources, total)
    by_levels: dict[tuple[int, ...], list[int]] = defaultdict(list)
    for which, source in enumerate(sources):
        by_levels[tuple(sorted(source.levels))].append(which)
    groups = list(by_levels.values())
    group_totals = _largest_remainders([sum((exact[which] for which in group), Fraction()) for group in groups], total)

    rounded = [math.floor(count) for count in exact]
    rounded_up: Counter[str] = Counter()  # by task, scene and domain
    for group, group_total in zip(groups, group_totals, strict=True):
        spare = group_total - sum(rounded[which] for which in group)
        spread = _spread_out(group, sources, rounded_up)
        for which in sorted(spread, key=lambda which: -(exact[which] % 1))[:spare]:
            rounded[which] += 1
            rounded_up.update(_families(sources[which]))
    return rounded


def _largest_remainders(exact: Sequence[Fraction], total: int) -> list[int]:
    rounded = [math.floor(count) for count in exact]
    for which in sorted(range(len(exact)), key=lambda which: -(exact[which] % 1))[: total - sum(rounded)]:
        rounded[which] += 1
    return rounded


def _families(source: Source) -> tuple[str, str, str]:
    entry = find(source.task)
    return entry.id, f"{entry.domain}/{entry.scene}", entry.domain


def _spread_out(group: Sequence[int], sources: Sequence[Source], served: Counter[str]) -> list[int]:
    """The group in an order where domains take turns, and scenes within them. Tasks already served come last."""
    families = {which: _families(sources[which]) for which in group}
    order, turns = list(group), Counter(served)
    task_turn: dict[int, int] = {}
    for depth in range(3):  # by task, scene and then domain: each stable sort keeps the turns within the one before
        turn = {}
        for which in order:
            turn[which] = turns[families[which][depth]]
            turns[families[which][depth]] += 1
        task_turn = task_turn or turn
        order.sort(key=lambda which: (task_turn[which], turn[which]))
    return order


def level_cycles(sources: Sequence[Source], total: int, counts: Sequence[int]) -> list[list[int]]:
    """The order in which each source goes through its levels. Its last, partial, cycle fills those most in want."""
    wanted: dict[int, Fraction] = defaultdict(Fraction)
    for source, exact, count in zip(sources, exact_counts(sources, total), counts, strict=True):
        for level in source.levels:
            wanted[level] += exact / len(source.levels) - count // len(source.levels)

    cycles: list[list[int]] = [[] for _ in sources]
    for which in sorted(range(len(sources)), key=lambda which: len(sources[which].levels)):  # least choice first
        levels = list(sources[which].levels)
        # Neighbours start at different levels, so that the first rows of a split are a fair mix too.
        first = which % len(levels)
        levels = levels[first:] + levels[:first]
        for _ in range(counts[which] % len(levels)):
            level = max(levels, key=wanted.__getitem__)
            levels.remove(level)
            wanted[level] -= 1
            cycles[which].append(level)
        cycles[which] += levels
    return cycles
