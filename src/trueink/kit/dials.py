"""What gauges and clocks are made of: cases, rings of ticks, numerals and needles. And their reader.

A dial's angles are degrees clockwise from the top of the image.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from trueink.errors import Misread
from trueink.kit.look import Look
from trueink.picture import Box, Element, Gradient, Mark, Outline, Point, Spot, group, mix, path
from trueink.picture.outline import angle_between, bearing, polar

# How far off a reply may point, and how far a numeral may stand beside its tick.
_PIVOT_REACH_PX, _TIP_REACH_PX, _NUMERAL_SLIP_PX = 12, 16, 6
_PLATE_TEXT_PX = 13


class Finish(NamedTuple):
    """`accent` reads on the face as `ink` does. `metal` runs from the bezel's lit side to its shaded one."""

    face: str
    ink: str
    accent: str
    metal: tuple[str, ...]
    needle: str
    screws: bool = False


FINISHES = {
    "steel": Finish("#fcfcfa", "#16181c", "#b3171d", ("#f4f6f8", "#a9b0b8", "#dfe3e7", "#666d76"), "taper"),
    "brass": Finish("#f6ecd2", "#2a1d10", "#1c4587", ("#f7e3a1", "#b98a2f", "#dcb95f", "#6f4c14"), "spade"),
    "cockpit": Finish("#15171a", "#f4f4ee", "#ffb340", ("#737981", "#30343a", "#4a4f56", "#1f2226"), "sword", True),
}
# One side of each needle from its tip back to the pivot, in shares of its length and of half its width.
# All are thin where they pass over numerals.
_NEEDLES = {
    "taper": ((0.97, 0.22), (0, 1)),
    "spade": ((0.97, 0.2), (0.52, 0.36), (0.42, 1.5), (0.37, 1.5), (0.33, 0.5), (0, 0.7)),
    "sword": ((0.97, 0.22), (0.56, 0.38), (0.46, 1.2), (0.2, 1.2), (0, 0.6)),
    "hair": ((0.99, 0.6), (0, 1)),
}


def toward(pivot: Point, radius: float, angle: float) -> Point:
    return polar(pivot, radius, angle - 90)


def angle_of(pivot: Point, point: Point) -> float:
    """From -180 up to 180."""
    return (bearing(pivot, point) + 270) % 360 - 180


