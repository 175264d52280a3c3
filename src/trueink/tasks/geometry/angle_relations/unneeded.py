"""Which of three lettered givens is not needed to find x.

The givens form a tripod. From one line, three legs lead by given angles from line to line, and end on three lines that
meet each other. An angle between two of those needs both their legs, and not the third. So x can go in three places,
one for each answer, and nothing else in the picture depends on which it is.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise, permutations
from typing import NamedTuple

from trueink.protocol.vocabulary import (
    Letter,
    Operands,
    Rng,
    Shortcut,
    Solution,
    Step,
    Task,
    least,
    most,
    only,
    require,
)
from trueink.tasks.geometry.angle_relations import recipes
from trueink.tasks.geometry.angle_relations.content import Content, canvas_at, unlabelled
from trueink.tasks.geometry.angle_relations.scene import SCENE, Params, findings, first_that_fits, identity
from trueink.tasks.geometry.deduction import Freedom, chain_to, chains, explained, influences, premises, sizes_along
from trueink.tasks.geometry.figure import Angle, Figure, Label, Line
from trueink.tasks.geometry.grammar import alphabet, grow

LETTERS = "ABC"


class Level(NamedTuple):
    givens_a_leg: range
    givens: range
    # For x in each of its places.
    deductions: range
    free_angles: int


# From level 3 each leg has a second given, so that no lettered one stands out by an arm that leads nowhere.
LEVELS = (
    Level(range(1, 3), range(3, 5), range(1, 4), free_angles=4),
    Level(range(1, 3), range(4, 7), range(2, 6), free_angles=5),
    Level(range(2, 4), range(6, 8), range(2, 7), free_angles=7),
    Level(range(2, 4), range(6, 8), range(3, 9), free_angles=7),
    Level(range(2, 4), range(6, 8), range(4, 13), free_angles=7),
)
WIDEST_LABEL = "A = 00°"
TRIPODS_A_FIGURE = 20


class Leg(NamedTuple):
    """Its first given takes the letter. With x `across` from it, between the other two legs, that is not needed."""

    givens: list[Angle]
    across: Angle


def _asked(figure: Figure) -> Angle:
    return only((angle for angle, label in figure.labels.items() if not label.size), "unknown angle")


def _lettered(figure: Figure) -> dict[str, Angle]:
    return dict(sorted((label.name, angle) for angle, label in figure.labels.items() if label.size and label.name))


def _distances(figure: Figure) -> dict[str, float]:
    unknown = figure.points[_asked(figure)[1]]
    return {letter: math.dist(unknown, figure.points[angle[1]]) for letter, angle in _lettered(figure).items()}


def _loose_arms(figure: Figure, marked: Iterable[Angle]) -> dict[str, int]:
    """For each letter, how many of its angle's arms lie on a line that no other of these angles uses."""
    lines_of = figure.mesh.lines_of
    used = [line for angle in marked for line in lines_of(angle)]
    return {
        letter: sum(used.count(line) == 1 for line in lines_of(angle)) for letter, angle in _lettered(figure).items()
    }


def _tripods(rng: Rng, bare: Content, roomy: set[Angle], level: Level) -> Iterator[list[Leg]]:
    """Parallel lines count as one, as they make the same angles."""
    figure, between = bare.figure, defaultdict[Line, dict[Line, list[Angle]]](dict)
    stands_for = {line: group[0] for group in figure.parallels for line in group}
    for angle in bare.markable:
        for first, second in permutations(stands_for.get(line, line) for line in figure.mesh.lines_of(angle)):
            between[first].setdefault(second, []).append(angle)

    def ways_on(way: tuple[Line, ...]) -> Iterator[tuple[Line, ...]]:
        if len(way) - 1 in level.givens_a_leg:
            yield way
        if len(way) - 1 < level.givens_a_leg[-1]:
            for line in between[way[-1]]:
                if line not in way and (len(way) > 1 or not roomy.isdisjoint(between[way[0]][line])):
                    yield from ways_on((*way, line))

    def leg(way: Sequence[Line], others: Sequence[Sequence[Line]]) -> Leg:
        first, *rest = (between[start][end] for start, end in pairwise(way))
        givens = [rng.choice([angle for angle in first if angle in roomy]), *map(rng.choice, rest)]
        return Leg(givens, rng.choice(between[others[0][-1]][others[1][-1]]))

    for hub in rng.shuffled(between):
        ways = rng.shuffled(ways_on((hub,)))
        # For each way, the earlier ones that share only the hub with it, and whose last line meets its own.
        fitting = {
            way: [other for other in ways[:index] if other[-1] in between[way[-1]] and set(way[1:]).isdisjoint(other)]
            for index, way in enumerate(ways)
        }
        triples = ((a, b, c) for a in ways for b in fitting[a] for c in fitting[b] if c in fitting[a])
        for a, b, c in triples:
            if len(a + b + c) - 3 in level.givens:
                yield rng.shuffled([leg(a, (b, c)), leg(b, (a, c)), leg(c, (a, b))])


