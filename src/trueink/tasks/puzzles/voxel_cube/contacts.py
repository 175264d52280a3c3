"""Two counts that turn on which cubes lie against which: painted faces, and the neighbours of red cubes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from trueink.authoring import Integer, Operands, Reject, Rng, Shortcut, Solution, Step, Task, require
from trueink.kit.cubes import Cell, neighbours
from trueink.tasks.puzzles.voxel_cube.content import Display, survey, tally, tops
from trueink.tasks.puzzles.voxel_cube.scene import SCENE, Params, at_a_glance
from trueink.tasks.puzzles.voxel_cube.stacks import (
    Heights,
    Tower,
    cubes,
    height_at,
    random_heights,
    steered,
    towers,
    visible,
    volume,
)

PAINTED = (range(1, 5), range(4, 10), range(11, 20), range(71, 93), range(255, 284))
# By level, the numbers of painted faces that may be asked for.
FACES = ((3,), (2,), (1, 2), (1,), (1,))
TOUCHING = (range(2, 6), range(5, 10), range(10, 18), range(36, 50), range(125, 147))
RED_CUBES = (1, 2, 4, 14, 45)
_MOST_TRIES = 80


def _by_tower(found: Iterable[Cell]) -> dict[Tower, int]:
    return dict(Counter((x, y) for x, y, _ in sorted(found)))


def _painted_in(
    heights: Heights, x: int, y: int, faces: int, *, underside: bool = False, far_sides: bool = True
) -> list[int]:
    """The layers at which a tower's cube has that many painted faces."""
    height, a, b = heights[x][y], height_at(heights, x + 1, y), height_at(heights, x, y + 1)
    c, d = (height_at(heights, x - 1, y), height_at(heights, x, y - 1)) if far_sides else (height, height)
    return [
        z
        for z in range(height)
        if (z >= a) + (z >= b) + (z >= c) + (z >= d) + (z == height - 1) + (underside and not z) == faces
    ]


def _painted(heights: Heights, faces: int, **mistakes: bool) -> list[Cell]:
    return [(x, y, z) for x, y in towers(heights) for z in _painted_in(heights, x, y, faces, **mistakes)]


def propose_painted(rng: Rng, params: Params, count: int) -> tuple[Display, Operands]:
    faces = rng.choice(FACES[params.level - 1])
    heights = steered(rng, params.size, count, lambda heights, x, y: len(_painted_in(heights, x, y, faces)))
    return Display((heights,), params.size.tallest), {"faces": faces}


def count_painted(display: Display, faces: int) -> Solution:
    found = _by_tower(_painted(display.heights, faces))
    require(found, "no cube has that many painted faces")
    steps = [survey(display.heights), Step("painted", faces=faces), tally(found)]
    return Solution(sum(found.values()), tops(found), steps, {"heights": display.heights})


def _touching(solid: set[Cell], red: Iterable[Cell]) -> set[Cell]:
    return solid.intersection(near for cell in red for near in neighbours(cell)).difference(red)


def propose_touching(rng: Rng, params: Params, count: int) -> tuple[Display, Operands]:
    """Red cubes are moved one at a time, until they have the right number of neighbours."""
    heights = random_heights(rng, params.size)
    solid, in_view = cubes(heights), visible(heights)
    red = rng.sample(in_view, RED_CUBES[params.level - 1])
    gap = abs(len(_touching(solid, red)) - count)
    for _ in range(_MOST_TRIES):
        if not gap:
            return Display((heights,), params.size.tallest, dict.fromkeys(sorted(red), "red")), {}
        taken = set(red)
        moved = [*rng.shuffled(red)[1:], rng.choice([cell for cell in in_view if cell not in taken])]
        if (new_gap := abs(len(_touching(solid, moved)) - count)) <= gap:
            red, gap = moved, new_gap
    raise Reject("no red cubes give the answer")


def count_touching(display: Display) -> Solution:
    found = _by_tower(_touching(cubes(display.heights), display.tints))
    red = [Step("red_cube", layer=z + 1, top=tops([(x, y)])[0]) for x, y, z in sorted(display.tints)]
    steps = [survey(display.heights), Step("touching", cubes=red), tally(found)]
    return Solution(sum(found.values()), tops(found), steps, {"heights": display.heights})


def _with_a_red_cube_moved(display: Display, rng: Rng) -> Iterator[Display]:
    for cell in rng.shuffled(cell for cell in visible(display.heights) if cell not in display.tints):
        yield replace(display, tints=dict.fromkeys(sorted([*rng.shuffled(display.tints)[1:], cell]), "red"))


def _contacts(display: Display) -> int:
    solid = cubes(display.heights)
    return sum(near in solid for cell in display.tints for near in neighbours(cell))


def _painted_in_view(display: Display, faces: int) -> int:
    return len(set(_painted(display.heights, faces)).intersection(visible(display.heights)))


PAINTED_FACE_COUNT = Task(
    SCENE,
    "If the stack is painted where it stands, how many cubes get a given number of painted faces?",
    count_painted,
    answer=Integer(levels=PAINTED),
    annotation="point_set",
    propose=propose_painted,
    shortcuts=(
        Shortcut(
            "only the faces in view", lambda display, faces: len(_painted(display.heights, faces, far_sides=False))
        ),
        Shortcut("only the cubes in view", _painted_in_view),
        Shortcut(
            "the underside painted too", lambda display, faces: len(_painted(display.heights, faces, underside=True))
        ),
        Shortcut(
            "one for each tower that has any", lambda display, faces: len(_by_tower(_painted(display.heights, faces)))
        ),
        Shortcut("the number of cubes", lambda display, faces: (faces, volume(display.heights))),
    ),
    features=lambda display, faces: [*at_a_glance(display), faces],
)
TOUCHING_CUBE_COUNT = Task(
    SCENE,
    "How many plain cubes, hidden ones included, share a face with a red cube?",
    count_touching,
    answer=Integer(levels=TOUCHING),
    annotation="point_set",
    propose=propose_touching,
    edits=_with_a_red_cube_moved,
    shortcuts=(
        Shortcut(
            "only the cubes in view", lambda display: len(_touching(set(visible(display.heights)), display.tints))
        ),
        Shortcut("each contact counted, not each cube", _contacts),
        Shortcut(
            "one for each tower that has any",
            lambda display: len(_by_tower(_touching(cubes(display.heights), display.tints))),
        ),
    ),
    features=at_a_glance,
)
