"""The three looks of a maze. A style paints the ground and the walls, and gives the colours of what stands on them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from trueink.authoring import Array, Box, Element, Look, Outline, Point, Rng, mix, path, polar
from trueink.tasks.puzzles.maze.grids import Grid


@dataclass(frozen=True)
class Site:
    """A grid on the canvas, with corridors `unit` pixels wide, and the sides that have a plain wall."""

    canvas: Box
    grid: Grid
    centre: Point
    unit: float
    walls: Sequence[int]

    def at(self, points: Array | Point) -> Array:
        return np.multiply(points, self.unit) + self.centre

    def lines(self, sides: Sequence[int]) -> Outline:
        return self.grid.lines(sides).placed(self.centre, self.unit)

    def floor(self, fill: str, joints: str) -> list[Element]:
        """Hairlines across the open sides show where one cell ends and the next begins."""
        walled = set(self.walls)
        open_sides = [side for side in self.grid.inner if side not in walled]
        return [
            path(self.grid.floor.placed(self.centre, self.unit), fill, id="floor"),
            path(self.lines(open_sides), None, joints, 1),
        ]

    def wall_paths(self, color: str, width: float) -> list[Element]:
        """A path for each row or ring: few enough to paint quickly, and small enough to say where a twin differs."""

        def band(side: int) -> int:
            return self.grid.bands[self.grid.sides[side][0]]

        bands = groupby(sorted(self.walls, key=band), band)
        return [path(self.lines(list(sides)), None, color, width, id=f"wall-{number}") for number, sides in bands]

    def scatter(self, look: Look, name: str, share: float, reach: float) -> Array:
        """A point for each wall, near a share of the way along it. It stays put when other walls change."""
        noise = np.frombuffer(look.stream(name).randbytes(2 * len(self.grid.sides)), np.int8).reshape(-1, 2) / 128
        return (self.at(self.grid.along(share)) + reach * noise)[list(self.walls)]

    def grounds(self, rng: Rng, radius: float) -> list[Point]:
        """Places for scenery of this radius, clear of each other, of the maze and of its exits' letters."""
        room, rim = self.canvas.grown(-radius), self.at(self.grid.middles[self.grid.rim])
        found: list[Point] = []
        for _ in range(40):
            point = rng.uniform(room.x0, room.x1), rng.uniform(room.y0, room.y1)
            gaps = np.hypot(*(rim - point).T)
            is_outside = math.dist(point, self.centre) > math.dist(rim[gaps.argmin()], self.centre)
            if is_outside and gaps.min() > radius + 62 and all(math.dist(point, at) > 3 * radius for at in found):
                found.append(point)
        return found


@dataclass(frozen=True)
class Painting:
    """`on_floor` reads on the floor, and `accent` stands out from both floor and walls."""

    page: str
    elements: list[Element]
    wall_width: float
    floor: str
    on_floor: str
    accent: str


def _dabs(points: Array, color: str, size: float, drag: Point = (0.1, 0)) -> Element:
    """A round dab of paint at each point. As strokes, hundreds are quick to paint and to check."""
    return path(Outline.line(np.stack([points, points + drag], axis=1)), None, color, size)


def book(site: Site, look: Look) -> Painting:
    """Thin ink lines on a framed page, with the puzzle's number."""
    theme, rng = look.theme, look.stream("book")
    width = max(3.0, site.unit * rng.uniform(0.06, 0.1))
    heading = f"{rng.choice(('Maze', 'Puzzle', 'No.', 'Labyrinth'))} {rng.randint(2, 199)}"
    elements = [
        path(Outline.rect(site.canvas.grown(-8), rng.choice((0, 14))), None, theme.line, 2),
        *_title(heading, site, look),
        *site.floor(theme.panel, mix(theme.panel, theme.ink, 0.17)),
        *site.wall_paths(theme.ink, width),
    ]
    accent = "#ff9a3d" if theme.dark else "#d9480f"
    return Painting(theme.page, elements, width, theme.panel, theme.ink, accent)


def _title(heading: str, site: Site, look: Look) -> list[Element]:
    """In the first corner that no exit's letter is near, if there is one."""
    gaps = site.at(site.grid.middles[sorted(set(site.grid.rim).difference(site.walls))])
    room = site.canvas.grown(-27)
    for y in (room.y0, room.y1):
        for x, align in ((room.x0 - 5, "left"), (room.x1 + 5, "right")):
            if (np.abs(gaps - (x, y)) > (190, 70)).any(axis=1).all():
                return [look.text(heading, (x, y), 13, "title", align=align, id="title")]
    return []


