"""How many cubes were moved between two pictures of a stack."""

from collections.abc import Iterator
from dataclasses import replace

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.kit.cubes import open_faces
from trueink.tasks.puzzles.voxel_cube.content import Display, survey, tally, tops
from trueink.tasks.puzzles.voxel_cube.scene import SCENE, Params, at_a_glance
from trueink.tasks.puzzles.voxel_cube.stacks import (
    Heights,
    Size,
    Tower,
    cubes,
    one_cube_off,
    random_heights,
    squares,
    steered,
    visible,
    volume,
)

MOVED = (range(1, 4), range(1, 5), range(4, 10), range(16, 28), range(47, 67))
# Taller than the other tasks' stacks, so that a tower often gains more than one cube.
SIZES = (Size(2, 3, 3), Size(3, 3, 4), Size(3, 5, 7), Size(5, 8, 9), Size(8, 12, 11))


def _gains(before: Heights, after: Heights) -> dict[Tower, int]:
    return {(x, y): after[x][y] - before[x][y] for x, y in squares(after) if after[x][y] > before[x][y]}


def propose(rng: Rng, params: Params, count: int) -> tuple[Display, Operands]:
    size = SIZES[params.level - 1]
    first = random_heights(rng, size)

    def gained(second: Heights, x: int, y: int) -> int:
        return max(0, second[x][y] - first[x][y])

    def lost(second: Heights, x: int, y: int) -> int:
        return max(0, first[x][y] - second[x][y])

    return Display(tuple(rng.shuffled([first, steered(rng, size, count, gained, lost)])), size.tallest), {}


def count_moved(display: Display) -> Solution:
    before, after = display.stacks
    gains = _gains(before, after)
    require(gains and volume(before) == volume(after), "the change is not a move of some cubes")
    rows = [Step("earlier_row", number=x + 1, heights=before[x]) for x in reversed(range(len(before)))]
    steps = [Step("after"), survey(after), Step("gains", rows=rows), tally(gains)]
    return Solution(sum(gains.values()), tops(gains), steps, {"heights_before": before, "heights": after})


def _with_a_cube_moved(display: Display, rng: Rng) -> Iterator[Display]:
    for lower in rng.shuffled(one_cube_off(display.heights, display.tallest, [-1])):
        for after in rng.shuffled(one_cube_off(lower, display.tallest, [1])):
            yield replace(display, stacks=(display.stacks[0], after))


def _by_rows(display: Display) -> int:
    return sum(max(0, sum(after) - sum(before)) for before, after in zip(*display.stacks, strict=True))


def _in_faces(display: Display) -> int:
    before, after = (len(open_faces(cubes(heights))) for heights in display.stacks)
    return abs(after - before)


CUBE_STRUCTURE_CHANGE_COUNT = Task(
    SCENE,
    "What is the fewest cubes that must be moved to turn one stack into another?",
    count_moved,
    answer=Integer(levels=MOVED),
    annotation="point_set",
    propose=propose,
    edits=_with_a_cube_moved,
    shortcuts=(
        Shortcut("one for each tower that grew", lambda display: len(_gains(*display.stacks))),
        Shortcut("the rows' totals alone", _by_rows),
        Shortcut("the back row alone", lambda display: sum(_gains(*(stack[:1] for stack in display.stacks)).values())),
        Shortcut("the change in visible faces", _in_faces),
        Shortcut(
            "the change in visible cubes",
            lambda display: len(visible(display.heights)) - len(visible(display.stacks[0])),
        ),
    ),
    features=at_a_glance,
)
