"""How many dots lie inside a winding closed curve, which from level 4 has to be followed through others."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from trueink.authoring import Integer, Operands, Reject, Rng, Shortcut, Solution, Step, Task, TaskParams, require
from trueink.picture import Box, Point
from trueink.picture.outline import Array
from trueink.tasks.geometry.line_figure.content import AREA, Figure, Weave, from_corner, midway
from trueink.tasks.geometry.line_figure.loops import clearings, woven
from trueink.tasks.geometry.line_figure.scene import named, place, scene

# The lattice that the curve is grown on, in points across and down.
LATTICES = ((6, 5), (9, 7), (15, 12))
# From level 4: how many random places each curve winds past. The first gets the diamond.
WEAVES = {4: (60, 12), 5: (70, 28, 28, 24, 24, 24)}
_DEEP_DOTS = range(1, 6)
DOTS = (5, 9, 16, 44, 120)
COUNTS = (range(1, 5), range(2, 8), range(4, 13), range(8, 21), range(25, 56))
WAYS = ("left", "right", "up", "down")
_DOT_SPACING_PX, _DIAMOND_CLEARANCE_PX = 20, 28
# The first, coarse loop has this many steps to a side. A wave bends the lattice by at most this slope.
_COARSE, _WAVE_SLOPE = 5, 0.17
_KEEPS_WINDING = 0.9

# A point of the lattice, as a complex number, so that a quarter turn is a product.
Node = complex


def _wound(rng: Rng, loop: Sequence[Node], columns: int, rows: int) -> list[Node]:
    """The loop with its steps pushed aside, inwards or outwards alike, until none has room."""
    after = dict(zip(loop, [*loop[1:], loop[0]], strict=True))
    free = {complex(x, y) for x in range(columns) for y in range(rows)}.difference(loop)
    waiting = rng.shuffled(loop)
    while waiting:
        start = waiting.pop(-1 if rng.chance(_KEEPS_WINDING) else rng.randrange(len(waiting)))
        end = after[start]
        aside = (end - start) * (1j if rng.chance(0.5) else -1j)
        for way in (aside, -aside):
            if start + way in free and end + way in free:
                free -= {start + way, end + way}
                after[start], after[start + way], after[end + way] = start + way, end + way, end
                waiting += (start, end + way, start + way) if rng.chance(0.5) else (start + way, start, end + way)
                break
    wound = [loop[0]]
    while after[wound[-1]] != loop[0]:
        wound.append(after[wound[-1]])
    return wound


def _loop(rng: Rng, columns: int, rows: int) -> list[Node]:
    """It grows both ways from a coarse loop, so its inside looks like its outside and follows no parity."""
    scale = min(_COARSE, rows // 2)
    across, down = max((columns - 3) // scale, 1), max((rows - 3) // scale, 1)
    first = complex(rng.randrange(across), rng.randrange(down))
    coarse = _wound(rng, [first + corner for corner in (0, 1, 1 + 1j, 1j)], across + 1, down + 1)
    shift = complex(rng.randrange(columns - scale * across), rng.randrange(rows - scale * down))
    steps = zip(coarse, [*coarse[1:], coarse[0]], strict=True)
    return _wound(rng, [shift + scale * a + n * (b - a) for a, b in steps for n in range(scale)], columns, rows)


def _warped(rng: Rng, nodes: Array) -> list[Point]:
    """The lattice in whole pixels, bent by waves so that no row runs straight."""
    bent = nodes.copy()
    for axis in (0, 1, 0, 1):
        length = rng.uniform(7, 16) / math.tau
        bent[:, axis] += _WAVE_SLOPE * length * np.sin(bent[:, 1 - axis] / length + rng.uniform(0, math.tau))
    low, high = bent.min(axis=0), bent.max(axis=0)
    pixels = (bent - low) / (high - low) * (AREA.width, AREA.height) + AREA[:2]
    return [(x, y) for x, y in pixels.round().astype(int).tolist()]


def _lone_curve(rng: Rng, params: TaskParams, count: int) -> Figure:
    """At level 3, every dot lies in a narrow fold, away from the rim, where nothing nearby tells its side."""
    columns, rows = LATTICES[params.level - 1]
    loop = np.array(_loop(rng, columns, rows))
    xs, ys = loop.real.astype(int), loop.imag.astype(int)
    on_loop, walls = np.zeros((columns, rows), dtype=bool), np.zeros((columns, rows), dtype=int)
    on_loop[xs, ys] = True
    upright = xs == np.roll(xs, -1)
    walls[xs[upright], np.minimum(ys, np.roll(ys, -1))[upright]] = 1
    inside = walls.cumsum(axis=0)[:-1, :-1] % 2 == 1
    allowed = np.ones_like(inside)
    if params.level >= 3:
        allowed = on_loop[1:, 1:] & on_loop[1:, :-1] & on_loop[:-1, 1:] & on_loop[:-1, :-1]
        rim = params.level // 2
        allowed &= np.pad(np.ones_like(inside)[rim:-rim, rim:-rim], rim)
    dots = []
    for side, wanted in ((inside, count), (~inside, DOTS[params.level - 1] - count)):
        cells = (np.argwhere(allowed & side) + 0.5).tolist()
        require(len(cells) >= wanted, "the curve has no room for its dots")
        dots += rng.sample(cells, wanted)
    points = _warped(rng, np.concatenate([np.column_stack([xs, ys]), dots]))
    return Figure(curve=tuple(points[: len(loop)]), dots=tuple(sorted(points[len(loop) :])))


def _weave(rng: Rng, level: int, count: int) -> Weave:
    """The marked curve folds so that some dots inside it lie behind three of its lines, whichever way one looks."""
    curves, spots = woven(rng, WEAVES[level]), clearings()
    marked = next(curves)
    depths = dict(zip(spots, _crossings(marked, tuple(spots)).min(axis=1).tolist(), strict=True))
    deep = [spot for spot in spots if depths[spot] >= 3 and depths[spot] % 2]
    require(len(deep) >= _DEEP_DOTS[-1], "the curve has no deep fold")
    dots = rng.sample(deep, rng.choice(_DEEP_DOTS))
    for side, wanted in ((1, count - len(dots)), (0, DOTS[level - 1] - count)):
        free = [spot for spot in spots if depths[spot] % 2 == side and spot not in dots]
        require(len(free) >= 3 * wanted, "the dots would crowd one side of the curve")
        dots += rng.sample(free, wanted)
    others = sorted(curves)
    shared = {corner for other in others for corner in other}
    for at in rng.shuffled(range(len(marked))):
        is_alone = shared.isdisjoint((marked[at - 1], marked[at]))
        if is_alone and all(math.dist(dot, midway(marked, at)) > _DIAMOND_CLEARANCE_PX for dot in dots):
            return Weave(curve=from_corner(marked, at), dots=tuple(sorted(dots)), others=tuple(others))
    raise Reject("the diamond has no room")


def propose(rng: Rng, params: TaskParams, count: int) -> tuple[Figure, Operands]:
    if params.level in WEAVES:
        return _weave(rng, params.level, count), {"curves": "several"}
    return _lone_curve(rng, params, count), {"curves": "one"}


@lru_cache(maxsize=2)
def _crossings(curve: tuple[Point, ...], dots: tuple[Point, ...]) -> NDArray[np.intp]:
    """For each dot, how often a ray from it crosses the curve, in each of the `WAYS`.

    The curve is taken at the ends and the middle of each bend, in whole eighths of a pixel.
    """
    corner = np.array(curve).astype(np.int64)
    before, after = np.roll(corner, 1, axis=0), np.roll(corner, -1, axis=0)
    start = np.stack([4 * (before + corner), before + 6 * corner + after], axis=1).reshape(-1, 2)
    end, at = np.roll(start, -1, axis=0), 8 * np.array(dots).astype(np.int64)
    counts = []
    for along, aside in ((0, 1), (1, 0)):
        dot, piece = np.nonzero((start[:, aside] > at[:, aside, None]) != (end[:, aside] > at[:, aside, None]))
        run, offset = (end - start)[piece], at[dot] - start[piece]
        behind = (offset[:, along] * run[:, aside] - offset[:, aside] * run[:, along]) * np.sign(run[:, aside]) > 0
        counts += [np.bincount(dot[side], minlength=len(dots)) for side in (behind, ~behind)]
    return np.column_stack(counts)


def _rays(figure: Figure) -> NDArray[np.intp]:
    return _crossings(figure.curve, figure.dots)


def _waypoints(figure: Figure) -> dict[str, Point]:
    """Points along a marked curve, from its diamond on."""
    passed = range(0, len(figure.curve), 3) if isinstance(figure, Weave) else ()
    return named("passing", (midway(figure.curve, at) for at in passed))


def count_inside(figure: Figure) -> Solution:
    steps, inside = [Step("parity")], []
    if isinstance(figure, Weave):
        steps.insert(0, Step("follow", via=list(_waypoints(figure))))
    for dot, counts in zip(figure.dots, _rays(figure).tolist(), strict=True):
        fewest = min(counts)
        way = WAYS[counts.index(fewest)]
        steps.append(Step("inside" if fewest % 2 else "outside", dot=place("dot", dot), way=way, count=fewest))
        if fewest % 2:
            inside.append(place("dot", dot))
    return Solution(len(inside), inside, [*steps, Step("odd", count=len(inside))], {"dots": len(figure.dots)})


def _with_a_dot_across(figure: Figure, rng: Rng) -> Iterator[Figure]:
    """A dot steps over the nearest stretch of the curve, into the next fold."""
    corners = np.array(figure.curve)
    middles = (corners + np.roll(corners, 1, axis=0)) / 2
    for dot in rng.shuffled(figure.dots):
        distances = np.hypot(*(middles - dot).T)
        x, y = (2 * middles[distances.argmin()] - dot).tolist()
        if isinstance(figure, Weave):
            x, y = min(clearings(), key=lambda spot: math.dist(spot, (x, y)))
        others = [each for each in figure.dots if each != dot]
        is_clear = np.hypot(*(middles - (x, y)).T).min() >= 0.9 * distances.min()
        is_alone = all(math.dist((x, y), other) > _DOT_SPACING_PX for other in others)
        if isinstance(figure, Weave):
            is_clear &= math.dist((x, y), midway(figure.curve)) > _DIAMOND_CLEARANCE_PX
        if is_clear and is_alone and AREA.contains(Box(x, y, x, y)):
            yield replace(figure, dots=tuple(sorted([*others, (round(x), round(y))])))


def _nearer_the_middle(figure: Figure) -> int:
    return sum(math.dist(dot, AREA.centre) < AREA.height / 3 for dot in figure.dots)


INSIDE_CURVE_COUNT = Task(
    scene(_waypoints, _with_a_dot_across),
    "How many dots lie inside the closed curve?",
    count_inside,
    answer=Integer(levels=COUNTS),
    annotation="point_set",
    propose=propose,
    # The dots tell figures apart, at a fraction of the cost of the curve.
    identity=lambda figure: figure.dots,
    shortcuts=(
        Shortcut("every dot with the curve on all sides", lambda figure: int(_rays(figure).all(axis=1).sum())),
        Shortcut("only the dots behind one line", lambda figure: int((_rays(figure).min(axis=1) == 1).sum())),
        Shortcut("the dots near the middle", _nearer_the_middle),
    ),
    version=2,
)
