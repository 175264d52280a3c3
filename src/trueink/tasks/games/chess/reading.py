"""Reads chess boards from their ink: the coordinates give the side, and silhouette and paint give each piece."""

import numpy as np

from trueink.authoring import Ink, Mark, Misread, Reading, Spot
from trueink.picture import Outline
from trueink.picture.outline import Array
from trueink.picture.paint import luminance
from trueink.tasks.games.boards import Grid, read_coordinates
from trueink.tasks.games.chess.drawing import CAPTIONS
from trueink.tasks.games.chess.pieces import SETS
from trueink.tasks.games.chess.position import VIEWS, Diagram
from trueink.tasks.games.chess.rules import EMPTY, NAMES


def read(ink: Ink) -> Reading:
    """The places are those of the first board."""
    found = [_diagram(mark) for mark in ink.all("diagram")]
    if tuple(caption.text for caption in ink.all("caption")) != (CAPTIONS if len(found) > 1 else ()):
        raise Misread("the captions do not say that the left board is the earlier")
    return Reading(tuple(diagram for diagram, _ in found), found[0][1])


def _diagram(mark: Mark) -> tuple[Diagram, dict[str, Mark | Spot]]:
    board = mark.one("board")
    grid = Grid(board.box, 8, 8)
    edges = read_coordinates(mark, grid)
    side = next((side for side in VIEWS if Diagram("", side).edges() == edges), None)
    if side is None:
        raise Misread("the coordinates are not those of a chess board")
    view = VIEWS[side]
    pieces = {view[cell]: piece for cell, piece in grid.by_cell(mark.all("piece")).items()}
    marked = frozenset(view[cell] for cell in grid.by_cell(mark.all("mark")))
    squares = "".join(_piece(pieces[square]) if square in pieces else EMPTY for square in range(64))
    places: dict[str, Mark | Spot] = {f"piece-{NAMES[square]}": piece for square, piece in pieces.items()}
    places |= {f"square-{NAMES[square]}": board.at(grid.centre(cell)) for cell, square in enumerate(view)}
    return Diagram(squares, side, marked), places


def _shape(outline: Outline) -> Array:
    """Its points, whatever its place and size."""
    points: Array = outline.xy - outline.xy[0]
    return points / float(np.abs(points).max())


_SILHOUETTES = [
    (kind, piece.body.ops, _shape(piece.body)) for each in SETS.values() for kind, piece in each.shapes.items()
]


def _piece(mark: Mark) -> str:
    body = mark.paths[-2]
    shape, fill = _shape(body.outline), body.paint.fill
    for kind, ops, known in _SILHOUETTES:
        if ops == body.outline.ops and np.abs(shape - known).max() < 0.01 and isinstance(fill, str):
            if 0.1 < luminance(fill) < 0.7:
                raise Misread(f"{mark} is neither black nor white")
            return kind.upper() if luminance(fill) > 0.5 else kind
    raise Misread(f"{mark} is no chess piece")
