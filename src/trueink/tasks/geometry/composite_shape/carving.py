"""Shapes on a lattice: a rectangle from which smaller ones are cut, and to which some are put back."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from trueink.authoring import Rng, require
from trueink.tasks.geometry.composite_shape.plan import AXES, Corner, Part, twice_the_area

Cells = set[Corner]
TRIES_A_STEP = 40


class Recipe(NamedTuple):
    columns: int
    rows: int
    # How often a rectangle is cut from an edge, or added to one.
    steps: int = 0
    holes: int = 0
    # So many of the holes have a shaded piece inside them.
    islands: int = 0
    slants: int = 0
    # Whether it is not carved, but grown in arms one cell wide.
    branches: bool = False


def carved(rng: Rng, recipe: Recipe) -> list[Part]:
    """One plate, with its holes and the islands in them. No two outlines touch."""
    columns, rows = recipe.columns, recipe.rows
    cells = set(product(range(columns), range(rows)))

    def flip(widths: range, heights: range, edges: int, may_add: bool) -> Corner | None:
        for _ in range(TRIES_A_STEP):
            width, height = rng.choice(widths), rng.choice(heights)
            x, y = rng.randint(0, columns - width), rng.randint(0, rows - height)
            if (may_add or (x, y) in cells) and _flipped(cells, x, y, x + width, y + height, edges):
                return x, y
        return None

    for hole in range(recipe.holes):
        sizes = range(4, 6) if hole < recipe.islands else range(1, 3)
        if (at := flip(sizes, sizes, edges=0, may_add=False)) and hole < recipe.islands:
            xs, ys = (range(start + 1, start + rng.randint(2, 3)) for start in at)
            cells.update(product(xs, ys))
    widths, heights = (range(1, min(count, 4)) for count in (columns, rows))
    for step in range(recipe.steps):
        flip(widths, heights, edges=2, may_add=step > recipe.steps // 2)
    rings = _slanted(rng, list(_rings(cells)), recipe.slants)
    require(len(rings) == 1 + recipe.holes + recipe.islands, "a hole finds no room")
    require(sum(map(len, rings)) > 4 + recipe.steps, "the cuts leave too plain a shape")
    return [Part.of(ring, shaded=twice_the_area(ring) > 0) for ring in rings]


def _flipped(cells: Cells, x0: int, y0: int, x1: int, y1: int, edges: int) -> bool:
    """Cut or add a rectangle, if a walk right round it crosses so many edges. Two edges join or part nothing."""
    was_there = (x0, y0) in cells
    inside = list(product(range(x0, x1), range(y0, y1)))
    if any((cell in cells) != was_there for cell in inside):
        return False
    top, right = [(x, y0 - 1) for x in range(x0 - 1, x1)], [(x1, y) for y in range(y0 - 1, y1)]
    bottom, left = [(x, y1) for x in range(x1, x0 - 1, -1)], [(x0 - 1, y) for y in range(y1, y0 - 1, -1)]
    differs = [(cell in cells) != was_there for cell in (*top, *right, *bottom, *left)]
    by_a_corner_alone = sum(differs) == 1 and any(
        (side[0] in cells) != was_there for side in (top, right, bottom, left)
    )
    if by_a_corner_alone or all(differs) or sum(a != b for a, b in pairwise([*differs, differs[0]])) != edges:
        return False
    cells.symmetric_difference_update(inside)
    return True


def _rings(cells: Cells) -> Iterator[list[Corner]]:
    """The corners of each outline, with the cells on its right."""
    onward: dict[Corner, Corner] = {}
    for x, y in cells:
        if (x, y - 1) not in cells:
            onward[x, y] = x + 1, y
        if (x + 1, y) not in cells:
            onward[x + 1, y] = x + 1, y + 1
        if (x, y + 1) not in cells:
            onward[x + 1, y + 1] = x, y + 1
        if (x - 1, y) not in cells:
            onward[x, y + 1] = x, y
    while onward:
        ring = [min(onward)]
        while (following := onward.pop(ring[-1])) != ring[0]:
            ring.append(following)
        neighbours = zip(ring[-1:] + ring[:-1], ring, ring[1:] + ring[:1], strict=True)
        yield [corner for before, corner, after in neighbours if before[0] != after[0] and before[1] != after[1]]


def _slanted(rng: Rng, rings: list[list[Corner]], count: int) -> list[list[Corner]]:
    """So many corners are cut off, each along the diagonal of its cell."""
    used: set[Corner] = set()
    corners = [(ring, corner) for ring in rings for corner in ring] if count else []
    for ring, corner in rng.shuffled(corners):
        at, (x, y) = ring.index(corner), corner
        neighbours = ring[at - 1], ring[(at + 1) % len(ring)]
        ends = [(x + (to_x > x) - (to_x < x), y + (to_y > y) - (to_y < y)) for to_x, to_y in neighbours]
        cell = {corner, *ends, (ends[0][0] + ends[1][0] - x, ends[0][1] + ends[1][1] - y)}
        if len(used) < 4 * count and used.isdisjoint(cell):
            used |= cell
            ring[at : at + 1] = [end for end in ends if end not in neighbours]
    return rings


def _branching(rng: Rng, columns: int, rows: int) -> list[Corner]:
    """Cells join one by one, each beside just one other. So the outline is long, and winds through the middle."""
    free = rng.shuffled(product(range(columns), range(rows)))
    cells = {free.pop()}
    for _ in range(columns + rows):
        for x, y in free:
            if (x, y) not in cells and len(cells & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}) == 1:
                _flipped(cells, x, y, x + 1, y + 1, edges=2)
    return next(_rings(cells))


def _outline(rng: Rng, recipe: Recipe) -> Sequence[Corner]:
    if recipe.branches:
        return _branching(rng, recipe.columns, recipe.rows)
    return carved(rng, recipe)[0].corners if recipe.steps else ((0, 0), (1, 0), (1, 1), (0, 1))


def overlapping(rng: Rng, recipes: Sequence[Recipe]) -> list[Part]:
    """Unshaded shapes that share no station, so that their outlines only ever cross."""
    shapes = [_outline(rng, recipe) for recipe in recipes]
    moved = []
    for axis in AXES:
        own = [sorted({corner[axis] for corner in shape}) for shape in shapes]
        turns = rng.shuffled(index for index, stations in enumerate(own) for _ in stations)
        moved.append({(index, own[index].pop(0)): station for station, index in enumerate(turns)})
    return [
        Part.of([(moved[0][index, x], moved[1][index, y]) for x, y in shape], shaded=False)
        for index, shape in enumerate(shapes)
    ]
