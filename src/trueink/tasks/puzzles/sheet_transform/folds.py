"""Folds of a squared sheet. A cell is (column, row), and the sheet's corners are (0, 0) and (size, size)."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from trueink.authoring import Reject, Rng
from trueink.picture import Point

Cell = tuple[int, int]
# By cell, the way that its hole points. A round hole points nowhere.
Holes = Mapping[Cell, Cell]
ROUND = 0, 0
WAYS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
_DIAGONALS = ((1, 1), (1, -1), (-1, 1), (-1, -1))
_FOLDS_TRIED = 40


class Fold(NamedTuple):
    """The paper where `a * x + b * y` exceeds `k` is laid over the rest. `a` and `b` are -1, 0 or 1."""

    a: int
    b: int
    k: int

    def beyond(self, point: Point) -> float:
        return self.a * point[0] + self.b * point[1] - self.k

    def mirrored(self, point: Point) -> Point:
        steps = 2 * self.beyond(point) / (self.a**2 + self.b**2)
        return point[0] - steps * self.a, point[1] - steps * self.b

    def turned(self, way: Cell) -> Cell:
        x, y = self._replace(k=0).mirrored(way)
        return round(x), round(y)


Folds = tuple[Fold, ...]


class Paper(NamedTuple):
    """The cells that folded paper lies on, and those among them where a diagonal crease leaves half a layer."""

    cells: frozenset[Cell]
    creased: frozenset[Cell]

    @property
    def whole(self) -> frozenset[Cell]:
        return self.cells - self.creased


class Layer(NamedTuple):
    corners: tuple[Point, ...]
    face_up: bool


def cells_of(size: int) -> list[Cell]:
    return list(product(range(size), range(size)))


@cache
def _motion(size: int, fold: Fold) -> tuple[dict[Cell, Cell], frozenset[Cell]]:
    """Where each cell of the flap lands, and the cells that the crease runs through."""
    centres = {(x, y): (x + 0.5, y + 0.5) for x, y in cells_of(size)}
    images = {cell: fold.mirrored(centre) for cell, centre in centres.items() if fold.beyond(centre) > 0}
    landings = {cell: (round(x - 0.5), round(y - 0.5)) for cell, (x, y) in images.items()}
    return landings, frozenset(cell for cell, centre in centres.items() if fold.beyond(centre) == 0)


@lru_cache(maxsize=2048)
def folded(size: int, folds: Folds) -> Paper:
    if not folds:
        return Paper(frozenset(cells_of(size)), frozenset())
    before, (landings, crease) = folded(size, folds[:-1]), _motion(size, folds[-1])
    creased = frozenset(landings.get(cell, cell) for cell in before.creased) | (crease & before.cells)
    return Paper(frozenset(landings.get(cell, cell) for cell in before.cells), creased)


def can_fold(size: int, folds: Folds, fold: Fold) -> bool:
    """Whether the flap is a fifth to a half of the paper, and lands inside the sheet's first outline."""
    cells, landings = folded(size, folds).cells, _motion(size, fold)[0]
    flap = landings.keys() & cells
    fits = (0 <= along < size for cell in flap for along in landings[cell])
    return len(cells) / 5 <= len(flap) <= len(cells) / 2 and all(fits)


def next_fold(rng: Rng, size: int, folds: Folds, *, diagonal: bool) -> Fold:
    cells = sorted(folded(size, folds).cells)
    for _ in range(_FOLDS_TRIED):
        (a, b), (x, y) = rng.choice(_DIAGONALS if diagonal else list(WAYS.values())), rng.choice(cells)
        fold = Fold(a, b, a * x + b * y + rng.randint(min(0, a) + min(0, b), max(0, a) + max(0, b)))
        if can_fold(size, folds, fold):
            return fold
    raise Reject("the paper takes no further fold")


def stacks(size: int, folds: Folds) -> dict[Cell, list[Cell]]:
    """For each place, the cells of the flat sheet that lie there, from the top down."""
    piles = {cell: [cell] for cell in cells_of(size)}
    for fold in folds:
        for cell, landing in _motion(size, fold)[0].items():
            if cell in piles:
                piles[landing] = piles.pop(cell)[::-1] + piles.get(landing, [])
    return piles


def opened(size: int, folds: Folds, punches: Holes) -> list[dict[Cell, Cell]]:
    """The holes after undoing the last fold, then the one before, and so on until the sheet is flat."""
    stages, holes = [], dict(punches)
    for index in reversed(range(len(folds))):
        fold, paper = folds[index], folded(size, folds[:index]).cells
        landings = _motion(size, fold)[0]
        copies = {cell: fold.turned(holes[at]) for cell, at in landings.items() if at in holes and cell in paper}
        holes = {cell: way for cell, way in holes.items() if cell in paper} | copies
        stages.append(holes)
    return stages


def part(corners: Sequence[Point], fold: Fold, side: int) -> tuple[Point, ...]:
    """What a convex polygon has beyond the crease if `side` is 1, or short of it if -1. It may be empty."""
    kept = []
    for here, there in zip(corners, [*corners[1:], corners[0]], strict=True):
        near, far = side * fold.beyond(here), side * fold.beyond(there)
        if near >= 0:
            kept.append(here)
        if near * far < 0:
            share = near / (near - far)
            kept.append((here[0] + share * (there[0] - here[0]), here[1] + share * (there[1] - here[1])))
    return tuple((round(x, 3), round(y, 3)) for x, y in kept) if len(kept) > 2 else ()


@lru_cache(maxsize=256)
def layers(size: int, folds: Folds) -> tuple[Layer, ...]:
    """The flat pieces of the folded paper, from the bottom up."""
    if not folds:
        return (Layer(((0, 0), (size, 0), (size, size), (0, size)), True),)
    fold, before = folds[-1], layers(size, folds[:-1])
    staying = [Layer(part(corners, fold, -1), face_up) for corners, face_up in before]
    flaps = [Layer(tuple(map(fold.mirrored, part(corners, fold, 1))), not face_up) for corners, face_up in before]
    return tuple(layer for layer in staying + flaps[::-1] if layer.corners)
