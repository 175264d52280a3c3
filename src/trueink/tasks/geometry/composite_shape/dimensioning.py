"""Gives a shape its lengths, and fits it to its canvas. On each axis the marks link all stations in a tree."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, combinations, product
from typing import NamedTuple

from trueink.authoring import LARGE, SMALL, Rng, require
from trueink.picture import Box
from trueink.tasks.geometry.composite_shape.plan import AXES, DOWN, Corner, Plan, Side, Span, is_square, turned

BORDER, MOST_TIERS, LONGEST = 50, 4, 99


class Spacing(NamedTuple):
    """Pixels: the height of digits; and along each axis, the least gap of stations and the pitch of dimension lines."""

    size: int
    gaps: tuple[int, int]
    # The least gap that holds both a number and an end of its dimension line.
    end_gaps: tuple[int, int]
    pitches: tuple[int, int]


SPACINGS = {SMALL: Spacing(16, (58, 46), (58, 46), (44, 32)), LARGE: Spacing(11, (27, 25), (35, 31), (28, 21))}


class Marking(NamedTuple):
    """How a level dimensions its shape."""

    # The true lengths between neighbouring stations.
    gaps: range
    # A dimension reaches over at most so many gaps.
    reach: int
    # At most so many dimensions give way to ticks.
    ticks: int = 0
    # How many marks lead from one end of x to the other, if there is an x.
    chain: range = range(0)


def page_at(rng: Rng, level: int) -> tuple[Box, int]:
    """A canvas and a tilt. On a tilted page what lines up shares no coordinate, so lines have to be followed."""
    return (SMALL, 0) if level < 4 else (LARGE, rng.choice((-1, 1)) * rng.randint(9, 13) * (level == 5))


def tiers(spans: Iterable[Span]) -> dict[Span, int]:
    """Where each dimension line lies: -1, -2 and so on out from the top or left; 1, 2 from the bottom or right."""
    found: dict[Span, int] = {}
    for span in sorted(spans, key=lambda span: (span.high - span.low, span)):
        axis, low, high = span
        taken = {tier for other, tier in found.items() if other.axis == axis and other.low < high and low < other.high}
        found[span] = next(tier for out in range(1, len(taken) + 2) for tier in (-out, out) if tier not in taken)
    return found


def dimensioned(rng: Rng, bare: Plan, marking: Marking) -> Plan:
    """`bare` has only its shapes, on any lattice."""
    bare = _moved(bare, [{at: index for index, at in enumerate(stations)} for stations in bare.stations])
    gaps = _gaps(rng, bare, marking.gaps)
    true = [list(accumulate(each, initial=0)) for each in gaps]
    trees = [_tree(rng, axis, len(true[axis]), marking.reach) for axis in AXES]
    main = rng.choice([axis for axis in AXES if len(trees[axis]) >= min(marking.chain, default=0)] or AXES)
    asked = _far_apart(rng, trees[main], marking.chain) if marking.chain else None
    equal_sides = _equal_sides(rng, bare, trees[main], true, marking.ticks)
    ticked = {Span.of(side) for pair in equal_sides for side in pair if Span.of(side).axis == main}
    lengths = {span: _length(span, true) for tree in trees for span in tree if span not in ticked}
    require(max(lengths.values()) <= LONGEST, "a length has three digits")
    plan = replace(bare, lengths=lengths, asked=asked, equal_sides=equal_sides)
    fitted = _moved(plan, _pixels(rng, plan, gaps))
    require(_fits(bounds(fitted).grown(-1), _margins(fitted), fitted), "the dimension lines find no room")
    return fitted


def _gaps(rng: Rng, bare: Plan, lengths: range) -> list[list[int]]:
    """The true lengths between neighbouring stations. The halves that slanted sides cut off add up to a whole."""
    slanted = [tuple(map(min, *side)) for part in bare.parts for side in part.sides if not is_square(side)]
    while True:
        across, down = gaps = [rng.choices(lengths, k=len(stations) - 1) for stations in bare.stations]
        if sum(across[column] * down[row] for column, row in slanted) % 2 == 0:
            return gaps


def _length(span: Span, positions: Sequence[Sequence[int]]) -> int:
    return positions[span.axis][span.high] - positions[span.axis][span.low]


def _tree(rng: Rng, axis: int, count: int, reach: int) -> list[Span]:
    """A walk to and fro among the stations, which backs up only where it is stuck. So its chains are long."""
    way, spans = [rng.randrange(count)], list[Span]()
    left = [station for station in range(count) if station != way[0]]
    while left:
        if near := [station for station in left if abs(station - way[-1]) <= reach]:
            way.append(rng.choice(near))
            left.remove(way[-1])
            spans.append(Span(axis, *sorted(way[-2:])))
        else:
            way.pop()
    return spans


def _far_apart(rng: Rng, tree: list[Span], chain: range) -> Span:
    """Two stations with so many links between them. Each span of the tree brings one new station."""
    ways: dict[int, set[Span]] = {}
    for span in tree:
        old, new = span[1:] if span.high not in ways else (span.high, span.low)
        ways[new] = ways.setdefault(old, set()) | {span}
    pairs = [(low, high) for low, high in combinations(sorted(ways), 2) if len(ways[low] ^ ways[high]) in chain]
    require(pairs, "no chain of dimensions is long enough")
    return Span(tree[0].axis, *rng.choice(pairs))


def _equal_sides(
    rng: Rng, bare: Plan, tree: list[Span], true: list[list[int]], count: int
) -> tuple[tuple[Side, ...], ...]:
    """Pairs of a side that the tree spans, and one at right angles to it that is as long and has as many gaps."""
    if not count:
        return ()
    sides = {Span.of(side): (min(side), max(side)) for part in bare.parts for side in part.sides if is_square(side)}
    others = [span for span in sides if span.axis != tree[0].axis]
    pairs: dict[Span, Span] = {}
    for own, other in product([span for span in tree if span in sides], rng.shuffled(others)):
        is_alike = own.high - own.low == other.high - other.low and _length(own, true) == _length(other, true)
        if is_alike and own not in pairs and other not in pairs.values():
            pairs[own] = other
    return tuple(tuple(sorted(sides[span] for span in pair)) for pair in rng.shuffled(pairs.items())[:count])


def bounds(plan: Plan) -> Box:
    xs, ys = plan.stations
    apexes = [semicircle.apex[1] for semicircle in plan.semicircles]
    return Box(xs[0], min([ys[0], *apexes]), xs[-1], max([ys[-1], *apexes]))


def _margins(plan: Plan) -> list[int]:
    """What the dimension lines take on the left, at the top, on the right and at the bottom."""
    placed, pitches = tiers(plan.dimensions), SPACINGS[plan.canvas].pitches
    require(max(map(abs, placed.values())) <= MOST_TIERS, "too many dimension lines are stacked")
    return [
        pitches[axis] * max([0, *(way * tier for span, tier in placed.items() if span.axis != axis)])
        for way in (-1, 1)
        for axis in AXES
    ]


def _fits(frame: Box, margins: list[int], plan: Plan) -> bool:
    (x0, y0, x1, y1), (left, top, right, bottom) = frame, margins
    corners = [*Box(x0 - left, y0, x1 + right, y1).corners, *Box(x0, y0 - top, x1, y1 + bottom).corners]
    page = plan.canvas.grown(abs(plan.tilt) - BORDER)  # Only a tip of a tilted drawing comes near the edge.
    return all(page.contains(Box(*at, *at)) for at in (turned(corner, plan.canvas, plan.tilt) for corner in corners))


def _room(plan: Plan) -> Box:
    """What the dimension lines leave of the canvas."""
    left, top, right, bottom = margins = _margins(plan)
    room = Box(left, top, plan.canvas.x1 - right, plan.canvas.y1 - bottom).grown(-BORDER)
    while not _fits(room, margins, plan):
        room = room.grown(-4)
    return room


def _least_gaps(plan: Plan, axis: int) -> list[int]:
    """A dimension over three gaps or more has room for its number in an inner one."""
    spacing = SPACINGS[plan.canvas]
    wider = {low for its_axis, low, high in plan.dimensions if its_axis == axis and high - low < 3}
    return [(spacing.end_gaps if at in wider else spacing.gaps)[axis] for at in plan.stations[axis][:-1]]


def _pixels(rng: Rng, plan: Plan, gaps: list[list[int]]) -> list[dict[int, int]]:
    """Each gap has the least width, and a share of the rest that only loosely follows its true length."""
    room, found = _room(plan).grown(-2), list[dict[int, int]]()
    for axis in AXES:
        leasts, weights = _least_gaps(plan, axis), [gap * rng.uniform(0.7, 1.3) for gap in gaps[axis]]
        whole = (room.width, room.height)[axis] * (rng.uniform(0.75, 1) if len(weights) < 5 else 1)
        while True:
            spare = whole - sum(leasts)
            require(spare >= 0, "the stations find no room")
            widths = (least + spare * weight / sum(weights) for least, weight in zip(leasts, weights, strict=True))
            offsets = list(accumulate(widths, initial=0.0))
            above, below = _bulges(plan, offsets) if axis != DOWN else (0, 0)
            if above + below <= room.height:
                break
            whole *= 0.96
        start = room.centre[axis] - offsets[-1] / 2
        if axis == DOWN:
            above, below = _bulges(plan, list(found[0].values()))
            start += (above - below) / 2
        found.append({index: round(start + offset) for index, offset in enumerate(offsets)})
    return found


def _bulges(plan: Plan, xs: Sequence[float]) -> list[float]:
    """How far the semicircles reach above their line, and how far below."""
    return [
        max((xs[each.right[0]] - xs[each.left[0]] for each in plan.semicircles if each.way == way), default=0) / 2
        for way in (-1, 1)
    ]


def _moved(plan: Plan, to: Sequence[Mapping[int, int]]) -> Plan:
    def corner(at: Corner) -> Corner:
        return to[0][at[0]], to[1][at[1]]

    def span(of: Span) -> Span:
        return Span(of.axis, to[of.axis][of.low], to[of.axis][of.high])

    return Plan(
        plan.canvas,
        plan.tilt,
        tuple(sorted(part._replace(corners=tuple(map(corner, part.corners))) for part in plan.parts)),
        tuple(sorted(each._replace(left=corner(each.left), right=corner(each.right)) for each in plan.semicircles)),
        {span(each): length for each, length in plan.lengths.items()},
        span(plan.asked) if plan.asked else None,
        tuple(tuple((corner(start), corner(end)) for start, end in pair) for pair in plan.equal_sides),
    )
