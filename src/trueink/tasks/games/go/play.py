"""A game of legal moves that capture nothing, between players who like long, thin groups."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from trueink.authoring import Rng
from trueink.tasks.games.boards import DIAGONAL, neighbours
from trueink.tasks.games.go.position import BLACK, EMPTY, OTHER, WHITE, Position, margin

# How often a group may thicken, and how often it branches although its tip could go on.
_THICKENS, _BRANCHES = 0.2, 0.08


@dataclass(eq=False)
class Group:
    """Its player extends it until it has `wanted` stones. An `airy` one shuts in no empty points as it grows."""

    colour: str
    stones: list[int]
    liberties: set[int]
    wanted: int = 0
    airy: bool = False


class Game:
    """No stone is ever put on a `reserved` point, and no group grows onto the margin of a cropped board."""

    def __init__(self, rng: Rng, size: int, open_sides: frozenset[str] = frozenset()) -> None:
        self.rng, self.size, self.open_sides = rng, size, open_sides
        self.beside, self.corners = neighbours(size, size), neighbours(size, size, DIAGONAL)
        self.margin = margin(size, open_sides)
        self.reserved: set[int] = set()
        self.group_at: dict[int, Group] = {}
        self.played = {BLACK: 0, WHITE: 0}

    def position(self, marked: int | None = None) -> Position:
        points = [EMPTY] * self.size**2
        for point, group in self.group_at.items():
            points[point] = group.colour
        return Position(self.size, "".join(points), marked, self.open_sides)

    def play(self, point: int, colour: str) -> bool:
        """Plays there, unless that is not allowed, or would leave any group without a liberty."""
        if point in self.group_at or point in self.reserved:
            return False
        liberties, friends, enemies = set(), [], []
        for near in self.beside[point]:
            group = self.group_at.get(near)
            if group is None:
                liberties.add(near)
            elif group.colour != colour:
                if len(group.liberties) == 1:
                    return False
                enemies.append(group)
            elif group not in friends:
                friends.append(group)
        if not liberties and all(len(friend.liberties) == 1 for friend in friends):
            return False
        joined = friends.pop() if friends else Group(colour, [], set())
        for friend in friends:
            joined.stones += friend.stones
            joined.liberties |= friend.liberties
            self.group_at.update(dict.fromkeys(friend.stones, joined))
        joined.stones.append(point)
        joined.liberties |= liberties
        self.group_at[point] = joined
        for group in (joined, *enemies):
            group.liberties.discard(point)
        self.played[colour] += 1
        return True

    def holds(self, point: int, colour: str) -> bool:
        return point in self.group_at and self.group_at[point].colour == colour

    def friends(self, point: int, colour: str) -> list[Group]:
        """The group of each stone of this colour beside the point."""
        return [group for near in self.beside[point] if (group := self.group_at.get(near)) and group.colour == colour]

    def start(self, point: int, colour: str, wanted: int, *, airy: bool = False) -> Group | None:
        """A new group there, if it would be joined to no other."""
        if point in self.margin or self.friends(point, colour) or not self.play(point, colour):
            return None
        group = self.group_at[point]
        group.wanted, group.airy = wanted, airy
        return group

    def extend(self, group: Group) -> bool:
        """Adds a stone, mostly at the tip. It may touch another group of its colour only at a corner."""
        if len(group.stones) >= group.wanted:
            return False
        chance = self.rng.random
        tip = [point for point in self.beside[group.stones[-1]] if point in group.liberties]
        most_friends = 1 + (chance() < _THICKENS)
        if tip and chance() > _BRANCHES and self._extend_to(group, tip, most_friends):
            return True
        return any(self._extend_to(group, sorted(group.liberties), most) for most in (most_friends, 3))

    def _extend_to(self, group: Group, points: list[int], most_friends: int) -> bool:
        while points:
            point = points.pop(int(self.rng.random() * len(points)))
            friends = self.friends(point, group.colour)
            is_apart = friends.count(group) == len(friends) <= most_friends
            if is_apart and group.airy and self._closes_a_corner(point, group.colour):
                continue
            if is_apart and point not in self.margin and self.play(point, group.colour):
                return True
        return False

    def _closes_a_corner(self, point: int, colour: str) -> bool:
        """Whether a stone there would meet a like one diagonally, with no like stone between them."""
        for corner in self.corners[point]:
            if self.holds(corner, colour):
                across = corner % self.size - point % self.size
                if not (self.holds(point + across, colour) or self.holds(corner - across, colour)):
                    return True
        return False

    def grow(self, groups: Iterable[Group]) -> None:
        """Extends each in turn, until none can go on."""
        growing = list(groups)
        while growing:
            growing = [group for group in growing if self.extend(group)]

    def fill(self, share: float, sizes: Sequence[int]) -> None:
        """Whoever has fewer stones makes a new group, until stones cover this share of the board."""
        free = [point for point in range(self.size**2) if point not in self.group_at]
        self.rng.shuffle(free)
        # A start at the corner of a like stone comes first, as it looks like a link and is none.
        starts = {
            colour: sorted(free, key=lambda point: any(self.holds(corner, colour) for corner in self.corners[point]))
            for colour in OTHER
        }
        while len(self.group_at) < share * (self.size**2 - len(self.margin)):
            colour = BLACK if self.played[BLACK] <= self.played[WHITE] else WHITE
            if not starts[colour]:
                return
            point = starts[colour].pop()
            if point not in self.group_at and (group := self.start(point, colour, self.rng.choice(sizes))):
                self.grow([group])
