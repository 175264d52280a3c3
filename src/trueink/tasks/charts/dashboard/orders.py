"""The task that finds the one panel whose order of the categories is not that of the rest."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise

from trueink.authoring import Letter, Operands, Rng, Shortcut, Solution, Step, Task, least, only, require
from trueink.tasks.charts.dashboard.content import KINDS, LETTERS, Band, Board
from trueink.tasks.charts.dashboard.sampling import LEVELS, sample
from trueink.tasks.charts.dashboard.scene import SCENE, Params
from trueink.tasks.charts.dashboard.solving import band_of, descending, label, read_out

_MEASURES = {KINDS[measure]: measure for measure in ("share", "bar", "median", "hot")}


def _orders(board: Board, band: Band) -> dict[str, tuple[str, ...]]:
    """By letter, from the largest."""
    values = [board.measured(_MEASURES[panel.kind], band) for panel in board.panels]
    require(all(len(set(each.values())) == len(each) for each in values), "two categories tie")
    return {letter: tuple(descending(each)) for letter, each in zip(LETTERS, values, strict=True)}


def _out_of_place(orders: Mapping[str, Sequence[str]]) -> list[str]:
    return [names[0] for names in zip(*orders.values(), strict=True) if len(set(names)) > 1]


def propose_one_swap(rng: Rng, params: Params, letter: str) -> tuple[Board, Operands]:
    """All panels agree, and then two categories trade their marks in one: far apart in rank, or from level 3 next."""
    count = LEVELS[params.level].categories
    board = sample(rng, params, dict.fromkeys(_MEASURES.values(), rng.shuffled(range(count))))
    order, apart = descending(board.measured("bar")), {1: 3, 2: 2}.get(params.level, 1)
    first, odd = rng.randrange(count - apart), board.panels[LETTERS.index(letter)]
    return board.with_panels(odd.swapped(order[first], order[first + apart])), {"band": band_of(board)}


def find_odd_panel(board: Board, band: Band) -> Solution:
    orders = _orders(board, band)
    usual = Counter(orders.values()).most_common(1)[0][0]
    letter = only((each for each, order in orders.items() if order != usual), "panel that differs")
    steps = [read_out(board, _MEASURES[panel.kind], band) for panel in board.panels]
    steps.append(Step("odd", usual=usual, order=orders[letter], letter=letter))
    kind = board.panels[LETTERS.index(letter)].kind
    places = [label(_MEASURES[kind], name) for name in _out_of_place(orders)]
    steps.append(Step("out_of_place", places=places))
    return Solution(letter, places, steps, options={each: f"panel-{each}" for each in LETTERS})


def _passed_on(board: Board, rng: Rng, band: Band) -> Iterator[Board]:
    """The odd panel is put right, and another has the same two categories swapped."""
    orders, letter = _orders(board, band), find_odd_panel(board, band).answer
    odd = board.panels[LETTERS.index(str(letter))]
    pair = _out_of_place(orders)
    for other in rng.shuffled(panel for panel in board.panels if panel is not odd):
        yield board.with_panels(odd.swapped(*pair), other.swapped(*pair))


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
    "Which panel ranks the categories in another order than the other three?",
    find_odd_panel,
    propose=propose_one_swap,
    edits=_passed_on,
    answer=Letter(LETTERS),
    annotation="point_set",
    features=_alone,
    shortcuts=[
        Shortcut("compare only the largest", _judging_by(lambda order: order[:1])),
        Shortcut("compare only the smallest", _judging_by(lambda order: order[-1:])),
        Shortcut("compare only the two extremes", _judging_by(lambda order: (order[0], order[-1]))),
    ],
)
