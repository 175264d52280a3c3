"""The tasks that keep only the categories which reach some value in other panels."""

from collections.abc import Callable, Sequence
from typing import Any

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, Text
from trueink.tasks.charts.dashboard.content import Board
from trueink.tasks.charts.dashboard.sampling import LEVELS, sample
from trueink.tasks.charts.dashboard.scene import SCENE, Params
from trueink.tasks.charts.dashboard.solving import at_rank, band_of, label, passing, read_out

# The operands that name the measures of a question's conditions. Each has another for its least value.
_SLOTS = ("first", "second", "third")
# By level, how many categories meet each condition. It never varies, so a prompt's numbers tell nothing.
_PASSING = {1: 2, 2: 3, 3: 4, 4: 5, 5: 6}


def _conditions(board: Board, measures: Sequence[str], level: int) -> dict[str, Any]:
    asked: dict[str, Any] = {"band": band_of(board), **dict.fromkeys(_SLOTS, "none")}
    for slot, measure in zip(_SLOTS, measures, strict=False):
        asked |= {
            slot: measure,
            f"{slot}_least": sorted(board.measured(measure, asked["band"]).values())[-_PASSING[level]],
        }
    return asked


def _kept(board: Board, asked: Operands) -> tuple[list[str], list[Step]]:
    names, steps = board.names, []
    for slot in (slot for slot in _SLOTS if asked[slot] != "none"):
        measure, least = asked[slot], asked[f"{slot}_least"]
        steps.append(read_out(board, measure, asked["band"], names))
        names = [name for name in passing(board.measured(measure, asked["band"]), least) if name in names]
        steps.append(Step("kept", least=least, names=names))
    return names, steps


def _without(solve: Callable[..., Solution], *slots: str) -> Callable[..., Any]:
    """The answer with these conditions left out, if the question has them."""

    def guess(board: Board, **asked: Any) -> Any:
        return None if asked[slots[0]] == "none" else solve(board, **asked | dict.fromkeys(slots, "none")).answer

    return guess


def propose_overlap(rng: Rng, params: Params, count: int) -> tuple[Board, Operands]:
    """The categories that meet each condition are drawn first, so that just so many meet them all."""
    level, everyone = params.level, range(LEVELS[params.level].categories)
    measures = rng.sample(("bar", "share", "median"), 2) + ["hot"] * (level >= 4)
    order = rng.shuffled(everyone)
    common, others = order[:count], order[count:]
    while True:
        extras = [rng.sample(others, _PASSING[level] - count) for _ in measures]
        if not set(others).intersection(*extras):
            break
    ranks = {}
    for measure, extra in zip(measures, extras, strict=True):
        ranked = rng.shuffled([*common, *extra]) + rng.shuffled(each for each in others if each not in extra)
        ranks[measure] = [ranked.index(each) for each in everyone]
    board = sample(rng, params, ranks)
    return board, _conditions(board, measures, level)


def _raised(asked: Operands) -> Operands:
    return {name: value + 1 if name.endswith("_least") else value for name, value in asked.items()}


def count_categories(board: Board, **asked: Any) -> Solution:
    names, steps = _kept(board, asked)
    places = [label("bar", name) for name in names]
    return Solution(len(names), places, [*steps, Step("named_at", places=places)])


CATEGORY_PANEL_CONDITION_COUNT = Task(
    SCENE,
    "How many categories meet a condition in each of two or three panels?",
    count_categories,
    propose=propose_overlap,
    answer=Integer(levels=[range(1, 3), range(1, 4), range(1, 5), range(1, 5), range(1, 6)]),
    annotation="point_set",
    shortcuts=[
        *(Shortcut(f"leave out the {slot} condition", _without(count_categories, slot)) for slot in _SLOTS),
        Shortcut(
            "count in half of the categories", lambda board, **a: len(set(_kept(board, a)[0]) & {*board.names[::2]})
        ),
        Shortcut("miss those at the very limit", lambda board, **a: len(_kept(board, _raised(a))[0])),
    ],
)


