"""Draws the reference and the cards. Each figure is seen from a place of its own."""

from collections.abc import Iterable, Mapping, Set

from trueink.authoring import LARGE, Look
from trueink.kit import cards, reference_layout
from trueink.kit.arrows import arrowhead
from trueink.kit.cube_drawing import EDGE, PLAIN, View, draw_faces
from trueink.kit.cubes import AXES, Cell, corners_of, open_faces, plus
from trueink.picture import Box, Element, Outline, Picture, Point, group, path
from trueink.picture.outline import bearing
from trueink.tasks.three_d.polycube_rotation.content import REFERENCE, Sheet, block_without
from trueink.tasks.three_d.polycube_rotation.sight import PITCHES, YAWS, free_face

SIDES = ("front", "right", "top")
_LONGEST_EDGE, _KEY_WIDTH, _KEY_ARM, _TAG_RADIUS = 72, 118, 40, 13
_FULL_GRID, _FULL_GRID_GAP, _NARROW_CARD_PX = (5, 4), 6, 220


def _view(look: Look, key: str, tilt: int) -> View:
    rng = look.stream("view", key)
    return View(rng.uniform(*YAWS), rng.uniform(*PITCHES), rng.uniform(-tilt, tilt))


def _corners(cells: Set[Cell]) -> set[Cell]:
    return {corner for face in open_faces(cells) for corner in corners_of(face)}


def _tags(sheet: Sheet, key: str, view: View, look: Look) -> Iterable[Element]:
    for letter, (card, cell) in sheet.tags.items():
        if card == key:
            axis = free_face(sheet.cards[key], cell)
            at = view.project([value + (1 if each == axis else 0.5) for each, value in enumerate(cell)])
            words = look.text(letter, at, _TAG_RADIUS, "candidate_label", "#ffffff")
            yield group([path(Outline.ellipse(at, _TAG_RADIUS), EDGE), words], id=f"tag-{letter}")


def _key(origin: Point, view: View, look: Look) -> list[Element]:
    """An arrow towards each side, with its name."""
    small, drawn = View(view.yaw, view.pitch, 0, _KEY_ARM, origin), []
    for side, axis, (across, down) in zip(SIDES, AXES, ((4, 16), (4, 17), (0, -14)), strict=True):
        tip = small.project(axis)
        parts = [
            path(Outline.line([origin, tip]), None, look.theme.ink, 2),
            path(arrowhead(tip, bearing(origin, tip), 8), look.theme.ink, look.theme.ink, 1),
            look.text(side, (tip[0] + across, tip[1] + down), 13, "axis_label"),
        ]
        drawn.append(group(parts, id=f"direction-{side.upper()}"))
    return drawn


def _reference(sheet: Sheet, box: Box, longest_edge: float, look: Look) -> Element:
    room, view = reference_layout.room_in(box), _view(look, REFERENCE, 0 if sheet.block else sheet.tilt)
    key = _key((box.x0 + 58, box.y1 - 62), view, look) if sheet.keyed else []
    room = room._replace(x0=room.x0 + _KEY_WIDTH) if key else room
    cells = block_without(sheet.block, sheet.reference) if sheet.block else set(sheet.reference)
    # A groove's walls are red, as is the marked cube.
    tints = {
        (cell, axis): "red" if cell == sheet.red or plus(cell, AXES[axis]) in sheet.reference else PLAIN
        for cell, axis in open_faces(cells)
    }
    corners = _corners(cells)
    view = view.placed(corners, room, min(longest_edge, view.longest_edge(corners, room)))
    figure = group(draw_faces(tints, view, look, REFERENCE), id=f"figure-{REFERENCE}")
    title = "Block" if sheet.block else "Reference"
    return reference_layout.titled_panel(look, title, box, [figure, *key], "panel", stressed=True)


def _rooms(keys: Iterable[str], boxes: Iterable[Box]) -> Mapping[str, Box]:
    """A letter takes a strip along its card's shorter side."""
    rooms = {}
    for key, box in zip(keys, boxes, strict=True):
        room, strip = box.grown(-12 if box.width > _NARROW_CARD_PX else -6), 30 * key.isalpha()
        rooms[key] = room._replace(x0=room.x0 + strip) if box.width > box.height else room._replace(y0=room.y0 + strip)
    return rooms


def _layout(count: int, look: Look) -> tuple[Box, list[Box]]:
    """The panel and the cards. In the full grid, the panel takes two cells, to have room for its title."""
    rng, (columns, rows) = look.stream("layout"), _FULL_GRID
    if count < columns * rows - 2:
        return reference_layout.alike(rng, count)
    boxes = cards.slots(reference_layout.AREA, columns, rows, _FULL_GRID_GAP)
    first = rng.choice((0, columns - 1)) + rng.choice((0, rows - 2)) * columns
    lower, upper = boxes.pop(first + columns), boxes.pop(first)
    return upper._replace(y1=lower.y1), boxes


def draw(sheet: Sheet, look: Look) -> Picture:
    panel, boxes = _layout(len(sheet.cards), look)
    rooms = _rooms(sheet.cards, boxes)
    views = {key: _view(look, key, sheet.tilt) for key in sheet.cards}
    corners = {key: _corners(set(chain)) for key, chain in sheet.cards.items()}
    edge = min(_LONGEST_EDGE, *(views[key].longest_edge(corners[key], rooms[key]) for key in sheet.cards))
    drawn = [_reference(sheet, panel, edge * (1.4 if sheet.block else 1), look)]
    for (key, chain), box in zip(sheet.cards.items(), boxes, strict=True):
        view = views[key].placed(corners[key], rooms[key], edge, None if key.isalpha() else look.stream("place", key))
        figure = group(draw_faces(dict.fromkeys(open_faces(set(chain)), PLAIN), view, look, key), id=f"figure-{key}")
        if key.isalpha():
            drawn.append(cards.option_card(look, key, box, [figure]))
        else:
            plate = cards.panel(look, box, look.theme.card, 10)
            drawn.append(group([plate, figure, *_tags(sheet, key, view, look)], id=f"option-{key}"))
    return look.page(LARGE, drawn)
