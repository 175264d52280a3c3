"""How many test points are on the same net as ground."""

import math
from collections import Counter
from itertools import count, pairwise

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, only
from trueink.tasks.physics.switch_circuit.content import Branch, Circuit, Part, Sheet
from trueink.tasks.physics.switch_circuit.electrics import merged
from trueink.tasks.physics.switch_circuit.routing import CROSSINGS, WOVEN_LENGTHS, laid_out, routed
from trueink.tasks.physics.switch_circuit.scene import SCENE, Params, tallies

COUNTS = (range(1, 5), range(1, 6), range(2, 8), range(3, 11), range(7, 18))
NETS = (2, 3, 3, 3, 3)
LATTICES = ((9, 7), (12, 9), (15, 12))
TIDINESS = (6, 3, 2)


def propose(rng: Rng, params: Params, grounded: int) -> tuple[Sheet, Operands]:
    """Every net's number of stubs comes from one range, and a chain of resistors links the nets."""
    index = params.level - 1
    sizes = [grounded, *(rng.choice(COUNTS[index]) + 1 for _ in range(NETS[index] - 1))]
    loose = count(len(sizes))
    netlist = [Branch("ground", 0, next(loose))]
    netlist += [Branch("pad", net, next(loose)) for net, size in enumerate(sizes) for _ in range(size)]
    netlist += [Branch("resistor", *nets) for nets in pairwise(rng.shuffled(range(len(sizes))))]
    if params.level in WOVEN_LENGTHS:
        return (laid_out(rng, netlist, params.level),), {}
    return (routed(rng, netlist, LATTICES[index], TIDINESS[index], CROSSINGS[index], drafts=1),), {}


def _ground(circuit: Circuit) -> Part:
    return only(circuit.of_kind("ground"), "ground")


def _grounded(circuit: Circuit, *conducting: str) -> list[Part]:
    nets = {part: b.start for part, b in zip(circuit.parts, merged(circuit.netlist, conducting), strict=True)}
    ground = nets[_ground(circuit)]
    return [pad for pad in circuit.of_kind("pad") if nets[pad] == ground]


def count_grounded(sheet: Sheet) -> Solution:
    (circuit,) = sheet
    ground = _ground(circuit)
    pads = [pad.place for pad in sorted(_grounded(circuit), key=lambda pad: math.dist(pad.middle, ground.middle))]
    others = [pad.place for pad in circuit.of_kind("pad") if pad.place not in pads]
    steps = [
        Step("ground", at=ground.place),
        Step("reached", pads=pads),
        Step("unreached", pads=others, count=len(pads)),
    ]
    return Solution(len(pads), pads, steps)


def _near_ground(sheet: Sheet) -> int:
    ground = _ground(sheet[0])
    return sum(math.dist(pad.middle, ground.middle) < sheet[0].size[1] / 2 for pad in sheet[0].of_kind("pad"))


def _largest_net(sheet: Sheet) -> int:
    return max(Counter(branch.start for branch in sheet[0].netlist if branch.kind == "pad").values())


def _before_any_crossing(sheet: Sheet) -> int:
    (circuit,) = sheet
    return len(_grounded(Circuit(circuit.parts, circuit.uncrossed_wires(), frozenset())))


SAME_NET_COUNT = Task(
    SCENE,
    "How many test points are joined to ground by wire alone?",
    count_grounded,
    answer=Integer(levels=COUNTS),
    annotation="point_set",
    propose=propose,
    shortcuts=(
        Shortcut("every crossing is a junction", lambda sheet: len(_grounded(sheet[0].all_joined()))),
        Shortcut("resistors count as wire", lambda sheet: len(_grounded(sheet[0], "resistor"))),
        Shortcut("stopping at the first crossings", _before_any_crossing),
        Shortcut("those near the ground symbol", _near_ground),
        Shortcut("the largest net", _largest_net),
    ),
    features=tallies,
)
