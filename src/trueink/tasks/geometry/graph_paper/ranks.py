"""Which lettered segment, or which lettered angle, comes at a given rank."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from itertools import pairwise, product

from trueink.authoring import Letter, Operands, Reject, Rng, Shortcut, Solution, Step, Task, require
from trueink.picture.outline import polar
from trueink.tasks.geometry.graph_paper.content import LETTERS, Paper, Sheet, place
from trueink.tasks.geometry.graph_paper.lattices import Lattice, Node, minus, plus, steps_within
from trueink.tasks.geometry.graph_paper.scene import Params, scene
from trueink.tasks.geometry.graph_paper.tangle import FLATTEST, SHARPEST, Tangle, nudged

PITCHES = (60, 48, 40, 30, 24)
OPTIONS = (3, 4, 7, 12, 18)
RANKS = (range(1, 2), range(1, 3), range(1, 5), range(2, 8), range(4, 11))
# The squared lengths to choose from, the least ratio between two, and how many segments have no letter.
SQUARED_LENGTHS = (range(8, 62), range(16, 90), range(96, 131), range(150, 230), range(290, 420))
RATIOS, UNLETTERED = (1.6, 1.25, 1, 1, 1), (0, 0, 0, 8, 30)
# The least degrees between two lettered angles, and the lengths of their arms.
ANGLE_GAPS, ARM_LENGTHS = (20, 12, 5, 3, 2), ((2.5, 5), (3, 6), (3, 6), (5, 10), (10, 18))
_TRIES_AN_ANGLE = 12


def _lettered(rng: Rng, nodes: Sequence[Node], rank: int, letter: str) -> dict[str, Node]:
    """The nodes come largest first. They take their letters at random, but for the answer."""
    letters = rng.shuffled(LETTERS[: len(nodes)].replace(letter, ""))
    letters.insert(rank - 1, letter)
    return dict(sorted(zip(letters, nodes, strict=True)))


def _at_rank(values: Mapping[str, float], rank: int) -> set[str]:
    wanted = sorted(values.values(), reverse=True)[rank - 1]
    return {letter for letter, value in values.items() if value == wanted}


def _ranked_by(name: str, measure: Callable[[Sheet, str], float]) -> Shortcut:
    return Shortcut(name, lambda sheet, rank: _at_rank({each: measure(sheet, each) for each in sheet.labels}, rank))


def _options(sheet: Sheet) -> dict[str, str]:
    return {letter: place("corner", node) for letter, node in sorted(sheet.labels.items())}


def _edits(solve: Callable[[Sheet, int], Solution]) -> Callable[[Sheet, Rng, int], Iterator[Sheet]]:
    def edits(sheet: Sheet, rng: Rng, rank: int) -> Iterator[Sheet]:
        """The answer's point moves by a step. Failing that, it changes letters with another."""
        letter, labels = str(solve(sheet, rank).answer), sheet.labels
        yield from nudged(sheet, rng, [labels[letter]])
        other = rng.choice(sorted(labels.keys() - {letter}))
        yield replace(sheet, labels={**labels, letter: labels[other], other: labels[letter]})

    return edits


@cache
def _steps_by_length(lattice: Lattice, lengths: range) -> dict[int, list[Node]]:
    steps = defaultdict(list)
    for step in steps_within(lattice, lengths[-1]):
        steps[lattice.squared(step)].append(step)
    return {squared: steps[squared] for squared in lengths if squared in steps}


def _placings(rng: Rng, tangle: Tangle, offsets: Sequence[Node]) -> Iterator[list[Node]]:
    """A path, by its corners' offsets from a free node. It tries every way round, so its size hardly decides where."""
    lattice = tangle.lattice
    motions = rng.shuffled(product(range(lattice.turns), (False, True)))
    ways = [[lattice.moved(offset, *motion) for offset in offsets] for motion in motions]
    while True:
        if tangle.is_free(node := tangle.paper.anywhere(rng)):
            yield from ([plus(node, offset) for offset in way] for way in ways)


def _propose_segments(rng: Rng, params: Params, letter: str) -> tuple[Sheet, Operands]:
    at = params.level - 1
    paper = Paper(params.ruling, PITCHES[at])
    steps, tangle = _steps_by_length(paper.lattice, SQUARED_LENGTHS[at]), Tangle(paper, "segment")
    lengths = rng.sample(list(steps), OPTIONS[at])
    require(all(a * RATIOS[at] <= b for a, b in pairwise(sorted(lengths))), "two lengths are too alike")
    for squared in [*lengths, *rng.choices(list(steps), k=UNLETTERED[at])]:
        tangle.add_first(_placings(rng, tangle, [(0, 0), rng.choice(steps[squared])]))
    starts = {squared: path[0] for squared, path in zip(lengths, tangle.paths, strict=False)}
    rank = rng.choice(RANKS[at])
    labels = _lettered(rng, [starts[squared] for squared in sorted(lengths, reverse=True)], rank, letter)
    return tangle.sheet(labels), {"rank": rank}


def _step(sheet: Sheet, letter: str) -> Node:
    start, end = sheet.corners_from(letter)
    return minus(end, start)


def _extent(sheet: Sheet, letter: str) -> tuple[float, float]:
    across, up = sheet.paper.lattice.xy(_step(sheet, letter))
    return abs(across), abs(up)


def _rough_length(sheet: Sheet, letter: str, share: float) -> float:
    shorter, longer = sorted(_extent(sheet, letter))
    return longer + share * shorter


