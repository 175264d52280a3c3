"""Ranks shapes by weight, from scales on which all but two shapes cancel."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise, product
from math import ceil, gcd
from typing import NamedTuple

from trueink.authoring import Letter, Operands, Reject, Rng, Shortcut, Solution, Step, Task, only, require
from trueink.kit.cards import LETTERS
from trueink.tasks.puzzles.balance_scale.content import Pan, Scale, Scales
from trueink.tasks.puzzles.balance_scale.links import Link, is_ordered, lighter_than, link_of
from trueink.tasks.puzzles.balance_scale.loading import numbered_at_random
from trueink.tasks.puzzles.balance_scale.scene import SCENE, Params
from trueink.tasks.puzzles.balance_scale.telling import counted, described
from trueink.tasks.puzzles.tokens import SHAPES

# By level: the shapes, the most of one shape on a pan, and the sets of shapes that cancel on each scale.
_KINDS, _MOST, _CANCELLING = (3, 4, 6, 6, 6), (1, 3, 3, 3, 4), (0, 1, 1, 3, 6)
_ARMS = ((4, 6), (6, 4), (6, 9), (9, 6), (3, 6), (6, 3), (4, 8), (8, 4), (3, 9), (9, 3))
_LARGEST_TERM, _LINKS_TRIED, _EDITS = 5, 30, 600
_TILTED_IN_A_TREE, _LOOP_FROM = 2, 3
# In a loop, the ratio of a shape to the third below it.
_STEPS = tuple(map(Fraction, ("4/3", "3/2", "5/3", "2", "5/2", "3")))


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


@cache
def _designs_by_ratio(level: int) -> dict[Fraction, list[_Design]]:
    found: dict[Fraction, list[_Design]] = {}
    for design in _designs(level):
        found.setdefault(design.ratio, []).append(design)
    return found


def _loaded(rng: Rng, link: Link, design: _Design, shapes: Iterable[str], cancelling: int) -> Scale:
    others = [shape for shape in shapes if shape not in link[:2]]
    idle = rng.sample(others * ceil(cancelling / len(others)), cancelling)
    pans = []
    for side, arm in enumerate(design.arms):
        each = design.arms[1 - side] // gcd(*design.arms)
        pans.append(
            Pan.of(arm, [link.first] * design.firsts[side] + [link.second] * design.seconds[side] + idle * each)
        )
    return Scale(pans[0], pans[1], link.tilt)


def _next_link(rng: Rng, links: list[Link], shapes: list[str], level: int, *, tilted: bool) -> tuple[Link, _Design]:
    """A link that places the last shape among all the others."""
    for _ in range(_LINKS_TRIED):
        design = rng.choice(_designs(level))
        first, second = rng.shuffled((shapes[-1], rng.choice(shapes[:-1])))
        link = Link(first, second, design.ratio, rng.choice((1, -1)) if tilted else 0)
        if is_ordered([*links, link], shapes[::-1]):
            return link, design
    raise Reject("the scales leave the order open")


def _tree(rng: Rng, shapes: list[str], level: int) -> Iterator[tuple[Link, _Design]]:
    links: list[Link] = []
    for count in range(2, len(shapes) + 1):
        link, design = _next_link(rng, links, shapes[:count], level, tilted=count > len(shapes) - _TILTED_IN_A_TREE)
        links.append(link)
        yield link, design


def _loop(rng: Rng, rising: list[str], level: int) -> Iterator[tuple[Link, _Design]]:
    """Level links pair each shape with the third above it. Three tilted ones fit the pairs between each other.

    In a tree, the order would be nearly the same with the tilts taken as level. A loop then contradicts itself, and
    any two of its tilts leave ties.
    """
    step, designs = rng.choice(_STEPS), _designs_by_ratio(level)
    links = [Link(rising[low + 3], rising[low], step, 0) for low in range(3)]
    for pair in range(3):
        ends = product((pair, pair + 3), ((pair + 1) % 3, (pair + 1) % 3 + 3))
        tight = [Link(rising[high], rising[low], step ** ((high - low - 1) // 3), 1) for low, high in ends]
        links.append(rng.choice([link for link in tight if link.ratio in designs]))
    for link in links:
        shown = rng.choice((link, link.mirrored))
        yield shown, rng.choice(designs[shown.ratio])


def _propose(rng: Rng, params: Params, aim: str) -> tuple[Scales, Operands]:
    level = params.level
    shapes = rng.sample(SHAPES, _KINDS[level - 1])
    linked = (_loop if level >= _LOOP_FROM else _tree)(rng, shapes, level)
    scales = [_loaded(rng, link, design, shapes, _CANCELLING[level - 1]) for link, design in linked]
    key = dict(zip(LETTERS, rng.shuffled(shapes), strict=False))
    rank = len(shapes) - len(lighter_than(list(map(link_of, scales)), key[aim]))
    return Scales(numbered_at_random(rng, scales).scales, key), {"rank": rank}


def _solve(seen: Scales, rank: int) -> Solution:
    require(all(len(scale.net) == 2 for scale in seen.scales.values()), "more than two shapes remain on a scale")
    links, shapes = [link_of(scale) for scale in seen.scales.values()], list(seen.key.values())
    require(is_ordered(links, shapes), "the scales leave the order open")
    lighter = {shape: lighter_than(links, shape) for shape in shapes}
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
    """One scale of a tree tips the other way, or else is loaded afresh. In a loop, two shapes change places."""
    scales, shapes = rng.shuffled(content.scales.items()), list(content.key.values())
    if len(scales) == len(shapes):
        yield from (_exchanged(content, *pair) for pair in rng.shuffled(combinations(shapes, 2)))
        return
    for number, scale in scales:
        yield content.having(number, scale._replace(tilt=-scale.tilt))
    level = _KINDS.index(len(shapes)) + 1
    for _ in range(_EDITS):
        design, (first, second) = rng.choice(_designs(level)), rng.sample(shapes, 2)
        link = Link(first, second, design.ratio, rng.choice((1, 0, -1)))
        yield content.having(rng.choice(scales)[0], _loaded(rng, link, design, shapes, _CANCELLING[level - 1]))


def _exchanged(content: Scales, one: str, other: str) -> Scales:
    def changed(pan: Pan) -> Pan:
        return Pan.of(pan.arm, ({one: other, other: one}.get(shape, shape) for shape in pan.shapes))

    scales = {n: Scale(changed(left), changed(right), tilt) for n, (left, right, tilt) in content.scales.items()}
    return Scales(scales, content.key)


def _ranked(seen: Scales, rank: int, score: Callable[[str], float]) -> set[str]:
    """The letters that tie for this rank by a score."""
    scores = {letter: score(shape) for letter, shape in seen.key.items()}
    wanted = sorted(scores.values(), reverse=True)[rank - 1]
    return {letter for letter, its in scores.items() if its == wanted}


def _by_links(links_of: Callable[[list[Scale]], Iterable[Link]]) -> Callable[[Scales, int], set[str]]:
    def guess(seen: Scales, rank: int) -> set[str]:
        links = list(links_of(list(seen.scales.values())))
        return _ranked(seen, rank, lambda shape: len(lighter_than(links, shape)))

    return guess


def _by_lower_pans(seen: Scales, rank: int) -> set[str]:
    scales = seen.scales.values()
    return _ranked(seen, rank, lambda shape: sum(s.tilt * s.with_equal_arms().net.get(shape, 0) for s in scales))


def _by_wins(seen: Scales, rank: int) -> set[str]:
    """Each scale gives a point to the shape that seems the heavier on it, and takes one from the other."""
    wins: Counter[str] = Counter()
    for first, second, ratio, tilt in map(link_of, seen.scales.values()):
        point = tilt or (ratio > 1) - (ratio < 1)
        wins.update({first: point, second: -point})
    return _ranked(seen, rank, wins.__getitem__)


def _without_arms(scales: list[Scale]) -> Iterator[Link]:
    for scale in scales:
        plain = scale.with_equal_arms()
        if plain.net and min(plain.net.values()) < 0 < max(plain.net.values()):
            yield link_of(plain)


def _as_level(scales: list[Scale]) -> list[Link]:
    """A third tilted scale would contradict the others, and is left out."""
    kept = [scale for scale in scales if not scale.tilt] + [scale for scale in scales if scale.tilt][:2]
    return [link_of(scale)._replace(tilt=0) for scale in kept]


def _by_direction(scales: list[Scale]) -> list[Link]:
    return [link._replace(ratio=Fraction(1)) if link.tilt else link for link in map(link_of, scales)]


def _features(seen: Scales) -> dict[str, list[float]]:
    return {
        letter: [len(seen.places_of(shape)), sum(shape in pan.shapes for pan in seen.pans), SHAPES.index(shape)]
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
        Shortcut("takes tilted scales as level", _by_links(_as_level)),
        Shortcut("the tilts without their ratios", _by_links(_by_direction)),
        Shortcut("one scale", _by_links(lambda scales: [link_of(scales[0])])),
        Shortcut("the level scales alone", _by_links(lambda scales: [link_of(s) for s in scales if not s.tilt])),
        Shortcut("the tilted scales alone", _by_links(lambda scales: [link_of(s) for s in scales if s.tilt])),
        Shortcut("the lower pan holds the heavier shapes", _by_lower_pans),
        Shortcut("wins counted, and no ratios chained", _by_wins),
        Shortcut("the rarer is heavier", lambda seen, rank: _ranked(seen, rank, lambda s: -len(seen.places_of(s)))),
    ],
)
