"""Which of three lettered givens is not needed to find x.

The givens form a tripod. From one line, three legs lead by given angles from line to line, and end on three lines that
meet each other. An angle between two of those needs both their legs, and not the third. So x can go in three places,
one for each answer, and nothing else in the picture depends on which it is.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import combinations, islice, pairwise, permutations
from typing import NamedTuple

from trueink.authoring import Letter, Operands, Reject, Rng, Shortcut, Solution, Step, Task, least, most, only, require
from trueink.tasks.geometry.angle_relations.content import Content, canvas_at, unlabelled
from trueink.tasks.geometry.angle_relations.recipes import chords
from trueink.tasks.geometry.angle_relations.scene import SCENE, Params, findings, first_that_fits, identity, marks_in
from trueink.tasks.geometry.constructions import frame
from trueink.tasks.geometry.deduction import (
    Chain,
    are_independent,
    chain_to,
    chains,
    explained,
    influences,
    sizes_along,
)
from trueink.tasks.geometry.figure import Angle, Figure, Label, Line
from trueink.tasks.geometry.grammar import Recipe, alphabet, grow
from trueink.tasks.geometry.layout import USUAL_LABEL, Layout

LETTERS = "ABC"


class Level(NamedTuple):
    givens_a_leg: tuple[int, int, int]
    # For x in each of its places.
    deductions: range
    chords: int
    unlettered: int = 0
    spare_givens: int = 0


# From level 3 each leg has a second given, so that no lettered one stands out by an arm that leads nowhere.
LEVELS = (
    Level((1, 1, 2), range(1, 5), chords=3),
    Level((1, 2, 2), range(2, 7), chords=4),
    Level((2, 2, 2), range(3, 10), chords=6),
    Level((2, 3, 3), range(3, 16), chords=10, unlettered=5, spare_givens=2),
    Level((3, 3, 3), range(5, 26), chords=14, unlettered=14, spare_givens=5),
)
WIDEST_LABEL = "A = 00°"
TRIES_A_FIGURE, TRIPODS_A_FIGURE = 400, 30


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


def _tripods(rng: Rng, bare: Content, layout: Layout, level: Level) -> Iterator[list[Leg]]:
    """The legs grow back from their feet, until one line meets all three. Parallels count as one line."""
    figure, between = bare.figure, defaultdict[Line, dict[Line, list[Angle]]](dict)
    stands_for = {line: group[0] for group in figure.parallels for line in group}
    for angle in bare.markable:
        for first, second in permutations(stands_for.get(line, line) for line in figure.mesh.lines_of(angle)):
            between[first].setdefault(second, []).append(angle)
    feet = [
        (a, b, c) for a, b, c in combinations(between, 3) if b in between[a] and c in between[a] and c in between[b]
    ]
    require(feet and len(between) > sum(level.givens_a_leg), "the figure has too few lines that meet")

    def grown_back(ways: list[list[Line]]) -> list[list[Line]]:
        used = {way[0] for way in ways}
        for way, length in zip(ways, level.givens_a_leg, strict=True):
            while len(way) < length:
                if not (onward := [line for line in between[way[0]] if line not in used]):
                    return []
                way.insert(0, rng.choice(onward))
                used.add(way[0])
        hubs = [line for line in between if line not in used and all(way[0] in between[line] for way in ways)]
        return [[hub, *way] for hub in rng.shuffled(hubs)[:1] for way in ways]

    def legs_along(ways: list[list[Line]]) -> list[Leg]:
        marked: list[Angle] = []

        def corner(first: Line, second: Line, words: str = USUAL_LABEL) -> Angle:
            roomy = [angle for angle in between[first][second] if layout.is_apart(angle, marked, words)]
            require(roomy, "a corner has no room for its label")
            return rng.choice(roomy)

        for way in ways:
            marked.append(corner(way[0], way[1], WIDEST_LABEL))
        givens = [[angle] for angle in marked]
        for way, its_givens in zip(ways, givens, strict=True):
            for pair in pairwise(way[1:]):
                marked.append(corner(*pair))
                its_givens.append(marked[-1])
        return [Leg(givens[leg], corner(ways[leg - 1][-1], ways[leg - 2][-1])) for leg in range(len(ways))]

    for _ in range(TRIES_A_FIGURE):
        if ways := grown_back([[foot] for foot in rng.shuffled(rng.choice(feet))]):
            with suppress(Reject):
                yield rng.shuffled(legs_along(ways))


def _spare(rng: Rng, bare: Content, layout: Layout, legs: list[Leg], count: int) -> list[Angle]:
    """Givens that each lead from the tripod to a line of their own, and so never matter."""
    mesh, spare = bare.figure.mesh, list[Angle]()
    marked = [angle for leg in legs for angle in (*leg.givens, leg.across)]
    used = {line for angle in marked for line in mesh.lines_of(angle)}
    for angle in rng.shuffled(bare.markable):
        lines = set(mesh.lines_of(angle))
        is_a_branch = len(spare) < count and len(lines - used) == 1 and layout.is_apart(angle, marked + spare)
        if is_a_branch and are_independent(
            bare.figure, [*(angle for leg in legs for angle in leg.givens), *spare, angle]
        ):
            spare.append(angle)
            used |= lines
    return spare


def propose(rng: Rng, params: Params, aim: str) -> tuple[Content, Operands]:
    level = LEVELS[params.level - 1]
    recipe: Recipe = [[frame], *chords(level.chords)]
    names = alphabet(rng, without=LETTERS, unlettered=level.unlettered)
    bare, layout = unlabelled(grow(rng, names, canvas_at(params.level), recipe, params.off_scale))

    def label(legs: list[Leg]) -> Content:
        """All three places of x must be fair, or else which of them survive would betray the answer."""
        labels = bare.sizes_of(angle for leg in legs for angle in leg.givens)
        labels |= bare.sizes_of(_spare(rng, bare, layout, legs, level.spare_givens))
        found = chains(bare.figure, labels)
        require(all(found.length(leg.across) in level.deductions for leg in legs), "x is too easy or too hard")
        for letter, leg in zip(LETTERS, legs, strict=True):
            labels[leg.givens[0]] = labels[leg.givens[0]]._replace(name=letter)
        contents = [bare.labelled(labels | {leg.across: Label(name="x")}) for leg in legs]
        for content in contents:
            _spared(content.figure)
        for content in contents:
            layout.arcs(content.figure.labels)
        return contents[LETTERS.index(aim)]

    content, _ = first_that_fits(layout, islice(_tripods(rng, bare, layout, level), TRIPODS_A_FIGURE), label)
    return content, marks_in(content.figure)


def _spared(figure: Figure) -> tuple[str, Chain]:
    """The letter that x does not change with, and a chain that does without it."""
    asked, lettered = _asked(figure), _lettered(figure)
    influence = influences(chain := chain_to(figure, asked))
    letter = only((letter for letter, angle in lettered.items() if not influence.get(angle)), "unneeded given")
    return letter, chain_to(figure, asked, without=lettered[letter]) if lettered[letter] in influence else chain


def solve(figure: Figure) -> Solution:
    require(are_independent(figure, figure.givens), "a given follows from the others, so either could be spared")
    asked, lettered, (answer, chain) = _asked(figure), _lettered(figure), _spared(figure)
    options = {letter: f"label-{angle}" for letter, angle in lettered.items()}
    steps = [
        *explained(figure, chain, sizes_along(figure, chain)),
        Step("unknown", angle=asked, vertex=f"point-{asked[1]}"),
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
