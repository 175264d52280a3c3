"""The names of shapes and colours, and choices of them that nobody could mix up."""

from collections.abc import Collection, Iterable

from trueink.kit.rng import Rng
from trueink.kit.themes import NAMED_COLORS

# Seeds draw from this frozen set, so a drawing added later redraws no sample.
SHAPE_SET_1 = (
    *("airplane", "anchor", "apple", "arrow", "bell", "bone", "book", "butterfly", "cactus", "camera", "car", "cat"),
    *("cloud", "crown", "envelope", "fish", "flag", "flower", "gear", "ghost", "heart", "house", "key"),
    *("leaf", "light bulb", "lightning bolt", "moon", "mug", "mushroom", "music note", "padlock", "pencil", "rabbit"),
    *("rocket", "sailboat", "snail", "star", "sun", "T-shirt", "tree", "trophy", "turtle", "umbrella"),
)
# No picture holds two members of one family.
LOOK_ALIKES = (
    *({"red", "maroon", "magenta"}, {"orange", "brown", "yellow"}, {"purple", "magenta", "maroon"}),
    *({"blue", "cyan"}, {"red", "orange"}, {"maroon", "brown"}),
    *({"sun", "flower", "gear"}, {"sun", "star"}, {"apple", "heart"}, {"mushroom", "umbrella"}, {"cat", "rabbit"}),
    *({"airplane", "rocket", "arrow"}, {"mug", "trophy"}, {"bell", "ghost"}, {"snail", "turtle"}, {"tree", "cactus"}),
    *({"tree", "arrow"}, {"rocket", "pencil"}, {"apple", "leaf"}),
)


def distinct_shapes(rng: Rng, count: int, beside: Collection[str] = ()) -> list[str]:
    """Shapes that are unlike each other, and unlike those that they will stand `beside`."""
    return _unmistakable(rng, SHAPE_SET_1, beside)[:count]


def distinct_colors(rng: Rng) -> list[str]:
    """Four or five colours, in random order."""
    return rng.shuffled(_unmistakable(rng, NAMED_COLORS))


def _unmistakable(rng: Rng, names: Iterable[str], beside: Collection[str] = ()) -> list[str]:
    chosen: list[str] = []
    barred = set(beside).union(*(family for family in LOOK_ALIKES if not family.isdisjoint(beside)))
    for name in rng.shuffled(names):
        if name not in barred:
            chosen.append(name)
            barred.update(*(family for family in LOOK_ALIKES if name in family))
    return chosen
