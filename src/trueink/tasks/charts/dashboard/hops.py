"""The tasks that find a category in one panel, and carry it to another."""

from collections.abc import Callable
from typing import Any

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.charts.dashboard.content import KINDS, Band, Board
from trueink.tasks.charts.dashboard.scene import SCENE, Params
from trueink.tasks.charts.dashboard.solving import at_rank, band_of, label, read_out
from trueink.wording.slots import as_sum

# By level: the measures that may be ranked, and the ranks that are asked for.
_SOURCES = {1: ("bar",), 2: ("bar", "share", "median"), 3: tuple(KINDS), 4: ("iqr", "hot", "share"), 5: ("hot",)}
_RANKS = {1: (1,), 2: (1, 2), 3: (2, 3), 4: (3, 4), 5: (4, 5, 6, 7)}


def _ranked(board: Board, source: str, rank: int, band: Band) -> tuple[str, list[Step]]:
    name = at_rank(board.measured(source, band), rank)
    return name, [read_out(board, source, band), Step("at_rank", rank=rank, name=name, place=label(source, name))]


def ask_for_hops(rng: Rng, board: Board, params: Params) -> Operands:
    """Each hop is to another panel. From level 4 there is one more."""
    source = rng.choice(_SOURCES[params.level])
    measures = [each for each in KINDS if each != "hot" and (params.level > 2 or each != "iqr")]
    target = rng.choice([each for each in measures if KINDS[each] != KINDS[source]])
    others = [each for each in measures if KINDS[each] not in (KINDS[source], KINDS[target])]
    via = rng.choice(others) if params.level >= 4 else "none"
    return {
        "source": source,
        "rank": rng.choice(_RANKS[params.level]),
        "via": via,
        "target": target,
        "band": band_of(board),
    }


def hop(board: Board, source: str, rank: int, via: str, target: str, band: Band) -> Solution:
    first, steps = _ranked(board, source, rank, band)
    name, values = first, board.measured(target)
    if via != "none":
        between = board.measured(via)
        require(list(between.values()).count(between[first]) == 1, "two categories tie")
        name = at_rank({each: -value for each, value in between.items() if value > between[first]}, 1)
        steps += [read_out(board, via, band), Step("next_up", first=first, name=name, place=label(via, name))]
    marks = {"source": label(source, first), "target": label(target, name)}
    steps.append(read_out(board, target, band, [name]))
    return Solution(values[name], marks, steps, options=sorted(set(values.values())))


def _in_the_same_place(board: Board, source: str, rank: int, target: str, band: Band) -> int:
    values = board.measured(source, band)
    return list(board.measured(target).values())[list(values).index(at_rank(values, rank))]


def _hop_with(**changes: Any) -> Callable[..., Any]:
    return lambda board, query_id, **asked: hop(board, **{**asked, **changes}).answer


SOURCE_RANK_TARGET_VALUE = Task(
    SCENE,
    "What does one panel show for the category that comes at a given rank in another?",
    hop,
    ask=ask_for_hops,
    answer=Integer(among=8),
    annotation="point_map",
    shortcuts=[
        Shortcut("rank the last panel", lambda board, target, rank: sorted(board.measured(target).values())[-rank]),
        Shortcut("take the same place in the last panel", _in_the_same_place),
        Shortcut("take the largest", _hop_with(rank=1)),
        Shortcut("take the next in rank", lambda board, rank, **asked: _hop_with(rank=rank + 1)(board, **asked)),
        Shortcut(
            "skip the middle hop", lambda board, via, **a: None if via == "none" else _hop_with(via="none")(board, **a)
        ),
    ],
)


def ask_for_a_share(rng: Rng, board: Board, params: Params) -> Operands:
    """From level 4 the category is not named, but found by its rank in a third panel."""
    if params.level < 4:
        return {"found_by": "name", "name": rng.choice(board.names)}
    found_by = "hot" if params.level == 5 else "iqr"
    return {"found_by": found_by, "rank": rng.choice(_RANKS[params.level]), "band": band_of(board)}


def share_out(board: Board, found_by: str, name: str = "", rank: int = 0, band: Band = ()) -> Solution:
    name, steps = (name, []) if name else _ranked(board, found_by, rank, band)
    bars, share = board.measured("bar"), board.measured("share")[name]
    total = sum(bars.values())
    require(total * share % 100 != 50, "the result could be rounded either way")
    answer = round(total * share / 100)
    worked = Step("share_out", terms=as_sum(bars.values()), total=total, share=share, exact=total * share / 100)
    steps = [*steps, read_out(board, "share", band, [name]), read_out(board, "bar", band), worked]
    marks = {"slice": [f"arc-{name}"], "bars": [f"end-{each}" for each in bars]}
    return Solution(answer, marks, steps, findings={"category": name})


def _of_the_category(guess: Callable[[dict[str, int], dict[str, int], str], float]) -> Callable[..., int]:
    def guessed(board: Board, query_id: str, **asked: Any) -> int:
        name = share_out(board, **asked).findings["category"]
        return round(guess(board.measured("bar"), board.measured("share"), name))

    return guessed


SHARE_TIMES_TOTAL_VALUE = Task(
    SCENE,
    "What would a category get, if the bars' total were shared out as in the pie?",
    share_out,
    ask=ask_for_a_share,
    answer=Integer(among=30),
    annotation="point_set_map",
    shortcuts=[
        Shortcut("its own bar", _of_the_category(lambda bars, shares, name: bars[name])),
        Shortcut("its share alone", _of_the_category(lambda bars, shares, name: shares[name])),
        Shortcut("its share of its own bar", _of_the_category(lambda bars, shares, n: bars[n] * shares[n] / 100)),
        Shortcut("an even share", lambda board: round(sum(board.measured("bar").values()) / len(board.names))),
    ],
)
