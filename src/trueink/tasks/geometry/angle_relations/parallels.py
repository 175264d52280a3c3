"""Which of four lines is parallel to a fifth. All five are drawn parallel, so only the givens can tell."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from trueink.authoring import (
    LARGE,
    SQUARE,
    Letter,
    Operands,
    Rng,
    Shortcut,
    Solution,
    Step,
    Task,
    least,
    only,
    polar,
    require,
)
from trueink.tasks.geometry.angle_relations.content import Content, unlabelled
from trueink.tasks.geometry.angle_relations.givens import WALKS_A_FIGURE, Demand, Walker
from trueink.tasks.geometry.angle_relations.recipes import chords
from trueink.tasks.geometry.angle_relations.scene import SCENE, findings, first_that_fits, identity
from trueink.tasks.geometry.constructions import ORIGIN, cut_between, extension
from trueink.tasks.geometry.deduction import Chain, chains, explained, require_possible, sizes_along
from trueink.tasks.geometry.figure import Angle, Figure, Line, ends_of, sides_of
from trueink.tasks.geometry.grammar import Construction, Move, Recipe, alphabet, grow, slip
from trueink.tasks.geometry.layout import Layout
from trueink.tasks.geometry.plane import hit
from trueink.tasks.geometry.sketch import Sketch
from trueink.tasks.geometry.styles import FigureParams
from trueink.tasks.geometry.theorems import Theorem, across_parallels

LETTERS = "ABCD"
RUNGS = len(LETTERS) + 1


# The extra is a brace from the named line. The deductions count over all four comparisons, and the givens for each.
DEMANDS = (
    Demand(range(1), least_givens=2),
    Demand(range(1, 4), least_givens=2),
    Demand(range(2, 10), least_givens=3, extras=1),
    Demand(range(7, 14), least_givens=3, extras=1, chords=4),
    Demand(range(16, 26), least_givens=5, extras=1, chords=10, unlettered=12),
)


class Comparison(NamedTuple):
    """A theorem that holds just when two lines are parallel, and the chain to its two angles."""

    test: Theorem
    chain: Chain


def _ladder(slips: Sequence[int]) -> Construction:
    """Two rails, with rungs that truly slip by these angles. The first points are the rungs' ends, in pairs."""

    def ladder(_: Sketch, rng: Rng) -> Move:
        heading, width = rng.choice((0, 0, rng.randint(-15, 15))), rng.uniform(3.4, 4.6)
        if rng.chance(0.3):  # upright rungs
            heading, width = heading + 90, width * 0.65
        leans = [(rng.choice((-1, 1)) * rng.randint(13, 27), slip(rng) // 2) for _ in range(2)]
        require(abs(leans[0][0] - leans[1][0]) > 8, "the rails look parallel")
        middles = [polar(ORIGIN, rung - RUNGS // 2 + rng.uniform(-0.1, 0.1), heading + 90) for rung in range(RUNGS)]

        def move(sketch: Sketch, skew: int) -> None:
            rails = ["", ""]
            for middle, rung_slip in zip(middles, slips, strict=True):
                for side, (lean, off) in enumerate(leans):
                    outward = heading + 180 * (1 - side)
                    start = polar(ORIGIN, width / 2, outward)
                    rail = start, polar(start, 1, heading + 90 + lean + skew * off)
                    rails[side] += sketch.point(hit(middle, outward + skew * rung_slip, *rail))
                sketch.join(rails[0][-1], rails[1][-1])
            for names in rails:
                sketch.join(names[0], names[-1])

        return move

    return ladder


def _brace_to_a_rail(rung: str) -> Construction:
    """It lets the rung's given lie on no line that the other rungs share."""

    def brace(sketch: Sketch, rng: Rng) -> Move:
        start, end = rng.shuffled(rung)
        [rail] = (line for line in sketch.lines if end in line and start not in line)
        return cut_between(sketch, rng, start + end, rng.choice((0, rng.uniform(0.3, 0.6))), rng.choice(sides_of(rail)))

    return brace


def _tests(figure: Figure, line: Line) -> dict[str, list[Theorem]]:
    """For each letter, the theorems that would hold were its line parallel to this one."""
    lettered = sorted((letter, other) for other, letter in figure.badges.items())
    return {letter: list(across_parallels(figure.mesh, line, other)) for letter, other in lettered}


def _comparisons(
    figure: Figure, tests: Mapping[str, Sequence[Theorem]], givens: Iterable[Angle]
) -> dict[str, Comparison]:
    """For each letter that the givens can put to a test, the quickest way."""
    found, quickest = chains(figure, givens), {}
    for letter, its_tests in tests.items():
        usable = [test for test in its_tests if all(angle in found for angle in test.weights)]
        if usable:
            test = min(usable, key=lambda test: found.length(*test.weights))
            quickest[letter] = Comparison(test, _merged([found[angle] for angle in test.weights]))
    return quickest


def _merged(several: Sequence[Chain]) -> Chain:
    return tuple({deduction.angle: deduction for chain in several for deduction in chain}.values())


def _suitable_givens(rng: Rng, content: Content, layout: Layout, line: Line, demand: Demand) -> Iterator[list[Angle]]:
    """It never looks at a size, so every lettered line stands alike.

    The named line has just one given. So one number decides the answer, and a twin can change it.
    """
    figure, tests = content.figure, _tests(content.figure, line)
    walker, leaves = Walker(figure, layout, content.markable), {line} if demand.chords else {line, *figure.badges}
    for _ in range(WALKS_A_FIGURE):
        walk = walker.walk(rng, line, figure.badges, demand.least_givens, leaves)
        if figure.badges.keys() <= walk.known.keys():
            found = _comparisons(figure, tests, walk.givens).values()
            if len(found) == len(LETTERS) and len(_merged([way.chain for way in found])) in demand.deductions:
                yield walk.givens


def propose(rng: Rng, params: FigureParams, aim: str) -> tuple[Content, Operands]:
    demand = DEMANDS[params.level - 1]
    names = alphabet(rng, without=LETTERS, unlettered=demand.unlettered)
    slips = dict(zip(LETTERS, rng.sample(range(-6, 7, 2), len(LETTERS)), strict=True))
    rungs = rng.shuffled([*LETTERS, ""])  # The one with no letter is the line that the prompt names.
    ends = {letter: names[2 * rung : 2 * rung + 2] for rung, letter in enumerate(rungs)}
    shift = rng.randint(0, 1)
    ladder = _ladder([slips[letter or aim] + shift for letter in rungs])
    braces: Recipe = [[_brace_to_a_rail(ends[""])]] * demand.extras
    steps: Recipe = [
        [ladder],
        *braces,
        *chords(demand.chords),
        *[[extension]] * rng.randint(0, 2 * (not demand.chords)),
    ]
    grown = grow(rng, names, SQUARE if params.level < 3 else LARGE, steps, off_scale=True)
    lines = {letter: grown.figure.mesh.line[pair] for letter, pair in ends.items()}
    badges = {lines[letter]: letter for letter in LETTERS}
    bare, layout = unlabelled(grown._replace(figure=replace(grown.figure, badges=badges)))
    candidates = _suitable_givens(rng, bare, layout, lines[""], demand)
    content, _ = first_that_fits(layout, candidates, lambda givens: bare.labelled(bare.sizes_of(givens)))
    return content, {"line": ends_of(lines[""])}


def solve(figure: Figure, line: str) -> Solution:
    ways = _comparisons(figure, _tests(figure, figure.mesh.line[line]), figure.givens)
    require(len(ways) == len(LETTERS), "a line cannot be compared")
    require_possible(figure)
    chain = _merged([way.chain for way in ways.values()])
    sizes, lines = sizes_along(figure, chain), {letter: ends_of(other) for other, letter in figure.badges.items()}
    steps, parallel = explained(figure, chain, sizes), []
    for letter, (test, _) in ways.items():
        holds = sum(weight * sizes[angle].degrees for angle, weight in test.weights.items()) == test.total
        parallel += [letter] * holds
        angles = [
            Step("given", angle=angle, size=str(sizes[angle]), vertex=f"point-{angle[1]}") for angle in test.weights
        ]
        verdict = Step(("supplementary" if test.total else "equal") + ("" if holds else "_not"))
        steps.append(
            Step(
                "compare",
                letter=letter,
                other=lines[letter],
                angles=angles,
                pair=Step(f"{test.kind}_pair"),
                verdict=verdict,
            )
        )
    answer = only(parallel, "parallel line")
    segments = [tuple(f"point-{end}" for end in ends) for ends in (line, lines[answer])]
    return Solution(answer, segments, steps, findings(chain), options={letter: f"badge-{letter}" for letter in LETTERS})


def _givens_on(figure: Figure, line: Line) -> Mapping[Angle, int]:
    return {angle: int(size.degrees) for angle, size in figure.givens.items() if line in figure.mesh.lines_of(angle)}


def _gaps(figure: Figure, line: str) -> Mapping[str, Sequence[float]]:
    """For each letter, how near its givens come to the line's: in size, in error of drawing, and in place."""
    mesh, gaps = figure.mesh, {}
    [(own, size)] = _givens_on(figure, mesh.line[line]).items()
    for other, letter in figure.badges.items():
        theirs = _givens_on(figure, other).items()
        gaps[letter] = (
            min(abs(abs(size - 90) - abs(their - 90)) for _, their in theirs),
            min(abs(abs(size - mesh.drawn(own)) - abs(their - mesh.drawn(angle))) for angle, their in theirs),
            min(math.dist(figure.points[own[1]], figure.points[name]) for name in other),
        )
    return gaps


def _nearest_in(respect: int) -> Callable[[Figure, str], set[str]]:
    return lambda figure, line: least({letter: gaps[respect] for letter, gaps in _gaps(figure, line).items()})


def _features(figure: Figure, line: str) -> dict[str, list[float]]:
    """Each lettered line's place and its own givens. The named line's given is the cue, so nothing here rests on it."""
    gaps, rows = _gaps(figure, line), {}
    for other, letter in figure.badges.items():
        givens = _givens_on(figure, other)
        slant = fmean(abs(size - 90) for size in givens.values())
        error = slant - fmean(abs(figure.mesh.drawn(angle) - 90) for angle in givens)
        rows[letter] = [len(other), len(givens), gaps[letter][2], fmean(givens.values()), slant, error, abs(error)]
    return rows


PARALLEL_PAIR_LABEL = Task(
    SCENE,
    "Which lettered line do the givens prove parallel to a named line?",
    solve,
    answer=Letter(LETTERS),
    annotation="segment_set",
    params=FigureParams,
    propose=propose,
    identity=identity,
    features=_features,
    shortcuts=(
        Shortcut("the given most like the line's own, or 180 less it", _nearest_in(0)),
        Shortcut("measure which given is drawn as far off as the line's own", _nearest_in(1)),
        Shortcut("the nearest line", _nearest_in(2), blind=True),
    ),
)
