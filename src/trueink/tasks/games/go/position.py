"""A Go position, and what the rules say of it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from trueink.authoring import Rng
from trueink.kit.graphs import components, fewest_steps
from trueink.tasks.games.boards import DIAGONAL, STRAIGHT, Offset, neighbours

EMPTY, BLACK, WHITE = ".", "b", "w"
OTHER = {BLACK: WHITE, WHITE: BLACK}
PLAYERS = {"Black": BLACK, "White": WHITE}
NAMES = {BLACK: "black", WHITE: "white"}
ALL_ROUND = STRAIGHT + DIAGONAL


@dataclass(frozen=True)
class Position:
    """`points` has what stands on each point, in reading order.

    `marked` is a stone with a triangle, or an empty point with an X. A cropped board goes on beyond its `open_sides`.
    """

    size: int
    points: str
    marked: int | None = None
    open_sides: frozenset[str] = frozenset()

    @property
    def mark(self) -> int:
        assert self.marked is not None
        return self.marked

    def with_point(self, point: int, what: str) -> "Position":
        return replace(self, points=self.points[:point] + what + self.points[point + 1 :])

    def group(self, point: int, offsets: tuple[Offset, ...] = STRAIGHT) -> list[int]:
        """The like points that are joined to this one, the nearest first. Those of an empty point are its region."""
        beside, points = neighbours(self.size, self.size, offsets), self.points
        return list(fewest_steps(point, lambda at: [n for n in beside[at] if points[n] == points[at]]).distance)

    def groups(self, among: Iterable[int], offsets: tuple[Offset, ...] = STRAIGHT) -> list[list[int]]:
        beside, points = neighbours(self.size, self.size, offsets), self.points
        return components(among, lambda at: [n for n in beside[at] if points[n] == points[at]])

    def holding(self, what: str) -> list[int]:
        return [point for point, there in enumerate(self.points) if there == what]

    def touching(self, group: Iterable[int], what: str, offsets: tuple[Offset, ...] = STRAIGHT) -> list[int]:
        """The points beside these that hold `what`, in reading order."""
        beside = neighbours(self.size, self.size, offsets)
        return sorted({n for point in group for n in beside[point] if self.points[n] == what})

    def extent(self, group: Iterable[int]) -> tuple[int, int]:
        rows, columns = zip(*(divmod(point, self.size) for point in group), strict=True)
        return max(columns) - min(columns) + 1, max(rows) - min(rows) + 1


def margin(size: int, open_sides: Iterable[str]) -> set[int]:
    """The last line on each open side. What a stone there is joined to cannot be seen."""
    last = size * (size - 1)
    lines = {
        "top": range(size),
        "bottom": range(last, last + size),
        "left": range(0, last + 1, size),
        "right": range(size - 1, last + size, size),
    }
    return {point for side in open_sides for point in lines[side]}


def with_a_stone_changed(position: Position, rng: Rng) -> Iterator[Position]:
    """Legal positions with one stone more or less."""
    size = position.size
    free = set(range(size * size)) - margin(size, position.open_sides) - {position.marked}
    for point in rng.shuffled(sorted(free)):
        for what in rng.shuffled(OTHER) if position.points[point] == EMPTY else [EMPTY]:
            changed = position.with_point(point, what)
            near = [at for at in (point, *neighbours(size, size)[point]) if changed.points[at] != EMPTY]
            if all(changed.touching(group, EMPTY) for group in changed.groups(near)):
                yield changed
