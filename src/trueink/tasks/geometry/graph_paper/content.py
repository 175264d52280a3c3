"""A sheet of graph paper, and what is drawn on its nodes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal, NamedTuple

from trueink.authoring import Rng
from trueink.picture import Point
from trueink.tasks.geometry.graph_paper.lattices import LATTICES, Lattice, Node, minus

WIDTH_PX, HEIGHT_PX = 960, 780
# Letters that fit a small disc and that nothing else resembles. P is kept for a lone point.
LETTERS = "ABCDEFGHKLNRSTUVXY"

# An outline is a bare polygon, a tile a faintly tinted one, and a model a strongly coloured one.
# A curve is an arrow that bends smoothly towards its corners.
Kind = Literal["outline", "tile", "model", "segment", "arrow", "curve"]
OPEN_KINDS = ("segment", "arrow", "curve")


@dataclass(frozen=True)
class Paper:
    """The origin is the bottom left corner of the ruling, and `pitch` is the pixels of a step."""

    ruling: str
    pitch: int

    @property
    def lattice(self) -> Lattice:
        return LATTICES[self.ruling]

    @property
    def columns(self) -> int:
        return WIDTH_PX // self.pitch

    @property
    def rows(self) -> int:
        return int(HEIGHT_PX / self.pitch / self.lattice.rise)

    @property
    def is_crowded(self) -> bool:
        """Whether letters on neighbouring nodes would overlap. Such paper holds many more corners, and short edges."""
        return self.pitch < 24

    def keeps_clear(self, node: Node, letters: Iterable[Node]) -> bool:
        """Whether a letter or an arrowhead on the node would keep clear of these letters."""
        return not self.is_crowded or all(self.lattice.squared(minus(node, other)) > 2 for other in letters)

    def holds(self, node: Node) -> bool:
        """Whether the node keeps a step from the edge."""
        return 1 <= node[0] + node[1] * self.lattice.skew / 2 <= self.columns - 1 and 1 <= node[1] < self.rows

    def anywhere(self, rng: Rng) -> Node:
        row = 1 + int(rng.random() * (self.rows - 1))
        return 1 + int(rng.random() * (self.columns - 1)) - row * self.lattice.skew // 2, row


class Shape(NamedTuple):
    corners: tuple[Node, ...]
    kind: Kind


@dataclass(frozen=True)
class Sheet:
    """Shapes and pegs are sorted, and each label is on a node. A `numbered` sheet has coordinates along two edges."""

    paper: Paper
    shapes: tuple[Shape, ...]
    labels: Mapping[str, Node] = field(default_factory=dict)
    pegs: tuple[Node, ...] = ()
    numbered: bool = False

    def corners_from(self, letter: str) -> tuple[Node, ...]:
        """The corners of the shape that this letter stands on, beginning there."""
        node = self.labels[letter]
        [corners] = [shape.corners for shape in self.shapes if node in shape.corners]
        return corners[corners.index(node) :] + corners[: corners.index(node)]

    def with_node_moved(self, old: Node, new: Node) -> "Sheet":
        shapes = (Shape(tuple(new if at == old else at for at in corners), kind) for corners, kind in self.shapes)
        labels = {letter: new if at == old else at for letter, at in self.labels.items()}
        return replace(self, shapes=tuple(sorted(shapes)), labels=labels)


def midpoints(corners: Iterable[Node]) -> list[Point]:
    """Those of the sides of an open line, which its curve passes through."""
    return [((x + u) / 2, (y + v) / 2) for (x, y), (u, v) in pairwise(corners)]


def place(kind: str, node: Point) -> str:
    """The name of a point, in the lattice's own coordinates."""
    return f"{kind}-{node[0]:g},{node[1]:g}"
