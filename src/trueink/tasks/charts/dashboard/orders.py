"""The task that finds the panel whose order of the categories is least like that of the rest."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from trueink.authoring import Letter, Operands, Rng, Shortcut, Solution, Step, Task, least, most, only, require
from trueink.kit.placement import uniforms
from trueink.tasks.charts.dashboard.content import KINDS, LETTERS, Band, Board, edits
from trueink.tasks.charts.dashboard.sampling import LEVELS, sample
from trueink.tasks.charts.dashboard.scene import SCENE, Params
from trueink.tasks.charts.dashboard.solving import band_of, descending, label, read_out

_MEASURES = {KINDS[measure]: measure for measure in ("share", "bar", "median", "hot")}


class Disorder(NamedTuple):
    """Each panel is outvoted on `decoys` pairs, and the odd one on one more. A category strays under `reach` ranks."""

    decoys: int
    reach: float


# By level: how many ranks apart the only two categories are that trade places, or else how far all panels disagree.
_APART = {1: 3, 2: 2}
_DISORDERS = {3: Disorder(1, 7), 4: Disorder(1, 6), 5: Disorder(2, 6.5)}
_TRIES = 400
_ENDS = {"largest": slice(3), "smallest": slice(-3, None)}
Pair = tuple[str, str]


def _orders(board: Board, band: Band) -> dict[str, tuple[str, ...]]:
    """By letter, from the largest."""
    values = [board.measured(_MEASURES[panel.kind], band) for panel in board.panels]
    require(all(len(set(each.values())) == len(each) for each in values), "two categories tie")
    return {letter: tuple(descending(each)) for letter, each in zip(LETTERS, values, strict=True)}


def _outvoted(orders: Mapping[str, Sequence[str]]) -> dict[str, list[Pair]]:
    """By letter, the pairs of categories that all the other panels put the other way round."""
    pairs = {letter: list(combinations(order, 2)) for letter, order in orders.items()}
    votes = Counter(pair for own in pairs.values() for pair in own)
    return {letter: [pair for pair in own if votes[pair] == 1] for letter, own in pairs.items()}


def _disordered(rng: Rng, count: int, disorder: Disorder, letter: str) -> list[list[int]]:
    """For each panel, the categories' ranks. All stray from one order at random, so many pairs split them two and two.

    Among any three panels such a pair looks like one that is outvoted, and only the fourth tells which it is.
    """
    places = np.arange(count) + disorder.reach * uniforms(rng, _TRIES, len(LETTERS), count)
    ones, others = np.triu_indices(count, 1)
    above = places[..., ones] < places[..., others]
    votes = above.sum(axis=1, keepdims=True)
    outvoted = np.where(above, votes == 1, votes == len(LETTERS) - 1).sum(axis=2)
    fit = (outvoted.min(axis=1) == disorder.decoys) & (outvoted.sum(axis=1) == len(LETTERS) * disorder.decoys + 1)
    require(fit.any(), "no panel leads by just one pair")
    ranks: list[list[int]] = places[fit.argmax()].argsort(kind="stable").argsort().tolist()
    ranks.insert(LETTERS.index(letter), ranks.pop(outvoted[fit.argmax()].argmax()))
    return ranks


def propose_orders(rng: Rng, params: Params, letter: str) -> tuple[Board, Operands]:
    """All panels agree, and then categories trade their marks: two in the odd panel or, from level 3, some in each."""
    count = LEVELS[params.level].categories
    board = sample(rng, params, dict.fromkeys(_MEASURES.values(), rng.shuffled(range(count))))
    order, asked = descending(board.measured("bar")), {"band": band_of(board)}
    if apart := _APART.get(params.level):
        first = rng.randrange(count - apart)
        odd = board.panels[LETTERS.index(letter)].swapped(order[first], order[first + apart])
        return board.with_panels(odd), {**asked, "odd": "alone", "marked": "two"}
    for panel, ranks in zip(board.panels, _disordered(rng, count, _DISORDERS[params.level], letter), strict=True):
        marks = dict(panel.rows)
        moved = {name: marks[order[rank]] for name, rank in zip(order, ranks, strict=True)}
        board = board.with_panels(panel.with_rows(moved))
    guesses = [_counting_among(end, board, band_of(board)) for end in _ENDS.values()]
    require({letter} not in guesses, "one end of the order settles it")
    return board, {**asked, "odd": "outvoted most", "marked": "pairs"}


def find_odd_panel(board: Board, band: Band, odd: str) -> Solution:
    orders = _orders(board, band)
    outvoted = _outvoted(orders)
    letter = only(most({each: len(pairs) for each, pairs in outvoted.items()}), "panel that differs most")
    steps = [read_out(board, _MEASURES[panel.kind], band) for panel in board.panels]
    order = orders[letter]
    if odd == "alone":
        usual = only({orders[each] for each in LETTERS if each != letter}, "order of the other panels")
        steps.append(Step("odd", usual=usual, order=order, letter=letter))
        moved = [name for name, other in zip(usual, order, strict=True) if name != other]
    else:
        for each, pairs in outvoted.items():
            said = [Step("above", one=one, other=other) for one, other in pairs]
            steps.append(Step("outvoted", letter=each, order=orders[each], pairs=said, count=len(pairs)))
        steps.append(Step("outvoted_most", letter=letter))
        moved = list(dict.fromkeys(name for pair in outvoted[letter] for name in pair))
    places = [label(_MEASURES[board.panels[LETTERS.index(letter)].kind], name) for name in moved]
    steps.append(Step("out_of_place", places=places))
    return Solution(letter, places, steps, options={each: f"panel-{each}" for each in LETTERS})


def _passed_on(board: Board, rng: Rng, band: Band) -> Iterator[Board]:
    """A pair of the odd panel is put right, and another panel has it swapped. Those far apart in rank come first."""
    orders = _orders(board, band)
    letter, pairs = max(_outvoted(orders).items(), key=lambda each: len(each[1]))
    odd, rank = board.panels[LETTERS.index(letter)], orders[letter].index
    for pair in sorted(pairs, key=lambda pair: rank(pair[0]) - rank(pair[1])):
        for other in rng.shuffled(panel for panel in board.panels if panel is not odd):
            yield board.with_panels(odd.swapped(*pair), other.swapped(*pair))
    yield from edits(board, rng)


def _leaving_unread(kind: str, board: Board, band: Band) -> set[str]:
    """Of the other three, the one that most often differs from both the rest. If none leads, it is the unread one."""
    orders = _orders(board, band)
    del orders[board.letter(kind)]
    leaders = most({letter: len(pairs) for letter, pairs in _outvoted(orders).items()})
    return leaders if len(leaders) < len(orders) else {board.letter(kind)}


def _counting_among(ranks: slice, board: Board, band: Band) -> set[str]:
    """Only the pairs are counted that have a category of these ranks."""
    orders = _orders(board, band)
    return most(
        {
            letter: sum(not set(pair).isdisjoint(orders[letter][ranks]) for pair in pairs)
            for letter, pairs in _outvoted(orders).items()
        }
    )


def _judging_by(part: Callable[[Sequence[str]], Sequence[str]]) -> Callable[[Board, Band], set[str]]:
    def guess(board: Board, band: Band) -> set[str]:
        parts = {letter: tuple(part(order)) for letter, order in _orders(board, band).items()}
        return least({letter: list(parts.values()).count(own) for letter, own in parts.items()})

    return guess


def _alone(board: Board, band: Band) -> dict[str, list[float]]:
    """What each panel shows by itself: its kind, and how its values are spread, but not whose they are."""
    rows = {}
    for letter, panel in zip(LETTERS, board.panels, strict=True):
        values = sorted(board.measured(_MEASURES[panel.kind], band).values())
        closest = min(high - low for low, high in pairwise(values))
        rows[letter] = [list(_MEASURES).index(panel.kind), values[0] / values[-1], closest / values[-1]]
    return rows


INCONSISTENT_PANEL_LABEL = Task(
    SCENE,
    "Which panel ranks the categories most unlike the other three?",
    find_odd_panel,
    propose=propose_orders,
    version=3,
    edits=_passed_on,
    answer=Letter(LETTERS),
    annotation="point_set",
    features=_alone,
    shortcuts=[
        Shortcut("compare only the largest", _judging_by(lambda order: order[:1])),
        Shortcut("compare only the smallest", _judging_by(lambda order: order[-1:])),
        Shortcut("compare only the two extremes", _judging_by(lambda order: (order[0], order[-1]))),
        *(Shortcut(f"compare only the three {name}", partial(_counting_among, end)) for name, end in _ENDS.items()),
        *(Shortcut(f"leave the {kind} panel unread", partial(_leaving_unread, kind)) for kind in _MEASURES),
    ],
)
