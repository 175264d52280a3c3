"""What the counting tasks share: one way to choose the icons, and one way to count them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import permutations, product
from operator import and_
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from trueink.kit import icons
from trueink.kit.look import LARGE, SMALL, SQUARE
from trueink.kit.placement import Spots, random_spots, spread, uniforms
from trueink.legacy.vocabulary import Axis, Question, Rng, Solution, Style, Task, axes, counts, require
from trueink.picture import Element, Picture
from trueink.tasks.icons.named_field import scene

# What counting tells icons apart by, such as ("star", "red") or ("star", "inside").
Traits = tuple[str, ...]
# Whether an icon counts, given whether it has each trait that the question names.
Rule = Callable[..., bool]
_HANDS = 150
_CROWDING = 15 * np.linspace(0, 1, _HANDS)[:, None] ** 4
# A question has two flaws for each half that gives the answer away, and one if their sum does. No question is worse.
_NO_QUESTION = 8
# The target's flaws count this many times more. Any more, and the hand would betray the target.
_OWN_WEIGHT = 3


class CountParams(scene.FieldParams):
    target_count: Annotated[int, counts(5)]
    icon_count: Annotated[
        int,
        Axis(
            "The total of icons, apart from any references.",
            range(10, 27),
            levels=[range(n, n + 3) for n in (10, 13, 17, 21, 24)],
        ),
    ]


class UnionParams(CountParams):
    target_count: Annotated[int, counts(8)]


class RemainderParams(CountParams):
    """For counting what is left. Zero left means that every icon is ruled out, so totals stay near the counts."""

    target_count: Annotated[int, counts(10)]
    icon_count: Annotated[
        int, Axis("The total of icons.", range(10, 19), levels=(10, 11, (11, 12), (13, 14, 15), (16, 17, 18)))
    ]


def deal(
    rng: Rng, params: CountParams, rule: Rule, kinds: Sequence[Traits], questions: Sequence[Traits]
) -> tuple[list[Traits], Traits]:
    """Icons of these kinds, and one of the questions whose answer, by the rule, is the target count.

    The hands are made without knowing the target. The one kept has a good question for as many answers as possible,
    so that it betrays none. A question is good if dropping or adding its halves gives a wrong answer.
    """
    has = np.array([[[trait in kind for kind in kinds] for trait in question] for question in questions])
    counted = np.array([[rule(*traits) for traits in zip(*rows, strict=True)] for rows in has.tolist()])
    hands = np.concatenate([_hands(rng, kinds, params.icon_count, groups) for groups in ((1, 2, 3, 4, 5), ())])
    answers = hands @ counted.T
    singles = hands @ has.transpose(1, 2, 0)
    cheap = np.array([*singles, singles.sum(axis=0)])
    gives_away = (cheap == answers) | (params.icon_count - cheap == answers)
    giveaways = 2 * gives_away[:-1].sum(axis=0) + gives_away[-1]
    possible = np.array(axes(type(params))["target_count"].allowed)[:, None, None]
    flaws = np.where(answers == possible, giveaways, _NO_QUESTION)
    least = flaws.min(axis=2)
    own = least[params.target_count]
    best = np.lexsort((least.sum(axis=0) + _OWN_WEIGHT * own, own == _NO_QUESTION))[0]
    require(own[best] < _NO_QUESTION, "no question has the target count")
    asked = rng.choice(np.flatnonzero(flaws[params.target_count, best] == own[best]).tolist())
    return [kind for kind, number in zip(kinds, hands[best], strict=True) for _ in range(number)], questions[asked]


def _hands(rng: Rng, kinds: Sequence[Traits], total: int, groups: Sequence[int]) -> NDArray[np.int_]:
    """Rows of how many icons are of each kind. They come in `groups` of these sizes, and the rest singly."""
    sizes = np.diff(np.minimum(np.cumsum([*rng.shuffled(groups), *[1] * total]), total), prepend=0)
    sizes = sizes[sizes > 0]
    # A kind is as common as its traits are. Later hands crowd into ever fewer, which a count of zero remaining needs.
    traits = sorted({trait for kind in kinds for trait in kind})
    shares = uniforms(rng, _HANDS, len(traits)) ** (_CROWDING + (0 if groups else 2))
    edges = shares[:, [[traits.index(trait) for trait in kind] for kind in kinds]].prod(axis=2).cumsum(axis=1)
    below = uniforms(rng, len(sizes), _HANDS, 1) * edges[:, -1:] < edges
    return np.diff(np.tensordot(sizes, below, 1), axis=1, prepend=0)


def scatter(
    rng: Rng, style: Style, params: CountParams, looks: Sequence[Traits], operands: Mapping[str, Any]
) -> Question:
    """Icons of these shapes and colours, spread over a canvas that suits their number."""
    canvas = SMALL if len(looks) <= 14 else SQUARE if len(looks) <= 20 else LARGE
    spots = spread([random_spots(rng, scene.centres(canvas), 300)] * len(looks), scene.SPACING_PX, tries=5)
    items = [scene.Item(shape, color, spot) for (shape, color), spot in zip(looks, rng.shuffled(spots), strict=True)]
    return scene.question(rng, style, params, canvas, items, operands)


def by_shape(rng: Rng, params: CountParams, style: Style, rule: Rule, *names: str) -> Question:
    """A question about shapes alone, with an operand for each of `names`."""
    shapes, colors = icons.distinct_shapes(rng, 6 + len(names)), icons.distinct_colors(rng)
    questions = list(permutations(shapes, len(names)))
    hand, asked = deal(rng, params, rule, [(shape,) for shape in shapes], questions)
    looks = [(shape, rng.choice(colors)) for (shape,) in hand]
    return scatter(rng, style, params, looks, dict(zip(names, asked, strict=True)))


def by_shape_and_color(rng: Rng, params: CountParams, style: Style, rule: Rule, **operands: str) -> Question:
    kinds = list(product(icons.distinct_shapes(rng, 6), icons.distinct_colors(rng)))
    looks, (shape, color) = deal(rng, params, rule, kinds, kinds)
    return scatter(rng, style, params, looks, {"shape": shape, "color": color, **operands})


def on_two_sides(
    rng: Rng,
    params: CountParams,
    shapes: Sequence[str],
    colors: Sequence[str],
    here: Spots,
    there: Spots,
    taken: Sequence[complex] = (),
) -> tuple[list[scene.Item], str]:
    """Icons on spots `here` and `there`, besides those `taken`, and a shape that has the target count `here`."""
    kinds = list(product(shapes, ("one side", "the other")))
    hand, (asked, asked_side) = deal(rng, params, and_, kinds, kinds)
    require(0.3 <= sum(side == asked_side for _, side in hand) / len(hand) <= 0.7, "one side is nearly empty")
    rng.shuffle(hand)
    spots = spread([here if side == asked_side else there for _, side in hand], scene.SPACING_PX, taken, tries=4)
    return [scene.Item(shape, rng.choice(colors), spot) for (shape, _), spot in zip(hand, spots, strict=True)], asked


def tally(picture: Picture, counted: Iterable[Element], shape: str, **findings: Any) -> Solution:
    """The count of these icons, which are listed from left to right."""
    found = sorted(counted, key=lambda icon: icon.centre)
    findings |= {"icon_count": len(picture.find("icon")), "shape_count": len(picture.find("icon", shape=shape))}
    return Solution(len(found), found, counted_ids=[icon.id for icon in found], **findings)


def solve_by_rule(picture: Picture, shape: str, color: str, rule: Rule) -> Solution:
    counted = [i for i in picture.find("icon") if rule(i.facts["shape"] == shape, i.facts["color"] == color)]
    return tally(picture, counted, shape, color_count=len(picture.find("icon", color=color)))


def rule_task(params: type[CountParams], rule: Rule) -> Task:
    """The task of counting by a rule on one shape and one colour."""
    build, solve = partial(by_shape_and_color, rule=rule), partial(solve_by_rule, rule=rule)
    return Task(params, build, solve, answer="integer", annotation="bbox_set")
