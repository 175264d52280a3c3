"""Level scales that settle one shape after another: in units of weight, or in terms of the lightest shape."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from trueink.authoring import Integer, Operands, Reject, Rng, Shortcut, Solution, Step, Task, only, require
from trueink.tasks.puzzles.balance_scale import loading
from trueink.tasks.puzzles.balance_scale.content import ASKED, MOST_IN_A_HEAP, MOST_IN_ROWS, Pan, Scale, Scales, loads
from trueink.tasks.puzzles.balance_scale.scene import SCENE, Params
from trueink.tasks.puzzles.balance_scale.telling import described, held
from trueink.tasks.puzzles.tokens import SHAPES

# By level, how many shapes must be settled.
_UNKNOWNS, _EXCHANGES = (1, 2, 3, 4, 6), (1, 2, 3, 4, 5)
_QUESTIONS_TRIED = 60
# A count with a large prime factor would need one arm to be a multiple of the other.
_COUNTS = [count for count in range(8, 181) if (2 * 3 * 5 * 7) ** 7 % count == 0]

Weights = Mapping[str, Fraction]


class Deduction(NamedTuple):
    number: int
    shape: str
    weight: Fraction


def _known_load(pan: Pan, known: Weights) -> Fraction:
    return Fraction(pan.number + sum(pan.shapes.count(shape) * known[shape] for shape in known))


def _is_asked(scale: Scale) -> bool:
    return ASKED in (scale.left.label, scale.right.label)


def _deductions(content: Scales, given: Weights) -> list[Deduction]:
    """Takes in turn a scale on which just one shape is still unknown."""
    known, found = dict(given), []
    nets = {number: scale.net for number, scale in content.scales.items() if not _is_asked(scale)}
    while nets:
        ready = [number for number, net in nets.items() if len(net.keys() - known.keys()) == 1]
        require(bool(ready), "no scale has just one unknown shape")
        (left, right, _), net = content.scales[ready[0]], nets.pop(ready[0])
        shape = only(net.keys() - known.keys(), "unknown shape")
        settled = sum(pull * known[other] for other, pull in net.items() if other != shape)
        known[shape] = Fraction(right.arm * right.number - left.arm * left.number - settled, net[shape])
        found.append(Deduction(ready[0], shape, known[shape]))
    return found


def _settled(content: Scales, given: Weights) -> tuple[Weights, list[Step]]:
    known, steps = dict(given), []
    for number, shape, weight in _deductions(content, given):
        require(weight > 0 and weight.denominator == 1, "a weight is not a whole number")
        scale = content.scales[number]
        require(set(scale.left.shapes + scale.right.shapes) <= {shape, *known}, "an unknown shape cancels")
        left, right = (_side(pan, shape, known) for pan in scale.pans.values())
        steps += [described(number, scale), Step("settles", shape=shape, left=left, right=right, weight=int(weight))]
        known[shape] = weight
    return known, steps


def _side(pan: Pan, unknown: str, known: Weights) -> str:
    """One side of an equation, such as `4 × (2x + 3 × 5 + 12)`."""
    terms = [f"{pan.shapes.count(unknown)}x"] * (unknown in pan.shapes)
    terms += [f"{pan.shapes.count(shape)} × {weight}" for shape, weight in known.items() if shape in pan.shapes]
    return f"{pan.arm} × ({' + '.join(terms + [pan.label] * bool(pan.number))})"


def _chain(rng: Rng, weights: Mapping[str, int], level: int, *, numbered: bool) -> list[Scale]:
    """Without numbers, the first shape is the unit, and needs no scale."""
    pairs = list(weights.items())
    counts = range(1 if numbered else 2, len(pairs) + 1)
    return [loading.level_scale(rng, dict(pairs[:count]), level, numbered=numbered) for count in counts]


def _edits(content: Scales, rng: Rng) -> Iterator[Scales]:
    """One pan gains or loses shapes, has some replaced, or has another metal weight. Small changes come first."""
    most = MOST_IN_A_HEAP if content.is_heaped else MOST_IN_ROWS
    pans = [(number, side, pan) for number, scale in content.scales.items() for side, pan in scale.pans.items()]
    changes = [
        (size, number, side, new) for number, side, pan in rng.shuffled(pans) for size, new in _reloaded(pan, most)
    ]
    for _, number, side, pan in sorted(changes, key=lambda change: change[0]):
        left, right, _ = content.scales[number]
        yield content.having(number, Scale(pan, right) if side == "left" else Scale(left, pan))


def _reloaded(pan: Pan, most: int) -> Iterator[tuple[int, Pan]]:
    """Each with the size of its change."""
    for shape in sorted(set(pan.shapes)):
        others, count = [each for each in pan.shapes if each != shape], pan.shapes.count(shape)
        for new in range(not others, most - len(others) + 1):
            yield abs(new - count), Pan.of(pan.arm, others + [shape] * new, pan.label)
        for other, replaced in product(sorted(set(others)), range(1, count + 1)):
            yield 2 * replaced, Pan.of(pan.arm, others + [shape] * (count - replaced) + [other] * replaced, pan.label)
    for number in range(1, 100) if pan.number else ():
        yield 1 + abs(number - pan.number) // 10, pan._replace(label=str(number))


def _with_equal_arms(content: Scales) -> Scales:
    return Scales({number: scale.with_equal_arms() for number, scale in content.scales.items()})


def _with_arms_swapped(content: Scales) -> Scales:
    pairs = {number: (scale.left, scale.right) for number, scale in content.scales.items()}
    return Scales({n: Scale(a._replace(arm=b.arm), b._replace(arm=a.arm)) for n, (a, b) in pairs.items()})


def _arm_mistakes(answer: Callable[[Scales, str], Fraction]) -> list[Shortcut]:
    return [
        Shortcut("takes all arms as equal", lambda seen, shape: abs(round(answer(_with_equal_arms(seen), shape)))),
        Shortcut("swaps the arms", lambda seen, shape: abs(round(answer(_with_arms_swapped(seen), shape)))),
    ]


def _features(seen: Scales, shape: str) -> list[float]:
    numbers = [pan.number for pan in seen.pans]
    return [len(seen.places_of(shape)), sum(len(pan.shapes) for pan in seen.pans), sum(numbers), max(numbers)]


def _propose_weight(rng: Rng, params: Params, aim: int) -> tuple[Scales, Operands]:
    *others, shape = rng.sample(SHAPES, _UNKNOWNS[params.level - 1])
    weights = {**{other: rng.randint(2, 15) for other in others}, shape: aim}
    return loading.numbered_at_random(rng, _chain(rng, weights, params.level, numbered=True)), {"shape": shape}


def _weight(seen: Scales, shape: str) -> Fraction:
    return only((found.weight for found in _deductions(seen, {}) if found.shape == shape), "weight of the shape")


def _solve_weight(seen: Scales, shape: str) -> Solution:
    known, steps = _settled(seen, {})
    require(shape in known, "the shape is on no scale")
    findings = {"weights": {each: int(weight) for each, weight in known.items()}, "marked": seen.places_of(shape)}
    return Solution(int(known[shape]), seen.places_of(shape), steps, findings)


def _from_one_scale(seen: Scales, shape: str, others_weigh: int) -> int:
    scale = next(scale for scale in seen.scales.values() if shape in scale.net)
    known = {other: Fraction(others_weigh) for other in SHAPES if other != shape}
    return abs(round(_deductions(Scales({1: scale}), known)[0].weight))


MISSING_OBJECT_WEIGHT_VALUE = Task(
    SCENE,
    "What does one shape weigh, given level scales with metal weights?",
    _solve_weight,
    answer=Integer(levels=[range(2, 13), range(2, 16), *[range(2, 21)] * 3]),
    annotation="bbox_set",
    propose=_propose_weight,
    edits=_edits,
    features=_features,
    shortcuts=[
        *_arm_mistakes(_weight),
        Shortcut("one scale, with no other shapes", lambda seen, shape: _from_one_scale(seen, shape, 0)),
        Shortcut(
            "one scale, with the others at a middling weight", lambda seen, shape: _from_one_scale(seen, shape, 8)
        ),
        Shortcut("stops one scale short", lambda seen: int(_deductions(seen, {})[-2:][0].weight)),
    ],
)


def _propose_count(rng: Rng, params: Params, aim: int) -> tuple[Scales, Operands]:
    level = params.level
    shape, *others = rng.sample(SHAPES, _EXCHANGES[level - 1] + 1)
    weights = {shape: 1, **dict(zip(others, rng.sample(range(2, 5 + level), len(others)), strict=True))}
    arms = loading.arms_at(level)
    pairs = [(a, b) for a in arms for b in arms if b * aim % a == 0 and loading.arms_suit(a, b, level)]
    for _ in range(_QUESTIONS_TRIED):
        load = loading.pile(rng, list(weights), level)
        total = sum(weights[each] for each in load)
        fitting = [(a, b) for a, b in pairs if a * total == b * aim]
        if fitting and others[-1] in load:
            arm, empty_arm = rng.choice(fitting)
            left, right = rng.shuffled((Pan.of(arm, load), Pan(empty_arm, (), ASKED)))
            given = _chain(rng, weights, level, numbered=False)
            piles = [pan.shapes for scale in given for pan in scale.pans.values()]
            require(tuple(sorted(load)) not in piles, "the asked pan copies a given one")
            content = loading.numbered_at_random(rng, [*given, Scale(left, right)])
            if level >= 3:
                require(_snapped(content, shape) != aim or rng.chance(0.4), "an estimate gives the count")
            return content, {"shape": shape}
    raise Reject("no pile balances the count aimed at")


def _question(seen: Scales) -> tuple[int, str, Pan, int]:
    """The number of the scale that is asked about, the side that is loaded, its pan, and the empty pan's arm."""
    number = only((number for number, scale in seen.scales.items() if _is_asked(scale)), "empty pan")
    left, right, _ = seen.scales[number]
    return (number, "right", right, left.arm) if left.label == ASKED else (number, "left", left, right.arm)