_IQR_FILTERS = {1: (), 2: (), 3: ("bar", "share"), 4: ("share", "hot"), 5: ("hot",)}
_IQR_RANKS = {1: (1,), 2: (1, 2), 3: (2, 3), 4: (2, 3), 5: (3, 4)}


def _one_condition(rng: Rng, board: Board, measures: Sequence[str], level: int) -> dict[str, Any]:
    return _conditions(board, [rng.choice(measures)] if measures else [], level)


def ask_for_a_spread(rng: Rng, board: Board, params: Params) -> Operands:
    level = params.level
    return {**_one_condition(rng, board, _IQR_FILTERS[level], level), "rank": rng.choice(_IQR_RANKS[level])}


def rank_spreads(board: Board, **asked: Any) -> Solution:
    (names, steps), spreads = _kept(board, asked), board.measured("iqr")
    name = at_rank({each: spreads[each] for each in names}, asked["rank"])
    steps += [
        read_out(board, "iqr", (), names),
        Step("at_rank", rank=asked["rank"], name=name, place=label("iqr", name)),
    ]
    return Solution(name, f"quartiles-{name}", steps, options={each: f"quartiles-{each}" for each in board.names})


def _ranking(length: Callable[[Sequence[int]], int]) -> Callable[..., str]:
    def guess(board: Board, **asked: Any) -> str:
        fives = dict(board.panel("boxes").rows)
        return sorted(_kept(board, asked)[0], key=lambda name: -length(fives[name]))[int(asked["rank"]) - 1]

    return guess


IQR_EXTREMUM_LABEL = Task(
    SCENE,
    "Which category has the widest box, or the next in rank, of those that another panel selects?",
    rank_spreads,
    ask=ask_for_a_spread,
    answer=Text(),
    annotation="bbox",
    shortcuts=[
        Shortcut("leave out the condition", _without(rank_spreads, "first")),
        Shortcut("rank the whiskers' span", _ranking(lambda five: five[4] - five[0])),
        Shortcut("rank the upper quartiles", _ranking(lambda five: five[3])),
        Shortcut("rank the medians", _ranking(lambda five: five[2])),
    ],
)


def ask_for_cells(rng: Rng, board: Board, params: Params) -> Operands:
    """From level 3 another panel selects the rows."""
    return _one_condition(rng, board, ("bar", "share", "median") if params.level >= 3 else (), params.level)


def count_cells(board: Board, **asked: Any) -> Solution:
    (names, steps), found = _kept(board, asked), []
    steps.append(Step("colors", letter=board.letter("heat"), band=asked["band"]))
    for name, cells in board.panel("heat").rows:
        if name in names:
            weeks = [week for week, cell in enumerate(cells) if asked["band"][0] <= cell < asked["band"][1]]
            found += [f"week-{name}-{week}" for week in weeks]
            steps.append(Step("row_cells", name=name, place=label("hot", name), weeks=[week + 1 for week in weeks]))
    return Solution(len(found), found, steps)


def _a_colour_short(board: Board, **asked: Any) -> Any:
    low, high = asked["band"]
    return count_cells(board, **asked | {"band": (low + board.panel("heat").scale.step, high)}).answer


def _rows_in_the_same_places(board: Board, **asked: Any) -> int | None:
    if asked["first"] == "none":
        return None
    values = board.measured(asked["first"], asked["band"]).values()
    rows = (
        cells
        for value, (_, cells) in zip(values, board.panel("heat").rows, strict=True)
        if value >= asked["first_least"]
    )
    return sum(asked["band"][0] <= cell < asked["band"][1] for cells in rows for cell in cells)


COLORBAR_THRESHOLD_CELL_COUNT = Task(
    SCENE,
    "How many cells of the heat map lie in a range of its colour bar, in the rows that another panel selects?",
    count_cells,
    ask=ask_for_cells,
    answer=Integer(levels=[range(7, 14), range(13, 23), range(15, 26), range(27, 39), range(57, 70)]),
    annotation="bbox_set",
    shortcuts=[
        Shortcut("count in every row", _without(count_cells, "first")),
        Shortcut("take the rows in the same places", _rows_in_the_same_places),
        Shortcut("miss the lowest colour", _a_colour_short),
    ],
)
