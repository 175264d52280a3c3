"""How many cubes a stack has, and how many of them are hidden."""

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task
from trueink.kit.cubes import open_faces
from trueink.tasks.puzzles.voxel_cube.content import Display, survey, tally, tops
from trueink.tasks.puzzles.voxel_cube.scene import SCENE, Params, at_a_glance
from trueink.tasks.puzzles.voxel_cube.stacks import (
    Heights,
    Tower,
    cubes,
    height_at,
    hidden_in,
    steered,
    towers,
    visible,
    volume,
)

TOTALS = (range(6, 14), range(15, 27), range(38, 58), range(202, 244), range(915, 975))
HIDDEN = (range(1, 5), range(3, 10), range(13, 26), range(114, 148), range(660, 713))


def _hidden(heights: Heights) -> dict[Tower, int]:
    return {tower: count for tower in towers(heights) if (count := hidden_in(heights, *tower))}


def propose_total(rng: Rng, params: Params, total: int) -> tuple[Display, Operands]:
    return Display((steered(rng, params.size, total, height_at),), params.size.tallest), {}


def propose_hidden(rng: Rng, params: Params, count: int) -> tuple[Display, Operands]:
    heights = steered(rng, params.size, count, hidden_in)
    return Display((heights,), params.size.tallest), {}


def count_cubes(display: Display) -> Solution:
    heights, total = display.heights, volume(display.heights)
    sums = " + ".join(str(sum(row)) for row in reversed(heights))
    steps = [survey(heights), Step("total", tops=tops(towers(heights)), sums=sums, total=total)]
    return Solution(total, tops(towers(heights)), steps, {"heights": heights})


def count_hidden(display: Display) -> Solution:
    hidden = _hidden(display.heights)
    steps = [survey(display.heights), Step("hidden"), tally(hidden)]
    return Solution(sum(hidden.values()), tops(hidden), steps, {"heights": display.heights})


def _as_a_staircase(display: Display) -> int:
    """Every tower of a row is taken to be as tall as the one at its right end."""
    return sum(row[-1] * len(row) for row in display.heights)


def _under_the_tops(display: Display) -> int:
    return volume(display.heights) - len(towers(display.heights))


_CLUES = (
    Shortcut("the visible faces", lambda display: len(open_faces(cubes(display.heights)))),
    Shortcut("the visible cubes", lambda display: len(visible(display.heights))),
    Shortcut("the number of towers", lambda display: len(towers(display.heights))),
    Shortcut("each row as tall as its right end", _as_a_staircase),
)

CUBE_COUNT = Task(
    SCENE,
    "How many cubes are in the stack, hidden ones included?",
    count_cubes,
    answer=Integer(levels=TOTALS),
    annotation="point_set",
    propose=propose_total,
    shortcuts=(*_CLUES, Shortcut("the back row left out", lambda display: volume(display.heights[1:]))),
    features=at_a_glance,
)
HIDDEN_CUBE_COUNT = Task(
    SCENE,
    "How many cubes of the stack are wholly hidden?",
    count_hidden,
    answer=Integer(levels=HIDDEN),
    annotation="point_set",
    propose=propose_hidden,
    shortcuts=(
        *_CLUES,
        Shortcut("every cube that is under another", _under_the_tops),
        Shortcut("one for each tower that hides any", lambda display: len(_hidden(display.heights))),
    ),
    features=at_a_glance,
)
