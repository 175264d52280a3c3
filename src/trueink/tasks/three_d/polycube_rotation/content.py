"""What the panel and the cards hold, and the steps that describe a chain."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import product

from trueink.authoring import Step, require
from trueink.kit.cubes import DIRECTIONS, Cell
from trueink.tasks.three_d.polycube_rotation.chains import Chain, arms_of, from_its_start, shape_of
from trueink.tasks.three_d.polycube_rotation.sight import is_clear

REFERENCE = "0"
_WAYS = dict(
    zip(DIRECTIONS, ("frontwards", "rightwards", "upwards", "backwards", "leftwards", "downwards"), strict=True)
)


@dataclass(frozen=True)
class Sheet:
    """A reference, and a chain on each card. Cards are lettered, unless their keys are numbers.

    If `block` is the side of a block, the reference is the groove in it. `tags` gives each letter's card and cube.
    A `keyed` reference has the three directions named beside it. `tilt` is how far a figure may lean, in degrees.
    """

    reference: Chain
    cards: Mapping[str, Chain]
    block: int = 0
    red: Cell | None = None
    tags: Mapping[str, tuple[str, Cell]] = field(default_factory=dict)
    keyed: bool = False
    tilt: int = 0


def shown(sheet: Sheet) -> Sheet:
    require(all(map(is_clear, sheet.cards.values())) and (sheet.block or is_clear(sheet.reference)), "a seam is hidden")
    cards = {key: from_its_start(chain) for key, chain in sheet.cards.items()}
    return replace(sheet, reference=from_its_start(sheet.reference), cards=cards, tilt=0)


def block_without(side: int, groove: Chain) -> set[Cell]:
    return {(x, y, z) for x, y, z in product(range(side), repeat=3)}.difference(groove)


def route(chain: Chain) -> list[Step]:
    return [Step(_WAYS[way], length=length) for way, length in arms_of(chain)]


def description(key: str, chain: Chain) -> Step:
    """Its arms and twists, from the end that `shown` puts first."""
    twists = [Step(f"twist_{twist.lower()}") for twist in shape_of(chain).twists]
    return Step("chain", end=f"end-{key}", arms=route(chain), twists=twists)
