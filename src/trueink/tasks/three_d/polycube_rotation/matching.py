"""Which card has the reference's shape, and how many have its mirror image."""

from collections.abc import Iterator
from dataclasses import replace

from trueink.kit.cubes import FRONT, RIGHT, UP
from trueink.protocol.vocabulary import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.three_d.polycube_rotation import scene
from trueink.tasks.three_d.polycube_rotation.chains import built, posed, shape_of
from trueink.tasks.three_d.polycube_rotation.content import REFERENCE, Sheet, description
from trueink.tasks.three_d.polycube_rotation.scene import Params
from trueink.tasks.three_d.polycube_rotation.sight import clear_poses

CARDS = (5, 5, 8, 8, 11)
MIRRORED = (range(1, 4), range(1, 5), range(1, 6), range(1, 6), range(1, 8))


def propose_same(rng: Rng, params: Params, letter: str) -> tuple[Sheet, Operands]:
    """At level 1 the cards differ in their arms. From level 2 they differ only in their twists."""
    shapes = scene.unlike_shapes(rng) if params.level == 1 else params.family(rng)
    cards = scene.on_cards(rng, params.letters, shapes)
    turns = scene.ABOUT_ONE_AXIS if params.level < 3 else scene.ABOUT_TWO_AXES
    return Sheet(next(clear_poses(rng, cards[letter], turns)), cards, tilt=params.tilt), {}


def propose_mirrored(rng: Rng, params: Params, count: int) -> tuple[Sheet, Operands]:
    """Each other card is a true copy, or misses being a mirror image by one twist."""
    shape = rng.choice(shapes := params.family(rng))
    near_misses = [other for other in shapes if sum(map(str.__ne__, other.twists, shape.mirrored.twists)) == 1]
    keys = [str(number + 1) for number in range(CARDS[params.level - 1])]
    others = rng.choices(sorted({shape, *near_misses}), k=len(keys) - count)
    cards = scene.on_cards(rng, keys, [shape.mirrored] * count + others)
    return Sheet(next(clear_poses(rng, built(shape))), cards, tilt=params.tilt), {}


def count_mirrored(sheet: Sheet) -> Solution:
    shape = shape_of(sheet.reference)
    steps, found = (
        [Step("method"), Step("reference", chain=description(REFERENCE, sheet.reference)), Step("mirror")],
        [],
    )
    for key, chain in sheet.cards.items():
        verdict = {shape: "is_copy", shape.mirrored: "is_mirrored"}.get(shape_of(chain), "is_neither")
        steps.append(Step(verdict, figure=f"figure-{key}", chain=description(key, chain)))
        found += [f"figure-{key}"] * (verdict == "is_mirrored")
    require(found, "no card is a mirror image")
    return Solution(len(found), found, [*steps, Step("count", count=len(found))], shape._asdict())


def _with_a_card_mirrored(sheet: Sheet, rng: Rng) -> Iterator[Sheet]:
    for key in rng.shuffled(sheet.cards):
        mirrored = next(clear_poses(rng, posed(sheet.cards[key], (RIGHT, FRONT, UP))))
        yield replace(sheet, cards={**sheet.cards, key: mirrored})


def _mirrored_in(name: str) -> Shortcut:
    def guess(sheet: Sheet) -> int:
        mirrored = replace(sheet, reference=built(shape_of(sheet.reference).mirrored))
        return len(scene.alike_in(mirrored, scene.TRAITS[name]))

    return Shortcut(name, guess)


def _not_copies(sheet: Sheet) -> int:
    return len(sheet.cards) - len(scene.alike_in(sheet, shape_of))


SAME_SHAPE_LABEL = Task(
    scene.SCENE,
    "Which chain of cubes is the reference, turned in space?",
    scene.same_shape,
    answer=scene.OPTIONS,
    annotation="bbox",
    propose=propose_same,
    identity=lambda sheet: (sheet.reference, sorted(sheet.cards.values())),
    shortcuts=scene.SHAPE_SHORTCUTS,
    features=scene.card_features,
)
MIRRORED_COPY_COUNT = Task(
    scene.SCENE,
    "How many chains of cubes are mirror images of the reference?",
    count_mirrored,
    answer=Integer(levels=MIRRORED),
    annotation="bbox_set",
    propose=propose_mirrored,
    edits=_with_a_card_mirrored,
    identity=lambda sheet: (sheet.reference, sorted(sheet.cards.values())),
    shortcuts=(*map(_mirrored_in, scene.TRAITS), Shortcut("every card that is not a copy", _not_copies)),
    features=lambda sheet: sorted(scene.overlap(chain, sheet.reference) for chain in sheet.cards.values()),
)
