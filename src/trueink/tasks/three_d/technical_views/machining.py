"""Draws cuts at random, and fits them into a block."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from trueink.authoring import Reject, Rng
from trueink.tasks.three_d.technical_views.parts import AXES, Cut, Part, Size, Span, Stroke, can_be_cut, trace

_TRIES = 60


def _inner(rng: Rng, length: int, end: int) -> Span:
    low = rng.randint(1, end - length - 1)
    return low, low + length


def _from_a_face(rng: Rng, depth: int, end: int) -> Span:
    return (0, depth) if rng.chance(0.5) else (end - depth, end)


def hole(rng: Rng, size: Size, axis: int, depth: int, diameter: int = 1) -> Cut:
    spans = (_from_a_face(rng, depth, end) if at == axis else _inner(rng, diameter, end) for at, end in enumerate(size))
    return Cut(tuple(spans), axis)


def pocket(rng: Rng, size: Size, axis: int) -> Cut:
    """A box that opens on one face."""
    inner = Cut(tuple(_inner(rng, rng.randint(1, min(4, end - 3)), end) for end in size))
    return inner.with_span(axis, _from_a_face(rng, rng.randint(1, min(5, size[axis] - 2)), size[axis]))


def deep_pocket(rng: Rng, size: Size) -> Cut:
    """A narrow box that opens on one face, and may reach the middle of a large block."""
    axis = rng.randrange(3)
    inner = Cut(tuple(_inner(rng, rng.randint(1, 3), end) for end in size))
    return inner.with_span(axis, _from_a_face(rng, rng.randint(1, 6), size[axis]))


def box_cut(rng: Rng, size: Size) -> Cut:
    """A pocket, a window, a slot, a step or a notch."""
    first, second, third = rng.shuffled(range(3))
    cut = pocket(rng, size, first)
    if rng.chance(0.35):
        cut = cut.with_span(second, _from_a_face(rng, cut.lengths[second], size[second]))
    if rng.chance(0.3):
        axis = rng.choice((first, third, third))
        cut = cut.with_span(axis, (0, size[axis]))
    return cut


def slot(rng: Rng, size: Size) -> Cut:
    """A slot or a step right across a face, which gives the block a profile."""
    first, second, third = rng.shuffled(range(3))
    cut = pocket(rng, size, first).with_span(first, _from_a_face(rng, rng.randint(1, 2), size[first]))
    if rng.chance(0.5):
        cut = cut.with_span(second, _from_a_face(rng, cut.lengths[second], size[second]))
    return cut.with_span(third, (0, size[third]))


def recess(rng: Rng, size: Size, axis: int, wide: bool = True) -> Cut:
    """A hole or a pocket, which leaves every outline as it is."""
    if rng.chance(0.3):
        return pocket(rng, size, axis)
    diameter = 3 if wide and rng.chance(0.25) else 1
    return hole(rng, size, axis, rng.randint(2, size[axis]), diameter)


def nudged(size: Size, cut: Cut, axis: int) -> list[Cut]:
    """The cut a square deeper or shallower along an axis that it opens on, or else moved a square along it."""
    low, high = cut.spans[axis]
    spans = [(low + step * (low > 0), high + step * (high < size[axis])) for step in (-1, 1)]
    if (low, high) == (0, size[axis]):
        spans = [(1, high), (0, high - 1)]
    elif low > 0 and high < size[axis]:
        spans = [(start, end) for start, end in spans if start > 0 and end < size[axis]]
    return [other for span in spans if can_be_cut(size, other := cut.with_span(axis, span))]


def tweaks(part: Part, rng: Rng) -> Iterator[Part]:
    """One cut is nudged."""
    for cut, axis in rng.shuffled((cut, axis) for cut in part.cuts for axis in range(3)):
        rest = [other for other in part.cuts if other != cut]
        for changed in nudged(part.size, cut, axis):
            if all(changed.is_apart_from(other) for other in rest):
                yield part.with_cuts([*rest, changed])


class Workpiece:
    """A block that is being cut. A new cut may share strokes with earlier ones in at most `masked` views."""

    def __init__(self, size: Size, masked: int = 0) -> None:
        self.size, self._masked = size, masked
        self._cuts: list[Cut] = []
        self._strokes: dict[str, set[Stroke]] = {view: set() for view in AXES}

    @property
    def part(self) -> Part:
        return Part(self.size).with_cuts(self._cuts)

    def add(self, make: Callable[[], Cut]) -> Cut:
        return self.reserve(lambda: [make()])[0]

    def reserve(self, make: Callable[[], Sequence[Cut]]) -> Sequence[Cut]:
        """Room for the first non-empty set of alternatives that all fit."""
        for _ in range(_TRIES):
            if (cuts := make()) and self._are_apart(cuts) and all(map(self._is_plain, cuts)):
                self._cuts += cuts
                for cut in cuts:
                    for view, strokes in self._strokes.items():
                        strokes.update(*trace(self.size, cut, view))
                return cuts
        raise Reject("there is no room for another cut")

    def _are_apart(self, cuts: Iterable[Cut]) -> bool:
        return all(cut.is_apart_from(other) for cut in cuts for other in self._cuts)

    def _is_plain(self, cut: Cut) -> bool:
        shared = 0
        for view, strokes in self._strokes.items():
            if not all(map(strokes.isdisjoint, trace(self.size, cut, view))):
                shared += 1
                if shared > self._masked or cut.bore == AXES[view][2]:  # No circle lies on another.
                    return False
        return True
