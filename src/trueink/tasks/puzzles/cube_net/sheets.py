"""The paper of a net: one of the eleven, or a winding strip of more squares that wraps round the cube."""

import math
from functools import cache
from itertools import product
from typing import NamedTuple

from trueink.authoring import Rng
from trueink.kit.cubes import DIRECTIONS
from trueink.tasks.puzzles.cube_net.folding import NETS, Square, beside, folded
from trueink.tasks.puzzles.polyominoes import normalized, poses

FACES, LONG_STRIP = 6, 50


class Sheet(NamedTuple):
    """`faces` are six of the squares, one for each face of the cube."""

    squares: tuple[Square, ...]
    faces: tuple[Square, ...]


def random_sheet(rng: Rng, count: int) -> Sheet:
    if count == FACES:
        net = tuple(rng.choice(poses(rng.choice(NETS))))
        return Sheet(net, net)
    while True:
        if len(squares := _strip(rng, count)) < count:
            continue
        frames = folded(squares)
        landing = [[square for square in squares if frames[square].out == way] for way in DIRECTIONS]
        if all(landing):
            return Sheet(squares, tuple(sorted(map(rng.choice, landing))))


@cache
def _room(count: int) -> tuple[Square, ...]:
    """Where a strip may lie. It is round, to suit any lean. A long strip fills a smaller share of it."""
    span = max(6, round((1.45 if count < LONG_STRIP else 1.55) * math.sqrt(count)))
    middle = (span - 1) / 2
    return tuple(at for at in product(range(span), range(span)) if math.dist(at, (middle, middle)) <= span / 2)


def _strip(rng: Rng, count: int) -> tuple[Square, ...]:
    """It grows from its newest square that has room, and may fall short."""
    growing, room = [rng.choice(_room(count))], set(_room(count))
    strip = set(growing)
    while growing and len(strip) < count:
        ahead = [beside(growing[-1], heading) for heading in range(4)]
        if free := [square for square in ahead if square in room and _stays_clear(square, growing[-1], strip)]:
            growing.append(rng.choice(free))
            strip.add(growing[-1])
        else:
            growing.pop()
    return tuple(normalized(strip))


def _stays_clear(square: Square, hinged_to: Square, strip: set[Square]) -> bool:
    """It touches only its hinge and that square's neighbours, so each line is a fold and each corner is one corner."""
    (row, column), down, across = square, square[0] - hinged_to[0], square[1] - hinged_to[1]
    to_each_side = ((row + across, column + down), (row - across, column - down))
    return not any(at in strip or (at[0] + down, at[1] + across) in strip for at in (square, *to_each_side))


def overlap(count: int) -> dict[str, str]:
    """The operand by which the prompt tells of strips."""
    return {"overlap": "some" if count > FACES else "none"}
