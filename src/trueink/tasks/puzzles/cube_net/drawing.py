"""Draws nets in titled panels, and the cards or the board that stand beside one."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from trueink.authoring import LARGE, SMALL, Look
from trueink.kit import cards, reference_layout
from trueink.kit.arrows import arrowhead
from trueink.kit.cube_drawing import CUBE_STYLES, EDGE, PLAIN, View, cube_colour, draw_faces, relief, shaded
from trueink.kit.cubes import AXES, cross, open_faces
from trueink.kit.reference_layout import AREA, GAP, room_in, titled_panel
from trueink.picture import Box, Element, Outline, Picture, group, mix, path
from trueink.picture.outline import Array, bearing, polar
from trueink.tasks.puzzles.cube_net.content import CubeView, Net, Page
from trueink.tasks.puzzles.cube_net.folding import STEPS
from trueink.tasks.puzzles.cube_net.marks import colour_of, outline_of

# By the number of nets, the columns and rows of panels.
_GRIDS = {1: (1, 1), 2: (2, 1), 4: (2, 2), 6: (3, 2)}
_LONGEST_SIDE, _DISC_RADIUS, _RING, _POINTER = 124, 13, "#d3342a", "#1f55b5"
# The share of the spare room that lies before a net or the board. It varies so that no one annotation pays.
_OFF_CENTRE = (0.35, 0.65)
_UNIT = np.array([(0, 0), (0, 1), (1, 1), (1, 0)])


def _mark(mark: str, centre: Array, up: Array, aside: Array, id: str) -> Element:
    return path(Outline.polygon(outline_of(mark, centre, up, aside)), colour_of(mark), EDGE, 1, id=id)


def _lattice(net: Net, number: int, room: Box, tilt: int, look: Look) -> tuple[Array, Array]:
    """Where the corner (0, 0) lands, and a step down and a step across the net."""
    rng = look.stream("net", number)
    lean = rng.choice((-1, 1)) * rng.uniform(tilt / 3, tilt)
    steps = np.array([polar((0, 0), 1, lean + 90), polar((0, 0), 1, lean)])
    points = (np.array(net.squares)[:, None] + _UNIT).reshape(-1, 2) @ steps
    spare, size = np.array([room.width, room.height]), np.ptp(points, axis=0)
    side = min(_LONGEST_SIDE * rng.uniform(0.8, 1), *(spare / size))
    slid = (spare - side * size) * (rng.uniform(*_OFF_CENTRE), rng.uniform(*_OFF_CENTRE))
    return room[:2] + slid - side * points.min(axis=0), side * steps


def _lettering(net: Net, number: int, ringed: str, origin: Array, steps: Array, look: Look) -> Iterator[Element]:
    size = max(14, round(float(np.hypot(*steps[0])) * 0.24))
    for letter, place in {**net.letters, **net.corner_letters}.items():
        x, y = (origin + np.add(place, 0.5 if net.letters else 0) @ steps).tolist()
        if net.letters:
            yield look.text(letter, (x, y), size, "candidate_label", EDGE, id=f"letter-{number}-{letter}")
        else:
            disc = path(Outline.ellipse((x, y), _DISC_RADIUS + 1), EDGE)
            words = look.text(letter, (x, y), _DISC_RADIUS, "candidate_label", "#ffffff")
            # A corner lies on both the net and the panel, so its disc needs a plate of its own.
            yield path(Outline.ellipse((x, y), _DISC_RADIUS + 2.5), "#ffffff")
            yield group([disc, words], id=f"letter-{number}-{letter}")
        if letter == ringed:
            radius = size if net.letters else _DISC_RADIUS + 5
            yield path(Outline.ellipse((x, y), radius), None, _RING, radius / 5, id="ring")


def _net(page: Page, number: int, box: Box, look: Look) -> Element:
    net = page.nets[number - 1]
    room = room_in(box).grown(-14 if net.corner_letters else 0)
    origin, steps = _lattice(net, number, room, page.tilt, look)
    quads = origin + (np.array(net.squares)[:, None] + _UNIT) @ steps
    fill, width = shaded(cube_colour(look, PLAIN), 2), CUBE_STYLES[look.choices["style"]][1] + 0.4
    shadow = path(Outline.polygon(quads + 4), look.theme.shadow, opacity=0.2)
    parts = [] if look.choices["style"] == "print" else [shadow]
    parts += [
        path(Outline.polygon(quad), fill, EDGE, width, id=f"square-{number}-{row}-{column}")
        for (row, column), quad in zip(net.squares, quads, strict=True)
    ]
    # Grain would run through a square's letter, and pass for a pointer.
    if not (net.letters and look.choices["style"] == "wood"):
        parts += relief(quads, look)
    centres, ways = dict(zip(net.squares, quads.mean(axis=1), strict=True)), np.array(STEPS) @ steps
    for index, (square, heading) in enumerate(sorted(net.pointers.items())):
        barbs = centres[square] + np.array([(0.31, -0.15), (0.47, 0), (0.31, 0.15)]) @ ways[[heading, heading - 1]]
        parts.append(path(Outline.polygon(barbs), _POINTER, id=f"pointer-{number}-{index}"))
    for index, (square, (mark, heading)) in enumerate(sorted(net.marks.items())):
        parts.append(_mark(mark, centres[square], ways[heading], ways[heading - 1], f"mark-{number}-{index}"))
    parts += _lettering(net, number, page.ringed if number == 1 else "", origin, steps, look)
    title = f"Net {number}" if len(page.nets) > 1 else "Net"
    return titled_panel(look, title, box, [group(parts, id=f"net-{number}")], f"panel-{number}")


def _cube(cube: CubeView, letter: str, box: Box, look: Look) -> Element:
    rng, corners = look.stream("view", letter), list(product((0, 1), repeat=3))
    view, room = View(rng.uniform(39, 44), rng.uniform(31, 35)), box.grown(-12)
    view = view.placed(corners, room, min(130, view.longest_edge(corners, room)))
    parts, steps = draw_faces(dict.fromkeys(open_faces({(0, 0, 0)}), PLAIN), view, look, letter), np.array(view.steps)
    for axis, (mark, way) in enumerate(cube):
        centre = np.array(view.project([1 if each == axis else 0.5 for each in range(3)]))
        parts.append(_mark(mark, centre, way @ steps, cross(way, AXES[axis]) @ steps, f"mark-{letter}-{axis}"))
    return cards.option_card(look, letter, box, parts)


def _board(page: Page, box: Box, look: Look) -> Element:
    theme, room, rng = look.theme, room_in(box), look.stream("board")
    side = int(min(room.width / page.board, rng.uniform(84, 110)))
    span = side * page.board
    left, top = (round(low + (high - low - span) * rng.uniform(*_OFF_CENTRE)) for low, high in (room[::2], room[1::2]))

    def cell(row: int, column: int) -> Box:
        return Box(left + column * side, top + row * side, left + (column + 1) * side, top + (row + 1) * side)

    everywhere = list(product(range(page.board), repeat=2))
    dark = [cell(*square).corners for square in everywhere if sum(square) % 2]
    chequers = path(Outline.polygon(dark), mix(theme.panel, theme.ink, 0.08))
    points = [cell(*square).centre for square in page.path]
    heading = bearing(*points[-2:])
    parts = [
        *([] if look.choices["style"] == "print" else [chequers]),
        path(Outline.polygon([cell(*square).corners for square in everywhere]), None, theme.line, 1.2, id="grid"),
        path(Outline.line(points), None, theme.accent, 5, id="route"),
        path(arrowhead(polar(points[-1], min(12, side / 4), heading), heading, 22), theme.accent, id="head"),
        cards.badge(look, "S", points[0], 16, id="start"),
    ]
    return titled_panel(look, "Board", box, parts, "board")


def draw(page: Page, look: Look) -> Picture:
    rng = look.stream("layout")
    if page.cubes:
        box, boxes = reference_layout.beside(rng, len(page.cubes), rng.uniform(0.48, 0.56))
        options = [
            _cube(cube, letter, card, look) for (letter, cube), card in zip(page.cubes.items(), boxes, strict=True)
        ]
        return look.page(LARGE, [_net(page, 1, box, look), *options])
    if page.path:
        box, halves = reference_layout.beside(rng, 2, 0.38)
        return look.page(LARGE, [_net(page, 1, box, look), _board(page, Box.enclosing(halves), look)])
    canvas = SMALL if len(page.nets) < 3 else LARGE
    boxes = cards.slots(canvas.grown(-AREA.x0), *_GRIDS[len(page.nets)], GAP)
    return look.page(canvas, [_net(page, number, box, look) for number, box in enumerate(boxes, 1)])