def garden(site: Site, look: Look) -> Painting:
    """Leafy hedges that shade gravel paths, on a lawn."""
    rng = look.stream("garden")
    gravel = rng.choice(("#f1e6c8", "#ece7da", "#f3e2c4"))
    hedge = rng.choice(("#2c6634", "#27603f", "#3a682a"))
    lawn = mix("#b3d98b", look.theme.page, 0.1 if look.theme.dark else 0.3)
    width = site.unit * (0.17 if site.grid.shape == "hexagonal" else 0.2)
    clumps = np.concatenate([site.scatter(look, f"clump {at}", at, width * 0.14) for at in (0.28, 0.72)])
    leaves = np.concatenate([site.scatter(look, f"leaf {at}", at, width * 0.3) for at in (0.25, 0.7)])
    elements = [
        *(part for at in site.grounds(rng, 34) for part in _tree(rng, at, hedge, lawn)),
        *site.floor(gravel, mix(gravel, "#6b5a35", 0.27)),
        path(site.lines(site.walls).placed((width * 0.2, width * 0.28)), None, mix(gravel, "#33401f", 0.35), width),
        *site.wall_paths(hedge, width),
        _dabs(clumps, hedge, width * 1.2),
        _dabs(leaves, mix(hedge, "#b7e07a", 0.42), width * 0.22, drag=(width * 0.2, -width * 0.12)),
    ]
    return Painting(lawn, elements, width, gravel, "#26301f", "#7b2ff0")


def _tree(rng: Rng, at: Point, green: str, lawn: str) -> list[Element]:
    size, turn = rng.uniform(20, 30), rng.uniform(0, 360)
    lobes = [Outline.ellipse(polar((0, 0), 0.55, turn + 360 * lobe / 7), 0.45) for lobe in range(7)]
    crown, (x, y) = Outline.join([Outline.ellipse((0, 0), 0.6), *lobes]), at
    return [
        path(crown.placed((x + 3, y + 4), size), mix(lawn, green, 0.35)),
        path(crown.placed(at, size), mix(green, lawn, 0.25)),
        path(crown.placed((x - 2, y - 3), size * 0.6), mix(green, lawn, 0.45)),
    ]


def dungeon(site: Site, look: Look) -> Painting:
    """Walls of pale stone blocks on dark flagstones, with a pillar at every corner."""
    rng = look.stream("dungeon")
    flags, stone = rng.choice((("#353a47", "#b4b9c4"), ("#40362f", "#c6b69c"), ("#2d3b3d", "#a9bbb6")))
    mortar = mix(flags, "#000000", 0.65)
    width = site.unit * (0.15 if site.grid.shape == "hexagonal" else 0.18)
    grid, walls = site.grid, list(site.walls)
    corners = np.unique(site.at(grid.ends[walls]).round(2).reshape(-1, 2), axis=0)
    run = grid.ends[walls, 1] - grid.ends[walls, 0]
    across = run[:, ::-1] * (1, -1) / np.linalg.norm(run, axis=1, keepdims=True) * (width / 2 - 0.5)
    seams = site.at(grid.middles[walls])
    bedrock = mix("#14151a", look.theme.page, 0.1)
    elements = [
        *(_boulder(rng, at, mix(bedrock, stone, 0.13), mortar) for at in site.grounds(rng, 26)),
        *site.floor(flags, mix(flags, stone, 0.24)),
        path(site.lines(walls).placed((width * 0.12, width * 0.2)), None, mortar, width * 1.35),
        *site.wall_paths(stone, width),
        path(Outline.line(np.stack([seams - across, seams + across], axis=1)), None, mix(stone, flags, 0.45), 1),
        _dabs(corners, mix(stone, "#ffffff", 0.4), width * 1.4),
    ]
    return Painting(bedrock, elements, width, flags, "#f4f1e8", "#ff8a2a")


def _boulder(rng: Rng, at: Point, fill: str, edge: str) -> Element:
    size, turn = rng.uniform(10, 24), rng.uniform(0, 360)
    corners = [polar(at, size * rng.uniform(0.7, 1), turn + 360 * corner / 7) for corner in range(7)]
    return path(Outline.polygon(corners), fill, edge, 2)


STYLES: dict[str, Callable[[Site, Look], Painting]] = {"book": book, "garden": garden, "dungeon": dungeon}
