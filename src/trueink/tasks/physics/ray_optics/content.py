"""What stands on a bench, and where its light goes."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from trueink.authoring import Rng
from trueink.tasks.physics.ray_optics.lattice import Lattice, Node, Ray, lattice_of

OBJECT = "O"


class Beam(NamedTuple):
    """The nodes that it passes, those of them where it bounces, and how it reaches the rim."""

    nodes: list[Node]
    bounces: list[Node]
    end: Ray


@dataclass(frozen=True)
class Bench:
    """`mirrors` gives the slant of each mirror and splitter. `tags` label mirrors, and `points` bare nodes."""

    shape: str
    size: tuple[int, int]
    mirrors: Mapping[Node, int]
    laser: Ray | None = None
    splitters: frozenset[Node] = frozenset()
    targets: frozenset[Node] = frozenset()
    detector: Node | None = None
    tags: Mapping[str, Node] = field(default_factory=dict)
    points: Mapping[str, Node] = field(default_factory=dict)
    # The names of a square grid's lines, from the left and from the top.
    columns: tuple[str, ...] = ()
    rows: tuple[str, ...] = ()

    @property
    def lattice(self) -> Lattice:
        return lattice_of(self.shape, self.size)

    @property
    def source(self) -> Ray:
        assert self.laser, "only a bench with a laser has a beam"
        return self.laser

    def beam(self, start: Ray | None = None) -> Beam:
        """From the laser or another ray on the rim, with every splitter taken for a mirror."""
        lattice, (node, heading) = self.lattice, start or self.source
        nodes, bounces = [], []
        while (node := lattice.step(node, heading)) in lattice.inside:
            nodes.append(node)
            if node in self.mirrors:
                heading = lattice.reflected(heading, self.mirrors[node])
                bounces.append(node)
        return Beam(nodes, bounces, (node, heading))

    def branches(self) -> list[list[Node]]:
        """The nodes of the laser's beam, and then of each that goes straight on from a splitter.

        Each begins where it starts, and ends on the rim or where light has gone the same way before.
        """
        lattice, starts, gone = self.lattice, [self.source], set[Ray]()
        branches = []
        for node, heading in starts:
            branch = [node]
            while (node, heading) not in gone:
                gone.add((node, heading))
                branch.append(node := lattice.step(node, heading))
                if node not in lattice.inside:
                    break
                if node in self.splitters:
                    starts.append((node, heading))
                if node in self.mirrors:
                    heading = lattice.reflected(heading, self.mirrors[node])
            if len(branch) > 1:
                branches.append(branch)
        return branches

    def lit(self) -> set[Node]:
        return {node for branch in self.branches() for node in branch}

    def with_turned(self, mirror: Node, times: int = 1) -> "Bench":
        return replace(self, mirrors={**self.mirrors, mirror: self.lattice.turned(self.mirrors[mirror], times)})


def place(node: Node) -> str:
    return f"node-{node[0]}_{node[1]}"


def places(nodes: Iterable[Node]) -> list[str]:
    return [place(node) for node in nodes]


def rerouted(bench: Bench, rng: Rng) -> Iterator[Bench]:
    """A mirror in the light is turned. If none will do, the laser moves."""
    for mirror in rng.shuffled(sorted(bench.lit().intersection(bench.mirrors))):
        for times in range(1, len(bench.lattice.slants)):
            yield bench.with_turned(mirror, times)
    for laser in rng.shuffled(bench.lattice.entries):
        yield replace(bench, laser=laser)
