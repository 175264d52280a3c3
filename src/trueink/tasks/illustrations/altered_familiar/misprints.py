"""How many playing cards have more or fewer pips than their number says."""

from collections.abc import Callable

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task
from trueink.tasks.illustrations.altered_familiar.content import Card, Display
from trueink.tasks.illustrations.altered_familiar.scene import SCENE, Params

DEALT = (6, 12, 18, 28, 45)
MISPRINTS = (range(6), range(8), range(11), range(16), range(25))
PIPS = (range(2, 6), range(3, 9), range(5, 11), range(6, 11), range(7, 11))


def propose(rng: Rng, params: Params, count: int) -> tuple[Display, Operands]:
    """The pips come first, and the numbers last. So no layout of pips marks a card as a misprint.

    A number is out by one or by two, so that odd against even does not settle it.
    """
    allowed = PIPS[params.level - 1]
    pips = rng.choices(allowed, k=DEALT[params.level - 1])
    wrong = rng.sample(range(len(pips)), count)
    near = {n: [rank for rank in allowed if 1 <= abs(rank - n) <= 2] for n in allowed}
    ranks = [rng.choice(near[n]) if at in wrong else n for at, n in enumerate(pips)]
    return tuple(map(Card, ranks, pips)), {}


def _cards(display: Display) -> list[Card]:
    return [each for each in display if isinstance(each, Card)]


def solve(display: Display) -> Solution:
    wrong = {f"card-{n}": card for n, card in enumerate(_cards(display)) if card.rank != card.pips}
    steps = [Step("dealt", count=len(display)), *(Step("misprint", card=at, **c._asdict()) for at, c in wrong.items())]
    return Solution(len(wrong), list(wrong), [*steps, Step("rest" if wrong else "all_sound")])


def _only(test: Callable[[int, Card], bool]) -> Callable[[Display], int]:
    return lambda display: sum(card.rank != card.pips and test(n, card) for n, card in enumerate(_cards(display)))


def _features(display: Display) -> list[float]:
    cards = _cards(display)
    return [*(sum(c.rank == n for c in cards) for n in range(2, 11)), sum(card.pips - card.rank for card in cards)]


PATTERN_EXCEPTION_COUNT = Task(
    SCENE,
    "How many playing cards have more or fewer pips than their number says?",
    solve,
    answer=Integer(levels=MISPRINTS),
    annotation="bbox_set",
    propose=propose,
    shortcuts=(
        Shortcut("the remembered answer", lambda display: 0, blind=True),
        Shortcut("only cards with a pip too many", _only(lambda _, card: card.pips > card.rank)),
        Shortcut("only cards with a pip too few", _only(lambda _, card: card.pips < card.rank)),
        Shortcut("only every other card", _only(lambda n, _: n % 2 == 0)),
        Shortcut("only cards of up to seven pips", _only(lambda _, card: card.pips <= 7)),
        Shortcut("only odd against even", _only(lambda _, card: (card.pips - card.rank) % 2 == 1)),
        Shortcut("all pips against all numbers", lambda display: abs(_features(display)[-1])),
    ),
    features=_features,
)
