"""Reads each net on the lattice that its squares' edges span, and each mark by its outline."""

import math
from collections.abc import Mapping
from itertools import product
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from trueink.authoring import Ink, Mark, Misread, Reading, Spot, sole
from trueink.kit.arrows import read_arrowhead
from trueink.kit.cube_reading import check_solid, middle_of, read_faces
from trueink.kit.cubes import AXES, reverse
from trueink.picture.outline import Array
from trueink.tasks.puzzles.cube_net.content import CubeView, Net, Page, square_name
from trueink.tasks.puzzles.cube_net.folding import STEPS, Square
from trueink.tasks.puzzles.cube_net.marks import MARKS, outline_of

T = TypeVar("T")
Places = dict[str, Mark | Spot]


def _whole(position: ArrayLike) -> Square:
    row, column = np.rint(position).astype(int).tolist()
    if math.dist((row, column), np.asarray(position)) > 0.2:
        raise Misread("something lies between two squares")
    return row, column


def _mark(ink: Mark, centre: Array, ways: Mapping[T, Array]) -> tuple[str, T]:
    """The mark that has this outline, and the way that it points. `ways` span its face, in turn round it."""
    drawn, spans = ink.outline.xy, list(ways.values())
    for mark, (index, way) in product(MARKS, enumerate(ways)):
        meant = outline_of(mark, centre, spans[index], spans[index - 1])
        if len(meant) == len(drawn) and np.linalg.norm(meant[:, None] - drawn, axis=2).min(axis=1).max() < 1:
            return mark, way
    raise Misread(f"{ink} is no known mark")


def _net(figure: Mark, number: int, places: Places) -> Net:
    squares = figure.all("square")
    edges = np.diff(squares[0].outline.xy[[0, 1, 2, 3, 0]], axis=0)
    steps = np.array([edges[edges[:, 1].argmax()], edges[edges[:, 0].argmax()]])
    to_lattice = np.linalg.inv(steps)
    first = (np.array([middle_of(square) for square in squares]) @ to_lattice).min(axis=0)

    def position(point: ArrayLike) -> Array:
        """In rows and columns, with whole numbers at the squares' centres."""
        return np.asarray(np.asarray(point) @ to_lattice - first)

    centres = {_whole(position(middle_of(square))): np.array(middle_of(square)) for square in squares}
    places |= {square_name(number, square): figure.at((x, y)) for square, (x, y) in centres.items()}
    letters, corner_letters, pointers, marks = {}, {}, {}, {}
    for letter in figure.all("letter"):
        places[f"letter-{number}-{letter.text}"] = letter
        if len(letter.paths) > 1:
            corner_letters[letter.text] = _whole(position(letter.centre) + 0.5)
        else:
            letters[letter.text] = _whole(position(letter.centre))
    for pointer in figure.all("pointer"):
        one, tip, other = position(pointer.outline.xy)
        way = tip - (one + other) / 2
        heading = STEPS.index(_whole(way / np.linalg.norm(way)))
        pointers[_whole(tip - np.multiply(STEPS[heading], 0.5))] = heading
    for mark in figure.all("mark"):
        square = _whole(position(mark.centre))
        marks[square] = _mark(mark, centres[square], dict(enumerate(np.array(STEPS) @ steps)))
    return Net(tuple(sorted(centres)), letters, corner_letters, pointers, marks)


def _cube(card: Mark) -> CubeView:
    faces = read_faces(card)
    check_solid(faces, {(0, 0, 0)})
    centres = np.array([middle_of(face) for _, face in sorted(faces.items())])
    near_corner = np.array(*set.intersection(*(set(face.outline.vertices) for face in faces.values())))
    # From a face's centre, the near corner lies half a step along each of the two other axes.
    steps = (1 - 2 * np.eye(3)) @ (near_corner - centres)
    found = []
    for axis, centre in enumerate(centres):
        ways = AXES[axis - 1], AXES[axis - 2], reverse(AXES[axis - 1]), reverse(AXES[axis - 2])
        mark = sole((each for each in card.all("mark") if math.dist(each.centre, centre) < 25), "mark on a face")
        found.append(_mark(mark, centre, {way: way @ steps for way in ways}))
    return tuple(found)


def _path(board: Mark, places: Places) -> tuple[tuple[Square, ...], int]:
    grid, route = board.one("grid").outline, board.one("route")
    count, points = math.isqrt(grid.ops.count("M")), route.outline.vertices
    side = grid.hull_box.width / count
    if math.dist(points[0], board.one("start").centre) > 2:
        raise Misread("the path does not begin at S")
    if math.dist(points[-1], read_arrowhead(board.one("head").outline)[0]) > side / 3:
        raise Misread("the path does not end at its arrowhead")
    places |= {f"stop-{index}": route.vertex(index) for index in range(len(points))}
    return tuple(_whole(np.subtract(point, grid.hull_box[:2])[::-1] / side - 0.5) for point in points), count


def read(ink: Ink) -> Reading:
    places: Places = {}
    panels = sorted(ink.all("panel"), key=lambda panel: panel.one("title").text)
    nets = tuple(_net(panel.one("net"), number, places) for number, panel in enumerate(panels, 1))
    ringed = "".join(
        letter.text for ring in ink.all("ring") for letter in panels[0].all("letter") if ring.box.contains(letter.box)
    )
    cards = {card.text: card for card in ink.all("option")}
    places |= {f"option-{letter}": card for letter, card in cards.items()}
    path, side = _path(ink.one("board"), places) if ink.all("board") else ((), 0)
    return Reading(Page(nets, ringed, {letter: _cube(cards[letter]) for letter in sorted(cards)}, path, side), places)
