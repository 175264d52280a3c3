"""Ranks shapes by weight, from scales on which all but two shapes cancel."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import pairwise, product
from math import gcd
from typing import NamedTuple

from trueink.authoring import Letter, Operands, Reject, Rng, Shortcut, Solution, Step, Task, only, require
from trueink.kit.cards import LETTERS
from trueink.tasks.puzzles.balance_scale.content import Pan, Scale, Scales
from trueink.tasks.puzzles.balance_scale.loading import numbered_at_random
from trueink.tasks.puzzles.balance_scale.scene import SCENE, Params
from trueink.tasks.puzzles.balance_scale.telling import counted, described
from trueink.tasks.puzzles.tokens import SHAPES

# By level: the shapes, the tilted scales, the most of one shape on a pan, and the shapes that cancel on each scale.
_KINDS, _TILTED, _MOST, _CANCELLING = (3, 4, 4, 5, 6), (2, 2, 1, 2, 2), (1, 3, 3, 3, 4), (0, 1, 1, 2, 2)
_ARMS = ((4, 6), (6, 4), (6, 9), (9, 6), (3, 6), (6, 3), (4, 8), (8, 4), (3, 9), (9, 3))
_LARGEST_TERM, _LINKS_TRIED, _EDITS = 5, 30, 600


class Link(NamedTuple):
    """One `first` weighs `ratio` times one `second`: exactly if `tilt` is 0, more if it is 1, and less if it is -1."""

    first: str
    second: str
    ratio: Fraction
    tilt: int


class Bound(NamedTuple):
    """At least `ratio` times another shape's weight, or more than that if `strict`, by way of these shapes."""

    ratio: Fraction
    strict: bool
    way: tuple[str, ...]


class _Design(NamedTuple):
    """Each field has a value for the left pan and one for the right."""

    arms: tuple[int, int]
    firsts: tuple[int, int]
    seconds: tuple[int, int]
    ratio: Fraction


@cache
def _designs(level: int) -> list[_Design]:
    found, counts = [], list(product(range(_MOST[level - 1] + 1), range(_MOST[level - 1] + 1)))
    for (left, right), firsts, seconds in product(_ARMS if level > 2 else [(6, 6)], counts, counts):
        gain, loss = left * firsts[0] - right * firsts[1], right * seconds[1] - left * seconds[0]
        on_both_pans = level < 4 or all(firsts + seconds)
        if gain > 0 and loss > 0 and on_both_pans and max(gain, loss) // gcd(gain, loss) <= _LARGEST_TERM:
            found.append(_Design((left, right), firsts, seconds, Fraction(loss, gain)))
    return found


def _loaded(rng: Rng, link: Link, design: _Design, shapes: Iterable[str], cancelling: int) -> Scale:
    idle = rng.sample([shape for shape in shapes if shape not in link[:2]], cancelling)
    pans = []
    for side, arm in enumerate(design.arms):
        each = design.arms[1 - side] // gcd(*design.arms)
        pans.append(
            Pan.of(arm, [link.first] * design.firsts[side] + [link.second] * design.seconds[side] + idle * each)
        )
    return Scale(pans[0], pans[1], link.tilt)


def _link(scale: Scale) -> Link:
    """From the shape that pulls most to the left and the one that pulls most to the right."""
    net = scale.net
    require(bool(net) and min(net.values()) < 0 < max(net.values()), "a scale compares no two shapes")
    first, second = max(net, key=net.__getitem__), min(net, key=net.__getitem__)
    return Link(first, second, Fraction(-net[second], net[first]), scale.tilt)


