"""The order of the lettered sticks, from the top down."""

import math
from collections.abc import Callable
from itertools import pairwise
from string import ascii_uppercase

from trueink.authoring import Items, Operands, Reject, Rng, Shortcut, Solution, Step, Task, only
from trueink.tasks.icons.overlap_grid.content import Covers, Pile, View, neighbours
from trueink.tasks.icons.overlap_grid.dense_sticks import pile_of_sticks
from trueink.tasks.icons.overlap_grid.scene import SCENE, Params

STICKS = (3, 6, 13, 26, 44)
LETTERED = (3, 4, 7, 13, 20)
WALKS = (60, 60, 60, 200, 800)  # A longer chain is found less often.


def _chain(rng: Rng, met: Covers, count: int, walks: int) -> list[int]:
    """Sticks that each cross the next. They cross each other often, so the crossings alone allow many orders."""
    knot = {rng.randrange(len(met))}
    while len(knot) < count:
        outside = rng.shuffled(stick for stick in range(len(met)) if stick not in knot)
        knot.add(max(outside, key=lambda stick: len(knot.intersection(met[stick]))))
    for _ in range(walks):
        chain = [rng.choice(sorted(knot))]
        while onward := [stick for stick in met[chain[-1]] if stick in knot and stick not in chain]:
            chain.append(rng.choice(onward))
        if len(chain) == count:
            return chain
    raise Reject("the sticks make no chain")


def propose(rng: Rng, params: Params, _: float) -> tuple[Pile, Operands]:
    sticks = pile_of_sticks(rng, STICKS[params.level - 1])
    chain = _chain(rng, neighbours(sticks), LETTERED[params.level - 1], WALKS[params.level - 1])
    heights = [rng.random() for _ in sticks]
    for stick, height in zip(chain, sorted(heights[stick] for stick in chain), strict=True):
        heights[stick] = height
    return Pile(sticks, tuple(heights), dict(zip(ascii_uppercase, rng.shuffled(chain), strict=False))), {}


def order_from_the_top(view: View) -> Solution:
    left, order = dict(view.letters), []
    while left:
        uncovered = (letter for letter, stick in left.items() if set(view.covers[stick]).isdisjoint(left.values()))
        order.append(only(uncovered, "lettered stick on top"))
        del left[order[-1]]
    steps = [Step("topmost", letter=order[0], tag=f"tag-{order[0]}")]
    steps += [Step("next_down", upper=upper, letter=lower, tag=f"tag-{lower}") for upper, lower in pairwise(order)]
    return Solution(tuple(order), [f"tag-{letter}" for letter in order], steps, among=math.factorial(len(order)))


def _ranked(name: str, key: Callable[[View, int], float]) -> Shortcut:
    return Shortcut(name, lambda view: tuple(sorted(view.letters, key=lambda letter: key(view, view.letters[letter]))))


def _lettered_on(view: View, stick: int) -> int:
    return len(set(view.covers[stick]).intersection(view.letters.values()))


def _lettered_under(view: View, stick: int) -> int:
    return sum(stick in view.covers[other] for other in view.letters.values())


STACK_ORDER = Task(
    SCENE,
    "In what order do the lettered sticks lie, from the top down?",
    order_from_the_top,
    answer=Items(ordered=True),
    annotation="point_sequence",
    propose=propose,
    shortcuts=(
        _ranked("most visible means on top", lambda view, stick: len(view.covers[stick]) / view.pieces[stick].length),
        _ranked("fewest fragments first", lambda view, stick: len(view.covers[stick])),
        _ranked("fewest lettered sticks on it", _lettered_on),
        _ranked("overs less unders", lambda view, stick: _lettered_on(view, stick) - _lettered_under(view, stick)),
    ),
    version=2,
)
