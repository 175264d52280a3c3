"""Lays mirrors along beams as they travel, and then as thickly everywhere else."""

from copy import copy

from trueink.authoring import Rng, require
from trueink.tasks.physics.ray_optics.content import Bench
from trueink.tasks.physics.ray_optics.lattice import Lattice, Node, Ray

# The share of nodes that hold a mirror.
_DENSITY = 0.32


class Laying:
    def __init__(self, rng: Rng, lattice: Lattice) -> None:
        self._rng, self._lattice = rng, lattice
        self.laser = rng.choice(lattice.entries)
        self.mirrors: dict[Node, int] = {}
        self._passed: set[Node] = set()

    def lay(self, start: Ray, bounces: int) -> int:
        """Adds mirrors until this beam has bounced so often, and gives how often it has when it leaves the grid."""
        lattice, (node, heading), made = self._lattice, start, 0
        while (node := lattice.step(node, heading)) in lattice.inside:
            is_wanted = made < bounces and node not in self._passed
            if is_wanted and (self._rng.chance(_DENSITY) or not self._goes_on(node, heading)):
                slants = [slant for slant in lattice.slants if not lattice.is_square_on(heading, slant)]
                onward = [slant for slant in slants if self._goes_on(node, lattice.reflected(heading, slant))]
                self.mirrors[node] = self._rng.choice(onward if onward and made + 1 < bounces else slants)
            self._passed.add(node)
            if node in self.mirrors:
                require(not lattice.is_square_on(heading, self.mirrors[node]), "a beam is sent straight back")
                heading, made = lattice.reflected(heading, self.mirrors[node]), made + 1
            # A beam that starts inside the grid may run in a loop.
            require((node, heading) != start, "a beam never leaves")
        return made

    def copy(self) -> "Laying":
        """On which a beam may be tried, and given up."""
        other = copy(self)
        other.mirrors, other._passed = dict(self.mirrors), set(self._passed)
        return other

    def bench(self) -> Bench:
        """With the mirrors so far."""
        return Bench(self._lattice.shape, self._lattice.size, dict(self.mirrors), self.laser)

    def filled(self) -> Bench:
        """With decoys off the beams, up to a number that owes nothing to the beams' length."""
        free = [node for node in self._lattice.inner if node not in self._passed]
        missing = round(_DENSITY * len(self._lattice.inner)) - len(self.mirrors)
        require(0 <= missing <= len(free), "the beams leave no room for decoys")
        self.mirrors |= {node: self._rng.choice(self._lattice.slants) for node in self._rng.sample(free, missing)}
        return self.bench()

    def _goes_on(self, node: Node, heading: int) -> bool:
        """Whether a beam that leaves the node this way reaches a node where a mirror may still be put."""
        ahead = self._lattice.step(node, heading)
        while ahead in self._passed:
            if ahead in self.mirrors:
                if self._lattice.is_square_on(heading, self.mirrors[ahead]):
                    return False
                heading = self._lattice.reflected(heading, self.mirrors[ahead])
            ahead = self._lattice.step(ahead, heading)
        return ahead in self._lattice.inside
