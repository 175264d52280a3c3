"""How many squares, upright or tilted, have all their corners on pegs."""

from collections.abc import Iterator, Set
from dataclasses import replace
from itertools import product

from trueink.authoring import Integer, Operands, Reject, Rng, Shortcut, Solution, Step, Task
from trueink.picture import Point
from trueink.tasks.geometry.graph_paper.content import Paper, Sheet, place
from trueink.tasks.geometry.graph_paper.lattices import Node, minus, plus, steps_within
from trueink.tasks.geometry.graph_paper.scene import half_a_step, scene
from trueink.tasks.geometry.plane import between
from trueink.tasks.geometry.styles import FigureParams

PITCHES, PEGS = (120, 120, 96, 80, 48), (7, 11, 16, 34, 90)
COUNTS = (range(1, 3), range(1, 5), range(2, 8), range(8, 20), range(48, 80))
_MOST_MOVES = 1500

Square = tuple[Node, Node, Node, Node]


def squares_at(peg: Node, pegs: Set[Node]) -> list[Square]:
    """Those that have this corner, anticlockwise from it."""
    x, y = peg
    found = []
    for a, b in pegs:
        last = x - (b - y), y + (a - x)
        if last in pegs and (far := (a - (b - y), b + (a - x))) in pegs and far != peg:
            found.append((peg, (a, b), far, last))
    return sorted(found)


def propose(rng: Rng, params: FigureParams, count: int) -> tuple[Sheet, Operands]:
    """The number of pegs is fixed. They start at random, and move one at a time, never away from the count."""
    paper, size = Paper("square", PITCHES[params.level - 1]), PEGS[params.level - 1]
    nodes = rng.shuffled(product(range(1, paper.columns), range(1, paper.rows)))
    pegs = set(nodes[:size])
    have = sum(len(squares_at(peg, pegs)) for peg in pegs) // 4
    for _ in range(_MOST_MOVES):
        if have == count:
            return Sheet(paper, (), pegs=tuple(sorted(pegs))), {}
        old, new = rng.randrange(size), rng.randrange(size, len(nodes))
        rest = pegs - {nodes[old]}
        would_have = have - len(squares_at(nodes[old], rest)) + len(squares_at(nodes[new], rest))
        if abs(would_have - count) <= abs(have - count):
            pegs, have = rest | {nodes[new]}, would_have
            nodes[old], nodes[new] = nodes[new], nodes[old]
    raise Reject("the pegs do not come to make so many squares")


def _squares(sheet: Sheet) -> list[Square]:
    """Each from its leftmost corner, or the lower of two."""
    return [square for index, peg in enumerate(sheet.pegs) for square in squares_at(peg, set(sheet.pegs[index:]))]


def _centre(square: Square) -> Point:
    return between(square[0], square[2])


def count_squares(sheet: Sheet) -> Solution:
    squares = _squares(sheet)
    steps = [
        Step("square", side=str(minus(square[1], square[0])), corners=[place("peg", peg) for peg in square])
        for square in squares
    ]
    centres = [place("centre", _centre(square)) for square in squares]
    return Solution(len(squares), centres, [Step("pairs"), *steps, Step("total", count=len(squares))])


def _centres(sheet: Sheet) -> dict[str, Point]:
    return {place("centre", centre): centre for centre in map(_centre, _squares(sheet))}


def _reach(sheet: Sheet) -> float:
    """Among the most pegs, centres are so many that marks strewn at random would otherwise come near them."""
    return half_a_step(sheet) / (2 if len(sheet.pegs) == PEGS[-1] else 1)


def _with_a_peg_moved(sheet: Sheet, rng: Rng) -> Iterator[Sheet]:
    for peg, step in rng.shuffled(product(sheet.pegs, steps_within(sheet.paper.lattice, 2))):
        if sheet.paper.holds(new := plus(peg, step)) and new not in sheet.pegs:
            yield replace(sheet, pegs=tuple(sorted({*sheet.pegs, new} - {peg})))


def _sides(sheet: Sheet) -> list[list[int]]:
    return [sorted(map(abs, minus(square[1], square[0]))) for square in _squares(sheet)]


SQUARE_COUNT = Task(
    scene(_centres, _reach),
    "How many squares have all four corners on pegs?",
    count_squares,
    answer=Integer(levels=COUNTS),
    annotation="point_set",
    params=FigureParams,
    propose=propose,
    edits=_with_a_peg_moved,
    shortcuts=(
        Shortcut("only upright squares", lambda sheet: sum(short == 0 for short, _ in _sides(sheet))),
        Shortcut("only upright squares and diamonds", lambda sheet: sum(a in (0, b) for a, b in _sides(sheet))),
        Shortcut("only the smallest squares", lambda sheet: sum(long == 1 for _, long in _sides(sheet))),
    ),
)
