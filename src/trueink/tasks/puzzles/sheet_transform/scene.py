"""The scene, and how its tasks fold paper and tell of folds. Each task brings its own content and edits."""

from typing import Annotated, NamedTuple

from trueink.authoring import Axis, Rng, Scene, Step, TaskParams
from trueink.tasks.puzzles.sheet_transform.boards import STYLES
from trueink.tasks.puzzles.sheet_transform.content import COARSENESS, FINE_SIZE
from trueink.tasks.puzzles.sheet_transform.drawing import draw
from trueink.tasks.puzzles.sheet_transform.folds import Fold, Folds, layers, next_fold, part, scaled
from trueink.tasks.puzzles.sheet_transform.reading import read


class Folding(NamedTuple):
    """The cells along a side, and the straight and diagonal folds."""

    size: int
    straight: int
    diagonal: int


FOLDINGS = (Folding(6, 1, 0), Folding(6, 2, 0), Folding(8, 2, 1), Folding(9, 2, 2), Folding(FINE_SIZE, 2, 2))


class Params(TaskParams):
    style: Annotated[str, Axis("What the sheets are made of.", STYLES, look=True)]


def random_folds(rng: Rng, folding: Folding) -> Folds:
    """A fine sheet takes small flaps, which leave room for many holes."""
    coarseness, largest_flap = (COARSENESS, 0.3) if folding.size == FINE_SIZE else (1, 0.5)
    folds: Folds = ()
    for diagonal in rng.shuffled([False] * folding.straight + [True] * folding.diagonal):
        folds += (next_fold(rng, folding.size // coarseness, folds, largest_flap, diagonal=diagonal),)
    return scaled(folds, coarseness)


def told(fold: Fold, size: int) -> Step:
    side = " ".join(filter(None, (("", "lower", "upper")[fold.b], ("", "right", "left")[fold.a])))
    if not (fold.a and fold.b):
        return Step("upright" if fold.a else "flat", side=side, cells=abs(fold.k))
    ends = sorted(corner for corner in part(layers(size, ())[0].corners, fold, 1) if not fold.beyond(corner))
    start, end = (f"({x:g}, {y:g})" for x, y in (ends[0], ends[-1]))
    return Step("diagonal", side=side, start=start, end=end)


SCENE = Scene(
    version=2,
    params=Params,
    draw=draw,
    read=read,
    dense=True,
    edits=lambda content, rng: (),
)
