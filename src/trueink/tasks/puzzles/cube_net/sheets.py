"""The paper of a net: one of the eleven, or a winding strip of more squares that wraps round the cube."""

import math
from itertools import product
from typing import NamedTuple

from trueink.authoring import Rng
from trueink.kit.cubes import DIRECTIONS
from trueink.tasks.puzzles.cube_net.folding import NETS, Square, beside, folded
from trueink.tasks.puzzles.polyominoes import normalized, poses

FACES = 6


class Sheet(NamedTuple):
    """`faces` are six of the squares, one for each face of the cube."""

    squares: tuple[Square, ...]
    faces: tuple[Square, ...]


def random_sheet(rng: Rng, count: int) -> Sheet:
    if count == FACES:
        net = tuple(rng.choice(poses(rng.choice(NETS))))
        return Sheet(net, net)
    while True:
        squares = _strip(rng, count)
        frames = folded(squares)
        landing = [[square for square in squares if frames[square].out == way] for way in DIRECTIONS]
        if len(squares) == count and all(landing):
            return Sheet(squares, tuple(sorted(map(rng.choice, landing))))


def _strip(rng: Rng, count: int) -> tuple[Square, ...]:
    """It grows from its newest square that has room, and may fall short. Its bounds are round, to suit any lean."""
    span = max(6, round(1.45 * math.sqrt(count)))
    middle = (span - 1) / 2
    room = [at for at in product(range(span), range(span)) if math.dist(at, (middle, middle)) <= span / 2]
    growing = [rng.choice(room)]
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
    around = {(square[0] + down, square[1] + across) for down, across in product((-1, 0, 1), repeat=2)}
    return square not in strip and all(math.dist(other, hinged_to) <= 1 for other in around & strip)


def overlap(count: int) -> dict[str, str]:
    """The operand by which the prompt tells of strips."""
    return {"overlap": "some" if count > FACES else "none"}
