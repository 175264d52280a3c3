"""With no reference: the only figure that has no copy, and the only two that are the same."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import NamedTuple

from trueink.authoring import Items, Operands, Rng, Shortcut, Solution, Step, Task, Text, least, most, only, require
from trueink.tasks.icons.lookalike_grid.content import Sheet, by_ink, identity, most_typical
from trueink.tasks.icons.lookalike_grid.rings import (
    close_relatives,
    couples,
    family,
    fills_of,
    holds,
    in_words,
    neighbours_of,
    runs,
    shapes_of,
    swapped,
    typicality,
)
from trueink.tasks.icons.lookalike_grid.scene import SCENE, Params


class Crowd(NamedTuple):
    figures: int
    couples: int
    groups: int


CROWDS = (Crowd(5, 2, 1), Crowd(9, 3, 2), Crowd(20, 4, 6), Crowd(49, 4, 13), Crowd(63, 5, 24))
MANY_GROUPS, SHARED_RUN = 3, 4
FIGURES, COUPLES = (4, 7, 13, 32, 63), (2, 3, 5, 5, 5)


def propose_odd(rng: Rng, params: Params, aim: float) -> tuple[Sheet, Operands]:
    """Among many groups, no short run of tips is the odd one's alone, and it is neither most nor least typical."""
    crowd = CROWDS[params.level - 1]
    rings = rng.shuffled(family(couples(rng, crowd.couples)))
    usual, unused = rings[: crowd.groups], rings[crowd.groups :]
    if crowd.groups >= MANY_GROUPS:
        common = {run for ring in usual for run in runs(ring, SHARED_RUN)}
        neighbours = set(map(neighbours_of, usual))
        unused = [ring for ring in unused if runs(ring, SHARED_RUN) <= common and neighbours_of(ring) in neighbours]
        require(unused, "a short run, or its neighbouring tips, would give the odd one away")
    more = rng.choices(usual, [rng.random() ** 2 for _ in usual], k=crowd.figures - 1 - 2 * crowd.groups)
    figures = rng.shuffled(usual * 2 + more)
    place = int(aim * crowd.figures)
    figures.insert(place, unused[0])
    if crowd.groups >= MANY_GROUPS:
        scores = typicality(figures)
        require(min(scores) < scores[place] < max(scores), "the odd one is the most or the least typical")
    return Sheet.of(figures), {}


def _groups(sheet: Sheet, trait: Callable[[str], object] = str) -> list[list[str]]:
    """The figures' numbers, grouped by a trait of their rings."""
    groups: dict[object, list[str]] = {}
    for number, ring in sheet.numbered.items():
        groups.setdefault(trait(ring), []).append(number)
    return list(groups.values())


def _odd_one(sheet: Sheet) -> str:
    return only((group[0] for group in _groups(sheet) if len(group) == 1), "figure with no copy")


def with_another_odd_one(sheet: Sheet, rng: Rng) -> Iterator[Sheet]:
    """The odd one becomes a copy, and another figure has two neighbouring tips swapped."""
    odd = _odd_one(sheet)
    for number, ring in rng.shuffled(sheet.numbered.items()):
        for at in rng.shuffled(range(len(ring))):
            yield sheet.having(odd, ring).having(number, swapped(ring, at))


def find_odd_one(sheet: Sheet) -> Solution:
    odd = _odd_one(sheet)
    steps = [Step("clockwise")]
    steps += [Step("same", numbers=g, tips=in_words(sheet.numbered[g[0]])) for g in _groups(sheet) if len(g) > 1]
    steps.append(Step("odd", number=odd, figure=f"figure-{odd}", tips=in_words(sheet.numbered[odd])))
    return Solution(odd, f"figure-{odd}", steps, options=sheet.options)


def _rarest_in(sheet: Sheet, trait: Callable[[str], object]) -> set[str]:
    return least({number: len(group) for group in _groups(sheet, trait) for number in group})


def _least_typical(sheet: Sheet) -> set[str]:
    return least(dict(zip(sheet.numbered, typicality(sheet.figures), strict=True)))


def _among_many(guess: Callable[[Sheet], set[str]]) -> Callable[[Sheet], set[str] | None]:
    """Beside one or two groups, to be untypical is to be the odd one. Only among more is typicality blind."""
    return lambda sheet: guess(sheet) if len(set(sheet.figures)) > MANY_GROUPS else None


