"""The true place of every station, deduced from the dimension lines and the ticks."""

from collections.abc import Iterable, Mapping
from itertools import pairwise, permutations
from typing import NamedTuple

from trueink.authoring import Step, only, require
from trueink.tasks.geometry.composite_shape.plan import AXES, Plan, Side, Span, place
from trueink.tasks.geometry.figure import MINUS

# Spans that lead from one station to another, each with 1 if it is followed forwards and -1 if backwards.
Route = tuple[tuple[int, Span], ...]
# On each axis, the position of each station.
Positions = list[dict[int, int]]


class Copy(NamedTuple):
    """A ticked side has the length of its `source`, which the dimensions of `route` give."""

    side: Side
    source: Side
    route: Route


def _routes(spans: Iterable[Span], axis: int, start: int) -> dict[int, Route]:
    """To each station that the spans link with `start`, the nearest first."""
    links: dict[int, list[tuple[int, int, Span]]] = {}
    for span in sorted(spans):
        if span.axis == axis:
            links.setdefault(span.low, []).append((span.high, 1, span))
            links.setdefault(span.high, []).append((span.low, -1, span))
    routes, reached = dict[int, Route]({start: ()}), [start]
    for station in reached:
        for other, sign, span in links.get(station, ()):
            if other not in routes:
                routes[other] = (*routes[station], (sign, span))
                reached.append(other)
    return routes


def as_sum(terms: Iterable[int]) -> str:
    return " + ".join(map(str, terms)).replace("+ -", f"{MINUS} ").replace("-", MINUS)


class Survey:
    """It rejects marks that leave a station free, or that put the stations in another order than the picture does."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.copies = plan, dict[Span, Copy]()
        self.lengths = dict(plan.lengths)
        for pair in plan.equal_sides:
            ways = [
                Copy(side, source, route)
                for side, source in permutations(pair)
                if (route := _routes(plan.lengths, *Span.of(source)[:2]).get(Span.of(source).high))
            ]
            copy = only(ways, "measured side of a ticked pair")
            self.copies[Span.of(copy.side)], self.lengths[Span.of(copy.side)] = copy, self.along(copy.route)
        self._routes = [_routes(self.lengths, axis, plan.stations[axis][0]) for axis in AXES]
        self.positions: Positions = [{at: self.along(route) for at, route in each.items()} for each in self._routes]
        for stations, positions in zip(plan.stations, self.positions, strict=True):
            require(len(positions) == len(stations), "the marks leave a length free")
            require(all(positions[a] < positions[b] for a, b in pairwise(stations)), "the lengths fit no such shape")

    def along(self, route: Route) -> int:
        return sum(sign * self.lengths[span] for sign, span in route)

    def route(self, span: Span) -> Route:
        return _routes(self.lengths, span.axis, span.low)[span.high]

    def working(self, route: Route) -> str:
        terms = as_sum(sign * self.lengths[span] for sign, span in route)
        return f"{terms} = {self.along(route)}" if len(route) > 1 else terms

    def copied(self, spans: Iterable[Span]) -> list[Step]:
        """How the ticked ones among these spans get their lengths."""
        return [
            Step(
                "ticked",
                side=[place(end) for end in copy.side],
                source=[place(end) for end in copy.source],
                numbers=[span.number for _, span in copy.route],
                working=self.working(copy.route),
            )
            for copy in (self.copies[span] for span in spans if span in self.copies)
        ]

    def followed(self, routes: Iterable[Route]) -> list[Step]:
        """A step for the last span of each route."""
        corners = [{corner[axis]: place(corner) for corner in reversed(self.plan.corners)} for axis in AXES]
        steps = []
        for route in routes:
            (sign, span), position = route[-1], self.along(route)
            length = self.lengths[span]
            mark = Step("by_ticks" if span in self.copies else "by_number", length=length, number=span.number)
            working = f"{as_sum((position - sign * length, sign * length))} = {as_sum([position])}"
            corner = corners[span.axis][span.high if sign > 0 else span.low]
            steps.append(Step("station", mark=mark, corner=corner, working=working))
        return steps

    def explained(self) -> list[Step]:
        steps = self.copied(self.copies)
        for origin, routes in zip(("from_the_left", "from_the_top"), self._routes, strict=True):
            if len(routes) > 1:
                steps += [Step(origin), *self.followed(filter(None, routes.values()))]
        return steps


def length_of(span: Span, positions: Positions) -> int:
    return positions[span.axis][span.high] - positions[span.axis][span.low]


def as_measured(plan: Plan) -> Positions:
    """What a ruler would give, were each axis to the scale of its longest dimension."""
    found = []
    for axis, stations in enumerate(plan.stations):
        own: Mapping[int, Span] = {length: span for span, length in plan.lengths.items() if span.axis == axis}
        scale = max(own) / (own[max(own)].high - own[max(own)].low) if own else 0
        found.append({station: round((station - stations[0]) * scale) for station in stations})
    return found
