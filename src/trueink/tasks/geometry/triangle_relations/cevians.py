"""A triangle that is cut again and again from a corner, in given ratios, and the area of its shaded pieces."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from trueink.authoring import (
    LARGE,
    SMALL,
    Integer,
    Reject,
    Rng,
    Shortcut,
    Solution,
    Step,
    Task,
    TaskParams,
    only,
    require,
)
from trueink.picture import Point
from trueink.tasks.geometry.diagram import Diagram, Sheet, Triangle, place, segment
from trueink.tasks.geometry.drafting import DENSE, SPARSE, Draft
from trueink.tasks.geometry.grammar import alphabet
from trueink.tasks.geometry.plane import leftness
from trueink.tasks.geometry.reckoning import Derivation, Reckoning, Rule, Span
from trueink.tasks.geometry.strokes import EXACT, Corner, gap
from trueink.tasks.geometry.triangle_relations.scene import SCENE

UNIT = " cm²"
RATIOS = [(p, q) for p in range(1, 6) for q in range(1, 6) if math.gcd(p, q) == 1 and max(p, q) <= 3 * min(p, q)]
# For each level: how many pieces there are, how many are shaded, and what the whole area is a multiple of, how often.
LEVELS = (
    (2, 1, (3, 4, 5, 7), range(3, 41)),
    (3, 1, (12, 15, 20), range(2, 25)),
    (6, 2, (60, 120, 180), range(2, 9)),
    (12, 5, (360, 720, 840), range(2, 6)),
    (18, 8, (1440, 2520, 3600), range(2, 5)),
)


class Piece(NamedTuple):
    corners: Corner
    area: int


def _cut(rng: Rng, draft: Draft, piece: Piece) -> tuple[Draft, list[Piece]]:
    """From a corner to a side that has no dot on it yet. The picture only loosely follows the ratio."""
    whole_lines = [line for line in draft.lines if set(line) < set(piece.corners)]
    sides = [line for line in whole_lines if sum(gap(dot, *line) < EXACT for dot in draft.dots) == 2]
    ratios = [(p, q) for p, q in RATIOS if piece.area % (p + q) == 0]
    require(sides and ratios, "a piece cannot be cut")
    (b, c), (p, q) = max(sides, key=lambda side: abs(side[0] - side[1]) * rng.uniform(1, 1.5)), rng.choice(ratios)
    [apex] = set(piece.corners) - {b, c}
    foot = b + (c - b) * (0.5 + 0.7 * (p / (p + q) - 0.5) + rng.uniform(-0.06, 0.06))
    grown = (
        draft.adding([foot], [(apex, foot)], may_land=True).with_length(b, foot, str(p)).with_length(foot, c, str(q))
    )
    share = piece.area // (p + q)
    return grown, [Piece((apex, b, foot), p * share), Piece((apex, foot, c), q * share)]


def sample(rng: Rng, params: TaskParams) -> Sheet:
    count, shaded, bases, multiples = LEVELS[params.level - 1]
    draft = Draft(LARGE if params.level > 2 else SMALL, DENSE if params.level > 3 else SPARSE)
    width, height = draft.room.width - 1, (draft.room.height - 1) * rng.choice((-1, -1, 1))
    low = [rng.uniform(0, 0.25) * height, 0] if count < 10 else [0, rng.uniform(0, 0.08) * height]
    left, right = rng.shuffled(low)
    corners = complex(width * rng.uniform(0.2, 0.8), height), complex(0, left), complex(width, right)
    draft = draft.adding(corners, list(combinations(corners, 2)))
    pieces = [Piece(corners, rng.choice(bases) * rng.choice(multiples))]
    for _ in range(5 * count):
        if len(pieces) < count:
            piece = max(rng.choices(pieces, k=3), key=lambda each: _drawn_area(tuple(map(_xy, each.corners))))
            with suppress(Reject):
                draft, halves = _cut(rng, draft, piece)
                pieces = [*(other for other in pieces if other != piece), *halves]
    require(len(pieces) >= count - count // 6, "too few cuts fit")
    for given in rng.shuffled(pieces):
        with suppress(Reject):
            draft = draft.with_area(given.corners, f"{given.area}{UNIT}")
            chosen = rng.sample([piece.corners for piece in pieces if piece != given], shaded)
            return replace(draft, shaded=tuple(chosen)).finished(alphabet(rng) if draft.spacing is SPARSE else "")
    raise Reject("no piece has room for its area")


def _xy(at: complex) -> Point:
    return at.real, at.imag


def _drawn_area(corners: Triangle) -> float:
    return abs(leftness(*corners)) / 2


def _span(*corners: Point) -> Span:
    ordered = tuple(sorted(corners))
    return Span("area", ordered, ordered[0], ordered[1])


def _rules(diagram: Diagram, ratio: Callable[[int, int], tuple[int, int]]) -> Iterator[Rule]:
    mesh = diagram.mesh
    for b, d, c in (dots for dots in mesh.on_line.values() if len(dots) == 3):
        p, q = ratio(*(int(diagram.lengths[segment(d, end)]) for end in (b, c)))
        for apex in {dot for line in mesh.lines_at[d] for dot in mesh.on_line[line]} - {b, d, c}:
            if mesh.line(apex, b) and mesh.line(apex, c):
                shares = {(b, d): p, (d, c): q, (b, c): p + q}
                for one, other in combinations(shares, 2):
                    spans = _span(apex, *one), _span(apex, *other)
                    yield Rule("same_height", spans, (shares[other], -shares[one]), parts=((apex,), one, other))


def _given(diagram: Diagram) -> tuple[Triangle, int]:
    corners, words = only(diagram.areas.items(), "given area")
    return corners, int(words.removesuffix(UNIT))


def _reckoning(diagram: Diagram, ratio: Callable[[int, int], tuple[int, int]] = lambda p, q: (p, q)) -> Reckoning:
    corners, area = _given(diagram)
    return Reckoning({_span(*corners): area}, _rules(diagram, ratio))


def solve(diagram: Diagram) -> Solution:
    derivation = Derivation(_reckoning(diagram), [_span(*corners) for corners in diagram.shaded])
    areas = [derivation.reckoning[goal] for goal in derivation.goals]
    require(areas and sum(areas).denominator == 1, "the area is no whole number")
    steps = derivation.explained(diagram)
    steps += [Step("total", terms=" + ".join(map(str, areas)), total=int(sum(areas)))] if len(areas) > 1 else []
    witnesses = [place(dot) for dot in sorted({dot for corners in diagram.shaded for dot in corners})]
    return Solution(int(sum(areas)), witnesses, steps, {"deductions": len(derivation.deductions)})


def edits(sheet: Sheet, rng: Rng) -> Iterator[Sheet]:
    """One piece loses its shading, or else the given area grows."""
    diagram, (corners, area) = sheet.diagram, _given(sheet.diagram)
    for piece in rng.shuffled(diagram.shaded):
        yield sheet._replace(diagram=replace(diagram, shaded=tuple(each for each in diagram.shaded if each != piece)))
    for more in range(1, area + 1):
        yield sheet._replace(diagram=replace(diagram, areas={corners: f"{area + more}{UNIT}"}))


def _with_ratios(ratio: Callable[[int, int], tuple[int, int]]) -> Callable[[Diagram], int]:
    def guess(diagram: Diagram) -> int:
        reckoning = _reckoning(diagram, ratio)
        return round(sum(reckoning[_span(*corners)] for corners in diagram.shaded))

    return guess


def _measured(diagram: Diagram) -> int:
    corners, area = _given(diagram)
    return round(area * sum(map(_drawn_area, diagram.shaded)) / _drawn_area(corners))


CEVIAN_AREA_VALUE = Task(
    SCENE,
    "What is the shaded area of a triangle that is cut in given ratios, from the area of one piece?",
    solve,
    answer=Integer(among=100),
    annotation="point_set",
    sample=sample,
    edits=edits,
    identity=lambda diagram: (sorted(diagram.lengths.values()), _given(diagram)[1], solve(diagram).answer),
    shortcuts=(
        Shortcut("measure the picture", _measured),
        Shortcut("take all pieces as equal", lambda diagram: _given(diagram)[1] * len(diagram.shaded)),
        Shortcut("take every cut as a median", _with_ratios(lambda p, q: (1, 1))),
        Shortcut("square the ratios", _with_ratios(lambda p, q: (p * p, q * q))),
    ),
)