def stands(look: Look, canvas: Box, count: int, columns: int, size: Point) -> list[Box]:
    """Boxes of one size in reading order. Their gaps, and their place as a whole, vary."""
    rng, starts, steps = look.stream("stands"), [], []
    for room, many, length in zip(canvas[2:], (columns, math.ceil(count / columns)), size, strict=True):
        spare = room - 16 - many * length
        gap = min(90, spare * rng.uniform(0.2, 0.6) / many)
        starts.append(8 + (spare - gap * (many - 1)) * rng.uniform(0.1, 0.9))
        steps.append(length + gap)
    corners = [(starts[0] + n % columns * steps[0], starts[1] + n // columns * steps[1]) for n in range(count)]
    return [Box(x, y, x + size[0], y + size[1]) for x, y in corners]


def _case(finish: Finish, outer: Outline, lip: Outline, face: Outline) -> list[Element]:
    box, window = outer.hull_box, face.hull_box
    lit = face.placed((-window.x1, -window.y1)).placed(
        (window.x1, window.y1), (1 - 3 / window.width, 1 - 4 / window.height)
    )
    return [
        path(outer.placed((2, 4)), "#000000", opacity=0.22),
        path(outer, Gradient.of(tuple(box), *finish.metal), finish.metal[1], 1),
        path(lip, mix(finish.metal[-1], "#000000", 0.25)),
        path(face, mix(finish.face, "#707070", 0.25)),
        path(lit, finish.face),
    ]


def round_case(finish: Finish, centre: Point, radius: float) -> list[Element]:
    """A bezel `radius` wide in all. Its face has 0.9 of that, and lies in the bezel's shade."""
    parts = _case(finish, *(Outline.ellipse(centre, radius * share) for share in (1, 0.92, 0.905)))
    if not finish.screws:
        return parts
    flange = path(Outline.rect(Box.around(centre, 2 * radius, 2 * radius), radius * 0.2), finish.metal[2])
    return [flange, screws([toward(centre, radius * 1.17, 45 + 90 * n) for n in range(4)], radius * 0.05), *parts]


def square_case(finish: Finish, box: Box, window: Box) -> list[Element]:
    return _case(finish, Outline.rect(box, 16), Outline.rect(window.grown(2), 10), Outline.rect(window, 8))


def screws(centres: Sequence[Point], radius: float) -> Element:
    heads = Outline.join(Outline.ellipse(centre, radius) for centre in centres)
    slots = [[polar(centre, end * radius, 35 + 50 * n) for end in (-0.8, 0.8)] for n, centre in enumerate(centres)]
    return group([path(heads, "#b4b9c0"), path(Outline.line(slots), None, "#2a2d31", 1.4)])


def name_plate(look: Look, words: str, at: Point, id: str) -> Element:
    box = Box.around(at, max(40, look.font.width(words, _PLATE_TEXT_PX) + 20), 30)
    plate = path(Outline.rect(box, 4), look.theme.card, look.theme.line, 1.2)
    return group([plate, look.text(words, at, _PLATE_TEXT_PX, "name_plate")], id=id)


def ticks(pivot: Point, radius: float, angles: Sequence[float], lengths: Sequence[float], ink: str, id: str) -> Element:
    """Each runs from the ring outwards, or inwards if its length is negative. The longest are bold."""
    turns, reach = np.radians(angles), np.asarray(lengths, dtype=float)
    rays = np.column_stack([np.sin(turns), -np.cos(turns)])
    lines = np.stack([rays * radius, rays * (radius + reach[:, None])], axis=1) + pivot
    bold = np.abs(reach) == np.abs(reach).max()
    weights = ((lines[bold], 2.6 if radius > 90 else 2), (lines[~bold], 1.3))
    return group([path(Outline.line(some), None, ink, width) for some, width in weights if len(some)], id=id)


def numeral_place(
    look: Look, words: str, size: float, pivot: Point, radius: float, angle: float, side: int, turn: float = 0
) -> Point:
    """The centre of words, turned by `turn`, that just keep outside (`side` 1) or inside (-1) a circle."""
    box = Outline.rect(Box.around((0, 0), look.font.width(words, size), size)).placed(turn=turn).hull_box
    across, down = toward((0, 0), 0.5, angle)
    return toward(pivot, radius + side * (abs(across) * box.width + abs(down) * box.height + 5), angle)


def needle(
    shape: str, pivot: Point, angle: float, length: float, width: float, tail: float, ink: str, id: str
) -> Element:
    """It ends in a point. Its `tail`, a share of its length, ends in a blunt counterweight."""
    weight = 2.4 if shape == "hair" else 1.3
    side = [*_NEEDLES[shape], (-0.5 * tail, 0.8), (-0.6 * tail, weight), (-tail, weight)]
    points = [(1, 0), *side, *((along, -across) for along, across in reversed(side))]
    return path(Outline.polygon(points).placed(pivot, (length, width / 2), angle - 90), ink, id=id)


def hub(finish: Finish, pivot: Point, radius: float, id: str) -> Element:
    cap = path(Outline.ellipse(pivot, radius * 0.5), finish.metal[1])
    return group([path(Outline.ellipse(pivot, radius), finish.ink), cap], id=id)


class Ring(NamedTuple):
    """Ticks as they are read, clockwise from the bottom. `side` is 1 if they run outwards, or else -1."""

    pivot: Point
    radius: int
    side: int
    angles: list[float]
    bold: list[int]

    def tick_of(self, numeral: Mark) -> int:
        """The bold tick that a numeral stands at."""
        angle = angle_of(self.pivot, numeral.centre)
        nearest = min(self.bold, key=lambda tick: angle_between(self.angles[tick], angle))
        slip = math.radians(angle_between(self.angles[nearest], angle)) * math.dist(self.pivot, numeral.centre)
        if slip > max(_NUMERAL_SLIP_PX, numeral.box.height / 2):
            raise Misread(f"the numeral {numeral.text} stands at no bold tick")
        return nearest

    def check_even(self) -> None:
        """A closed ring's ticks must share the whole turn equally."""
        gaps = np.diff([*self.angles, self.angles[0] + 360])
        if np.ptp(gaps) > 0.2:
            raise Misread("the ticks of a ring are uneven")


def read_ring(mark: Mark, pivot: Point) -> Ring:
    ends = np.concatenate([part.outline.xy for part in mark.paths]).reshape(-1, 2, 2) - pivot
    radii = np.sort(np.hypot(ends[..., 0], ends[..., 1]), axis=1)
    middles = ends.mean(axis=1)
    angles = np.degrees(np.arctan2(middles[:, 0], -middles[:, 1]))
    order, lengths = np.argsort(angles), radii[:, 1] - radii[:, 0]
    # The ring is the circle on which every tick has an end.
    outwards = np.ptp(radii[:, 0]) < 0.5
    bold = np.flatnonzero(lengths[order] > lengths.max() - 0.5)
    radius = round(float(radii[0, 0 if outwards else 1]))
    return Ring(pivot, radius, 1 if outwards else -1, angles[order].tolist(), bold.tolist())


class Pointing(NamedTuple):
    """A needle as it is read."""

    angle: float
    length: float
    pivot: Spot
    tip: Spot


def read_needle(mark: Mark, centre: Mark) -> Pointing:
    """Its tip is its end that is farthest from the hub, `centre`."""
    pivot = centre.centre
    tip = max(mark.outline.vertices, key=lambda vertex: math.dist(vertex, pivot))
    spots = centre.at(pivot, _PIVOT_REACH_PX), mark.at(tip, _TIP_REACH_PX)
    return Pointing(angle_of(pivot, tip), math.dist(pivot, tip), *spots)
