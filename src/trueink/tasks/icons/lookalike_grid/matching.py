"""Which figure matches a reference: a whole one, its shadow, or one that has lost tips."""

from collections.abc import Callable, Sequence

from trueink.authoring import Operands, Rng, Shortcut, Solution, Step, Task, Text, only
from trueink.tasks.icons.lookalike_grid.content import Sheet, by_ink, features, identity, most_typical
from trueink.tasks.icons.lookalike_grid.rings import (
    LOST,
    SHAPES,
    close_relatives,
    fills_of,
    holds,
    in_words,
    mirrored,
    neighbours_of,
    shapes_of,
    turns,
)
from trueink.tasks.icons.lookalike_grid.scene import SCENE, Params

COUPLES = (2, 3, 4, 5, 5)
FIGURES, BESIDE_A_BROKEN_ONE = (4, 8, 16, 32, 59), (4, 8, 16, 24, 32)
FIRST_LEVEL_SEEN_FROM_BEHIND = 3


def _candidates(
    rng: Rng, level: int, aim: float, figures: Sequence[int] = FIGURES, *, shapes_only: bool = False
) -> tuple[list[str], str]:
    """Members of one family, and the one of them that shall be the answer."""
    rings = close_relatives(rng, figures[level - 1], COUPLES[level - 1], level, shapes_only=shapes_only)
    return rings, rings[int(aim * len(rings))]


def propose_whole(rng: Rng, params: Params, aim: float) -> tuple[Sheet, Operands]:
    return Sheet.of(*_candidates(rng, params.level, aim)), {}


def propose_broken(rng: Rng, params: Params, aim: float) -> tuple[Sheet, Operands]:
    """Each couple loses one tip, so every tip of a couple that is left must be checked."""
    rings, answer = _candidates(rng, params.level, aim, BESIDE_A_BROKEN_ONE)
    lost = {2 * couple + rng.randrange(2) for couple in range(len(answer) // 2)}
    return Sheet.of(rings, "".join(LOST if at in lost else tip for at, tip in enumerate(answer))), {}


def propose_shadow(rng: Rng, params: Params, aim: float) -> tuple[Sheet, Operands]:
    """Each figure has as many hollow tips as the others, at random."""
    rings, answer = _candidates(rng, params.level, aim, shapes_only=True)
    figures = []
    for ring in rings:
        hollow = rng.sample(range(len(ring)), len(ring) // 2)
        figures.append("".join(tip.lower() if at in hollow else tip for at, tip in enumerate(ring)))
    behind = params.level >= FIRST_LEVEL_SEEN_FROM_BEHIND
    sheet = Sheet.of(figures, mirrored(answer) if behind else answer, shadow=True)
    return sheet, {"side": "behind" if behind else "front"}


def _wanted(sheet: Sheet, side: str) -> str:
    return sheet.reference[::-1] if side == "behind" else sheet.reference


def _holding(sheet: Sheet, run: str) -> list[str]:
    return sheet.where(lambda ring: holds(ring.upper() if sheet.shadow else ring, run))


def find_match(sheet: Sheet, side: str = "front") -> Solution:
    wanted = next(turn for turn in turns(_wanted(sheet, side)) if turn[0] != LOST)
    number = only(_holding(sheet, wanted), "figure that matches")
    words = [SHAPES[tip.lower()] for tip in wanted] if sheet.shadow else in_words(wanted)
    steps = [Step("reference_behind" if side == "behind" else "reference", reference="reference", tips=words)]
    left = list(sheet.numbered)
    for length in range(2, len(wanted) + 1):
        if len(still := _holding(sheet, wanted[:length])) < len(left):
            left = still
            steps.append(Step("narrow", length=length, numbers=left))
    steps.append(Step("match", number=number, figure=f"figure-{number}"))
    return Solution(number, f"figure-{number}", steps, options=sheet.options)


def _by_a_run(length: int) -> Shortcut:
    def guess(sheet: Sheet, side: str = "front") -> set[str]:
        return set(_holding(sheet, _wanted(sheet, side)[:length]))

    return Shortcut(f"only {length} arms compared", guess)


def _by_one_trait(name: str, trait: Callable[[str], str]) -> Shortcut:
    return Shortcut(name, lambda sheet: set(sheet.where(lambda ring: holds(trait(ring), trait(sheet.reference)))))


def _with_its_neighbours(sheet: Sheet) -> set[str]:
    wanted = neighbours_of(sheet.reference)
    return set(sheet.where(lambda ring: neighbours_of(ring.upper() if sheet.shadow else ring) == wanted))


def _matching(
    question: str,
    propose: Callable[[Rng, Params, float], tuple[Sheet, Operands]],
    *shortcuts: Shortcut,
    version: int = 1,
) -> Task:
    return Task(
        SCENE,
        question,
        find_match,
        answer=Text(shown_as="2"),
        annotation="bbox",
        propose=propose,
        identity=identity,
        shortcuts=(
            Shortcut("ink area or colour histogram", by_ink, blind=True),
            Shortcut("the most typical option", most_typical, blind=True),
            _by_a_run(3),
            _by_a_run(4),
            *shortcuts,
        ),
        features=features,
        version=version,
    )


_ONE_TRAIT = (_by_one_trait("only shapes compared", shapes_of), _by_one_trait("only fills compared", fills_of))
_UNHANDED = Shortcut("neighbouring tips compared without their handedness", _with_its_neighbours)

EXACT_MATCH_LABEL = _matching(
    "Which figure is the reference, turned?", propose_whole, *_ONE_TRAIT, _UNHANDED, version=2
)
PARTIAL_MATCH_LABEL = _matching("Which figure was the reference, before it lost tips?", propose_broken, *_ONE_TRAIT)
SILHOUETTE_MATCH_LABEL = _matching(
    "Which figure casts the shadow?",
    propose_shadow,
    Shortcut("the mirror overlooked", lambda sheet: set(_holding(sheet, sheet.reference))),
    _UNHANDED,
    version=2,
)
