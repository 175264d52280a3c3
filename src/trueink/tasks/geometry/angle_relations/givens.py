"""The search for givens from which an answer takes as much deducing as a level demands."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from trueink.protocol.vocabulary import Reject, Rng, require
from trueink.tasks.geometry.angle_relations.content import Content
from trueink.tasks.geometry.deduction import Chain, Freedom, chains, influences
from trueink.tasks.geometry.figure import Angle, Figure

T = TypeVar("T")
MOST_ARCS_AT_A_POINT = 2
# The search gives a figure up after this many swaps that bring it no nearer.
PATIENCE = 14


class Demand(NamedTuple):
    """What a level asks for."""

    deductions: range
    least_givens: int
    spare_givens: int = 0
    # How many of the deductions must use a theorem that the task is about.
    special: int = 0
    # How many constructions a recipe makes beyond those that the givens need.
    extras: int = 0

    @property
    def givens(self) -> int:
        return self.least_givens + self.spare_givens


class Problem(NamedTuple):
    asked: Angle
    needed: list[Angle]
    spare: list[Angle]


def climb(
    rng: Rng, figure: Figure, pool: Iterable[Angle], judge: Callable[[list[Angle]], tuple[int, T]]
) -> Iterator[T]:
    """Swaps givens for others from the pool, and keeps each swap that falls no further short.

    `judge` says how far some givens fall short, and what it made of them. That is offered whenever they do not.
    """
    angles, freedom = list(pool), Freedom(figure)
    givens: list[Angle] = []
    least, idle = None, 0
    while idle < PATIENCE:
        kept = rng.shuffled(givens)[rng.randint(1, 2) :]
        tried = _independent(
            freedom.copy(), kept + rng.shuffled(angle for angle in angles if angle not in givens) + givens
        )
        shortfall, made = judge(tried)
        idle = 0 if least is None or shortfall < least else idle + 1
        if least is None or shortfall <= least:
            givens, least = tried, shortfall
        if not shortfall:
            yield made
    raise Reject("no givens take the deductions that the level demands")


def _independent(freedom: Freedom, angles: Iterable[Angle]) -> list[Angle]:
    """Each angle that does not follow from those before it, and does not crowd its vertex."""
    arcs, givens = Counter[str](), []
    for angle in angles:
        if freedom.left and arcs[angle[1]] < MOST_ARCS_AT_A_POINT and freedom.fix(angle):
            arcs[angle[1]] += 1
            givens.append(angle)
    return givens


def outside(count: int, wanted: range) -> int:
    return max(wanted[0] - count, 0, count - wanted[-1])


def _pose(
    asked: Angle, chain: Chain, givens: list[Angle], demand: Demand, special: Sequence[str] = ()
) -> tuple[int, Problem]:
    """How far asking for this angle falls short of the demand, and the problem that it makes.

    As the givens are independent, one is needed just when the asked angle changes with it.
    """
    influence = influences(chain)
    needed = [angle for angle in givens if influence.get(angle)]
    spare = [angle for angle in givens if angle not in influence]
    used_only_to_cancel = len(givens) - len(needed) - len(spare)
    shortfall = (
        outside(len(chain), demand.deductions)
        + 2 * max(0, demand.least_givens - len(needed))
        + 2 * max(0, demand.spare_givens - len(spare))
        + 2 * max(0, demand.special - sum(theorem.kind in special for _, theorem in chain))
        + used_only_to_cancel
    )
    return shortfall, Problem(asked, needed, spare[: demand.spare_givens])


def problems(
    rng: Rng,
    content: Content,
    demand: Demand,
    askable: Sequence[Angle],
    special: Sequence[str] = (),
    lack: Callable[[Problem], int] = lambda _: 0,
) -> Iterator[Problem]:
    """Problems that meet the demand, and `lack` nothing else that the task wants."""
    figure = content.figure
    require(askable, "no angle can be asked for")
    require(Freedom(figure).left >= demand.givens, "the figure has too few free angles")

    def judge(givens: list[Angle]) -> tuple[int, Problem]:
        found = chains(figure, givens)
        posed = [
            _pose(asked, found[asked], givens, demand, special) for asked in rng.shuffled(askable) if found.get(asked)
        ]
        offers = [(shortfall + lack(problem), problem) for shortfall, problem in posed]
        return min(offers, key=lambda offer: offer[0], default=(99, Problem("", [], [])))

    return climb(rng, figure, content.markable, judge)