def _by_the_rarest_run(length: int) -> Shortcut:
    def guess(sheet: Sheet) -> set[str]:
        own = {number: runs(ring, length) for number, ring in sheet.numbered.items()}
        times = Counter(run for each in own.values() for run in each)
        return least({number: min(times[run] for run in each) for number, each in own.items()})

    return Shortcut(f"the rarest run of {length} tips", guess)


def _by_a_run(sheet: Sheet) -> set[str]:
    return _rarest_in(sheet, lambda ring: holds(ring, sheet.figures[0][:3]))


ODD_ONE_LABEL = Task(
    SCENE,
    "Which is the only figure that has no turned copy?",
    find_odd_one,
    answer=Text(shown_as="2"),
    annotation="bbox",
    propose=propose_odd,
    edits=with_another_odd_one,
    identity=identity,
    shortcuts=(
        Shortcut("ink area or colour histogram", by_ink, blind=True),
        Shortcut("the most typical option", _among_many(most_typical), blind=True),
        Shortcut("the least typical option", _among_many(_least_typical), blind=True),
        _by_the_rarest_run(3),
        _by_the_rarest_run(4),
        Shortcut("only fills compared", lambda sheet: _rarest_in(sheet, fills_of)),
        Shortcut("only shapes compared", lambda sheet: _rarest_in(sheet, shapes_of)),
        Shortcut("neighbouring tips compared without their handedness", lambda sheet: _rarest_in(sheet, neighbours_of)),
        Shortcut("only 3 arms compared", _by_a_run),
    ),
    version=2,
)


def propose_twins(rng: Rng, params: Params, _: float) -> tuple[Sheet, Operands]:
    rings = close_relatives(rng, FIGURES[params.level - 1] - 1, COUPLES[params.level - 1], params.level)
    return Sheet.of(rng.shuffled([*rings, rings[0]])), {}


def _pairs_alike_in(sheet: Sheet, trait: Callable[[str], object]) -> set[tuple[str, str]]:
    traits = {number: trait(ring) for number, ring in sheet.numbered.items()}
    return {(first, second) for first, second in combinations(traits, 2) if traits[first] == traits[second]}


def with_another_twin(sheet: Sheet, rng: Rng) -> Iterator[Sheet]:
    twin = rng.choice(only(_pairs_alike_in(sheet, str), "pair"))
    for ring in rng.shuffled(sheet.figures):
        yield sheet.having(twin, ring)


def find_twins(sheet: Sheet) -> Solution:
    first, second = only(_pairs_alike_in(sheet, str), "pair of figures that are the same")
    ring, figures = sheet.numbered[first], [f"figure-{first}", f"figure-{second}"]
    steps = [
        Step("by_fills", groups=[Step("group", numbers=numbers) for numbers in _groups(sheet, fills_of)]),
        Step("twins", first=first, second=second, figures=figures, tips=in_words(ring)),
    ]
    return Solution((first, second), figures, steps, among=math.comb(len(sheet.figures), 2))


def _most_typical_pair(sheet: Sheet) -> set[tuple[str, str]]:
    scores = dict(zip(sheet.numbered, typicality(sheet.figures), strict=True))
    return most({(first, second): scores[first] + scores[second] for first, second in combinations(scores, 2)})


TWIN_PAIR_LABEL = Task(
    SCENE,
    "Which two figures are the same, apart from a turn?",
    find_twins,
    answer=Items(ordered=False, shown_as=("1", "2")),
    annotation="bbox_set",
    propose=propose_twins,
    edits=with_another_twin,
    identity=identity,
    shortcuts=(
        Shortcut("ink area or colour histogram", lambda sheet: _pairs_alike_in(sheet, sorted), blind=True),
        Shortcut("the two most typical figures", _most_typical_pair),
        Shortcut("only shapes compared", lambda sheet: _pairs_alike_in(sheet, shapes_of)),
        Shortcut("only fills compared", lambda sheet: _pairs_alike_in(sheet, fills_of)),
        Shortcut("neighbouring tips compared without their handedness", lambda s: _pairs_alike_in(s, neighbours_of)),
    ),
    version=2,
)
