"""What the nets, the cards and the board hold."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from trueink.authoring import Step
from trueink.kit.cubes import DIRECTIONS, Cell
from trueink.tasks.puzzles.cube_net.folding import Frame, Square, folded

LETTERS = "ABCDEF"
SIDES = dict(zip(DIRECTIONS, ("front", "right", "top", "back", "left", "bottom"), strict=True))
# A cube's front, right and top: each one's mark, and the way that the mark points in space.
CubeView = tuple[tuple[str, Cell], ...]


@dataclass(frozen=True)
class Net:
    """`letters` are on squares, and `corner_letters` on corners. A `pointer` stands by the edge that it points at.

    `marks` gives a square's mark and its heading.
    """

    squares: tuple[Square, ...]
    letters: Mapping[str, Square] = field(default_factory=dict)
    corner_letters: Mapping[str, Square] = field(default_factory=dict)
    pointers: Mapping[Square, int] = field(default_factory=dict)
    marks: Mapping[Square, tuple[str, int]] = field(default_factory=dict)

    def letter_on(self, square: Square) -> str:
        return next(letter for letter, place in self.letters.items() if place == square)

    def faces(self, front: Square | None = None) -> dict[Square, Frame]:
        """The frames of the squares that bear a letter or a mark."""
        printed = {*self.letters.values(), *self.marks}
        return {square: frame for square, frame in folded(self.squares, front).items() if square in printed}


@dataclass(frozen=True)
class Page:
    """Nets, with the letter `ringed` in the first. Beside one net stand `cubes` on cards, or a `path` on a board.

    `board` is the board's side, and `tilt` how far a net may lean, in degrees.
    """

    nets: tuple[Net, ...]
    ringed: str = ""
    cubes: Mapping[str, CubeView] = field(default_factory=dict)
    path: tuple[Square, ...] = ()
    board: int = 0
    tilt: int = 0


def shown(page: Page) -> Page:
    return replace(page, tilt=0)


def square_name(number: int, square: Square) -> str:
    return f"square-{number}-{square[0]}-{square[1]}"


def folding_step(net: Net, number: int, front: Square) -> Step:
    """Where the other squares go, if this one is held at the front."""

    def named(square: Square) -> Step:
        if square in net.letters.values():
            return Step("lettered", letter=net.letter_on(square), at=square_name(number, square))
        return Step("unlettered", at=square_name(number, square))

    _, *others = folded(net.squares, front).items()
    moves = [Step("goes", square=named(square), side=SIDES[frame.out]) for square, frame in others]
    return Step("fold", front=named(front), moves=moves)
