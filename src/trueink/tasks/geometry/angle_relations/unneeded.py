"""Which of the lettered givens is not needed to find x."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from trueink.protocol.vocabulary import Letter, Operands, Rng, Shortcut, Solution, Step, Task, most, only, require
from trueink.tasks.geometry.angle_relations import recipes
from trueink.tasks.geometry.angle_relations.content import Content, canvas_at, unlabelled
from trueink.tasks.geometry.angle_relations.givens import Demand, climb, pose
from trueink.tasks.geometry.angle_relations.scene import SCENE, Params, findings, first_that_fits, identity
from trueink.tasks.geometry.deduction import Freedom, chain_to, chains, explained, influences, premises, sizes_along
from trueink.tasks.geometry.figure import Angle, Figure, Label
from trueink.tasks.geometry.grammar import alphabet, grow

LETTERS = ("ABC", "ABC", "ABCD", "ABCD", "ABCD")
# One spare given takes a letter. Another takes none, and keeps it from standing out by an arm that leads nowhere.
DEMANDS = (
    Demand(range(1, 2), least_givens=2, spare_givens=1),
    Demand(range(2, 4), least_givens=2, spare_givens=1, extras=1),
    Demand(range(3, 5), least_givens=3, spare_givens=2),
    Demand(range(4, 6), least_givens=4, spare_givens=2),
    Demand(range(5, 10), least_givens=5, spare_givens=2, extras=1),
)
WIDEST_LABEL = "A = 00°"


class Choice(NamedTuple):
    """The `rival` angle needs every `lettered` given but the first, and the `asked` one every one but the last."""

    asked: Angle
    rival: Angle
    lettered: list[Angle]
    givens: list[Angle]


def _asked(figure: Figure) -> Angle:
    return only((angle for angle, label in figure.labels.items() if not label.size), "unknown angle")


def _lettered(figure: Figure) -> dict[str, Angle]:
    return dict(sorted((label.name, angle) for angle, label in figure.labels.items() if label.size and label.name))


def _distances(figure: Figure) -> dict[str, float]:
    unknown = figure.points[_asked(figure)[1]]
    return {letter: math.dist(unknown, figure.points[angle[1]]) for letter, angle in _lettered(figure).items()}


def _loose_arms(figure: Figure, marked: Iterable[Angle]) -> dict[Angle, int]:
    """How many of each angle's arms lie on a line that no other marked angle uses."""
    lines = {angle: figure.mesh.lines_of(angle) for angle in (*marked, *figure.right_angles)}
    used = [line for pair in lines.values() for line in pair]
    return {angle: sum(used.count(line) == 1 for line in pair) for angle, pair in lines.items()}


def _loose_by_letter(figure: Figure) -> dict[str, int]:
    loose = _loose_arms(figure, figure.labels)
    return {letter: loose[angle] for letter, angle in _lettered(figure).items()}


def _choices(rng: Rng, bare: Content, roomy: set[Angle], level: int) -> Iterator[Choice]:
    """The spare given is one that a rival angle would need, so it lies among the others and looks as useful."""
    figure, demand, shared = bare.figure, DEMANDS[level - 1], len(LETTERS[level - 1]) - 2

    def chosen(
        asked: Angle, rival: Angle, needs: Mapping[Angle, set[Angle]], givens: list[Angle]
    ) -> tuple[int, Choice]:
        own, other = needs[asked], needs[rival]
        spare = sorted((angle for angle in givens if angle not in own), key=lambda angle: angle not in other)
        kept = [*sorted(own), *spare[: max(demand.spare_givens, len(other - own))]]
        loose = _loose_arms(figure, [asked, *kept])
        first, middle, last = (
            [angle for angle in givens if angle in part & roomy] for part in (own - other, own & other, other - own)
        )
        lettered = first[:1] + middle[:shared] + sorted(last, key=loose.__getitem__)[:1]
        stands_out = level >= 3 and loose[lettered[-1]] > max(loose[angle] for angle in lettered[:-1])
        return shared + 2 - len(lettered) + stands_out, Choice(asked, rival, lettered, kept)

    def judge(givens: list[Angle]) -> tuple[int, Choice]:
        found = chains(figure, givens)
        offers = [
            pose(asked, found[asked], givens, demand) for asked in rng.shuffled(bare.markable) if found.get(asked)
        ]
        needs = {problem.asked: set(problem.needed) for _, problem in offers}
        best = 99, Choice("", "", [], [])
        for shortfall, (asked, _, _) in sorted(offers, key=lambda offer: offer[0]):
            for rival, other in needs.items():
                if shortfall < best[0] and (needs[asked] - other) & roomy and (other - needs[asked]) & roomy:
                    lack, choice = chosen(asked, rival, needs, givens)
                    best = min(best, (shortfall + lack, choice), key=lambda offer: offer[0])
        return best

    return climb(rng, figure, bare.markable, judge)


def propose(rng: Rng, params: Params, aim: str) -> tuple[Content, Operands]:
    demand, letters = DEMANDS[params.level - 1], LETTERS[params.level - 1]
    names, recipe = alphabet(rng, without=letters), recipes.lines(rng, demand)
    bare, layout = unlabelled(grow(rng, names, canvas_at(params.level), recipe, params.off_scale))
    roomy = {angle for angle in bare.markable if layout.has_room(angle, WIDEST_LABEL)}

    def label(choice: Choice) -> Content:
        labels = bare.sizes_of(choice.givens)
        for angle, letter in zip(choice.lettered, [*rng.shuffled(letters.replace(aim, "")), aim], strict=True):
            labels[angle] = labels[angle]._replace(name=letter)
        twin = bare.labelled(labels | {choice.rival: Label(name="x")}).figure
        layout.arcs(twin.labels)
        solve(twin)  # Like the layout, it rejects a twin that would be unfair.
        return bare.labelled(labels | {choice.asked: Label(name="x")})

    return first_that_fits(layout, _choices(rng, bare, roomy, params.level), label)[0], {}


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
    mesh, distances, loose = figure.mesh, _distances(figure), _loose_by_letter(figure)
    return {
        letter: [
            distances[letter],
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
    answer=Letter(levels=LETTERS),
    annotation="bbox",
    propose=propose,
    edits=edits,
    identity=identity,
    features=_features,
    shortcuts=(
        Shortcut("the farthest from x", lambda figure: most(_distances(figure))),
        Shortcut("one with an arm that leads nowhere", lambda figure: most(_loose_by_letter(figure))),
        Shortcut("one on neither arm of x", _off_the_arms),
    ),
)
