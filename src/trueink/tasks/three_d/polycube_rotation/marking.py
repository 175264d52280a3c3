"""Which lettered cube of each turned copy is the reference's red one.

From level 3 only the hand of a twist tells a chain's two ends apart, and at level 5 just one twist does.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from trueink.authoring import Items, Operands, Rng, Shortcut, Solution, Step, Task, only, require
from trueink.tasks.three_d.polycube_rotation import coils, scene
from trueink.tasks.three_d.polycube_rotation.chains import Chain, Shape, built, keeps_apart, shape_of
from trueink.tasks.three_d.polycube_rotation.content import REFERENCE, Sheet, description
from trueink.tasks.three_d.polycube_rotation.sight import clear_poses, free_face

COPIES = (1, 1, 3, 5, 8)
LETTERS = "ABCDEFGHJKLMNPRSTUVY"
# By level.
TAGS_A_COPY = (4, 4, 4, 4, 2)
_COIL_ARMS, _COIL_REACH = 10, 13
# At levels 3 and 4, the twists to choose from.
_TWISTS = {3: ("LR",), 4: ("LLRR", "LRLR", "LZZR", "ZLRZ")}


def _shape(rng: Rng, params: scene.Params) -> Shape:
    if params.level == 5:
        return coils.nearly_reversible(rng, _COIL_ARMS, _COIL_REACH)
    if params.level not in _TWISTS:
        return rng.choice(params.family(rng))
    twists = rng.choice(_TWISTS[params.level])
    half = [rng.randint(1, 3), *(rng.choice((2, 2, 3)) for _ in range((len(twists) + 1) // 2))]
    shape = Shape((*half, *half[::-1][len(twists) % 2 :]), twists)
    require(keeps_apart(built(shape)) and sum(shape.arms) < 15, "the chain touches itself, or is too long")
    return shape


def _showing(rng: Rng, chain: Chain, marked: Sequence[int]) -> Iterator[Chain]:
    return (pose for pose in clear_poses(rng, chain) if all(free_face(pose, pose[at]) is not None for at in marked))


def propose(rng: Rng, params: scene.Params, aim: float) -> tuple[Sheet, Operands]:
    """Each lettered cube has a partner that is as far from the other end."""
    chain = built(_shape(rng, params))
    firsts = rng.sample(range(len(chain) // 2), TAGS_A_COPY[params.level - 1] // 2)
    marked = [at for first in firsts for at in (first, -1 - first)]
    poses, letters = _showing(rng, chain, marked), iter(LETTERS)
    reference, cards = next(poses), {str(number + 1): next(poses) for number in range(COPIES[params.level - 1])}
    tags = {next(letters): (key, pose[at]) for key, pose in cards.items() for at in rng.shuffled(marked)}
    sheet = Sheet(reference, cards, red=reference[rng.choice(marked)], tags=tags, tilt=params.tilt)
    return sheet, {"each": "several" if len(cards) > 1 else "one"}


def _letter_at(sheet: Sheet, key: str, at: int) -> str:
    return only((letter for letter, tag in sheet.tags.items() if tag == (key, sheet.cards[key][at])), "letter there")


def _place(sheet: Sheet) -> int:
    return only((at for at, cell in enumerate(sheet.reference) if cell == sheet.red), "red cube")


def solve(sheet: Sheet) -> Solution:
    shape, at = shape_of(sheet.reference), _place(sheet)
    require(shape != shape.backwards and all(shape_of(c) == shape for c in sheet.cards.values()), "the ends are alike")
    found = {key: _letter_at(sheet, key, at) for key in sheet.cards}
    steps = [
        Step("method"),
        Step("reference", chain=description(REFERENCE, sheet.reference)),
        Step("red", number=at + 1),
    ]
    steps += [
        Step("tagged", chain=description(key, sheet.cards[key]), number=at + 1, letter=letter, tag=f"tag-{letter}")
        for key, letter in found.items()
    ]
    tags = [f"tag-{letter}" for letter in found.values()]
    among = (len(sheet.tags) // len(found)) ** len(found)
    return Solution(tuple(found.values()), tags, steps, shape._asdict(), among=among)


def _with_another_red_cube(sheet: Sheet, rng: Rng) -> Iterator[Sheet]:
    for cell in rng.shuffled(sheet.reference):
        if free_face(sheet.reference, cell) is not None:
            yield replace(sheet, red=cell)


def _from_the_end(name: str, rank: Callable[[Chain], tuple[object, ...]]) -> Shortcut:
    """Counts along every figure from the end that `rank` puts first, whatever its twists."""

    def is_reversed(chain: Chain) -> bool:
        return rank(chain[::-1]) < rank(chain)

    def guess(sheet: Sheet) -> tuple[str, ...]:
        at, flipped = _place(sheet), is_reversed(sheet.reference)
        return tuple(
            _letter_at(sheet, key, at if is_reversed(chain) == flipped else -1 - at)
            for key, chain in sheet.cards.items()
        )

    return Shortcut(name, guess)


MARKED_CUBE_MATCH_LABEL = Task(
    scene.SCENE,
    "In each turned copy of a chain of cubes, which lettered cube is the reference's red one?",
    solve,
    answer=Items(ordered=False, shown_as=("X", "Z")),
    annotation="point_set",
    propose=propose,
    edits=_with_another_red_cube,
    version=2,
    identity=lambda sheet: (sheet.reference, sheet.red, sorted(sheet.cards.values())),
    shortcuts=(
        _from_the_end("counted from the lower end", lambda chain: chain[0][::-1]),
        _from_the_end("counted from the left end", lambda chain: (chain[0][1] - chain[0][0], chain[0])),
        _from_the_end("counted from the end with the shorter arms", lambda chain: (shape_of(chain).arms, chain[0])),
    ),
)
