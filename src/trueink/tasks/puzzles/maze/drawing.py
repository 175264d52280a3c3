"""Draws a maze in one of its styles, and then its doors and letters."""

from collections.abc import Iterator

from trueink.authoring import LARGE, SQUARE, Array, Element, Look, Outline, Picture, Point, contrast, group, path, polar
from trueink.authoring.graphs import arrowhead
from trueink.tasks.puzzles.maze.content import Maze
from trueink.tasks.puzzles.maze.styles import STYLES, Painting, Site

# The margin has room for the exits' letters.
_MARGIN_PX, _WIDEST_CORRIDOR_PX = 54, 104
# The largest ring needs room for letters in its cells, and leaves the corners free for a title.
_TIGHT_MARGIN_PX = 22
_START, _GOAL, _ITEM, _EXIT = "#1b64d1", "#a8249b", "#ffcf40", "#ffffff"


def draw(maze: Maze, look: Look) -> Picture:
    site = _site(maze, look)
    painting = STYLES[look.choices["style"]](site, look)
    elements = [
        *painting.elements,
        *_gateways(maze, site, painting),
        *_doors(maze, site, painting),
        *_marked_walls(maze, site, painting, look),
        *_tokens(maze, site, painting, look),
    ]
    return look.page(site.canvas, elements, painting.page)


def _site(maze: Maze, look: Look) -> Site:
    """A small maze varies in size and place. A large one needs all the room, and a hexagon is wider than tall."""
    grid, rng = maze.grid, look.stream("site")
    canvas = LARGE if grid.shape == "hexagonal" and grid.width > 15 else SQUARE
    is_tight = grid.shape == "ring" and grid.width > 20 and not maze.exits
    margin = _TIGHT_MARGIN_PX if is_tight else _MARGIN_PX
    room, extent = canvas.grown(-margin), grid.floor.hull_box
    unit = min(room.width / extent.width, room.height / extent.height, _WIDEST_CORRIDOR_PX * rng.uniform(0.8, 1))
    x = room.centre[0] + (room.width - unit * extent.width) * rng.uniform(-0.25, 0.25)
    y = room.centre[1] + (room.height - unit * extent.height) * rng.uniform(-0.25, 0.25)
    return Site(canvas, grid, (x, y), unit, sorted(maze.walls - {wall.side for wall in maze.marked.values()}))


def _point(xy: Array) -> Point:
    return float(xy[0]), float(xy[1])


def _gateways(maze: Maze, site: Site, painting: Painting) -> Iterator[Element]:
    """A post stands at each end of an exit's gap, which a jagged outer wall would otherwise hide."""
    radius = max(4.5, painting.wall_width * 0.75)
    for end in site.at(site.grid.ends[sorted(maze.exits.values())]).reshape(-1, 2):
        yield path(Outline.ellipse(_point(end), radius), painting.accent)


def _doors(maze: Maze, site: Site, painting: Painting) -> Iterator[Element]:
    """Each is a thin line from wall to wall, with an arrow across it."""
    length = max(22, site.unit * 0.55)
    for side, entered in sorted(maze.doors.items()):
        middle, heading = _point(site.at(site.grid.middles[side])), site.grid.facing(side, entered) + 180
        head = arrowhead(polar(middle, length * 0.56, heading), heading, length * 0.44, spread=0.55)
        shaft = Outline.line([polar(middle, -length * 0.46, heading), polar(middle, length * 0.15, heading)])
        yield path(site.lines([side]), None, painting.accent, max(2, site.unit * 0.035))
        parts = path(head, painting.accent), path(shaft, None, painting.accent, length * 0.14)
        yield group(parts, id=f"door-{side}")


def _marked_walls(maze: Maze, site: Site, painting: Painting, look: Look) -> Iterator[Element]:
    """Each is in the accent colour, with a stem to its letter."""
    width = max(painting.wall_width * 1.15, site.unit * 0.16)
    for letter, (side, cell) in sorted(maze.marked.items()):
        centre = site.at(site.grid.centres[cell])
        stem = Outline.line([site.at(site.grid.middles[side]), centre])
        yield path(site.lines([side]), None, painting.accent, width, id=f"marked-{letter}")
        yield path(stem, None, painting.accent, max(2.5, site.unit * 0.05))
        yield _disc(letter, _point(centre), _radius(site, 9.5), painting.floor, painting.accent, look, "tag")


def _tokens(maze: Maze, site: Site, painting: Painting, look: Look) -> Iterator[Element]:
    grid, radius = site.grid, _radius(site)
    in_cells = [("S", maze.start, _START, "terminus"), ("G", maze.goal, _GOAL, "terminus")]
    in_cells += [(letter, cell, _ITEM, "item") for letter, cell in sorted(maze.items.items())]
    for letter, cell, fill, family in in_cells:
        if cell is not None:
            yield _disc(letter, _point(site.at(grid.centres[cell])), radius, fill, painting.on_floor, look, family)
    for letter, side in sorted(maze.exits.items()):
        outside = polar(_point(site.at(grid.middles[side])), 25, grid.facing(side, grid.sides[side][0]))
        yield _disc(letter, outside, min(18, radius + 3), _EXIT, "#22252b", look, "exit")


def _radius(site: Site, least: float = 11) -> float:
    return min(24, max(least, site.unit * 0.27))


def _disc(letter: str, at: Point, radius: float, fill: str, edge: str, look: Look, family: str) -> Element:
    ink = max(("#ffffff", "#16161a"), key=lambda ink: contrast(ink, fill))
    discs = [path(Outline.ellipse(at, radius * 1.12), edge), path(Outline.ellipse(at, radius), fill)]
    return group([*discs, look.text(letter, at, max(13, radius * 1.05), family, ink)], id=f"{family}-{letter}")
