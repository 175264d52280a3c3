"""Where a point ends after slides, turns and reflections, each set by an arrow that has to be followed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from trueink.authoring import Items, Operands, Reject, Rng, Shortcut, Solution, Step, Task, require
from trueink.picture import Point
from trueink.tasks.geometry.graph_paper.content import LETTERS, Paper, Sheet, place
from trueink.tasks.geometry.graph_paper.lattices import Node, minus, plus, steps_within
from trueink.tasks.geometry.graph_paper.scene import scene
from trueink.tasks.geometry.graph_paper.tangle import Tangle, grown
from trueink.tasks.geometry.styles import FigureParams


class Level(NamedTuple):
    pitch: int
    arrows: int
    corners: int
    moves: int


LEVELS = (Level(80, 1, 2, 1), Level(60, 3, 2, 2), Level(40, 5, 3, 4), Level(24, 8, 7, 7), Level(20, 17, 13, 15))
POINT = "P"

# From a point, and an arrow's tail and tip, to where the point goes.
Moves = Mapping[str, Callable[[Node, Node, Node], Node]]
MOVES: Moves = {
    "slide": lambda point, tail, tip: plus(point, minus(tip, tail)),
    "turn": lambda point, tail, tip: (tip[0] + point[1] - tip[1], tip[1] - point[0] + tip[0]),
    "reflect": lambda point, tail, tip: (2 * tip[0] - point[0], point[1]),
}


def _may_start_at(tangle: Tangle, node: Node) -> bool:
    ends = (path[end] for path in tangle.paths for end in (0, -1))
    return tangle.is_free(node) and tangle.paper.keeps_clear(node, ends)


def propose(rng: Rng, params: FigureParams, aim: float) -> tuple[Sheet, Operands]:
    """No arrow is used twice, no move leaves the point where it was, and it never leaves the paper."""
    level = LEVELS[params.level - 1]
    paper = Paper("square", level.pitch)
    tangle = grown(rng, paper, "arrow", level.arrows, level.corners)
    arrows = dict(zip(LETTERS, tangle.paths, strict=False))
    starts = [
        node
        for node in (paper.anywhere(rng) for _ in range(200 if paper.is_crowded else 40))
        if _may_start_at(tangle, node)
    ]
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
            labels = {letter: corners[0] for letter, corners in arrows.items()} | {POINT: start}
            sheet = replace(tangle.sheet(labels), numbered=True)
            # A twin starts from a node nearby, and has to stay on the paper too.
            if any(all(map(paper.holds, _visited(twin, moves))) for twin in _with_the_point_moved(sheet, rng)):
                return sheet, {"moves": moves}
    raise Reject("the point cannot stay on the paper")


def _visited(sheet: Sheet, moves: Sequence[str], rules: Moves = MOVES, tip_at: int = -1) -> list[Node]:
    points = [sheet.labels[POINT]]
    for move, letter in map(str.split, moves):
        corners = sheet.corners_from(letter)
        points.append(rules[move](points[-1], corners[0], corners[tip_at]))
    return points


def _answer(points: Sequence[Node]) -> tuple[str, ...]:
    return tuple(map(str, points[-1]))


def follow(sheet: Sheet, moves: Sequence[str]) -> Solution:
    points = _visited(sheet, moves)
    require(all(map(sheet.paper.holds, points)), "the point leaves the paper")
    steps = [Step("start", node=str(points[0]), at=place("node", points[0]))]
    for (move, letter), point in zip(map(str.split, moves), points[1:], strict=True):
        corners = sheet.corners_from(letter)
        via = [place("corner", at) for at in corners]
        steps.append(Step("arrow", letter=letter, via=via, tail=str(corners[0]), tip=str(corners[-1])))
        steps.append(Step(move, node=str(point), at=place("node", point)))
    among = (sheet.paper.columns - 1) * (sheet.paper.rows - 1)
    return Solution(_answer(points), [place("node", point) for point in points[1:]], steps, among=among)


def _nodes(sheet: Sheet) -> dict[str, Point]:
    return {place("node", node): node for node in product(range(1, sheet.paper.columns), range(1, sheet.paper.rows))}


def _with_the_point_moved(sheet: Sheet, rng: Rng) -> Iterator[Sheet]:
    tangle = Tangle.of(sheet.paper, "arrow", (shape.corners for shape in sheet.shapes))
    start, lattice = sheet.labels[POINT], sheet.paper.lattice
    for step in sorted(rng.shuffled(steps_within(lattice, 18)), key=lattice.squared):
        if _may_start_at(tangle, plus(start, step)):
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
    shortcuts=(
        Shortcut("leave out the first move", lambda sheet, moves: _answer(_visited(sheet, moves[1:]))),
        Shortcut("leave out the last move", lambda sheet, moves: _answer(_visited(sheet, moves[:-1]))),
        Shortcut("the moves in reverse order", lambda sheet, moves: _answer(_visited(sheet, moves[::-1]))),
        Shortcut("turn the wrong way", lambda sheet, moves: _answer(_visited(sheet, moves, _ANTICLOCKWISE))),
        Shortcut("stop at each arrow's first bend", lambda sheet, moves: _answer(_visited(sheet, moves, tip_at=1))),
    ),
)
