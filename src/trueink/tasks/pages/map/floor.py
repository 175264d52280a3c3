"""A floor plan as plain data, and its drawing: as an agent's plan, a visitors' guide or a builder's sheet."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from trueink.authoring import Look
from trueink.kit.palettes import standing_out
from trueink.picture import Box, Element, Outline, Picture, Point, group, mix, path
from trueink.picture.outline import bearing, polar

# Two rooms by their numbers: the lower first or, for an open door, the one that it swings into last.
Pair = tuple[int, int]
Wall = tuple[Point, Point]
FOOTER_PX = 56
_RED = "#d9342b"


@dataclass(frozen=True)
class Floor:
    """Rooms come in reading order, and are whole multiples of `module` pixels. `stairs` is the number of one."""

    title: str
    canvas: Box
    rooms: tuple[Box, ...]
    stairs: int
    open_doors: frozenset[Pair]
    locked_doors: frozenset[Pair]
    module: int = 0


def shared_walls(rooms: Sequence[Box]) -> dict[Pair, Wall]:
    walls = {}
    for axis in (0, 1):
        starting = defaultdict(list)
        for number, room in enumerate(rooms):
            starting[room[axis]].append(number)
        for number, room in enumerate(rooms):
            at = room[axis + 2]
            for other in starting[at]:
                low, high = max(room[1 - axis], rooms[other][1 - axis]), min(room[3 - axis], rooms[other][3 - axis])
                if low < high:
                    wall = ((low, at), (high, at)) if axis else ((at, low), (at, high))
                    walls[min(number, other), max(number, other)] = wall
    return walls


def draw_floor(floor: Floor, look: Look) -> Picture:
    theme, style, outside = look.theme, look.choices["style"], Box.enclosing(floor.rooms)
    thickness = {"modern": 5, "visitor": 3, "survey": 6}[style] * (1.3 if floor.module > 45 else 1)
    shared, red = shared_walls(floor.rooms), standing_out(_RED, theme.panel, 3.5)
    swings = mix(theme.line, theme.ink, 0.4)
    doorways = _doorways(floor, shared, look)
    pieces = [piece for pair, wall in shared.items() for piece in _beside(wall, doorways.get(pair))]
    walls = Outline.line(pieces)
    elements = [
        *(_room(floor, number, look) for number in range(len(floor.rooms))),
        path(
            Outline.join(_swing(*doorways[either_way(door)]) for door in sorted(floor.open_doors)),
            None,
            swings,
            1.4,
            id="swings",
        ),
        path(walls, None, theme.ink, thickness, id="walls"),
        path(Outline.rect(outside), None, theme.ink, thickness + 4, id="shell"),
    ]
    if style == "survey":  # Its walls are hollow.
        elements.append(path(walls + Outline.rect(outside), None, mix(theme.panel, theme.ink, 0.45), thickness - 3))
    elements += [_lock(doorways[pair], red, look, f"lock-{pair[0]}-{pair[1]}") for pair in sorted(floor.locked_doors)]
    return look.page(floor.canvas, [*elements, *_windows(floor, outside, look), *_footer(floor, outside, red, look)])


def either_way(door: Pair) -> Pair:
    return min(door), max(door)


def _doorways(floor: Floor, shared: Mapping[Pair, Wall], look: Look) -> dict[Pair, Wall]:
    """Each lies within one module of its wall, from the hinge to the latch. Few swing into the same square."""
    doorways, swept, module = {}, set[Point](), floor.module
    for door in sorted(
        floor.open_doors | floor.locked_doors, key=lambda door: (math.dist(*shared[either_way(door)]), door)
    ):
        start, end = shared[pair := either_way(door)]
        heading, ways = bearing(start, end), []
        for at in range(round(math.dist(start, end) / module)):
            near, far = (_rounded(polar(start, module * (at + share), heading)) for share in (0.19, 0.81))
            middle = polar(start, module * (at + 0.5), heading)
            ways += [
                (_rounded(polar(middle, module / 2, bearing(*way) + 90)), way) for way in ((near, far), (far, near))
            ]
        ways = [way for way in ways if floor.rooms[door[1]].contains(Box(*way[0], *way[0]))]
        square, doorways[pair] = min(look.stream("door", *pair).shuffled(ways), key=lambda way: way[0] in swept)
        swept.add(square)
    return doorways


def _rounded(point: Point) -> Point:
    return round(point[0], 1), round(point[1], 1)


def _beside(wall: Wall, doorway: Wall | None) -> list[Wall]:
    return [(wall[0], min(doorway)), (max(doorway), wall[1])] if doorway else [wall]


def _swing(hinge: Point, latch: Point) -> Outline:
    shut, width = bearing(hinge, latch), 0.9 * math.dist(hinge, latch)
    return Outline.arc(hinge, width, shut, shut + 90) + Outline.line([hinge, polar(hinge, width, shut + 90)])


def _lock(doorway: Wall, color: str, look: Look, id: str = "") -> Element:
    """A bar that fills the doorway, with a keyhole's dot."""
    bar = Outline.line(doorway).hull_box.grown(5)
    return group([path(Outline.rect(bar, 2), color), path(Outline.ellipse(bar.centre, 2.5), look.theme.panel)], id=id)


def _room(floor: Floor, number: int, look: Look) -> Element:
    theme, box, size = look.theme, floor.rooms[number], 10 if floor.module < 45 else 14
    tint = look.stream("room", number).choice(theme.tints)
    fill = mix(theme.panel, tint, {"modern": 0.15, "visitor": 0.5, "survey": 0}[look.choices["style"]])
    if number == floor.stairs:
        flight = Box.around(box.centre, 0.8 * floor.module, 0.7 * floor.module)
        treads = [[(x, flight.y0), (x, flight.y1)] for x in (flight.x0 + flight.width * at / 5 for at in range(1, 5))]
        parts = (
            path(Outline.rect(flight), theme.card, theme.accent, 2),
            path(Outline.line(treads), None, theme.accent, 1.6),
        )
        inner = group(parts, id="stairs")
    else:
        inner = look.text(str(number + 1), box.centre, size, "room")
    return group([path(Outline.rect(box), fill), inner], id=f"room-{number}")


def _windows(floor: Floor, outside: Box, look: Look) -> Iterator[Element]:
    panes, length = [], 0.9 * floor.module
    for room in floor.rooms:
        x, y = room.centre
        panes += [Box.around((at, y), 3, length).corners for at in room[::2] if at in outside[::2]]
        panes += [Box.around((x, at), length, 3).corners for at in room[1::2] if at in outside[1::2]]
    yield path(Outline.polygon(panes), mix(look.theme.panel, "#4a9fe0", 0.4))


def _footer(floor: Floor, outside: Box, red: str, look: Look) -> Iterator[Element]:
    theme, x, y = look.theme, outside.x1 - 310, floor.canvas.y1 - FOOTER_PX / 2 - 4
    yield look.text(floor.title, (outside.x0, y), 17, "title", align="left", id="title")
    yield path(Outline.line([[(x - 8, y + 8), (x, y + 8)], [(x + 22, y + 8), (x + 30, y + 8)]]), None, theme.ink, 4)
    yield path(_swing((x + 22, y + 8), (x, y + 8)), None, theme.line, 1.3)
    yield look.text("Open door", (x + 42, y), 12, "key", align="left")
    yield _lock(((x + 165, y), (x + 185, y)), red, look)
    yield look.text("Locked door", (x + 200, y), 12, "key", align="left")