def propose(rng: Rng, params: Params, aim: str) -> tuple[Content, Operands]:
    level = LEVELS[params.level - 1]
    recipe = recipes.crossing_lines(rng, level.free_angles)
    bare, layout = unlabelled(
        grow(rng, alphabet(rng, without=LETTERS), canvas_at(params.level), recipe, params.off_scale)
    )
    roomy = {angle for angle in bare.markable if layout.has_room(angle, WIDEST_LABEL)}

    def label(legs: list[Leg]) -> Content:
        """All three places of x must be fair, or else which of them survive would betray the answer."""
        labels = bare.sizes_of(angle for leg in legs for angle in leg.givens)
        found = chains(bare.figure, labels)
        require(all(len(found.get(leg.across, ())) in level.deductions for leg in legs), "x is too easy or too hard")
        for letter, leg in zip(LETTERS, legs, strict=True):
            labels[leg.givens[0]] = labels[leg.givens[0]]._replace(name=letter)
        contents = [bare.labelled(labels | {leg.across: Label(name="x")}) for leg in legs]
        for content in contents:
            layout.arcs(content.figure.labels)
            solve(content.figure)
        return contents[LETTERS.index(aim)]

    return first_that_fits(layout, islice(_tripods(rng, bare, roomy, level), TRIPODS_A_FIGURE), label)[0], {}


def solve(figure: Figure) -> Solution:
    freedom, asked, lettered = Freedom(figure), _asked(figure), _lettered(figure)
    require(all(map(freedom.fix, figure.givens)), "a given follows from the others, so either could be spared")
    chain = chain_to(figure, asked)
    influence = influences(chain)
    require(all(influence[angle] for angle in premises(chain) if angle in figure.givens), "a given cancels out")
    answer = only((letter for letter, angle in lettered.items() if angle not in influence), "unneeded given")
    options = {letter: f"label-{angle}" for letter, angle in lettered.items()}
    steps = [
        Step("unknown", angle=asked, vertex=f"point-{asked[1]}"),
        *explained(chain, sizes_along(figure, chain)),
        Step("unneeded", needed=[letter for letter in lettered if letter != answer], label=options[answer]),
    ]
    return Solution(answer, options[answer], steps, findings(chain), options=options)


def edits(content: Content, rng: Rng) -> Iterator[Content]:
    """No number matters here, so x moves to another corner."""
    labels, asked = content.figure.labels, _asked(content.figure)
    givens = {angle: label for angle, label in labels.items() if angle != asked}
    for corner in rng.shuffled(angle for angle in content.markable if angle not in labels):
        yield content.labelled({**givens, corner: labels[asked]})


def _features(figure: Figure) -> dict[str, list[float]]:
    """The cue that they withhold is where x is."""
    mesh, loose = figure.mesh, _loose_arms(figure, figure.givens)
    return {
        letter: [
            loose[letter],
            len(mesh.arms[angle[1]]),
            mesh.drawn(angle),
            math.dist(figure.points[angle[1]], figure.canvas.centre),
        ]
        for letter, angle in _lettered(figure).items()
    }


def _off_the_arms(figure: Figure) -> set[str] | None:
    on_them = "".join(figure.mesh.lines_of(_asked(figure)))
    return {letter for letter, angle in _lettered(figure).items() if angle[1] not in on_them} or None


UNNEEDED_GIVEN_LABEL = Task(
    SCENE,
    "Which lettered given is not needed to find the marked angle?",
    solve,
    answer=Letter(LETTERS),
    annotation="bbox",
    propose=propose,
    edits=edits,
    identity=identity,
    features=_features,
    shortcuts=(
        Shortcut("the farthest from x", lambda figure: most(_distances(figure))),
        Shortcut("the nearest to x", lambda figure: least(_distances(figure))),
        Shortcut("one with an arm that leads nowhere", lambda figure: most(_loose_arms(figure, figure.labels))),
        Shortcut("one on neither arm of x", _off_the_arms),
    ),
)
