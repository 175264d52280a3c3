"""What a scale says of the two shapes that do not cancel on it, and what follows along chains of such links."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from trueink.authoring import require
from trueink.tasks.puzzles.balance_scale.content import Scale


class Link(NamedTuple):
    """One `first` weighs `ratio` times one `second`: exactly if `tilt` is 0, more if it is 1, and less if it is -1."""

    first: str
    second: str
    ratio: Fraction
    tilt: int

    @property
    def mirrored(self) -> "Link":
        return Link(self.second, self.first, 1 / self.ratio, -self.tilt)


class Bound(NamedTuple):
    """At least `ratio` times another shape's weight, or more than that if `strict`, by way of these shapes."""

    ratio: Fraction
    strict: bool
    way: tuple[str, ...]


def link_of(scale: Scale) -> Link:
    """From the shape that pulls most to the left and the one that pulls most to the right."""
    net = scale.net
    require(bool(net) and min(net.values()) < 0 < max(net.values()), "a scale compares no two shapes")
    first, second = max(net, key=net.__getitem__), min(net, key=net.__getitem__)
    return Link(first, second, Fraction(-net[second], net[first]), scale.tilt)


def lighter_than(links: Sequence[Link], shape: str) -> dict[str, Bound]:
    """The shapes that must be lighter, each by the chain that says the most."""
    downhill = [each for link in links for each in (link, link.mirrored) if each.tilt >= 0]

    def chains(bound: Bound) -> Iterator[Bound]:
        for first, second, ratio, tilt in downhill:
            if first == bound.way[-1] and second not in bound.way:
                yield (further := Bound(bound.ratio * ratio, bound.strict or bool(tilt), (*bound.way, second)))
                yield from chains(further)

    bounds = sorted(chains(Bound(Fraction(1), False, (shape,))))
    return {bound.way[-1]: bound for bound in bounds if (bound.ratio, bound.strict) > (Fraction(1), False)}


def is_ordered(links: Sequence[Link], shapes: Sequence[str]) -> bool:
    """Whether every two shapes can be told apart: then no two have the same number of lighter ones."""
    counts = set()
    for shape in shapes:
        if (count := len(lighter_than(links, shape))) in counts:
            return False
        counts.add(count)
    return True
