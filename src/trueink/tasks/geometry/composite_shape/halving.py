"""A rectangle that is halved again and again, and the fraction of it that is shaded. It is drawn to scale."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from trueink.authoring import LARGE, SMALL, Number, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.picture import Box
from trueink.tasks.geometry.composite_shape.dimensioning import BORDER, page_at
from trueink.tasks.geometry.composite_shape.plan import Corner, Part, Plan, sides_round, twice_the_area
from trueink.tasks.geometry.composite_shape.scene import SCENE
from trueink.tasks.geometry.styles import FigureParams

Piece = tuple[Corner, ...]
# For each level: how many pieces there are, how many of the smallest make the whole, and how many of those are shaded.
LEVELS = (
    (4, 8, range(1, 8)),
    (8, 16, range(3, 14)),
    (20, 64, range(16, 49)),
    (80, 256, range(77, 180)),
    (330, 512, range(205, 308)),
)
# Their sides can be halved six times on whole pixels, or five times on the small canvas.
FRAMES = {
    SMALL: ((768, 512), (640, 544), (544, 544), (704, 384), (448, 544), (576, 416)),
    LARGE: ((960, 768), (896, 768), (768, 768)),
}
TILTED_FRAMES = ((896, 576), (832, 640), (768, 640))
# A piece is at least this share as wide as it is long.
STOUTNESS = 0.3


def _halves(rng: Rng, piece: Piece) -> tuple[Piece, Piece]:
    """Most cuts go through the middle of the longest side, which keeps the pieces stout."""
    lengths = [math.dist(*side) for side in sides_round(piece)]
    [first] = rng.choices(range(len(piece)), [length**4 for length in lengths])
    a, b, c, *rest = piece[first:] + piece[:first]
    if not rest:
        return (a, _middle(a, b), c), (_middle(a, b), b, c)
    [d] = rest
    if rng.chance(0.25):
        return (a, b, c), (c, d, a)
    return (a, _middle(a, b), _middle(c, d), d), (_middle(a, b), b, c, _middle(c, d))


def _middle(start: Corner, end: Corner) -> Corner:
    return (start[0] + end[0]) // 2, (start[1] + end[1]) // 2


def _is_stout(piece: Piece) -> bool:
    longest = max(math.dist(*side) for side in sides_round(piece))
    return twice_the_area(piece) / (len(piece) - 2) >= STOUTNESS * longest**2


def propose(rng: Rng, params: FigureParams, aim: float) -> tuple[Plan, Operands]:
    (count, finest, _), (canvas, tilt) = LEVELS[params.level - 1], page_at(rng, params.level)
    extent = rng.choice(TILTED_FRAMES if tilt else FRAMES[canvas])
    slack = [0 if tilt else (side - own) / 2 - BORDER for side, own in zip(canvas[2:], extent, strict=True)]
    x, y = (round(middle + rng.uniform(-most, most)) for middle, most in zip(canvas.centre, slack, strict=True))
    frame = Box.around((x, y), *extent)
    whole: Piece = tuple((round(x), round(y)) for x, y in frame.corners)
    pieces, sizes = [whole], [finest]
    for _ in range(6 * count):
        at = max(rng.choices(range(len(pieces)), k=2), key=sizes.__getitem__)
        halves = _halves(rng, pieces[at])
        if sizes[at] > 1 and twice_the_area(halves[0]) == twice_the_area(halves[1]) and all(map(_is_stout, halves)):
            pieces[at : at + 1], sizes[at : at + 1] = halves, [sizes[at] // 2] * 2
        if len(pieces) == count:
            break
    left, parts = round(aim * finest), []
    for piece, size in rng.shuffled(zip(pieces, sizes, strict=True)):
        parts.append(Part.of(piece, shaded=size <= left))
        left -= size * parts[-1].shaded
    require(not left and len(parts) == count, "the pieces cannot make the fraction")
    return Plan(canvas, tilt, tuple(sorted(parts))), {}


@lru_cache(maxsize=4)
def _shares(parts: tuple[Part, ...]) -> list[Fraction]:
    areas = [twice_the_area(part.corners) for part in parts]
    whole = sum(areas)
    shares = {area: Fraction(area, whole) for area in set(areas)}
    return [shares[area] for area in areas]


def solve(plan: Plan) -> Solution:
    by_share: dict[Fraction, list[str]] = {}
    for index, (part, share) in enumerate(zip(plan.parts, _shares(plan.parts), strict=True)):
        if part.shaded:
            by_share.setdefault(share, []).append(f"part-{index}")
    require(by_share, "nothing is shaded")
    groups = sorted(by_share.items(), reverse=True)
    total = sum(share * len(names) for share, names in groups)
    terms = " + ".join(f"{len(names)}/{share.denominator}" for share, names in groups)
    steps = [Step("halvings"), *(Step("pieces", share=str(share), pieces=names) for share, names in groups)]
    steps.append(Step("fraction", working=" = ".join(dict.fromkeys((terms, str(total))))))
    return Solution(float(total), groups[-1][1], steps)


def edits(plan: Plan, rng: Rng) -> Iterator[Plan]:
    """One piece gains or loses its shading."""
    for part in rng.shuffled(plan.parts):
        yield replace(plan, parts=tuple(p._replace(shaded=not p.shaded) if p == part else p for p in plan.parts))


def _weighed(weight: Callable[[Part, Fraction], float]) -> Callable[[Plan], float]:
    return lambda plan: sum(
        weight(*each) for each in zip(plan.parts, _shares(plan.parts), strict=True) if each[0].shaded
    )


def _without_the_smallest(plan: Plan) -> float:
    smallest = min(_shares(plan.parts))
    return _weighed(lambda _, share: float(share) * (share > smallest))(plan)


SHADED_FRACTION = Task(
    SCENE,
    "What fraction of a rectangle is shaded, after it was halved again and again?",
    solve,
    answer=Number(tolerance=0.0006, levels=[[count / finest for count in counts] for _, finest, counts in LEVELS]),
    annotation="bbox_set",
    propose=propose,
    edits=edits,
    shortcuts=(
        Shortcut("take all pieces as equal", lambda plan: sum(part.shaded for part in plan.parts) / len(plan.parts)),
        Shortcut("overlook the smallest pieces", _without_the_smallest),
        Shortcut("take each triangle for its bounding box", _weighed(lambda p, s: float(s) * (5 - len(p.corners)))),
    ),
)
