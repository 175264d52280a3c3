"""Givens from which an answer takes as much deducing as a level demands.

An angle is the heading of one line less that of another. So the givens are laid as a walk from line to line, and an
angle between two lines that lie far apart on that walk needs every given between them.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from trueink.authoring import Reject, Rng, require
from trueink.tasks.geometry.angle_relations.content import Content
from trueink.tasks.geometry.deduction import Chain, Chains, are_independent, chains, influences, ties
from trueink.tasks.geometry.figure import Angle, Figure, Line
from trueink.tasks.geometry.layout import Layout

WALKS_A_FIGURE = 24
# How much a line turns with each given, and with each tie, by its index.
Dependence = dict[Angle | int, float]


class Demand(NamedTuple):
    """What a level asks for."""

    deductions: range
    least_givens: int
    spare_givens: int = 0
    # How many of the deductions must use a theorem that the task is about.
    special: int = 0
    # How many constructions a recipe makes beyond those that the givens need.
    extras: int = 0
    # A crowded figure gets as many of these chords as fit, and keeps every spare given.
    chords: int = 0
    # How many more points it may have, once the capitals run out.
    unlettered: int = 0

    @property
    def givens(self) -> int:
        return self.least_givens + self.spare_givens


class Problem(NamedTuple):
    asked: Angle
    needed: list[Angle]
    spare: list[Angle]


class Walk(NamedTuple):
    givens: list[Angle]
    known: dict[Line, Dependence]

    def between(self, first: Line, second: Line) -> set[Angle | int]:
        """What the angle between two lines depends on. Nothing, if the walk missed either."""
        if first not in self.known or second not in self.known:
            return set()
        return {cause for cause, _ in self.known[first].items() ^ self.known[second].items()}


class Walker:
    """Lays givens on the angles of a pool, with their labels well apart."""

    def __init__(self, figure: Figure, layout: Layout, pool: Iterable[Angle]) -> None:
        self._layout, self.ties = layout, ties(figure)
        self._ways: dict[Line, list[tuple[Line, Angle]]] = defaultdict(list)
        for angle in pool:
            first, second = figure.mesh.lines_of(angle)
            self._ways[first].append((second, angle))
            self._ways[second].append((first, angle))
        self._met = {line: {other for other, _ in ways} for line, ways in self._ways.items()}

    def walk(self, rng: Rng, start: Line, far: Collection[Line], depth: int, leaves: Collection[Line] = ()) -> Walk:
        """The `far` lines come no sooner than `depth` steps from the start. The `leaves` take just one given each.

        It goes on from the line that depends on most, to the one with fewest ways on, which would else be stranded.
        """
        walk, spent = Walk([], {start: {}}), set(leaves) - {start}
        self._follow_ties(walk)
        while open_lines := [line for line in walk.known if line not in spent]:
            line = max(open_lines, key=lambda line: len(walk.known[line]))
            barred = far if len(walk.known[line]) + 1 < depth else ()
            ways = rng.shuffled(way for way in self._ways[line] if way[0] not in walk.known and way[0] not in barred)
            ways.sort(key=lambda way: len(self._met[way[0]].difference(walk.known)) or math.inf)
            way = next((way for way in ways if self._layout.is_apart(way[1], walk.givens)), None)
            if way:
                other, angle = way
                walk.givens.append(angle)
                walk.known[other] = {**walk.known[line], angle: 1}
                self._follow_ties(walk)
            if not way or line in leaves:
                spent.add(line)
        return walk

    def _follow_ties(self, walk: Walk) -> None:
        for index, (_, weights) in enumerate(self.ties):
            if len(unknown := weights.keys() - walk.known.keys()) == 1:
                last, turns = unknown.pop(), defaultdict[Angle | int, float](float, {index: 1})
                for line, weight in weights.items():
                    for cause, share in walk.known.get(line, {}).items():
                        turns[cause] -= share * weight / weights[last]
                walk.known[last] = {cause: share for cause, share in turns.items() if share}
                self._follow_ties(walk)
                return


def _posed(asked: Angle, chain: Chain, givens: list[Angle], demand: Demand, special: Sequence[str]) -> Problem | None:
    """As the givens are independent, one is needed just when the asked angle changes with it."""
    last = chain[-1].theorem
    if len(chain) > 2 and sorted(last.weights.values()) == [-1, 1]:  # Stopping a step short would give the answer.
        return None
    influence = influences(chain)
    needed = [angle for angle in givens if influence.get(angle)]
    spare = [angle for angle in givens if angle not in needed]
    if len(spare) < demand.spare_givens or sum(theorem.kind in special for _, theorem in chain) < demand.special:
        return None
    if demand.chords:
        return Problem(asked, needed, spare)
    return Problem(asked, needed, spare[: demand.spare_givens]) if influence.keys().isdisjoint(spare) else None


def problems(
    rng: Rng,
    content: Content,
    layout: Layout,
    demand: Demand,
    askable: Sequence[Angle],
    special: Sequence[str] = (),
    suits: Callable[[Problem], bool] = lambda _: True,
) -> Iterator[Problem]:
    """Problems that meet the demand, and whatever else `suits` the task."""
    figure, walker = content.figure, Walker(content.figure, layout, content.markable)
    require(askable, "no angle can be asked for")
    special_ties = {index for index, tie in enumerate(walker.ties) if tie.kind in special}
    for _ in range(min(WALKS_A_FIGURE, len(askable) * 2)):  # A small figure has few different walks.
        start, goal = rng.shuffled(figure.mesh.lines_of(rng.choice(askable)))
        walk = walker.walk(rng, start, {goal}, max(demand.least_givens, demand.deductions[0] * bool(demand.chords)))
        found: Chains | None = None
        for asked in rng.shuffled(askable) if len(walk.givens) >= demand.givens else ():
            causes = walk.between(*figure.mesh.lines_of(asked))
            if (
                len(causes.intersection(walk.givens)) >= demand.least_givens
                and len(causes & special_ties) >= (demand.special if demand.chords else min(1, demand.special))
                and layout.is_apart(asked, walk.givens)
                and (found := found or chains(figure, walk.givens)).length(asked) in demand.deductions
                and (problem := _posed(asked, found[asked], walk.givens, demand, special))
                and suits(problem)
                and are_independent(figure, walk.givens)
            ):
                yield problem
    raise Reject("no givens take the deductions that the level demands")
