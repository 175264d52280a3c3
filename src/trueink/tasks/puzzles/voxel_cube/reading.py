"""Reads each tower's height from its top, and holds every other face to those heights."""

import math
from collections.abc import Mapping
from itertools import groupby, pairwise

from trueink.authoring import Ink, Mark, Misread, Reading, Spot
from trueink.kit.cube_reading import check_solid, middle_of, read_faces, tint_of, tinted_cubes
from trueink.kit.cubes import Face
from trueink.tasks.puzzles.voxel_cube.content import Display, SideView, tops
from trueink.tasks.puzzles.voxel_cube.stacks import Heights, cubes, towers

# As a share of a top's front edge. Tops lie so close that any dense set of points would be near to some.
_REACH = 0.2


def _heights(faces: Mapping[Face, Mark]) -> Heights:
    found = {(x, y): z + 1 for (x, y, z), axis in faces if axis == 2}
    rows, columns = (max(cell[axis] for cell, _ in faces) + 1 for axis in (0, 1))
    heights = tuple(tuple(found.get((x, y), 0) for y in range(columns)) for x in range(rows))
    check_solid(faces, cubes(heights))
    return heights


def _side_view(card: Mark) -> SideView:
    columns = [list(column)[::-1] for _, column in groupby(card.all("square"), key=lambda square: square.box.x0)]
    for column in columns:
        if column[0].box.y1 != columns[0][0].box.y1 or not all(a.box.overlaps(b.box) for a, b in pairwise(column)):
            raise Misread(f"a square floats in {card}")
    return tuple(tuple(map(tint_of, column)) for column in columns)


def _side_of(arrow: Mark) -> str:
    """The side that it points from."""
    return "left" if arrow.outline.vertices[0][0] > arrow.centre[0] else "right"


def read(ink: Ink) -> Reading:
    cards = {card.text: card for card in ink.all("option")}
    offered = {letter: stack for letter, card in cards.items() for stack in card.all("stack")}
    figures = [stack for stack in ink.all("stack") if stack not in offered.values()]
    if len(figures) == 2 and [title.text for title in ink.all("title")] != ["Before", "After"]:
        raise Misread("the stacks are not titled Before and After")
    faces = [read_faces(figure) for figure in figures]
    stacks = tuple(map(_heights, faces))

    places: dict[str, Mark | Spot] = {f"option-{letter}": card for letter, card in cards.items()}
    for name, (x, y) in zip(tops(towers(stacks[-1])), towers(stacks[-1]), strict=True):
        top = faces[-1][(x, y, stacks[-1][x][y] - 1), 2]
        edge = max(math.dist(*side) for side in pairwise(top.outline.vertices))
        places[name] = top.at(middle_of(top), _REACH * edge)
    seen = Display(
        stacks,
        tints=tinted_cubes(faces[-1]),
        arrow="".join(map(_side_of, ink.all("arrow"))),
        views={letter: _side_view(card) for letter, card in sorted(cards.items()) if letter not in offered},
        pieces={letter: _heights(read_faces(stack)) for letter, stack in sorted(offered.items())},
    )
    return Reading(seen, places)
