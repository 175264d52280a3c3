"""Reads each figure's cubes from its faces, and follows them from one end to the other."""

import math
from collections.abc import Mapping, Set

from trueink.authoring import Ink, Mark, Misread, Reading, Spot
from trueink.kit.cube_reading import check_solid, middle_of, read_faces, tinted_cubes
from trueink.kit.cubes import Cell, Face, neighbours
from trueink.tasks.three_d.polycube_rotation.chains import Chain, from_its_start
from trueink.tasks.three_d.polycube_rotation.content import REFERENCE, Sheet, block_without
from trueink.tasks.three_d.polycube_rotation.sight import free_face

Faces = Mapping[Face, Mark]


def _in_order(cells: Set[Cell]) -> Chain:
    chain = sorted(cell for cell in cells if len(cells & set(neighbours(cell))) == 1)[:1]
    while chain and len(ahead := cells & set(neighbours(chain[-1])) - set(chain)) == 1:
        chain += ahead
    if not chain or len(chain) != len(cells):
        raise Misread("the cubes make no single chain")
    return from_its_start(tuple(chain))


def _chain(faces: Faces) -> Chain:
    check_solid(faces, cells := {cell for cell, _ in faces})
    return _in_order(cells)


def _groove(faces: Faces) -> tuple[Chain, int]:
    """The cubes of a block's outer layer whose outer faces are missing, and the block's side."""
    side = max(max(cell) for cell, _ in faces) + 1
    outer = {cell for cell in block_without(side, ()) if side - 1 in cell}
    groove = _in_order(outer - {cell for cell, axis in faces if cell[axis] == side - 1})
    check_solid(faces, block_without(side, groove))
    return groove, side


def _end(figure: Mark, faces: Faces, chain: Chain) -> Spot:
    axes = [free_face(chain, chain[0]), 0, 1, 2]
    return figure.at(
        middle_of(next(faces[chain[0], axis] for axis in axes if axis is not None and (chain[0], axis) in faces))
    )


def _groove_end(figure: Mark, faces: Faces, groove: Chain) -> Spot:
    """On a wall or the floor of its first cell."""
    walls = [(cell, axis) for axis, cell in enumerate(neighbours(groove[0])[3:]) if (cell, axis) in faces]
    return figure.at(middle_of(faces[walls[-1]]) if walls else figure.centre)


def _cube_under(tag: Mark, faces: Faces, chain: Chain) -> Cell:
    for (cell, axis), face in faces.items():
        if math.dist(middle_of(face), tag.centre) < 1 and free_face(chain, cell) == axis:
            return cell
    raise Misread(f"the letter {tag.text} is on no face that is in full view")


def _is_keyed(ink: Ink) -> bool:
    """From left to right, a key's arrows must be named for the front, the top and the right."""
    arrows = sorted(ink.all("direction"), key=lambda arrow: arrow.outline.vertices[-1])
    if [arrow.text for arrow in arrows] not in ([], ["front", "top", "right"]):
        raise Misread("the directions are misnamed")
    return bool(arrows)


def read(ink: Ink) -> Reading:
    places: dict[str, Mark | Spot] = {}
    chains, tags = {}, {}
    in_reading_order = sorted(ink.all("option"), key=lambda card: (round(card.box.y0), card.box.x0))
    for number, card in enumerate(in_reading_order, 1):
        key, figure = str(number) if card.all("tag") or not card.text else card.text, card.one("figure")
        faces = read_faces(figure)
        chains[key] = _chain(faces)
        places |= {f"option-{key}": card, f"figure-{key}": figure, f"end-{key}": _end(figure, faces, chains[key])}
        for tag in card.all("tag"):
            tags[tag.text], places[f"tag-{tag.text}"] = (key, _cube_under(tag, faces, chains[key])), tag

    panel = ink.one("panel")
    figure = panel.one("figure")
    faces = read_faces(figure)
    if panel.one("title").text == "Block":
        groove, side = _groove(faces)
        return Reading(Sheet(groove, chains, side), places | {f"end-{REFERENCE}": _groove_end(figure, faces, groove)})
    reference, red = _chain(faces), list(tinted_cubes(faces))
    if len(red) > 1:
        raise Misread("several cubes are marked")
    places[f"end-{REFERENCE}"] = _end(figure, faces, reference)
    return Reading(Sheet(reference, chains, 0, red[0] if red else None, tags, _is_keyed(ink)), places)
