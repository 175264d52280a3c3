"""A town's streets as plain data, how they are laid out, and their smallest changes."""

import cmath
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, combinations, pairwise

from trueink.authoring import LARGE, SMALL, Rng, require
from trueink.caching import cached_property
from trueink.kit.words import labels
from trueink.picture import Box
from trueink.picture.outline import bearing

# A point in whole pixels, and a street from one to the next.
Node = tuple[int, int]
Street = tuple[Node, Node]
START, GOAL, UP = "S", "G", 270
# None is S, G or N, and none looks like a digit.
LETTERS = "ABCDEFHJKLMPRTUVWXYZ"
# By level, the usual length of a block in pixels.
BLOCKS = (140, 112, 100, 72, 45)
MARGIN_PX, FOOTER_PX = 18, 108
_CLEAR_OF_FRAME_PX, _BLOCK_METRES = 26, 100
_CLOSED_SHARE = 0.55
# In usual blocks, the least and the most between two rows or two columns.
_SPACING, _UNEVEN_SPACING = (0.82, 1.2), (0.62, 1.4)


@dataclass(frozen=True)
class Town:
    """Each street runs between two junctions, or from one to the frame. `one_way` streets are given from their entries.

    `north` is in degrees clockwise from the image's right. The scale bar is `bar_px` long, and stands for `bar_metres`.
    """

    title: str
    canvas: Box
    streets: tuple[Street, ...]
    north: int
    bar_px: int
    bar_metres: int
    places: Mapping[str, Node] = field(default_factory=dict)
    one_way: frozenset[Street] = frozenset()
    cycle_paths: frozenset[Street] = frozenset()

    @cached_property
    def neighbours(self) -> dict[Node, list[Node]]:
        return linked(self.streets)

    @cached_property
    def junctions(self) -> list[Node]:
        return [node for node, others in self.neighbours.items() if len(others) > 1]

    @property
    def lettered(self) -> dict[str, Node]:
        return {letter: self.places[letter] for letter in LETTERS if letter in self.places}

    def ways_on(self, came_from: Node, node: Node) -> dict[str, Node]:
        """Where `left`, `right` and `straight` lead, for one who arrives at a junction."""
        return {turn(came_from, node, other): other for other in self.neighbours[node] if other != came_from}


def frame_of(canvas: Box) -> Box:
    return Box(MARGIN_PX, MARGIN_PX, canvas.x1 - MARGIN_PX, canvas.y1 - FOOTER_PX)


def linked(streets: Iterable[Street]) -> dict[Node, list[Node]]:
    neighbours: dict[Node, list[Node]] = {}
    for one, other in streets:
        neighbours.setdefault(one, []).append(other)
        neighbours.setdefault(other, []).append(one)
    return neighbours


def street(one: Node, other: Node) -> Street:
    return (one, other) if one < other else (other, one)


def turn(before: Node, node: Node, after: Node) -> str:
    angle = (bearing(node, after) - bearing(before, node) + 180) % 360 - 180
    return "straight" if abs(angle) < 45 else "right" if angle > 0 else "left"


def corners(route: Sequence[Node]) -> list[Node]:
    return [b for a, b, c in zip(route, route[1:], route[2:], strict=False) if turn(a, b, c) != "straight"]


def place(node: Node) -> str:
    return f"junction-{node[0]}-{node[1]}"


def _lattice(rng: Rng, frame: Box, block: int, tilt: float, spacing: tuple[float, float]) -> list[list[Node]]:
    """Uneven rows and columns, gently bent and turned, that more than cover the frame."""
    count = int(math.hypot(frame.width, frame.height) / block) + 3
    xs, ys = (list(accumulate(block * rng.uniform(*spacing) for _ in range(count))) for _ in range(2))
    sways = []
    for along in (xs, ys):
        wave, phase = block * rng.uniform(1.6, 2.6), rng.uniform(0, math.tau)
        sways.append([0.16 * wave * math.sin(at / wave + phase) for at in along])
    turned, centre = cmath.rect(1, math.radians(tilt)), complex(*frame.centre)
    columns = [complex(x - (xs[0] + xs[-1]) / 2, sway) * turned + centre for x, sway in zip(xs, sways[0], strict=True)]
    rows = [complex(sway, y - (ys[0] + ys[-1]) / 2) * turned for y, sway in zip(ys, sways[1], strict=True)]
    return [[(int(row.real + column.real), int(row.imag + column.imag)) for column in columns] for row in rows]


def _on_frame(frame: Box, start: Node, towards: Node) -> Node:
    steps = [to - at for at, to in zip(start, towards, strict=True)]
    share = min((frame[axis + 2 * (step > 0)] - start[axis]) / step for axis, step in enumerate(steps) if step)
    return round(start[0] + share * steps[0]), round(start[1] + share * steps[1])


def laid_out(rng: Rng, level: int, *, uneven: bool = False) -> Town:
    """Every junction is a crossroads or a T. North lies roughly along the streets, and is up only at level 1."""
    canvas, block = SMALL if level < 3 else LARGE, BLOCKS[level - 1]
    frame, tilt = frame_of(canvas), rng.choice((-1, 1)) * rng.randint(4, 10 if level == 1 else 32)
    x0, y0, x1, y1 = frame.grown(-_CLEAR_OF_FRAME_PX)
    rows = _lattice(rng, frame, block, tilt, _UNEVEN_SPACING if uneven else _SPACING)
    inside = {(x, y) for row in rows for x, y in row if x0 <= x <= x1 and y0 <= y <= y1}
    streets, leaving = [], dict[Node, list[Street]]()
    for line in (*rows, *zip(*rows, strict=True)):
        for one, other in pairwise(line):
            if one in inside and other in inside:
                streets.append((one, other))
            elif one in inside or other in inside:
                inner, outer = (one, other) if one in inside else (other, one)
                leaving.setdefault(outer, []).append((inner, _on_frame(frame, inner, outer)))
    # Of two that would meet at or just past the frame, only the shorter is kept.
    stubs = [min(meeting, key=lambda stub: math.dist(*stub)) for meeting in leaving.values()]
    neighbours = linked(streets + stubs)
    require(all(len(neighbours.get(node, ())) > 2 for node in inside), "a street has a bend and no junction")
    crossroads, kept = {node for node in inside if len(neighbours[node]) == 4}, []
    for each in sorted(streets, key=lambda _: rng.random()):
        if crossroads.issuperset(each) and rng.chance(_CLOSED_SHARE):
            crossroads.difference_update(each)
        else:
            kept.append(each)
    north = UP if level == 1 else (tilt + 90 * rng.randrange(4) + rng.randint(-8, 8)) % 360
    bar_px = rng.randint(250, 340)
    metres = 200 * max(1, round(bar_px / block * _BLOCK_METRES / 200))
    title = f"{rng.choice(labels('towns').names)} {rng.choice(('town centre', 'old town', 'street plan'))}"
    return Town(title, canvas, tuple(sorted(street(*each) for each in kept + stubs)), north, bar_px, metres)


def with_letters_swapped(town: Town, rng: Rng) -> Iterator[Town]:
    for one, other in rng.shuffled(combinations(town.lettered, 2)):
        yield replace(town, places={**town.places, one: town.places[other], other: town.places[one]})


def with_goal_moved(town: Town, rng: Rng) -> Iterator[Town]:
    for node in sorted(town.junctions, key=lambda node: math.dist(node, town.places[GOAL])):
        if node not in town.places.values():
            yield replace(town, places={**town.places, GOAL: node})
