"""Grows netlists: a series-parallel network that carries the current, and then loads that carry none."""

from collections.abc import Sequence
from functools import cache
from itertools import count

from trueink.authoring import Rng, require
from trueink.tasks.physics.switch_circuit.content import Branch

MOST_OHMS = 90


@cache
def _parallel_pairs(ohms: int) -> list[tuple[int, int]]:
    """The pairs of whole resistances that make this one in parallel."""
    pairs = [(ohms + d, ohms + ohms**2 // d) for d in range(1, ohms + 1) if ohms**2 % d == 0]
    return [pair for pair in pairs if pair[1] <= MOST_OHMS]


class Network:
    """A battery between nets 0 and 1, and its loads. With `ohms`, they total that, in whole steps."""

    def __init__(self, rng: Rng, kind: str, loads: int, ohms: int = 0, battery: str = "") -> None:
        self._rng, self._kind, self._has_values, self._nets = rng, kind, bool(ohms), count(2)
        self._battery = Branch("battery", 0, 1, battery)
        self._live = self._grown(0, 1, loads, ohms)
        self._others: list[Branch] = []

    @property
    def netlist(self) -> list[Branch]:
        return [self._battery, *self._live, *self._others]

    def _load(self, start: int, end: int, ohms: int) -> Branch:
        return Branch(self._kind, start, end, f"{ohms} Ω" if self._has_values else "")

    def _grown(self, start: int, end: int, loads: int, ohms: int) -> list[Branch]:
        rng, branches = self._rng, [self._load(start, end, ohms)]
        while len(branches) < loads:
            old = branches.pop(rng.randrange(len(branches)))
            whole = old.value if self._has_values else 2
            if _parallel_pairs(whole) and (whole == 1 or rng.chance(0.45)):
                branches += [self._load(old.start, old.end, each) for each in rng.choice(_parallel_pairs(whole))]
            else:
                middle, first = next(self._nets), rng.randrange(1, whole)
                branches += [self._load(old.start, middle, first), self._load(middle, old.end, whole - first)]
        return branches

    def _idle(self, start: int, end: int, loads: int) -> list[Branch]:
        """Their values come from the live loads' own, so that no value tells which are idle."""
        return self._grown(start, end, loads, self._rng.choice(self._live).value) if loads else []

    def insert(self, kind: str, bypassed: int = 0, label: str = "") -> None:
        """Puts a part in series with a live load, and some more loads across that part."""
        old = self._live.pop(self._rng.randrange(len(self._live)))
        (near, far), middle = self._rng.shuffled([old.start, old.end]), next(self._nets)
        self._live.append(old._replace(start=middle, end=far))
        self._others += [Branch(kind, near, middle, label), *self._idle(near, middle, bypassed)]

    def branch_off(self, loads: int, label: str = "") -> None:
        """Puts an open switch, in series with some more loads, across a live load."""
        old = self._rng.choice(self._live)
        near, far = self._rng.shuffled([old.start, old.end])
        middle = next(self._nets) if loads else far
        self._others += [Branch("open", near, middle, label), *self._idle(middle, far, loads)]

    def add_idle(self, causes: Sequence[str], loads: int) -> None:
        """Shares loads among `open` switches, `closed` ones and `wire`s. A switch may get none, so it tells nothing."""
        shorts = [index for index, cause in enumerate(causes) if cause == "wire"]
        require(loads >= len(shorts), "a short has nothing to bypass")
        owners = shorts + self._rng.choices(range(len(causes)), k=loads - len(shorts))
        for index, cause in enumerate(causes):
            if cause == "open":
                self.branch_off(owners.count(index))
            else:
                self.insert(cause, owners.count(index))
