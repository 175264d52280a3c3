"""Which piece fills the groove in a block. The groove lies in the three sides that show, so all of it is seen."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations, product

from trueink.authoring import Operands, Reject, Rng, Task
from trueink.kit.cubes import TURNS, neighbours, plus
from trueink.tasks.three_d.polycube_rotation import scene
from trueink.tasks.three_d.polycube_rotation.chains import (
    Chain,
    Shape,
    built,
    every_mix,
    keeps_apart,
    posed,
    random_arms,
)
from trueink.tasks.three_d.polycube_rotation.content import Sheet, block_without

# By level: the block's side, and the piece's arms and cubes.
SIZES = ((5, 3, 8), (5, 4, 9), (5, 5, 11), (6, 5, 13), (6, 6, 14))


def _fits_a_corner(chain: Chain, side: int) -> bool:
    """Whether three sides of its bounding box that meet at a corner hold every cube."""
    bounds = [(min(values), max(values)) for values in zip(*chain, strict=True)]
    return all(high - low < side for low, high in bounds) and any(
        all(x == a or y == b or z == c for x, y, z in chain) for a, b, c in product(*bounds)
    )


@cache
def _families(arms: tuple[int, ...], side: int, varied_count: int) -> list[list[Shape]]:
    """The sets of shapes that could all be grooves, and that show every mix of their outer and their handed twists."""
    shapes = [Shape(arms, "".join(twists)) for twists in product("LRUZ", repeat=len(arms) - 2)]
    fitting = {shape for shape in shapes if _fits_a_corner(chain := built(shape), side) and keeps_apart(chain)}
    found = []
    for shape, varied in product(sorted(fitting), combinations(range(len(arms) - 2), varied_count)):
        handed = {at for at, twist in enumerate(shape.twists) if twist in "LR"}
        needed = {0, len(arms) - 3, *handed}
        if len(handed) >= 2 and needed <= set(varied) and fitting.issuperset(mixes := every_mix(shape, varied)):
            found.append(mixes)
    return found


def _holds_together(side: int, groove: Chain) -> bool:
    rest = block_without(side, groove)
    reached = [(0, 0, 0)]
    for cell in reached:
        ahead = rest.intersection(neighbours(cell))
        reached += ahead
        rest -= ahead
    return not rest


def _grooves(rng: Rng, chain: Chain, side: int) -> Iterator[Chain]:
    """The ways in which the chain lies in the front, the right and the top of the block."""
    for turn in rng.shuffled(TURNS):
        pose = posed(chain, turn)
        x, y, z = (side - 1 - extent for extent in scene.extents(pose))
        groove = tuple(plus(cell, (x, y, z)) for cell in pose)
        if all(side - 1 in cell for cell in groove) and _holds_together(side, groove):
            yield groove


def propose(rng: Rng, params: scene.Params, letter: str) -> tuple[Sheet, Operands]:
    side, arm_count, cubes = SIZES[params.level - 1]
    if params.level == 1:
        shapes = scene.unlike_shapes(rng)
    elif families := _families(random_arms(rng, arm_count, cubes), side, len(params.letters).bit_length() - 1):
        shapes = rng.choice(families)
    else:
        raise Reject("too few shapes with these arms could be grooves")
    cards = scene.on_cards(rng, params.letters, shapes)
    for groove in _grooves(rng, cards[letter], side):
        return Sheet(groove, cards, side, tilt=params.tilt), {}
    raise Reject("the groove would cut the block apart")


def _with_another_groove(sheet: Sheet, rng: Rng) -> Iterator[Sheet]:
    grooves = [groove for chain in sheet.cards.values() for groove in _grooves(rng, chain, sheet.block)]
    for groove in sorted(grooves, key=lambda groove: len(set(groove) - set(sheet.reference))):
        yield replace(sheet, reference=groove)


INTERLOCKING_PIECE_LABEL = Task(
    scene.SCENE,
    "Which chain of cubes, turned in space, exactly fills the groove in a block?",
    scene.same_shape,
    answer=scene.OPTIONS,
    annotation="bbox",
    propose=propose,
    edits=_with_another_groove,
    identity=lambda sheet: (sheet.reference, sorted(sheet.cards.values())),
    shortcuts=scene.SHAPE_SHORTCUTS,
    features=scene.card_features,
)
