"""How many of a split's samples each task gets, and at which levels. Every count is an exact share, rounded."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from trueink.engine.registry import find


class Claim(NamedTuple):
    task: str
    weight: float
    levels: tuple[int, ...]


class Allotment(NamedTuple):
    """For each claim: its weight as a whole number, its samples, and the levels that they go through in turn."""

    shares: list[int]
    counts: list[int]
    level_cycles: list[list[int]]


class _Cycle(NamedTuple):
    """A claim's levels: those that its last, partial, cycle reaches, and the rest."""

    reached: list[int]
    rest: list[int]


def whole_shares(weights: Sequence[float | Fraction]) -> list[int]:
    """The smallest whole numbers in the ratio of the weights."""
    exact = [Fraction(str(weight)) for weight in weights]
    unit = Fraction(math.gcd(*(w.numerator for w in exact)), math.lcm(*(w.denominator for w in exact)))
    return [int(weight / unit) for weight in exact]


@lru_cache(maxsize=4)  # Every shard of a split asks the same.
def allotted(claims: tuple[Claim, ...], total: int) -> Allotment:
    shares = whole_shares([claim.weight for claim in claims])
    whole = sum(shares)
    exact = [Fraction(total * share, whole) for share in shares]
    counts = _counts(claims, exact, total)
    return Allotment(shares, counts, _level_cycles(claims, exact, counts))


def _counts(claims: Sequence[Claim], exact: Sequence[Fraction], total: int) -> list[int]:
    """Claims with the same levels get their exact share together too."""
    by_levels: dict[tuple[int, ...], list[int]] = defaultdict(list)
    for which, claim in enumerate(claims):
        by_levels[tuple(sorted(claim.levels))].append(which)
    groups = list(by_levels.values())
    group_totals = _largest_remainders([sum((exact[which] for which in group), Fraction()) for group in groups], total)

    rounded = [math.floor(count) for count in exact]
    rounded_up: Counter[str] = Counter()  # by task, scene and domain
    for group, group_total in zip(groups, group_totals, strict=True):
        spare = group_total - sum(rounded[which] for which in group)
        spread = _spread_out(group, claims, rounded_up)
        for which in sorted(spread, key=lambda which: -(exact[which] % 1))[:spare]:
            rounded[which] += 1
            rounded_up.update(_families(claims[which]))
    return rounded


def _largest_remainders(exact: Sequence[Fraction], total: int) -> list[int]:
    rounded = [math.floor(count) for count in exact]
    for which in sorted(range(len(exact)), key=lambda which: -(exact[which] % 1))[: total - sum(rounded)]:
        rounded[which] += 1
    return rounded


def _families(claim: Claim) -> tuple[str, str, str]:
    entry = find(claim.task)
    return entry.id, f"{entry.domain}/{entry.scene}", entry.domain


def _spread_out(group: Sequence[int], claims: Sequence[Claim], served: Counter[str]) -> list[int]:
    """The group in an order where domains take turns, and scenes within them. Tasks already served come last."""
    families = {which: _families(claims[which]) for which in group}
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


def _level_cycles(claims: Sequence[Claim], exact: Sequence[Fraction], counts: Sequence[int]) -> list[list[int]]:
    """The order in which each claim goes through its levels. Its last, partial, cycle fills those most in want."""
    wanted: dict[int, Fraction] = defaultdict(Fraction)
    for claim, share, count in zip(claims, exact, counts, strict=True):
        for level in claim.levels:
            wanted[level] += share / len(claim.levels) - count // len(claim.levels)

    cycles = []
    for which, claim in enumerate(claims):
        # Neighbours start at different levels, so that the first rows of a split are a fair mix too.
        first = which % len(claim.levels)
        cycle = _Cycle([], [*claim.levels[first:], *claim.levels[:first]])
        for _ in range(counts[which] % len(claim.levels)):
            level = max(cycle.rest, key=wanted.__getitem__)
            cycle.rest.remove(level)
            cycle.reached.append(level)
            wanted[level] -= 1
        cycles.append(cycle)
    while trades := _evening_trades(cycles, wanted):
        for cycle, given_up, taken in trades:
            cycle.reached[cycle.reached.index(given_up)] = taken
            cycle.rest[cycle.rest.index(taken)] = given_up
            wanted[given_up] += 1
            wanted[taken] -= 1
    return [cycle.reached + cycle.rest for cycle in cycles]


def _evening_trades(cycles: Sequence[_Cycle], wanted: Mapping[int, Fraction]) -> list[tuple[_Cycle, int, int]]:
    """Where lists of levels overlap: a chain of trades that moves a sample to a level in more want, if there is one."""
    traders = {(given_up, taken): cycle for cycle in cycles for given_up in cycle.reached for taken in cycle.rest}
    for start in sorted(wanted):
        chains: dict[int, list[tuple[_Cycle, int, int]]] = {start: []}
        found = [start]
        for level in found:  # which grows, as a breadth-first search
            if wanted[level] > wanted[start] + 1:
                return chains[level]
            for taken in sorted(wanted):
                if taken not in chains and (level, taken) in traders:
                    chains[taken] = [*chains[level], (traders[level, taken], level, taken)]
                    found.append(taken)
    return []
