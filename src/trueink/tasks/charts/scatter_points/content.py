"""A scatter plot as plain data. Positions are places: see `xy_frames`."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from trueink.authoring import Rng
from trueink.picture import Point
from trueink.tasks.charts.xy_frames import Ruler

CHANNELS = ("colour", "shape", "size")


class Key(NamedTuple):
    """What one of the `CHANNELS` stands for."""

    title: str
    names: tuple[str, ...]


class Tag(NamedTuple):
    """A point's label, and where its leader line meets the top or the right of the frame.

    The line is a chain of cubic curves from there to the point, and `bends` are all its controls between the two.
    """

    text: str
    x: float
    y: float
    bends: tuple[Point, ...]


class Dot(NamedTuple):
    """`kinds` has its name in each key."""

    x: float
    y: float
    kinds: tuple[str, ...]
    tag: Tag | None = None

    @property
    def id(self) -> str:
        return f"point-{round(self.x * 100)}-{round(self.y * 100)}"


class Trend(NamedTuple):
    """The line of one colour, by its heights at the left and the right of the frame."""

    name: str
    left: float
    right: float

    def height(self, share: float) -> float:
        return self.left + share * (self.right - self.left)


@dataclass(frozen=True)
class Scatter:
    """`keys` follow `CHANNELS`, as far as they go. `dots` and `trends` are sorted."""

    title: str
    x: Ruler
    y: Ruler
    keys: tuple[Key, ...]
    dots: tuple[Dot, ...] = ()
    trends: tuple[Trend, ...] = ()

    def with_dots(self, dots: Collection[Dot]) -> "Scatter":
        return replace(self, dots=tuple(sorted(dots)))

    def marked(self, wanted: Collection[str], barred: Collection[str] = ()) -> list[Dot]:
        """The points that are of all the `wanted` kinds, and of none that is `barred`."""
        needed, unwanted = set(wanted), set(barred)
        return [dot for dot in self.dots if needed.issubset(dot.kinds) and unwanted.isdisjoint(dot.kinds)]

    def groups(self, wanted: Collection[str] = (), by: slice = slice(None)) -> dict[tuple[str, ...], list[Dot]]:
        """The points of the `wanted` kinds, grouped `by` some of their kinds."""
        groups = defaultdict(list)
        for dot in self.marked(wanted):
            groups[dot.kinds[by]].append(dot)
        return dict(sorted(groups.items()))

    @property
    def labelled(self) -> dict[str, Dot]:
        return {dot.tag.text: dot for dot in self.dots if dot.tag}


def group_name(kinds: Collection[str]) -> str:
    return " / ".join(kinds)


def edits(plot: Scatter, rng: Rng) -> Iterator[Scatter]:
    """One point takes another colour or shape or, if it is alone in its key, is taken away."""
    for dot in rng.shuffled(plot.dots):
        rest = [other for other in plot.dots if other != dot]
        channel = rng.randrange(min(2, len(plot.keys)))
        if names := [name for name in plot.keys[channel].names if name not in dot.kinds]:
            rest.append(dot._replace(kinds=(*dot.kinds[:channel], rng.choice(names), *dot.kinds[channel + 1 :])))
        yield plot.with_dots(rest)
