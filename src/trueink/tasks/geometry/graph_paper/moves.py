"""Where a point ends after slides, turns and reflections, each set by an arrow that has to be followed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from trueink.authoring import Items, Operands, Reject, Rng, Shortcut, Solution, Step, Task, require
from trueink.picture import Point
from trueink.tasks.geometry.graph_paper.content import LETTERS, Paper, Sheet, midpoints, place
from trueink.tasks.geometry.graph_paper.lattices import Node, minus, plus, steps_within
from trueink.tasks.geometry.graph_paper.scene import scene
from trueink.tasks.geometry.graph_paper.tangle import Tangle, grown
from trueink.tasks.geometry.graph_paper.winding import clear_nodes, wound
from trueink.tasks.geometry.styles import FigureParams


class Level(NamedTuple):
    """A `curved` arrow has about so many `corners`, and only bends towards them."""

    pitch: int
    arrows: int
    corners: int
    moves: int
    curved: bool = False


LEVELS = (
    Level(80, 1, 2, 1),
    Level(60, 3, 2, 2),
    Level(40, 5, 3, 4),
    Level(24, 7, 20, 5, curved=True),
    Level(20, 14, 42, 13, curved=True),
)
POINT = "P"

# From a point, and an arrow's tail and tip, to where the point goes.
Moves = Mapping[str, Callable[[Node, Node, Node], Node]]
MOVES: Moves = {
    "slide": lambda point, tail, tip: plus(point, minus(tip, tail)),
    "turn": lambda point, tail, tip: (tip[0] + point[1] - tip[1], tip[1] - point[0] + tip[0]),
    "reflect": lambda point, tail, tip: (2 * tip[0] - point[0], point[1]),
}


def _arrows(rng: Rng, level: Level) -> tuple[Sheet, list[Node]]:
    """A sheet of lettered arrows, and some nodes that the point may start at."""
    paper = Paper("square", level.pitch)
    if level.curved:
        shapes = wound(rng, paper, level.arrows, level.corners)
        tails = {letter: shape.corners[0] for letter, shape in zip(LETTERS, rng.shuffled(shapes), strict=False)}
        return Sheet(paper, tuple(sorted(shapes)), tails), rng.shuffled(clear_nodes(paper, shapes))
    tangle = grown(rng, paper, "arrow", level.arrows, level.corners)
    starts = [node for node in (paper.anywhere(rng) for _ in range(40)) if tangle.is_free(node)]
    return tangle.sheet(dict(zip(LETTERS, tangle.starts, strict=False))), starts


def propose(rng: Rng, params: FigureParams, aim: float) -> tuple[Sheet, Operands]:
    """No arrow is used twice, no move leaves the point where it was, and it never leaves the paper."""
    level = LEVELS[params.level - 1]
    bare, starts = _arrows(rng, level)
    paper, arrows = bare.paper, {letter: bare.corners_from(letter) for letter in bare.labels}
    for start in starts:
        point, unused = start, list(arrows)
        moves: list[str] = []
        while len(moves) < level.moves:
            ways = {(m, a): MOVES[m](point, arrows[a][0], arrows[a][-1]) for m, a in product(MOVES, unused)}
            open_ways = [way for way, end in ways.items() if paper.holds(end) and end != point]
            if not open_ways:
                break
            move, letter = rng.choice(open_ways)
            point = ways[move, letter]
            unused.remove(letter)
            moves.append(f"{move} {letter}")
        else:
            sheet = replace(bare, labels={**bare.labels, POINT: start}, numbered=True)
            # A twin starts from a node nearby, and has to stay on the paper too.
            if any(all(map(paper.holds, _visited(twin, moves))) for twin in _with_the_point_moved(sheet, rng)):
                return sheet, {"moves": moves, "bends": "curves" if level.curved else "corners"}
    raise Reject("the point cannot stay on the paper")


def _visited(sheet: Sheet, moves: Sequence[str], rules: Moves = MOVES, tip_at: int = -1) -> list[Node]:
    points = [sheet.labels[POINT]]
    for move, letter in map(str.split, moves):
        corners = sheet.corners_from(letter)
        points.append(rules[move](points[-1], corners[0], corners[tip_at]))
    return points


def _answer(points: Sequence[Node]) -> tuple[str, ...]:
    return tuple(map(str, points[-1]))


def _is_curved(sheet: Sheet) -> bool:
    return sheet.shapes[0].kind == "curve"


def follow(sheet: Sheet, moves: Sequence[str]) -> Solution:
    points = _visited(sheet, moves)
    require(all(map(sheet.paper.holds, points)), "the point leaves the paper")
    steps = [Step("start", node=str(points[0]), at=place("node", points[0]))]
    for (move, letter), point in zip(map(str.split, moves), points[1:], strict=True):
        corners = sheet.corners_from(letter)
        via = [place("corner", at) for at in corners]
        if _is_curved(sheet):
            via = [
                place("node", corners[0]),
                *(place("passing", at) for at in midpoints(corners)[2::3]),
                place("node", corners[-1]),
            ]
        steps.append(Step("arrow", letter=letter, via=via, tail=str(corners[0]), tip=str(corners[-1])))
        steps.append(Step(move, node=str(point), at=place("node", point)))
    among = (sheet.paper.columns - 1) * (sheet.paper.rows - 1)
    return Solution(_answer(points), [place("node", point) for point in points[1:]], steps, among=among)


def _nodes(sheet: Sheet) -> dict[str, Point]:
    return {place("node", node): node for node in product(range(1, sheet.paper.columns), range(1, sheet.paper.rows))}


def _with_the_point_moved(sheet: Sheet, rng: Rng) -> Iterator[Sheet]:
    is_free: Callable[[Node], bool]
    if _is_curved(sheet):
        is_free = clear_nodes(sheet.paper, sheet.shapes).__contains__
    else:
        is_free = Tangle.of(sheet.paper, "arrow", (shape.corners for shape in sheet.shapes)).is_free
    start, lattice = sheet.labels[POINT], sheet.paper.lattice
    for step in sorted(rng.shuffled(steps_within(lattice, 18)), key=lattice.squared):
        if is_free(plus(start, step)):
            yield sheet.with_node_moved(start, plus(start, step))


_ANTICLOCKWISE: Moves = {
    **MOVES,
    "turn": lambda point, tail, tip: minus(plus(tip, tip), MOVES["turn"](point, tail, tip)),
}

COMPOSED_TRANSFORM_POINT = Task(
    scene(_nodes),
    "Where does a point end, after slides, turns and reflections that arrows set?",
    follow,
    answer=Items(shown_as=("3", "5")),
    annotation="point_sequence",
    params=FigureParams,
    propose=propose,
    edits=_with_the_point_moved,
    identity=lambda sheet, moves: (sheet, {"moves": moves}),
    shortcuts=(
        Shortcut("leave out the first move", lambda sheet, moves: _answer(_visited(sheet, moves[1:]))),
        Shortcut("leave out the last move", lambda sheet, moves: _answer(_visited(sheet, moves[:-1]))),
        Shortcut("the moves in reverse order", lambda sheet, moves: _answer(_visited(sheet, moves[::-1]))),
        Shortcut("turn the wrong way", lambda sheet, moves: _answer(_visited(sheet, moves, _ANTICLOCKWISE))),
        Shortcut("stop at each arrow's first bend", lambda sheet, moves: _answer(_visited(sheet, moves, tip_at=1))),
    ),
    version=2,
)
