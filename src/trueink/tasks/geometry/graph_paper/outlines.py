"""The area of one polygon among several, and how many of all their corners are right angles."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import shapely

from trueink.authoring import Integer, Operands, Reject, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.geometry.graph_paper.content import LETTERS, Paper, Sheet, place
from trueink.tasks.geometry.graph_paper.lattices import Lattice, Node, minus, plus, shoelace, steps_within, triples
from trueink.tasks.geometry.graph_paper.scene import Params, scene
from trueink.tasks.geometry.graph_paper.tangle import Tangle, add_corner, grown, nudged, seeded
from trueink.wording.slots import as_sum


class Level(NamedTuple):
    pitch: int
    polygons: int
    corners: int


LEVELS = (Level(60, 1, 3), Level(48, 1, 6), Level(40, 1, 14), Level(24, 4, 22), Level(20, 4, 8))
# At level 5 one polygon has a letter, and it winds on through the others to about so many corners.
WINDING_CORNERS = 220
CORNERED = (Level(60, 1, 5), Level(48, 1, 7), Level(40, 1, 14), Level(24, 5, 12), Level(20, 3, 80))
RIGHT_ANGLES = (range(1, 4), range(1, 5), range(1, 8), range(8, 22), range(24, 48))
# By how many degrees any other corner misses a right angle.
MARGINS = (14, 10, 6, 4, 3)
_TRIES_A_CORNER = 120


def _whole_area(sheet: Sheet, corners: tuple[Node, ...]) -> float:
    """In squares, or in triangles, of which a cell has two."""
    return abs(sum(shoelace(corners))) / (1 if sheet.paper.lattice.skew else 2)


def _wind(rng: Rng, tangle: Tangle) -> None:
    """The first polygon grows on. It stops where its area is whole, which spares a fresh start."""
    corners = tangle.paths[0]
    for _ in range(2 * WINDING_CORNERS):
        add_corner(rng, tangle, 0)
        if len(corners) >= WINDING_CORNERS and sum(shoelace(corners)) % (2 - tangle.lattice.skew) == 0:
            return
    raise Reject("the polygon has no room to wind")


def _lettered_polygons(rng: Rng, params: Params) -> Sheet:
    pitch, polygons, corners = LEVELS[params.level - 1]
    tangle = grown(rng, Paper(params.ruling, pitch), "outline", polygons, corners)
    if params.level == len(LEVELS):
        _wind(rng, tangle)
        return tangle.sheet({LETTERS[0]: rng.choice(tangle.paths[0])})
    return tangle.sheet({letter: rng.choice(path) for letter, path in zip(LETTERS, tangle.paths, strict=False)})


def _ask(rng: Rng, sheet: Sheet, params: Params) -> Operands:
    return {"letter": rng.choice(sorted(sheet.labels)), "ruling": sheet.paper.ruling}


def find_area(sheet: Sheet, letter: str) -> Solution:
    corners = sheet.corners_from(letter)
    area = _whole_area(sheet, corners)
    require(area.is_integer(), "the area is not whole")
    offsets, names = [minus(corner, corners[0]) for corner in corners], [place("corner", at) for at in corners]
    terms = shoelace(offsets)
    steps = [
        Step("trace", corners=names),
        Step(f"offsets_{sheet.paper.ruling}", offsets=list(map(str, offsets))),
        Step("shoelace", terms=as_sum(terms), total=sum(terms)),
        Step(f"area_{sheet.paper.ruling}"),
    ]
    # Areas spread over at least this many values.
    return Solution(int(area), names, steps, {"corners": len(corners)}, among=sheet.paper.columns**2 // 16)


def _box_area(sheet: Sheet, letter: str) -> int:
    rights, ups = zip(*sheet.corners_from(letter), strict=True)
    return int((max(rights) - min(rights)) * (max(ups) - min(ups)))


def _hull_area(sheet: Sheet, letter: str) -> float:
    return float(shapely.MultiPoint(sheet.corners_from(letter)).convex_hull.area * (1 + sheet.paper.lattice.skew))


def _with_a_corner_moved(sheet: Sheet, rng: Rng, letter: str) -> Iterator[Sheet]:
    return nudged(sheet, rng, rng.shuffled(sheet.corners_from(letter)))


POLYGON_AREA_VALUE = Task(
    scene(),
    "What is the area of a lettered polygon, which others may cross?",
    find_area,
    answer=Integer(),
    annotation="point_set",
    sample=_lettered_polygons,
    ask=_ask,
    edits=_with_a_corner_moved,
    shortcuts=(
        Shortcut("the area of its box", _box_area),
        Shortcut("the area of its convex hull", _hull_area),
        Shortcut("one corner overlooked", lambda sheet, letter: _whole_area(sheet, sheet.corners_from(letter)[:-1])),
    ),
)


@cache
def _thales(lattice: Lattice, edge: Node) -> list[Node]:
    """Short steps from either end of an edge to nodes on the circle whose diameter it is, as seen from its start."""
    steps = [
        step for step in steps_within(lattice, 50) if step != edge and not lattice.twice_dot(step, minus(edge, step))
    ]
    return [*steps, *(minus(edge, step) for step in steps)]


def _squared_off(rng: Rng, tangle: Tangle, owner: int, index: int) -> Node:
    """A node that would make a right angle: its own, or one at an end of the edge."""
    corners = tangle.paths[owner]
    if rng.chance(0.6) and (steps := _thales(tangle.lattice, minus(corners[index], corners[index - 1]))):
        return plus(corners[index - 1], rng.choice(steps))
    corner, neighbour = (index - 1, index - 2) if rng.chance(0.5) else (index, (index + 1) % len(corners))
    way = tangle.lattice.perpendicular(minus(corners[neighbour], corners[corner]))
    most = max(1, int(7 / tangle.lattice.squared(way) ** 0.5))
    return plus(corners[corner], way, rng.choice((-1, 1)) * rng.randint(1, most))


def _propose_right_angles(rng: Rng, params: Params, count: int) -> tuple[Sheet, Operands]:
    """While it has too few for its size, a new corner makes a right angle. Otherwise it often just misses one."""
    level = CORNERED[params.level - 1]
    tangle = seeded(rng, Paper(params.ruling, level.pitch), "outline", level.polygons, MARGINS[params.level - 1])
    size = level.polygons * level.corners
    have = list(tangle.angles.values()).count(90)
    for _ in range(_TRIES_A_CORNER * size):
        if len(tangle.angles) >= size and have == count:
            return tangle.sheet({}), {}
        require(len(tangle.angles) <= 1.15 * size + 2, "the polygons grow too many corners")
        owner = rng.randrange(level.polygons)
        index = rng.randrange(len(tangle.paths[owner]))
        ends = tangle.paths[owner][index - 1], tangle.paths[owner][index]
        if have <= count and 90 in map(tangle.angles.get, ends) and rng.chance(0.9):
            continue
        if have < count * min(1, 1.3 * len(tangle.angles) / size):
            node = _squared_off(rng, tangle, owner, index)
        elif rng.chance(0.5):
            node = plus(_squared_off(rng, tangle, owner, index), rng.choice(steps_within(tangle.lattice, 1)))
        else:
            node = tangle.beside(rng, owner, index)
        if tangle.bend(owner, index, node):
            have = list(tangle.angles.values()).count(90)
    raise Reject("the polygons have no room for their right angles")


def _bends(sheet: Sheet) -> list[tuple[Node, Node, Node]]:
    return [bend for shape in sheet.shapes for bend in triples(shape.corners)]


def _right_angles(sheet: Sheet) -> dict[Node, tuple[Node, Node]]:
    """Each right-angled corner, with the steps to its neighbours."""
    arms = {corner: (minus(before, corner), minus(after, corner)) for before, corner, after in _bends(sheet)}
    return {corner: pair for corner, pair in arms.items() if sheet.paper.lattice.twice_dot(*pair) == 0}


def count_right_angles(sheet: Sheet) -> Solution:
    right = _right_angles(sheet)
    steps = [Step(f"steps_{sheet.paper.ruling}"), Step(f"right_{sheet.paper.ruling}")]
    for corners, _ in sheet.shapes:
        found = [
            Step("arms", corner=place("corner", at), one=str(right[at][0]), other=str(right[at][1]))
            for at in corners
            if at in right
        ]
        steps.append(Step("polygon", start=place("corner", corners[0]), corners=len(corners), found=found))
    steps.append(Step("total", count=len(right)))
    return Solution(len(right), [place("corner", at) for at in right], steps, {"corners": len(_bends(sheet))})


def _upright_ones(sheet: Sheet) -> int:
    return sum(one[1] == 0 or other[1] == 0 for one, other in _right_angles(sheet).values())


def _by_eye(sheet: Sheet) -> int:
    return sum(abs(sheet.paper.lattice.angle(*bend) - 90) < 20 for bend in _bends(sheet))


def _with_a_right_angle_spoiled(sheet: Sheet, rng: Rng) -> Iterator[Sheet]:
    right = _right_angles(sheet)
    others = [corner for _, corner, _ in _bends(sheet) if corner not in right]
    return nudged(sheet, rng, [*rng.shuffled(right), *rng.shuffled(others)], MARGINS[-1])


RIGHT_ANGLE_VERTEX_COUNT = Task(
    scene(),
    "At how many corners do the polygons' sides meet at right angles?",
    count_right_angles,
    answer=Integer(levels=RIGHT_ANGLES),
    annotation="point_set",
    propose=_propose_right_angles,
    edits=_with_a_right_angle_spoiled,
    shortcuts=(
        Shortcut("only upright right angles", _upright_ones),
        Shortcut("every corner that is roughly right", _by_eye),
        Shortcut("the number of corners", lambda sheet: len(_bends(sheet))),
    ),
)