def _needed(seen: Scales, known: Weights) -> Fraction:
    _, _, pan, empty_arm = _question(seen)
    return _known_load(pan, known) * pan.arm / empty_arm


def _count(seen: Scales, shape: str, scales_used: int = len(SHAPES)) -> Fraction:
    """A shape that is not settled is taken at a middling weight."""
    unit = {shape: Fraction(1)}
    settled = {found.shape: found.weight for found in _deductions(seen, unit)[:scales_used]}
    return _needed(seen, dict.fromkeys(SHAPES, Fraction(4)) | unit | settled)


def _snapped(seen: Scales, shape: str) -> int:
    """Stops one scale short, and takes the nearest count that the asked scale's arms allow."""
    _, _, pan, empty_arm = _question(seen)
    estimate = _count(seen, shape, len(seen.scales) - 2)
    return min((count for count in _COUNTS if count * empty_arm % pan.arm == 0), key=lambda n: abs(n - estimate))


def _solve_count(seen: Scales, shape: str) -> Solution:
    known, steps = _settled(seen, {shape: Fraction(1)})
    number, side, pan, empty_arm = _question(seen)
    count, marked = _needed(seen, known), list(loads(number, side, pan))
    require(count.denominator == 1 and set(pan.shapes) <= known.keys(), "no whole count balances the pan")
    sums = {"load": held(pan), "total": int(_known_load(pan, known)), "arm": pan.arm, "empty_arm": empty_arm}
    steps.append(Step("needs", number=number, place=f"scale-{number}", count=int(count), **sums))
    findings = {"weights": {each: int(weight) for each, weight in known.items()}, "marked": marked}
    return Solution(int(count), marked, steps, findings)


EQUIVALENT_OBJECT_COUNT_VALUE = Task(
    SCENE,
    "How many of one shape balance a loaded pan, given level scales with no numbers?",
    _solve_count,
    answer=Integer(levels=[range(4, 11), range(5, 17), _COUNTS[:18], _COUNTS[12:34], _COUNTS[28:]]),
    annotation="bbox_set",
    propose=_propose_count,
    edits=_edits,
    features=lambda seen, shape: [*_features(seen, shape)[:2], len(_question(seen)[2].shapes)],
    shortcuts=[
        *_arm_mistakes(_count),
        Shortcut("the asked scale alone", lambda seen, shape: round(_count(seen, shape, 0))),
        Shortcut("one other scale", lambda seen, shape: round(_count(seen, shape, 1))),
        Shortcut("stops one scale short", lambda seen, shape: round(_count(seen, shape, len(seen.scales) - 2))),
        Shortcut("stops one scale short, and rounds to suit the arms", _snapped),
        Shortcut("counts the loaded pan", lambda seen: len(_question(seen)[2].shapes)),
    ],
)