def rank_lengths(sheet: Sheet, rank: int) -> Solution:
    squared = {letter: sheet.paper.lattice.squared(_step(sheet, letter)) for letter in sorted(sheet.labels)}
    require(len(set(squared.values())) == len(squared), "two segments are equally long")
    ends = {letter: [place("corner", at) for at in sheet.corners_from(letter)] for letter in squared}
    steps = [Step(f"steps_{sheet.paper.ruling}"), Step(f"squared_{sheet.paper.ruling}")]
    for letter, (start, end) in ends.items():
        measures = {"step": str(_step(sheet, letter)), "squared": squared[letter]}
        steps.append(Step("length", letter=letter, start=start, end=end, **measures))
    order = sorted(squared, key=squared.__getitem__, reverse=True)[:rank]
    steps.append(Step("largest_first", letters=order))
    return Solution(order[-1], tuple(ends[order[-1]]), steps, {"squared_lengths": squared}, options=_options(sheet))


LENGTH_RANK_LABEL = Task(
    scene(),
    "Which lettered segment comes at a given rank by length?",
    rank_lengths,
    answer=Letter(levels=[LETTERS[:count] for count in OPTIONS]),
    annotation="segment",
    propose=_propose_segments,
    edits=_edits(rank_lengths),
    features=lambda sheet: {letter: sheet.paper.lattice.xy(node) for letter, node in sheet.labels.items()},
    shortcuts=(
        _ranked_by("the longer side of its box", lambda sheet, letter: max(_extent(sheet, letter))),
        _ranked_by("the two sides of its box, added", lambda sheet, letter: sum(_extent(sheet, letter))),
        _ranked_by("the area of its box", lambda sheet, letter: math.prod(_extent(sheet, letter))),
        _ranked_by("the longer side of its box, and half the shorter", partial(_rough_length, share=1 / 2)),
        _ranked_by("the longer side of its box, and a third of the shorter", partial(_rough_length, share=1 / 3)),
    ),
    version=2,
)


def _propose_angles(rng: Rng, params: Params, letter: str) -> tuple[Sheet, Operands]:
    """The angles crowd into a narrow range. Their arms' lengths are drawn apart from their sizes."""
    at = params.level - 1
    tangle = Tangle(Paper(params.ruling, PITCHES[at]), "segment")
    spread = min(2 * ANGLE_GAPS[at] * OPTIONS[at], FLATTEST - SHARPEST - 10)
    least = rng.uniform(SHARPEST + 5, FLATTEST - 5 - spread)
    vertices: dict[float, Node] = {}
    for _ in range(_TRIES_AN_ANGLE * OPTIONS[at]):
        heading = rng.uniform(0, 360)
        headings = heading, heading + least + spread * rng.random()
        one, other = (tangle.lattice.nearest(*polar((0, 0), rng.uniform(*ARM_LENGTHS[at]), way)) for way in headings)
        angle = tangle.lattice.angle(one, (0, 0), other)
        if SHARPEST <= angle <= FLATTEST and all(abs(angle - each) >= ANGLE_GAPS[at] for each in vertices):
            vertices[angle] = tangle.add_first(_placings(rng, tangle, [one, (0, 0), other]))[1]
        if len(vertices) == OPTIONS[at]:
            rank, order = rng.choice(RANKS[at]), [vertices[angle] for angle in sorted(vertices, reverse=True)]
            return tangle.sheet(_lettered(rng, order, rank, letter)), {"rank": rank}
    raise Reject("too few angles differ plainly")


def _arms(sheet: Sheet, letter: str) -> tuple[Node, Node]:
    corners = sheet.corners_from(letter)
    return minus(corners[-1], corners[0]), minus(corners[1], corners[0])


def _openness(lattice: Lattice, one: Node, other: Node) -> Fraction:
    """It grows with the angle, and is exact: the squared cosine, with the sign that the cosine lacks."""
    dot = lattice.twice_dot(one, other)
    return Fraction(-dot * abs(dot), 4 * lattice.squared(one) * lattice.squared(other))


def rank_angles(sheet: Sheet, rank: int) -> Solution:
    lattice, options = sheet.paper.lattice, _options(sheet)
    arms = {letter: _arms(sheet, letter) for letter in options}
    degrees = {letter: lattice.angle(one, (0, 0), other) for letter, (one, other) in arms.items()}
    require(all(b - a >= ANGLE_GAPS[-1] for a, b in pairwise(sorted(degrees.values()))), "two angles are too alike")
    degrees = {letter: round(angle, 1) for letter, angle in degrees.items()}
    steps = [Step(f"steps_{sheet.paper.ruling}")]
    for letter, (one, other) in arms.items():
        measures = {"one": str(one), "other": str(other), "angle": degrees[letter]}
        steps.append(Step("angle", letter=letter, corner=options[letter], **measures))
    order = sorted(arms, key=lambda letter: _openness(lattice, *arms[letter]), reverse=True)[:rank]
    steps.append(Step("largest_first", letters=order))
    return Solution(order[-1], options[order[-1]], steps, {"degrees": degrees}, options=options)


def _span(sheet: Sheet, letter: str) -> float:
    return sheet.paper.lattice.squared(minus(*_arms(sheet, letter)))


def _arm_lengths(sheet: Sheet, letter: str) -> list[float]:
    return sorted(sheet.paper.lattice.squared(arm) ** 0.5 for arm in _arms(sheet, letter))


ANGLE_RANK_LABEL = Task(
    scene(),
    "Which lettered angle comes at a given rank by size?",
    rank_angles,
    answer=Letter(levels=[LETTERS[:count] for count in OPTIONS]),
    annotation="point",
    propose=_propose_angles,
    edits=_edits(rank_angles),
    features=lambda sheet: {letter: _arm_lengths(sheet, letter) for letter in sheet.labels},
    shortcuts=(
        _ranked_by("how far apart its arms end", _span),
        _ranked_by("the shortest arms", lambda sheet, letter: -sum(_arm_lengths(sheet, letter))),
    ),
)
