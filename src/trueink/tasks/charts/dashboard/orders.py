"""The task that finds the panel whose order of the categories is least like that of the rest."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations, pairwise

from trueink.authoring import Letter, Operands, Rng, Shortcut, Solution, Step, Task, least, most, only, require
from trueink.tasks.charts.dashboard.content import KINDS, LETTERS, Band, Board
from trueink.tasks.charts.dashboard.sampling import LEVELS, sample
from trueink.tasks.charts.dashboard.scene import SCENE, Params
from trueink.tasks.charts.dashboard.solving import band_of, descending, label, read_out

_MEASURES = {KINDS[measure]: measure for measure in ("share", "bar", "median", "hot")}
# By level, the pairs that are swapped in every panel, so that the first disagreement found does not settle it.
_DECOYS = {1: 0, 2: 0, 3: 1, 4: 1, 5: 2}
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
    require(2 not in votes.values(), "the panels are evenly split on a pair")
    return {letter: [pair for pair in own if votes[pair] == 1] for letter, own in pairs.items()}


def _swaps(rng: Rng, level: int, letter: str) -> list[tuple[str, int, int]]:
    """Each is a panel's letter and two ranks. No two panels swap the same pair, and none moves a category twice."""
    count, decoys = LEVELS[level].categories, _DECOYS[level]
    if not decoys:
        apart = {1: 3, 2: 2}[level]
        first = rng.randrange(count - apart)
        return [(letter, first, first + apart)]
    owners = [letter, *LETTERS * decoys]
    owners = rng.shuffled(owners + [""] * (count - 1 - len(owners)))
    while any(one and one == other for one, other in pairwise(owners)):
        rng.shuffle(owners)
    return [(owner, rank, rank + 1) for rank, owner in enumerate(owners) if owner]


def propose_swaps(rng: Rng, params: Params, letter: str) -> tuple[Board, Operands]:
    """All panels agree, and then pairs of categories trade their marks: in the odd panel, one pair more."""
    count = LEVELS[params.level].categories
    board = sample(rng, params, dict.fromkeys(_MEASURES.values(), rng.shuffled(range(count))))
    order = descending(board.measured("bar"))
    for owner, one, other in _swaps(rng, params.level, letter):
        board = board.with_panels(board.panels[LETTERS.index(owner)].swapped(order[one], order[other]))
    odd, marked = ("outvoted most", "pairs") if _DECOYS[params.level] else ("alone", "two")
    return board, {"band": band_of(board), "odd": odd, "marked": marked}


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
    propose=propose_swaps,
    version=2,
    edits=_passed_on,
    answer=Letter(LETTERS),
    annotation="point_set",
    features=_alone,
    shortcuts=[
        Shortcut("compare only the largest", _judging_by(lambda order: order[:1])),
        Shortcut("compare only the smallest", _judging_by(lambda order: order[-1:])),
        Shortcut("compare only the two extremes", _judging_by(lambda order: (order[0], order[-1]))),
        Shortcut("compare only the three largest", partial(_counting_among, slice(3))),
        Shortcut("compare only the three smallest", partial(_counting_among, slice(-3, None))),
    ],
)
