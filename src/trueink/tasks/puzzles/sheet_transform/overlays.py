"""Clear sheets with inked cells are turned or flipped, and stacked. Which cells stay clear?"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from trueink.authoring import Items, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.puzzles.sheet_transform.content import MOVES, Film, Overlay, moved, names, places
from trueink.tasks.puzzles.sheet_transform.folds import Cell, cells_of
from trueink.tasks.puzzles.sheet_transform.scene import SCENE, Params

# By level: the cells along a side, the sheets, and how many of them are moved.
_SIZES, _FILMS, _MOVED = (4, 5, 6, 7, 9), (2, 2, 3, 4, 5), (0, 1, 2, 4, 5)
_KEEP, *_OTHER_MOVES = MOVES
_SECOND_COAT = 0.2


def _sample(rng: Rng, params: Params) -> Overlay:
    """Every cell but the clear ones is inked on one sheet, and now and then on others too."""
    size, count, moving = (table[params.level - 1] for table in (_SIZES, _FILMS, _MOVED))
    covered = rng.shuffled(cells_of(size))[rng.randint(2, 2 + params.level) :]
    films = []
    for index, move in enumerate(rng.shuffled(rng.sample(_OTHER_MOVES, moving) + [_KEEP] * (count - moving))):
        laid = {cell for turn, cell in enumerate(covered) if turn % count == index or rng.chance(_SECOND_COAT)}
        films.append(Film(frozenset(cell for cell in cells_of(size) if moved(cell, move, size) in laid), move))
    return Overlay(size, tuple(films))


def _clear(size: int, films: Sequence[Film]) -> set[Cell]:
    return set(cells_of(size)) - {moved(cell, film.move, size) for film in films for cell in film.inked}


def _solve(seen: Overlay) -> Solution:
    steps = []
    for number, film in enumerate(seen.films, 1):
        words = {"number": number, "place": f"panel-{number}", "move": film.move, "inked": names(film.inked)}
        laid = names(moved(cell, film.move, seen.size) for cell in film.inked)
        steps.append(Step("laid", **words, laid=laid, clear=names(_clear(seen.size, seen.films[:number]))))
    cells = names(_clear(seen.size, seen.films))
    require(bool(cells), "no cell stays clear")
    return Solution(cells, places(cells), steps, {"marked": places(cells)})


def _edits(content: Overlay, rng: Rng) -> Iterator[Overlay]:
    """One cell of one sheet gains or loses its ink."""
    for cell in rng.shuffled(cells_of(content.size)):
        index, films = rng.randrange(len(content.films)), list(content.films)
        films[index] = films[index]._replace(inked=films[index].inked ^ {cell})
        yield replace(content, films=tuple(films))


def _mistaken(change: Callable[[tuple[Film, ...]], Sequence[Film]]) -> Callable[[Overlay], tuple[str, ...]]:
    return lambda seen: names(_clear(seen.size, change(seen.films)))


def _turned_back(film: Film) -> Film:
    clockwise, anticlockwise = _OTHER_MOVES[-2:]
    return film._replace(move={clockwise: anticlockwise, anticlockwise: clockwise}.get(film.move, film.move))


OVERLAY_CLEAR_CELLS = Task(
    SCENE,
    "Which cells stay clear when inked sheets are turned, flipped and stacked?",
    _solve,
    answer=Items(ordered=False, among=120, shown_as=("A1", "C4", "D2")),
    annotation="point_set",
    sample=_sample,
    edits=_edits,
    shortcuts=[
        Shortcut("leaves out the first sheet", _mistaken(lambda films: films[1:])),
        Shortcut("leaves out the last sheet", _mistaken(lambda films: films[:-1])),
        Shortcut("moves no sheet", _mistaken(lambda films: [film._replace(move=_KEEP) for film in films])),
        Shortcut("turns the wrong way", _mistaken(lambda films: [_turned_back(film) for film in films])),
    ],
)
