"""Which two icons traded places, among others that moved round in rings of three."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from trueink.authoring import Items, Operands, Rng, Shortcut, Solution, Step, Task, least, most, only, require
from trueink.tasks.icons.paired_canvas.content import Pair, alike
from trueink.tasks.icons.paired_canvas.scene import SCENE, Params
from trueink.tasks.icons.paired_canvas.telling import comparing

RINGS = (0, 0, 1, 2, 3)


def _moved_round(pair: Pair, ring: Sequence[int]) -> Pair:
    return pair.with_traits({place: pair.left[ring[step - 1]].traits for step, place in enumerate(ring)})


def propose(rng: Rng, params: Params, _: float) -> tuple[Pair, Operands]:
    """No two icons that move have the same shape, so each can be followed."""
    pair = alike(rng, params.level, mirrored=params.mirrored, turns_matter=False)
    one_a_shape = {pair.left[index].shape: index for index in rng.shuffled(range(len(pair.left)))}
    movers = rng.shuffled(one_a_shape.values())
    for size in [2] + [3] * RINGS[params.level - 1]:
        pair = _moved_round(pair, [movers.pop() for _ in range(size)])
    return pair, pair.operands


def _traded(pair: Pair) -> tuple[int, int]:
    def went(start: int, end: int) -> bool:
        return pair.left[start].traits == pair.right[end].traits

    return only(((a, b) for a, b in combinations(pair.changes(), 2) if went(a, b) and went(b, a)), "swap")


def with_another_partner(pair: Pair, rng: Rng) -> Iterator[Pair]:
    kept, dropped = rng.shuffled(_traded(pair))
    restored = pair.with_traits({dropped: pair.left[dropped].traits})
    for partner in rng.shuffled(pair.unchanged()):
        yield _moved_round(restored, [kept, partner])


def _names(pair: Pair, icons: Iterable[int]) -> tuple[str, ...]:
    return tuple(sorted(pair.left[index].shape for index in icons))


def name_the_pair(pair: Pair) -> Solution:
    moved = list(pair.changes())
    require(len(set(_names(pair, moved))) == len(moved), "two icons that moved have the same shape")
    first, second = _traded(pair)
    steps = [comparing(pair)]
    steps += [Step("replaced", was=pair.left[n].shape, now=pair.right[n].shape, right=f"right-{n}") for n in moved]
    steps.append(Step("traded", first=pair.left[first].shape, second=pair.left[second].shape))
    among = math.comb(len({icon.shape for icon in pair.left}), 2)
    return Solution(_names(pair, (first, second)), [f"right-{first}", f"right-{second}"], steps, among=among)


def _distances(pair: Pair) -> dict[tuple[str, ...], float]:
    twos = combinations(pair.changes(), 2)
    return {_names(pair, (a, b)): math.dist(pair.left[a][:2], pair.left[b][:2]) for a, b in twos}


def _any_one_move(pair: Pair) -> set[tuple[str, ...]]:
    return {tuple(sorted((pair.left[index].shape, pair.right[index].shape))) for index in pair.changes()}


def _first_move(pair: Pair) -> tuple[str, ...]:
    index = min(pair.changes())
    return tuple(sorted((pair.left[index].shape, pair.right[index].shape)))


SWAPPED_PAIR_LABEL = Task(
    SCENE,
    "Which two icons traded places with each other?",
    name_the_pair,
    answer=Items(ordered=False, shown_as=("star", "fish")),
    annotation="bbox_set",
    propose=propose,
    edits=with_another_partner,
    shortcuts=(
        Shortcut("the first two changes found", lambda pair: _names(pair, list(pair.changes())[:2])),
        Shortcut("the first change found, and what replaced it", _first_move),
        Shortcut("one move, with the way back unchecked", _any_one_move),
        Shortcut("the two changes nearest each other", lambda pair: least(_distances(pair))),
        Shortcut("the two changes furthest apart", lambda pair: most(_distances(pair))),
    ),
)
