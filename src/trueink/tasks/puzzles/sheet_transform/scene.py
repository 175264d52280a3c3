"""The scene, and how its tasks fold paper and tell of folds. Each task brings its own content and edits."""

from typing import Annotated

from trueink.authoring import Axis, Rng, Scene, Step, TaskParams
from trueink.tasks.puzzles.sheet_transform.boards import STYLES
from trueink.tasks.puzzles.sheet_transform.drawing import draw
from trueink.tasks.puzzles.sheet_transform.folds import Fold, Folds, layers, next_fold, part
from trueink.tasks.puzzles.sheet_transform.reading import read

# By level: the cells along a side, and the straight and diagonal folds.
SIZES, _STRAIGHT, _DIAGONAL = (6, 6, 8, 8, 9), (1, 2, 2, 3, 2), (0, 0, 1, 1, 2)


class Params(TaskParams):
    style: Annotated[str, Axis("What the sheets are made of.", STYLES, look=True)]


def random_folds(rng: Rng, level: int) -> Folds:
    folds: Folds = ()
    for diagonal in rng.shuffled([False] * _STRAIGHT[level - 1] + [True] * _DIAGONAL[level - 1]):
        folds += (next_fold(rng, SIZES[level - 1], folds, diagonal=diagonal),)
    return folds


def told(fold: Fold, size: int) -> Step:
    side = " ".join(filter(None, (("", "lower", "upper")[fold.b], ("", "right", "left")[fold.a])))
    if not (fold.a and fold.b):
        return Step("upright" if fold.a else "flat", side=side, cells=abs(fold.k))
    ends = sorted(corner for corner in part(layers(size, ())[0].corners, fold, 1) if not fold.beyond(corner))
    start, end = (f"({x:g}, {y:g})" for x, y in (ends[0], ends[-1]))
    return Step("diagonal", side=side, start=start, end=end)


SCENE = Scene(
    version=1,
    params=Params,
    draw=draw,
    read=read,
    edits=lambda content, rng: (),
)
