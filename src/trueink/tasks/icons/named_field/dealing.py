"""Chooses the icons of a counting task, and then a question about them that has the wanted answer."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import cycle

from trueink.authoring import Rng
from trueink.tasks.icons.named_field.content import MOST_UNCROWDED

# What a count tells icons apart by, such as ("star", "red") or ("star", "inside"). A question names some traits too.
Traits = tuple[str, ...]
# Whether an icon has each trait that a question names.
Case = tuple[bool, ...]
# Whether an icon counts, given its case.
Rule = Callable[..., bool]
_HANDS = 60
# A case most often has just one icon. Unless such questions are thinned out, "add the two counts, less one" would pay.
_KEPT_WITH_A_LONE_ICON = 0.3
_LEAST_SHARE = 0.25


def deal(
    rng: Rng, kinds: Sequence[Traits], questions: Sequence[Traits], rule: Rule, total: int, answer: int
) -> tuple[list[Traits], Traits]:
    """A hand of `total` icons of these kinds, and one of the questions, for which the rule counts `answer` of them.

    The hand is dealt with no question in mind, so nothing in it marks the one that is asked. Only an answer that such
    hands hardly ever give, such as "all of them", has a hand made to order.
    """
    possible = {_case(kind, questions[0]) for kind in kinds}
    counted = {case for case in possible if rule(*case)}
    if total > MOST_UNCROWDED:
        return _crowd(rng, kinds, questions, counted, total, answer)
    for _ in range(_HANDS):
        hand = _hand(rng, kinds, total)
        groups = Counter(hand)
        for question in rng.shuffled(questions):
            cases: Counter[Case] = Counter()
            for kind, number in groups.items():
                cases[_case(kind, question)] += number
            # With an icon of every case, each part of the rule matters. A small answer cannot fill all that count.
            has_every_case = len(cases) == len(possible) - max(0, len(counted) - answer)
            if has_every_case and sum(cases[case] for case in counted) == answer:
                lone_icons = list(cases.values()).count(1)
                if rng.chance(_KEPT_WITH_A_LONE_ICON**lone_icons):
                    return hand, question

    question = rng.choice(questions)
    counting = [kind for kind in kinds if _case(kind, question) in counted]
    others = [kind for kind in kinds if kind not in counting]
    hand = _of_every_case(rng, counting, question, answer) + _of_every_case(rng, others, question, total - answer)
    return hand, question


def _crowd(
    rng: Rng, kinds: Sequence[Traits], questions: Sequence[Traits], counted: set[Case], total: int, answer: int
) -> tuple[list[Traits], Traits]:
    """The kinds get uneven shares, with no question in mind. The one whose share best suits the answer is asked."""
    shares = {kind: rng.uniform(_LEAST_SHARE, 1) for kind in kinds}
    wanted = sum(shares.values()) * answer / total
    counting = {question: [kind for kind in kinds if _case(kind, question) in counted] for question in questions}
    asked = min(
        rng.shuffled(questions), key=lambda question: abs(sum(map(shares.__getitem__, counting[question])) - wanted)
    )

    def drawn(among: Sequence[Traits], number: int) -> list[Traits]:
        by_share = rng.choices(among, [shares[kind] for kind in among], k=number)
        return [*_one_of_each_case(rng, among, asked), *by_share][:number]

    others = [kind for kind in kinds if kind not in counting[asked]]
    return drawn(counting[asked], answer) + drawn(others, total - answer), asked


def _case(kind: Traits, question: Traits) -> Case:
    return tuple([trait in kind for trait in question])


def _hand(rng: Rng, kinds: Sequence[Traits], total: int) -> list[Traits]:
    """Single icons, and groups of like ones. Were they dealt evenly, two counts would foretell their overlap."""
    hand: list[Traits] = []
    largest_group = round(math.sqrt(total)) + 2
    kind_after_kind = cycle(rng.shuffled(kinds))
    while len(hand) < total:
        hand += [next(kind_after_kind)] * (1 if rng.chance(0.4) else rng.randint(2, largest_group))
    return hand[:total]


def _of_every_case(rng: Rng, kinds: Sequence[Traits], question: Traits, total: int) -> list[Traits]:
    """A hand that begins with one icon of each case, as far as its total allows."""
    return [*_one_of_each_case(rng, kinds, question), *_hand(rng, kinds, total)][:total]


def _one_of_each_case(rng: Rng, kinds: Sequence[Traits], question: Traits) -> list[Traits]:
    return list({_case(kind, question): kind for kind in rng.shuffled(kinds)}.values())
