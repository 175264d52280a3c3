"""Two panels of icons, and the changes between them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from typing import Any, NamedTuple

from trueink.authoring import Box, Operands, Rng, require
from trueink.picture.outline import polar
from trueink.tasks.icons.names import distinct_colors

# Each has a plain top and bottom, so any quarter turn shows. No two look alike.
SHAPES = (
    *("anchor", "bell", "cactus", "cat", "crown", "heart", "house"),
    *("light bulb", "mushroom", "padlock", "rocket", "T-shirt", "trophy"),
)
# On a slant, the top of a small cactus or cat is too like its bottom.
_TILTED_SHAPES = tuple(shape for shape in SHAPES if shape not in ("cactus", "cat"))
TURNS, TILTED_TURNS = range(0, 360, 90), range(0, 360, 30)
TRAITS = ("color", "shape", "size", "turn")
PANEL = Box(0, 0, 652, 612)
MOST_DRIFT = 6
_AREA = PANEL.grown(-12)


class Level(NamedTuple):
    icons: int
    shapes: int
    across: int
    sizes: tuple[int, int]
    turns: Sequence[int] = TURNS
    drift: float = MOST_DRIFT


LEVELS = (
    Level(8, 5, 4, (52, 84)),
    Level(14, 6, 5, (44, 72)),
    Level(28, 8, 6, (38, 62)),
    Level(60, 11, 8, (34, 52), TILTED_TURNS),
    Level(118, 12, 11, (32, 45), TILTED_TURNS, 3.5),
)


class Icon(NamedTuple):
    """Its place is within its panel. In a mirrored panel, its place and turn are those before the mirroring."""

    y: int
    x: int
    color: str
    shape: str
    size: int
    turn: int

    @property
    def traits(self) -> dict[str, Any]:
        return {trait: getattr(self, trait) for trait in TRAITS}

    def having(self, traits: Mapping[str, Any]) -> "Icon":
        return self._replace(**traits)


@dataclass(frozen=True)
class Pair:
    """The icons of the left panel from the top down, and the counterpart of each in the right panel."""

    left: tuple[Icon, ...]
    right: tuple[Icon, ...]
    mirrored: bool

    @property
    def operands(self) -> Operands:
        return {"layout": "mirrored" if self.mirrored else "same"}

    def changes(self) -> dict[int, list[str]]:
        """For each icon that differs from its counterpart, the traits in which it does."""
        return {
            index: [trait for trait in TRAITS if getattr(before, trait) != getattr(after, trait)]
            for index, (before, after) in enumerate(zip(self.left, self.right, strict=True))
            if before[2:] != after[2:]
        }

    def unchanged(self) -> list[int]:
        changes = self.changes()
        return [index for index in range(len(self.left)) if index not in changes]

    def with_traits(self, traits: Mapping[int, Mapping[str, Any]]) -> "Pair":
        right = (icon.having(traits[index]) if index in traits else icon for index, icon in enumerate(self.right))
        return replace(self, right=tuple(right))

    def changed(self, rng: Rng, index: int, trait: str) -> "Pair":
        """This icon differs in that trait alone, whose new value is borrowed from another icon."""
        own = self.left[index].traits
        value = rng.choice([getattr(icon, trait) for icon in self.left if _may_become(trait, own[trait], icon)])
        return self.with_traits({index: own | {trait: value}})


def _may_become(trait: str, value: Any, other: Icon) -> bool:
    """Whether the other's value of the trait would be a plain change. A turn is a quarter or a half."""
    return getattr(other, trait) != value and (trait != "turn" or (other.turn - value) % 90 == 0)


def alike(rng: Rng, level: int, *, mirrored: bool, turns_matter: bool = True) -> Pair:
    """Two panels with no change. Every icon drifts a little, so subtracting one panel from the other finds all."""
    count, shapes, across, sizes, turns, drift = LEVELS[level - 1]
    width, height = _AREA.width / (across + 0.5), _AREA.height / across
    slack = max(0, (min(width, height) - sizes[1] - 4) / 2 - drift)
    names = _TILTED_SHAPES if turns_matter and turns == TILTED_TURNS else SHAPES
    shapes = min(shapes, len(names))
    values: tuple[Sequence[Any], ...] = (distinct_colors(rng), rng.sample(names, shapes), sizes, turns)
    dealt = [rng.shuffled(value for value, _ in zip(cycle(each), range(count), strict=False)) for each in values]
    left = []
    for cell, *traits in zip(rng.sample(range(across**2), count), *dealt, strict=True):
        row, column = divmod(cell, across)
        x = _AREA.x0 + (column + 0.5 + row % 2 / 2) * width + rng.uniform(-slack, slack)
        y = _AREA.y0 + (row + 0.5) * height + rng.uniform(-slack, slack)
        left.append(Icon(round(y), round(x), *traits))
    left.sort()
    drifted = (polar((icon.x, icon.y), rng.uniform(3, drift), rng.uniform(0, 360)) for icon in left)
    right = (Icon(round(y), round(x), *icon[2:]) for icon, (x, y) in zip(left, drifted, strict=True))
    return Pair(tuple(left), tuple(right), mirrored)


def with_changes(rng: Rng, pair: Pair, trait: str, count: int) -> Pair:
    """So many more icons differ in this trait. They trade values in twos, so the totals tell only an odd count."""
    spare = rng.shuffled(pair.unchanged())
    for _ in range(count // 2):
        first = spare.pop()
        value = getattr(pair.left[first], trait)
        partners = [index for index in spare if _may_become(trait, value, pair.left[index])]
        require(partners, "no icon is left to trade with")
        spare.remove(second := partners[0])
        pair = pair.with_traits({first: {trait: getattr(pair.left[second], trait)}, second: {trait: value}})
    return pair.changed(rng, spare.pop(), trait) if count % 2 else pair


def with_one_icon_changed(pair: Pair, rng: Rng) -> Iterator[Pair]:
    for index in rng.shuffled(range(len(pair.left))):
        for trait in rng.shuffled(TRAITS):
            yield pair.changed(rng, index, trait)
