"""The resistance that the battery sees, and the current in one branch."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction

from trueink.authoring import Number, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.physics.switch_circuit.content import Sheet, edits
from trueink.tasks.physics.switch_circuit.electrics import (
    Netlist,
    battery_of,
    misread,
    solved,
    total_resistance,
    wired_to,
)
from trueink.tasks.physics.switch_circuit.networks import Network
from trueink.tasks.physics.switch_circuit.routing import laid_out
from trueink.tasks.physics.switch_circuit.scene import SCENE, Params, tallies
from trueink.tasks.physics.switch_circuit.working import live_places, reduction, tracing

TOTALS, VOLTS = range(4, 41), range(5, 49)
LIVE = (2, 3, 5, 7, 13)
SWITCHES, SHORTS = (0, 1, 2, 2, 2), (0, 0, 1, 1, 2)
LEAST_MILLIAMPS = 40
_EASY_SHARES = (Fraction(1), Fraction(1, 2))


def _network(rng: Rng, level: int, ohms: int) -> Network:
    index = level - 1
    network = Network(rng, "resistor", LIVE[index], ohms, f"{rng.choice(VOLTS)} V")
    causes = rng.shuffled(["open", "closed"])[: SWITCHES[index]] + ["wire"] * SHORTS[index]
    # Each cause idles a resistor, so that none can be overlooked for free.
    for cause in rng.shuffled(causes):
        network.add_idle([cause], 1)
    return network


def propose_total(rng: Rng, params: Params, ohms: int) -> tuple[Sheet, Operands]:
    return (laid_out(rng, _network(rng, params.level, ohms).netlist, params.level),), {}


def propose_ammeter(rng: Rng, params: Params, aim: float) -> tuple[Sheet, Operands]:
    network = _network(rng, params.level, rng.choice(TOTALS))
    network.insert("ammeter")
    state = solved(network.netlist)
    require(_in_milliamps(state.metered) >= LEAST_MILLIAMPS, "the current is too small")
    is_easy = state.metered / state.supplied in _EASY_SHARES
    require(params.level < 3 or not is_easy, "the ammeter's share is easy to guess")
    return (laid_out(rng, network.netlist, params.level),), {}


def _ohms(netlist: Netlist) -> float:
    return round(float(total_resistance(netlist)), 2)


def _in_milliamps(amperes: Fraction) -> float:
    return round(float(1000 * amperes), 1)


def _milliamps(netlist: Netlist) -> float:
    return _in_milliamps(solved(netlist).metered)


def _supplied(netlist: Netlist) -> float:
    return _in_milliamps(solved(netlist).supplied)


def find_total(sheet: Sheet) -> Solution:
    (circuit,) = sheet
    state = solved(circuit.netlist)
    live, ohms = live_places(circuit, state.flows), round(float(state.ohms), 2)
    return Solution(ohms, live, [*tracing(circuit, live), *reduction(circuit, live), Step("total", ohms=ohms)])


def read_ammeter(sheet: Sheet) -> Solution:
    (circuit,) = sheet
    state = solved(circuit.netlist)
    live, metered, supplied = live_places(circuit, state.flows), state.metered, state.supplied
    milliamps, volts = _in_milliamps(metered), battery_of(circuit.netlist).value
    require(milliamps >= LEAST_MILLIAMPS, "the current is too small")
    ohms, share = str(volts / supplied), str(metered / supplied)
    last = Step("meter", volts=volts, ohms=ohms, supplied=_in_milliamps(supplied), share=share, reading=milliamps)
    return Solution(milliamps, live, [*tracing(circuit, live), *reduction(circuit, live), last])


def _edits(sheet: Sheet, rng: Rng) -> Iterator[Sheet]:
    yield from edits(sheet, rng)
    for part in rng.shuffled(sheet[0].of_kind("resistor")):
        for ohms in rng.sample(TOTALS, 3):
            yield (sheet[0].changed([part], [part._replace(label=f"{ohms} Ω")]),)


def _values(sheet: Sheet) -> list[int]:
    return [branch.value for branch in sheet[0].netlist if branch.kind == "resistor"]


def _side_by_side(sheet: Sheet) -> float:
    """Resistors that stand abreast are taken to be in parallel, and such groups in series."""
    abreast: dict[tuple[bool, float], Fraction] = defaultdict(Fraction)
    for part, ohms in zip(sheet[0].of_kind("resistor"), _values(sheet), strict=True):
        abreast[part.is_level, part.middle[not part.is_level]] += Fraction(1, ohms)
    return float(sum(1 / conductance for conductance in abreast.values()))


def _misreadings(measure: Callable[[Netlist], float]) -> tuple[Shortcut, ...]:
    return (
        Shortcut("every crossing is a junction", lambda sheet: measure(sheet[0].all_joined().netlist)),
        Shortcut("open switches conduct", lambda sheet: measure(misread(sheet[0].netlist, "open", "closed"))),
        Shortcut("closed switches are open", lambda sheet: measure(misread(sheet[0].netlist, "closed", "open"))),
    )


def _through(sheet: Sheet, ohms: float) -> float:
    return 1000 * battery_of(sheet[0].netlist).value / ohms


def _through_a_neighbour(sheet: Sheet) -> set[float]:
    beside = wired_to(sheet[0].netlist, "ammeter")
    return {_through(sheet, branch.value) for branch in beside if branch.kind == "resistor"}


TOTAL_RESISTANCE_VALUE = Task(
    SCENE,
    "What is the total resistance across the battery?",
    find_total,
    answer=Number(TOTALS, tolerance=0.06, unit="ohms"),
    annotation="bbox_set",
    propose=propose_total,
    edits=_edits,
    shortcuts=(
        *_misreadings(_ohms),
        Shortcut("side by side means parallel", _side_by_side),
        Shortcut("all in series", lambda sheet: sum(_values(sheet))),
        Shortcut("all in parallel", lambda sheet: round(1 / sum(1 / ohms for ohms in _values(sheet)))),
    ),
    features=tallies,
)

AMMETER_VALUE = Task(
    SCENE,
    "What current does the ammeter show?",
    read_ammeter,
    answer=Number(tolerance=1, unit="mA", among=200),
    annotation="bbox_set",
    propose=propose_ammeter,
    edits=_edits,
    shortcuts=(
        *_misreadings(_milliamps),
        Shortcut("the battery's whole current", lambda sheet: _supplied(sheet[0].netlist)),
        Shortcut("half the battery's current", lambda sheet: _supplied(sheet[0].netlist) / 2),
        Shortcut("a third of the battery's current", lambda sheet: _supplied(sheet[0].netlist) / 3),
        Shortcut("side by side means parallel", lambda sheet: _through(sheet, _side_by_side(sheet))),
        Shortcut("the whole voltage across the next resistor", _through_a_neighbour),
    ),
    features=lambda sheet: [*tallies(sheet), battery_of(sheet[0].netlist).value],
)
