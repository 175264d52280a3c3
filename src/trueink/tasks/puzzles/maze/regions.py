"""How many regions the walls seal off from each other."""

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.puzzles.maze.carving import Digging
from trueink.tasks.puzzles.maze.content import Maze, identity, places
from trueink.tasks.puzzles.maze.scene import SCENE, Params

COUNTS = (range(2, 6), range(2, 7), range(3, 9), range(4, 11), range(6, 14))
FEWEST_CELLS = 3


def propose(rng: Rng, params: Params, count: int) -> tuple[Maze, Operands]:
    """Some regions keep off the rim, and some have loops, so that neither the rim nor the walls tell their number."""
    grid = params.grid
    everywhere, inland = set(grid.cells), set(grid.cells) - grid.rim_cells
    plots = dict.fromkeys(rng.sample(sorted(inland), rng.randrange(count)), inland)
    plots |= dict.fromkeys(rng.sample(sorted(grid.rim_cells), count - len(plots)), everywhere)
    digging = Digging(rng, grid, list(plots))
    digging.dig(plots)
    maze = digging.finished()
    region_of = {cell: region[0] for region in maze.regions() for cell in region}
    within = [side for side in grid.inner if side in maze.walls and len({region_of[c] for c in grid.sides[side]}) == 1]
    loops = rng.shuffled(within)[: rng.randint(0, 2 * params.level)]
    return maze.without(*loops), {"first_cell": params.shape}


def count_regions(maze: Maze) -> Solution:
    regions = maze.regions()
    require(min(map(len, regions)) >= FEWEST_CELLS, "a region is too small to look like one")
    firsts = places(region[0] for region in regions)
    found = [Step("region", cell=first, cells=len(region)) for first, region in zip(firsts, regions, strict=True)]
    steps = [Step("regions", regions=found, count=len(regions))]
    return Solution(len(regions), firsts, steps, {"region_sizes": [len(region) for region in regions]})


def _along_the_rim(maze: Maze) -> int:
    return sum(not maze.grid.rim_cells.isdisjoint(region) for region in maze.regions())


def _by_the_largest(maze: Maze) -> int:
    return round(len(maze.grid.cells) / max(map(len, maze.regions())))


def _dead_ends(maze: Maze) -> int:
    return sum(len(maze.leads_to(cell)) == 1 for cell in maze.grid.cells)


REGION_COUNT = Task(
    SCENE,
    "Into how many sealed regions do the walls divide the maze?",
    count_regions,
    answer=Integer(levels=COUNTS),
    annotation="point_set",
    propose=propose,
    identity=identity,
    shortcuts=(
        Shortcut("only the regions along the rim", _along_the_rim),
        Shortcut("how often the largest region would fit", _by_the_largest),
        Shortcut("the number of walls", lambda maze: (maze.shape, len(maze.walls))),
        Shortcut("the number of dead ends", lambda maze: (maze.shape, _dead_ends(maze))),
    ),
)
