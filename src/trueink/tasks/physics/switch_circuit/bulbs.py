"""How many bulbs are lit."""

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task
from trueink.tasks.physics.switch_circuit.content import Sheet
from trueink.tasks.physics.switch_circuit.electrics import Netlist, currents, misread, wired_to
from trueink.tasks.physics.switch_circuit.networks import Network
from trueink.tasks.physics.switch_circuit.routing import laid_out
from trueink.tasks.physics.switch_circuit.scene import SCENE, Params, tallies
from trueink.tasks.physics.switch_circuit.working import live_places, tracing

BULBS = (3, 5, 8, 11, 20)
LIT = (range(1, 4), range(1, 5), range(1, 7), range(2, 10), range(3, 16))
SWITCHES, SHORTS = (1, 2, 3, 3, 4), (0, 0, 1, 2, 3)


def propose(rng: Rng, params: Params, lit: int) -> tuple[Sheet, Operands]:
    index = params.level - 1
    switches = [*rng.shuffled(["open", "closed"]), *rng.choices(("open", "closed"), k=2)][: SWITCHES[index]]
    network = Network(rng, "bulb", lit)
    network.add_idle(rng.shuffled(switches + ["wire"] * SHORTS[index]), BULBS[index] - lit)
    return (laid_out(rng, network.netlist, params.level),), {}


def count_lit(sheet: Sheet) -> Solution:
    lit = live_places(sheet[0], currents(sheet[0].netlist))
    return Solution(len(lit), lit, [*tracing(sheet[0], lit), Step("lit", count=len(lit))])


def _lit(netlist: Netlist) -> int:
    return sum(map(bool, currents(netlist)))


def _away_from_open_switches(sheet: Sheet) -> int:
    netlist = sheet[0].netlist
    cut = wired_to(netlist, "open")
    return sum(branch.kind == "bulb" and branch not in cut for branch in netlist)


def _not_plainly_shorted(sheet: Sheet) -> int:
    return sum(branch.kind == "bulb" and branch.start != branch.end for branch in sheet[0].netlist)


LIT_BULB_COUNT = Task(
    SCENE,
    "How many bulbs are lit?",
    count_lit,
    answer=Integer(levels=LIT),
    annotation="bbox_set",
    propose=propose,
    shortcuts=(
        Shortcut("counting closed switches", lambda sheet: len(sheet[0].of_kind("closed"))),
        Shortcut("every crossing is a junction", lambda sheet: _lit(sheet[0].all_joined().netlist)),
        Shortcut("open switches conduct", lambda sheet: _lit(misread(sheet[0].netlist, "open", "closed"))),
        Shortcut("closed switches bypass nothing", lambda sheet: _lit(misread(sheet[0].netlist, "closed", "bulb"))),
        Shortcut("all but those wired to an open switch", _away_from_open_switches),
        Shortcut("all but those with a wire across them", _not_plainly_shorted),
    ),
    features=tallies,
)
