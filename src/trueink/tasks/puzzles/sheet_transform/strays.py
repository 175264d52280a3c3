"""Given the folds and the opened sheet, which holes cannot have been punched through the folded paper?"""

from collections.abc import Callable, Iterator
from dataclasses import replace

from trueink.authoring import Items, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.puzzles.sheet_transform.content import Holed, name, names, places
from trueink.tasks.puzzles.sheet_transform.folds import ROUND, Cell, Folds, cells_of, folded, stacks
from trueink.tasks.puzzles.sheet_transform.scene import SCENE, SIZES, Params, random_folds, told

# By level, the stacks that are holed right through, and those that are holed in only some layers.
_PUNCHED, _PARTLY = (2, 2, 3, 3, 5), (1, 1, 2, 2, 4)


def _sample(rng: Rng, params: Params) -> Holed:
    size, punched, partly = (table[params.level - 1] for table in (SIZES, _PUNCHED, _PARTLY))
    folds = random_folds(rng, params.level)
    piles = stacks(size, folds)
    deep = [piles[cell] for cell in sorted(folded(size, folds).whole) if len(piles[cell]) > 1]
    require(len(deep) >= punched + partly, "the paper has too few folded cells")
    chosen = rng.sample(deep, punched + partly)
    # A stack that lacks just one hole looks right across most creases.
    cells = [cell for pile in chosen[:partly] for cell in rng.sample(pile, rng.randint(len(pile) // 2, len(pile) - 1))]
    cells += [cell for pile in chosen[partly:] for cell in pile]
    content = Holed(size, folds, dict.fromkeys(sorted(cells), ROUND))
    require(_strays(replace(content, folds=folds[:-1])) != _strays(content), "the last fold makes no difference")
    return content


def _holed_piles(seen: Holed) -> dict[Cell, list[Cell]]:
    piles = sorted(stacks(seen.size, seen.folds).items())
    return {place: pile for place, pile in piles if not seen.holes.keys().isdisjoint(pile)}


def _strays(seen: Holed) -> tuple[str, ...]:
    partly = [pile for pile in _holed_piles(seen).values() if not seen.holes.keys() >= set(pile)]
    return names(cell for pile in partly for cell in pile if cell in seen.holes)


def _solve(seen: Holed) -> Solution:
    piles, cells = _holed_piles(seen), _strays(seen)
    require(bool(cells) and piles.keys() <= folded(seen.size, seen.folds).whole, "no stray, or a hole on a crease")
    steps = [Step("folds", number=n, place=f"panel-{n}", fold=told(f, seen.size)) for n, f in enumerate(seen.folds, 1)]
    for place, pile in piles.items():
        whole = names(set(pile) - seen.holes.keys())
        steps.append(Step("blocked" if whole else "through", place=name(place), cells=names(pile), whole=whole))
    return Solution(cells, places(cells), steps, {"marked": places(cells)})


def _edits(content: Holed, rng: Rng) -> Iterator[Holed]:
    """One cell gains or loses its hole."""
    for cell in rng.shuffled(cells_of(content.size)):
        yield replace(content, holes=dict.fromkeys(sorted(content.holes.keys() ^ {cell}), ROUND))


def _mistaken(change: Callable[[Folds], Folds]) -> Callable[[Holed], tuple[str, ...]]:
    return lambda seen: _strays(replace(seen, folds=change(seen.folds)))


def _unmatched_across_a_crease(seen: Holed) -> tuple[str, ...]:
    return tuple(sorted({cell for fold in seen.folds for cell in _strays(replace(seen, folds=(fold,)))}))


STRAY_HOLE_CELLS = Task(
    SCENE,
    "Which holes of an opened sheet do not go right through the folded paper?",
    _solve,
    answer=Items(ordered=False, among=36, shown_as=("A1", "C5", "F2")),
    annotation="point_set",
    sample=_sample,
    edits=_edits,
    shortcuts=[
        Shortcut("symmetry about the first crease", _mistaken(lambda folds: folds[:1])),
        Shortcut("symmetry about each crease, in no order", _unmatched_across_a_crease),
        Shortcut("skips the first fold", _mistaken(lambda folds: folds[1:])),
        Shortcut("skips the last fold", _mistaken(lambda folds: folds[:-1])),
    ],
)
