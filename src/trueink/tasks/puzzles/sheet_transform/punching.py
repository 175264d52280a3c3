"""Folded paper is punched. How many holes has it, where do they point, and in what order do the layers lie?"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from trueink.authoring import Integer, Items, Operands, Rng, Shortcut, Solution, Step, Task, only, require
from trueink.tasks.puzzles.sheet_transform.content import Punched, name, names, places
from trueink.tasks.puzzles.sheet_transform.folds import ROUND, WAYS, Cell, Folds, Holes, folded, opened, stacks
from trueink.tasks.puzzles.sheet_transform.scene import SCENE, SIZES, Params, random_folds, told

# By level: the round punches, the pointed ones, and the fewest layers under a single punch.
_ROUND, _POINTED, _DEEP = ((1, 4), (2, 4), (3, 5), (4, 6), (9, 12)), (1, 2, 3, 4, 9), (2, 3, 4, 5, 8)
_WAY_NAMES = {way: words for words, way in WAYS.items()}
_PUNCHINGS_TRIED = 12


def _paper(rng: Rng, level: int) -> tuple[Punched, dict[Cell, int]]:
    """Folded paper with no hole yet, and the layers of each cell that can be punched."""
    size, folds = SIZES[level - 1], random_folds(rng, level)
    piles = stacks(size, folds)
    return Punched(size, folds, {}), {cell: len(piles[cell]) for cell in sorted(folded(size, folds).whole)}


def _holes(seen: Punched) -> Holes:
    return opened(seen.size, seen.folds, seen.punches)[-1]


def _listed(holes: Holes) -> list[str]:
    return [name(cell) if way == ROUND else f"{name(cell)} ({_WAY_NAMES[way]})" for cell, way in sorted(holes.items())]


def _opening(seen: Punched) -> list[Step]:
    """It rejects a punch that misses the paper."""
    require(
        bool(seen.punches) and seen.punches.keys() <= folded(seen.size, seen.folds).whole, "a punch is off the paper"
    )
    steps = [Step("punched", place=f"panel-{len(seen.folds) + 1}", cells=_listed(seen.punches))]
    for number, holes in zip(range(len(seen.folds), 0, -1), opened(seen.size, seen.folds, seen.punches), strict=True):
        fold = told(seen.folds[number - 1], seen.size)
        steps.append(Step("undone", number=number, place=f"panel-{number}", fold=fold, cells=_listed(holes)))
    return steps


def _needing_every_fold(content: Punched) -> Punched:
    stages = [content.punches, *opened(content.size, content.folds, content.punches)]
    require(all(before != after for before, after in pairwise(stages)), "a fold changes no hole")
    return content


def _edits(content: Punched, rng: Rng) -> Iterator[Punched]:
    """One punch points another way, moves, or is left out."""
    free = sorted(folded(content.size, content.folds).whole - content.punches.keys())
    for cell, way in rng.shuffled(content.punches.items()):
        others = {other: its for other, its in content.punches.items() if other != cell}
        turned = [{cell: new} for new in WAYS.values() if way != ROUND]
        for change in [*turned, *({new: way} for new in rng.shuffled(free)), {}]:
            yield replace(content, punches=others | change)
    for cell in rng.shuffled(free) if len(content.punches) == 1 else ():
        yield replace(content, punches={**content.punches, cell: way})


def _fold_mistakes(answer: Callable[[Punched, Operands], Any]) -> list[Shortcut]:
    def mistaken(change: Callable[[Folds], Folds]) -> Callable[..., Any]:
        return lambda seen, **operands: answer(replace(seen, folds=change(seen.folds) or seen.folds), operands)

    return [
        Shortcut("skips the first fold", mistaken(lambda folds: folds[1:])),
        Shortcut("skips the second fold", mistaken(lambda folds: folds[:1] + folds[2:])),
        Shortcut("skips the last fold", mistaken(lambda folds: folds[:-1])),
        Shortcut("skips the diagonal folds", mistaken(lambda folds: tuple(f for f in folds if not (f.a and f.b)))),
    ]


def _propose_count(rng: Rng, params: Params, aim: int) -> tuple[Punched, Operands]:
    paper, depths = _paper(rng, params.level)
    fewest, most = _ROUND[params.level - 1]
    require(len(depths) > most, "the paper has too few whole cells")
    tries = (rng.sample(list(depths), rng.randint(fewest, most)) for _ in range(_PUNCHINGS_TRIED))
    cells = next((cells for cells in tries if sum(depths[cell] for cell in cells) == aim), [])
    require(bool(cells), "no punches make the count aimed at")
    return _needing_every_fold(replace(paper, punches=dict.fromkeys(sorted(cells), ROUND))), {}


def _solve_count(seen: Punched) -> Solution:
    steps, cells = _opening(seen), names(_holes(seen))
    return Solution(len(cells), places(cells), steps, {"marked": places(cells)})


UNFOLDED_HOLE_COUNT = Task(
    SCENE,
    "How many holes has a folded and punched sheet, once it is opened?",
    _solve_count,
    answer=Integer(levels=[range(2, 8), range(4, 12), range(8, 19), range(12, 26), range(26, 44)]),
    annotation="point_set",
    propose=_propose_count,
    edits=_edits,
    features=lambda seen: [len(seen.punches), *map(len, folded(seen.size, seen.folds))],
    shortcuts=[
        Shortcut("punches times a power of two", lambda seen: len(seen.punches) * 2 ** len(seen.folds)),
        Shortcut(
            "punches times the mean depth",
            lambda seen: len(seen.punches) * seen.size**2 // len(folded(seen.size, seen.folds).cells),
        ),
        *_fold_mistakes(lambda seen, operands: len(_holes(seen))),
    ],
)


def _pointing(holes: Holes, way: str) -> tuple[str, ...]:
    return names(cell for cell, its in holes.items() if its == WAYS[way])


def _propose_pointed(rng: Rng, params: Params, aim: float) -> tuple[Punched, Operands]:
    paper, depths = _paper(rng, params.level)
    deep, count = [cell for cell, depth in depths.items() if depth > 1], _POINTED[params.level - 1]
    require(len(deep) >= count, "the paper has too few folded cells")
    content = replace(
        paper, punches={cell: rng.choice(list(WAYS.values())) for cell in sorted(rng.sample(deep, count))}
    )
    way = rng.choice(list(WAYS))
    cells = _pointing(_holes(content), way)
    require(len(cells) >= count and cells != _pointing(content.punches, way), "too few holes point that way")
    return _needing_every_fold(content), {"way": way}


def _solve_pointed(seen: Punched, way: str) -> Solution:
    steps, cells = _opening(seen), _pointing(_holes(seen), way)
    require(bool(cells), "no hole points that way")
    return Solution(cells, places(cells), steps, {"marked": places(cells)})


def _unturned(seen: Punched, way: str) -> tuple[str, ...]:
    return names(_holes(replace(seen, punches={cell: its for cell, its in seen.punches.items() if its == WAYS[way]})))


FOLD_CUT_RESULT_CELLS = Task(
    SCENE,
    "In which cells of the opened sheet do the punched triangles point a given way?",
    _solve_pointed,
    answer=Items(ordered=False, among=36, shown_as=("A1", "C5", "F2")),
    annotation="point_set",
    propose=_propose_pointed,
    edits=_edits,
    shortcuts=[
        Shortcut("the punches alone", lambda seen, way: _pointing(seen.punches, way)),
        Shortcut("never mirrors a hole", _unturned),
        *_fold_mistakes(lambda seen, operands: _pointing(_holes(seen), operands["way"])),
    ],
)


def _propose_pile(rng: Rng, params: Params, aim: float) -> tuple[Punched, Operands]:
    paper, depths = _paper(rng, params.level)
    deep = [cell for cell, depth in depths.items() if depth >= _DEEP[params.level - 1]]
    require(bool(deep) and len(depths) > 1, "the paper is too thin or too small")
    return _needing_every_fold(replace(paper, punches={rng.choice(deep): ROUND})), {}


def _pile(seen: Punched) -> tuple[str, ...]:
    return tuple(map(name, stacks(seen.size, seen.folds).get(only(seen.punches, "punch"), [])))


def _solve_pile(seen: Punched) -> Solution:
    steps, cells = _opening(seen)[:1], _pile(seen)
    pile = [only(seen.punches, "punch")]
    for number in range(len(seen.folds), 0, -1):
        # Each place stands for its whole stack. One that came with the flap lay on top, and upside down.
        earlier = seen.folds[:number]
        piles = stacks(seen.size, earlier[:-1])
        sources = list(opened(seen.size, earlier, dict.fromkeys(pile, ROUND))[0])
        depth = {cell: min(cells.index(name(each)) for each in piles[cell]) for cell in sources}
        pile = sorted(sources, key=depth.__getitem__)
        fold = told(earlier[-1], seen.size)
        steps.append(Step("split", number=number, place=f"panel-{number}", fold=fold, cells=[name(c) for c in pile]))
    return Solution(cells, places(cells), steps, {"marked": places(cells)})


LAYER_ORDER_CELLS = Task(
    SCENE,
    "Which cells of the flat sheet does one punch pass through, from the top layer down?",
    _solve_pile,
    answer=Items(among=36, shown_as=("F2", "A1", "C5")),
    annotation="point_sequence",
    propose=_propose_pile,
    edits=_edits,
    shortcuts=[
        Shortcut("the cells in order of name", lambda seen: names(_holes(seen))),
        Shortcut("the layers from the bottom up", lambda seen: _pile(seen)[::-1]),
        *_fold_mistakes(lambda seen, operands: _pile(seen)),
    ],
)