def _lighter(links: Sequence[Link], shape: str) -> dict[str, Bound]:
    """The shapes that must be lighter. The links form a tree, so there is one way to each shape."""
    bounds, queue = {shape: Bound(Fraction(1), False, (shape,))}, [shape]
    for here in queue:
        ratio, strict, way = bounds[here]
        for link in links:
            if link.first == here and link.tilt >= 0 and link.second not in bounds:
                there, further = link.second, ratio * link.ratio
            elif link.second == here and link.tilt <= 0 and link.first not in bounds:
                there, further = link.first, ratio / link.ratio
            else:
                continue
            bounds[there] = Bound(further, strict or bool(link.tilt), (*way, there))
            queue.append(there)
    return {other: bound for other, bound in bounds.items() if bound.ratio > 1 or (bound.ratio == 1 and bound.strict)}


def _is_ordered(links: Sequence[Link], shapes: Sequence[str]) -> bool:
    """Whether every two shapes can be told apart: then no two have the same number of lighter ones."""
    counts = set()
    for shape in shapes:
        if (count := len(_lighter(links, shape))) in counts:
            return False
        counts.add(count)
    return True


def _next_link(rng: Rng, links: list[Link], shapes: list[str], level: int, *, tilted: bool) -> tuple[Link, _Design]:
    """A link that places the last shape among all the others."""
    for _ in range(_LINKS_TRIED):
        design = rng.choice(_designs(level))
        first, second = rng.shuffled((shapes[-1], rng.choice(shapes[:-1])))
        link = Link(first, second, design.ratio, rng.choice((1, -1)) if tilted else 0)
        if _is_ordered([*links, link], shapes[::-1]):
            return link, design
    raise Reject("the scales leave the order open")


def _propose(rng: Rng, params: Params, aim: str) -> tuple[Scales, Operands]:
    level = params.level
    shapes = rng.sample(SHAPES, _KINDS[level - 1])
    links: list[Link] = []
    scales = []
    for count in range(2, len(shapes) + 1):
        link, design = _next_link(rng, links, shapes[:count], level, tilted=count > len(shapes) - _TILTED[level - 1])
        links.append(link)
        scales.append(_loaded(rng, link, design, shapes, _CANCELLING[level - 1]))
    key = dict(zip(LETTERS, rng.shuffled(shapes), strict=False))
    rank = len(shapes) - len(_lighter(links, key[aim]))
    content = Scales(numbered_at_random(rng, scales).scales, key)
    if level >= 3:
        guesses = _by_wins(content, rank)
        require(aim not in guesses or rng.chance(0.2 * len(guesses)), "counting wins gives the answer")
    return content, {"rank": rank}


def _solve(seen: Scales, rank: int) -> Solution:
    require(all(len(scale.net) == 2 for scale in seen.scales.values()), "more than two shapes remain on a scale")
    links, shapes = [_link(scale) for scale in seen.scales.values()], list(seen.key.values())
    require(_is_ordered(links, shapes), "the scales leave the order open")
    lighter = {shape: _lighter(links, shape) for shape in shapes}
    order = sorted(shapes, key=lambda shape: -len(lighter[shape]))
    steps = []
    for (number, scale), link in zip(seen.scales.items(), links, strict=True):
        verb = Step({1: "outweighs", 0: "equals", -1: "is_outweighed"}[link.tilt])
        left, right = counted(link.ratio.denominator, link.first), counted(link.ratio.numerator, link.second)
        pulls = {
            "first": link.first,
            "gain": scale.net[link.first],
            "second": link.second,
            "loss": -scale.net[link.second],
        }
        steps += [described(number, scale), Step("compares", **pulls, left=left, right=right, verb=verb)]
    for heavy, light in pairwise(order):
        ratio, strict, way = lighter[heavy][light]
        words = {"heavy": heavy, "light": light, "ratio": str(ratio), "way": list(way)}
        steps.append(Step("exceeds" if strict else "is_times", **words))
    shape = order[rank - 1]
    letter = only((letter for letter, its in seen.key.items() if its == shape), "letter")
    findings = {"order": order, "ranked_shape": shape, "marked": seen.places_of(shape)}
    return Solution(letter, seen.places_of(shape), steps, findings, options={each: f"key-{each}" for each in seen.key})


