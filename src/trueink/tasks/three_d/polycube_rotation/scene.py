"""The scene of chains of cubes, and what its tasks with lettered cards share."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from trueink.authoring import Axis, Letter, Rng, Scene, Shortcut, Solution, Step, TaskParams, most, only
from trueink.kit.cube_drawing import CUBE_STYLES
from trueink.kit.cubes import AXES, TURNS, at_origin
from trueink.tasks.three_d.polycube_rotation.chains import Chain, Shape, built, family, shape_of
from trueink.tasks.three_d.polycube_rotation.content import REFERENCE, Sheet, description, shown
from trueink.tasks.three_d.polycube_rotation.drawing import draw
from trueink.tasks.three_d.polycube_rotation.reading import read
from trueink.tasks.three_d.polycube_rotation.sight import clear_poses

# By level: a chain's arms and cubes, and how far a figure may lean.
SIZES = ((3, 8), (4, 9), (5, 11), (5, 13), (6, 14))
TILTS = (0, 0, 0, 12, 20)
_UNLIKE_ARMS = ((1, 2, 4), (1, 3, 3), (1, 4, 2), (2, 2, 3), (2, 3, 2))
OPTIONS = Letter(levels=("ABCD", "ABCD", "ABCDEFGH", "ABCDEFGH", "ABCDEFGH"))
# The turns that move some axes and leave one in place, and those that leave none.
ABOUT_ONE_AXIS = [turn for turn in TURNS if sum(a == b for a, b in zip(turn, AXES, strict=True)) == 1]
ABOUT_TWO_AXES = [turn for turn in TURNS if not any(a == b for a, b in zip(turn, AXES, strict=True))]


class Params(TaskParams):
    style: Annotated[str, Axis("What the cubes are made of.", tuple(CUBE_STYLES), look=True)]

    @property
    def letters(self) -> list[str]:
        return list(OPTIONS.at(self.level))

    @property
    def tilt(self) -> int:
        return TILTS[self.level - 1]

    def family(self, rng: Rng) -> list[Shape]:
        return family(rng, *SIZES[self.level - 1])


def unlike_shapes(rng: Rng) -> list[Shape]:
    """For level 1: four shapes that their arms' lengths tell apart."""
    return [Shape(arms, rng.choice("LR")) for arms in rng.sample(_UNLIKE_ARMS, 4)]


def on_cards(rng: Rng, keys: Sequence[str], shapes: Sequence[Shape]) -> dict[str, Chain]:
    """Like shapes are never in the same pose."""
    poses = {shape: clear_poses(rng, built(shape)) for shape in shapes}
    return {key: next(poses[shape]) for key, shape in zip(keys, rng.shuffled(shapes), strict=True)}


def edits(sheet: Sheet, rng: Rng) -> Iterator[Sheet]:
    """The reference takes the shape of another card."""
    for chain in rng.shuffled(sheet.cards.values()):
        yield replace(sheet, reference=next(clear_poses(rng, chain, ABOUT_ONE_AXIS + ABOUT_TWO_AXES)))


def same_shape(sheet: Sheet) -> Solution:
    """The card whose chain can be turned into the reference."""
    wanted = shape_of(sheet.reference)
    letter = only((key for key, chain in sheet.cards.items() if shape_of(chain) == wanted), "card with that shape")
    steps = [
        Step("method"),
        Step("groove" if sheet.block else "reference", chain=description(REFERENCE, sheet.reference)),
    ]
    steps += [Step("card", letter=key, chain=description(key, chain)) for key, chain in sheet.cards.items()]
    steps.append(Step("agrees", letter=letter, card=f"option-{letter}"))
    options = {key: f"option-{key}" for key in sheet.cards}
    return Solution(letter, options[letter], steps, wanted._asdict(), options=options)


def extents(chain: Chain) -> tuple[int, ...]:
    return tuple(map(max, zip(*at_origin(chain), strict=True)))


def alike_in(sheet: Sheet, trait: Callable[[Chain], Hashable]) -> set[str]:
    return {key for key, chain in sheet.cards.items() if trait(chain) == trait(sheet.reference)}


TRAITS: dict[str, Callable[[Chain], Hashable]] = {
    "the arms' lengths alone": lambda chain: shape_of(chain).arms,
    "the bounding box alone": lambda chain: tuple(sorted(extents(chain))),
    "mirror images taken as the same": lambda chain: min(shape_of(chain), shape_of(chain).mirrored),
    "only the first twist": lambda chain: shape_of(chain).twists[0],
    "the last twist left out": lambda chain: shape_of(chain).twists[:-1],
}


def overlap(chain: Chain, other: Chain) -> int:
    """The cubes that two figures share as they are drawn, with no turn."""
    return len(set(at_origin(chain)) & set(at_origin(other)))


def _by_trait(name: str) -> Shortcut:
    return Shortcut(name, lambda sheet: alike_in(sheet, TRAITS[name]))


def _by_outline(sheet: Sheet) -> set[str]:
    return most({key: overlap(chain, sheet.reference) for key, chain in sheet.cards.items()})


BY_OUTLINE = Shortcut("the outline most like the reference's", _by_outline)
SHAPE_SHORTCUTS = (*map(_by_trait, TRAITS), BY_OUTLINE)


def card_features(sheet: Sheet) -> dict[str, list[float]]:
    return {
        key: [*extents(chain), sum(extents(chain)), sum(overlap(chain, other) for other in sheet.cards.values())]
        for key, chain in sheet.cards.items()
    }


SCENE = Scene(
    version=1, params=Params, draw=draw, read=read, edits=edits, shown=shown, overlaps=("tag",), contrast={"face": 1}
)
