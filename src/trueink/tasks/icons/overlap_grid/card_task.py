"""How many cards are partly covered by exactly one other card."""

from collections import defaultdict
from itertools import product

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task
from trueink.picture.outline import polar
from trueink.tasks.icons.overlap_grid.content import Covers, Pile, View, neighbours, stacked
from trueink.tasks.icons.overlap_grid.pieces import CANVAS, Card, anywhere, scattered
from trueink.tasks.icons.overlap_grid.scene import SCENE, Params

CARDS = (6, 9, 24, 50, 88)
SIZES = ((170, 110), (156, 100), (130, 82), (98, 62), (78, 54))
COUNTS = (range(1, 5), range(2, 7), range(6, 15), range(14, 29), range(28, 47))


def _dealt(rng: Rng, count: int, length: int, width: int) -> tuple[Card, ...]:
    """Each card overlaps one that lies there already."""
    table = CANVAS.grown(-0.6 * length - 18)
    # The cards in each square of the table and in the eight around it. No other can touch a card in that square.
    side, around = 1.4 * length + 1, defaultdict[tuple[float, float], list[Card]](list)

    def noted(card: Card) -> Card:
        for across, down in product((-1, 0, 1), repeat=2):
            around[card.x // side + across, card.y // side + down].append(card)
        return card

    def offer(placed: list[Card]) -> Card | None:
        if not placed:
            return noted(Card(*anywhere(rng, length), rng.randrange(180), length, width))
        beside = rng.choice(placed)
        x, y = polar((beside.x, beside.y), rng.uniform(width, length), rng.uniform(0, 360))
        if not (table.x0 < x < table.x1 and table.y0 < y < table.y1):
            return None
        near = around[x // side, y // side]
        if any(abs(x - other.x) + abs(y - other.y) < width for other in near):  # a quick test that spares `fits`
            return None
        card = Card(round(x), round(y), rng.randrange(180), length, width)
        return noted(card) if card.meets(beside) and card.fits(near) else None

    return scattered(count, offer)


def _under(covers: Covers, count: int) -> list[int]:
    return [card for card, above in enumerate(covers) if len(above) == count]


def propose(rng: Rng, params: Params, count: int) -> tuple[Pile, Operands]:
    cards = _dealt(rng, CARDS[params.level - 1], *SIZES[params.level - 1])
    return Pile(cards, stacked(rng, cards, lambda covers: abs(len(_under(covers, 1)) - count))), {}


def count_under_one(view: View) -> Solution:
    whole, once = ([f"card-{card}" for card in _under(view.covers, count)] for count in (0, 1))
    more = [f"card-{card}" for card, above in enumerate(view.covers) if len(above) > 1]
    steps = [Step("whole", cards=whole), *([Step("under_more", cards=more)] if more else [])]
    return Solution(len(once), once, [*steps, Step("under_one", cards=once, count=len(once))])


def _overlaps(view: View) -> list[int]:
    return sorted(map(len, neighbours(view.pieces)))


OCCLUDED_ITEM_COUNT = Task(
    SCENE,
    "How many cards are partly covered by exactly one other card?",
    count_under_one,
    answer=Integer(levels=COUNTS),
    annotation="point_set",
    propose=propose,
    shortcuts=(
        Shortcut("every covered card", lambda view: sum(map(bool, view.covers))),
        Shortcut("cards with one overlap, over or under", lambda view: _overlaps(view).count(1)),
        Shortcut("the number of overlaps", lambda view: view.overlap_count),
    ),
    features=_overlaps,
    version=2,
)