def _edits(content: Scales, rng: Rng) -> Iterator[Scales]:
    """One scale tips the other way, or else is loaded afresh."""
    scales, shapes = rng.shuffled(content.scales.items()), list(content.key.values())
    for number, scale in scales:
        yield content.having(number, scale._replace(tilt=-scale.tilt))
    equal_arms = scales[0][1].left.arm == scales[0][1].right.arm
    level = {3: 1, 4: 2 if equal_arms else 3, 5: 4, 6: 5}[len(shapes)]
    for _ in range(_EDITS):
        design, (first, second) = rng.choice(_designs(level)), rng.sample(shapes, 2)
        link = Link(first, second, design.ratio, rng.choice((1, 0, -1)))
        yield content.having(rng.choice(scales)[0], _loaded(rng, link, design, shapes, _CANCELLING[level - 1]))


def _ranked(seen: Scales, rank: int, score: Callable[[str], float]) -> set[str]:
    """The letters that tie for this rank by a score."""
    scores = {letter: score(shape) for letter, shape in seen.key.items()}
    wanted = sorted(scores.values(), reverse=True)[rank - 1]
    return {letter for letter, its in scores.items() if its == wanted}


def _by_links(links_of: Callable[[list[Scale]], Iterable[Link]]) -> Callable[[Scales, int], set[str]]:
    def guess(seen: Scales, rank: int) -> set[str]:
        links = list(links_of(list(seen.scales.values())))
        return _ranked(seen, rank, lambda shape: len(_lighter(links, shape)))

    return guess


def _by_lower_pans(seen: Scales, rank: int) -> set[str]:
    scales = seen.scales.values()
    return _ranked(seen, rank, lambda shape: sum(s.tilt * s.with_equal_arms().net.get(shape, 0) for s in scales))


def _by_wins(seen: Scales, rank: int) -> set[str]:
    """Each scale gives a point to the shape that seems the heavier on it, and takes one from the other."""
    wins: Counter[str] = Counter()
    for first, second, ratio, tilt in map(_link, seen.scales.values()):
        point = tilt or (ratio > 1) - (ratio < 1)
        wins.update({first: point, second: -point})
    return _ranked(seen, rank, wins.__getitem__)


def _without_arms(scales: list[Scale]) -> Iterator[Link]:
    for scale in scales:
        plain = scale.with_equal_arms()
        if plain.net and min(plain.net.values()) < 0 < max(plain.net.values()):
            yield _link(plain)


def _features(seen: Scales) -> dict[str, list[float]]:
    pans = [pan for scale in seen.scales.values() for pan in scale.pans.values()]
    return {
        letter: [len(seen.places_of(shape)), sum(shape in pan.shapes for pan in pans), SHAPES.index(shape)]
        for letter, shape in seen.key.items()
    }


WEIGHT_ORDER_LABEL = Task(
    SCENE,
    "Which shape has a given rank by weight, given level and tilted scales?",
    _solve,
    answer=Letter(levels=[LETTERS[:count] for count in _KINDS]),
    annotation="bbox_set",
    propose=_propose,
    edits=_edits,
    features=_features,
    shortcuts=[
        Shortcut("takes all arms as equal", _by_links(_without_arms)),
        Shortcut("one scale", _by_links(lambda scales: [_link(scales[0])])),
        Shortcut("the level scales alone", _by_links(lambda scales: [_link(s) for s in scales if not s.tilt])),
        Shortcut("the tilted scales alone", _by_links(lambda scales: [_link(s) for s in scales if s.tilt])),
        Shortcut("the lower pan holds the heavier shapes", _by_lower_pans),
        Shortcut("wins counted, and no ratios chained", _by_wins),
        Shortcut("the rarer is heavier", lambda seen, rank: _ranked(seen, rank, lambda s: -len(seen.places_of(s)))),
    ],
)
