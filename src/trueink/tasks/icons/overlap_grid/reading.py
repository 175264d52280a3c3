"""Reads each piece from its outline, and the order of two pieces from the overlap that shows it."""

import math
from typing import Any

import numpy as np

from trueink.authoring import Ink, Mark, Misread, Reading, Spot, sole
from trueink.picture.outline import bearing
from trueink.tasks.icons.overlap_grid.content import View, neighbours
from trueink.tasks.icons.overlap_grid.pieces import CORNERS, STICK_WIDTH, Card, Shape, Stick

_KINDS = {count: kind for kind, count in CORNERS.items()}


def read(ink: Ink) -> Reading:
    if outlines := ink.all("outline"):
        shapes = {_shape(mark): mark for mark in outlines}
        tangle = tuple(sorted(shapes))
        return Reading(tangle, {f"outline-{index}": shapes[shape] for index, shape in enumerate(tangle)})

    found: dict[Any, Mark] = {_stick(mark): mark for mark in ink.all("stick")}
    found |= {_card(mark): mark for mark in ink.all("card")}
    pieces = tuple(sorted(found))
    marks = [found[piece] for piece in pieces]
    # The pieces are opaque, and no third one comes near an overlap. So there the upper one is what shows.
    covers = [
        [other for other in near if marks[other].lies_over(mark)]
        for mark, near in zip(marks, neighbours(pieces), strict=True)
    ]
    places: dict[str, Mark | Spot] = {}
    for index, (piece, mark) in enumerate(zip(pieces, marks, strict=True)):
        if isinstance(piece, Card):
            places[f"card-{index}"] = mark.at((piece.x, piece.y))
        else:
            places |= {f"end-{index}-0": mark.at(piece[:2]), f"end-{index}-1": mark.at(piece[2:])}
    letters = {}
    for tag in ink.all("tag"):
        bearer = sole((found[piece] for piece in pieces if math.dist(piece[:2], tag.centre) < 2), "stick at a letter")
        letters[tag.text], places[f"tag-{tag.text}"] = marks.index(bearer), tag
    return Reading(View(pieces, covers, letters), places)


def _stick(mark: Mark) -> Stick:
    edge, core, *_ = mark.paths
    if edge.paint.width != STICK_WIDTH or core.paint.stroke == edge.paint.stroke:
        raise Misread(f"{mark} has no edge to show its crossings")
    if min(edge.paint.stroke_opacity, core.paint.stroke_opacity) < 1:
        raise Misread(f"{mark} does not hide what lies under it")
    return Stick(*map(round, mark.outline.xy.ravel().tolist()))


def _card(mark: Mark) -> Card:
    if not mark.paint.fill or mark.paint.fill_opacity < 1:
        raise Misread(f"{mark} does not hide what lies under it")
    corners = mark.outline.vertices
    x, y = mark.centre
    turn = round(bearing(corners[2], corners[1])) % 180
    length, width = np.ptp(mark.outline.placed(turn=-turn).xy, axis=0).tolist()
    return Card(round(x), round(y), turn, round(length), round(width))


def _shape(mark: Mark) -> Shape:
    is_round = "C" in mark.outline.ops
    corners = mark.outline.vertices
    if not is_round and len(corners) not in _KINDS:
        raise Misread(f"{mark} is no known shape")
    x, y = mark.centre if is_round else np.mean(corners, axis=0).tolist()
    radius, turn = math.dist((x, y), corners[0]), bearing((x, y), corners[0])
    return Shape(round(x), round(y), round(radius), _KINDS[0 if is_round else len(corners)], round(turn) % 360)
