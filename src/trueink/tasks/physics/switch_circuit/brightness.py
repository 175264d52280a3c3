"""Which bulb gets brighter, or dimmer, when a switch is flipped."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import chain

from trueink.authoring import Letter, Operands, Rng, Shortcut, Solution, Step, Task, least, most, only, require
from trueink.tasks.physics.switch_circuit.content import (
    OTHER_STATE,
    Circuit,
    Part,
    Sheet,
    with_a_part_moved,
    with_parts_exchanged,
)
from trueink.tasks.physics.switch_circuit.electrics import Netlist, currents, misread, wired_to
from trueink.tasks.physics.switch_circuit.networks import Network
from trueink.tasks.physics.switch_circuit.routing import laid_out
from trueink.tasks.physics.switch_circuit.scene import SCENE, Params
from trueink.tasks.physics.switch_circuit.working import live_places, reduction, tracing

LETTERS = ("ABC", "ABCD", "ABCDE", "ABCDEF", "ABCDEF")
LIVE, SHORTS = (4, 5, 8, 10, 17), (0, 0, 1, 1, 2)
# A tidy layout would set the odd bulb apart, so up to here the options are placed with no regard to their wiring.
LAST_TIDY_LEVEL = 2
SIGNS = {"brighter": 1, "dimmer": -1}


def propose(rng: Rng, params: Params, letter: str) -> tuple[Sheet, Operands]:
    """The answer is lit both before and after, so it is never just a bulb that the switch turns on or off."""
    index = params.level - 1
    network = Network(rng, "bulb", LIVE[index])
    network.add_idle(["wire"] * SHORTS[index], SHORTS[index])
    network.branch_off(rng.randint(0, 1) if index else 0, "S")
    was_open, was_closed = network.netlist, misread(network.netlist, "open", "closed")
    netlist, flipped = rng.shuffled([was_open, was_closed])
    change = rng.choice(sorted(SIGNS))
    flows = list(enumerate(zip(currents(netlist), currents(flipped), strict=True)))
    fitting = [n for n, (before, after) in flows if SIGNS[change] * (after - before) > 0 and before and after]
    others = [n for n, (before, after) in flows if SIGNS[change] * (after - before) <= 0 and netlist[n].kind == "bulb"]
    rest = [each for each in LETTERS[index] if each != letter]
    require(bool(fitting) and len(others) >= len(rest), "too few bulbs change in each way")
    labels = {rng.choice(fitting): letter, **dict(zip(rng.sample(others, len(rest)), rest, strict=True))}
    lettered = [branch._replace(label=labels.get(n, branch.label)) for n, branch in enumerate(netlist)]
    aloof = sorted(labels) if params.level <= LAST_TIDY_LEVEL else []
    return (laid_out(rng, lettered, params.level, aloof),), {"change": change}


def _switch(circuit: Circuit) -> Part:
    return only(circuit.of_kind(*OTHER_STATE), "switch")


def _flipped(circuit: Circuit) -> Circuit:
    return circuit.flipped(_switch(circuit))


def _options(circuit: Circuit) -> dict[str, Part]:
    return dict(sorted((part.label, part) for part in circuit.of_kind("bulb") if part.label))


def _flows(netlist: Netlist) -> dict[str, Fraction]:
    pairs = zip(netlist, currents(netlist), strict=True)
    return dict(sorted((branch.label, flow) for branch, flow in pairs if branch.kind == "bulb" and branch.label))


def _changing(circuit: Circuit, change: str) -> set[str]:
    before, after = _flows(circuit.netlist), _flows(_flipped(circuit).netlist)
    return {letter for letter in before if SIGNS[change] * (after[letter] - before[letter]) > 0}


def find_bulb(sheet: Sheet, change: str) -> Solution:
    (circuit,) = sheet
    letter = only(_changing(circuit, change), f"bulb that gets {change}")
    steps = []
    for key, state in (("before", circuit), ("after", _flipped(circuit))):
        live = live_places(state, currents(state.netlist))
        flows = [f"{name} = {flow}" for name, flow in _flows(state.netlist).items()]
        steps += [Step(key), *tracing(state, live), *reduction(state, live), Step("flows", flows=flows)]
    places = {name: part.place for name, part in _options(circuit).items()}
    return Solution(letter, places[letter], [*steps, Step("changed", letter=letter, way=change)], options=places)


def _edits(sheet: Sheet, rng: Rng) -> Iterator[Sheet]:
    """The switch is flipped, or changes places with one other part or with two in turn, or both."""
    (circuit,) = sheet

    def exchanges(old: Circuit) -> Iterator[Circuit]:
        return (new for new in with_parts_exchanged(old, rng) if _switch(new) != _switch(old))

    twice = (second for first in exchanges(circuit) for second in exchanges(first))
    for changed in chain([circuit], exchanges(circuit), twice, with_a_part_moved(circuit, rng)):
        yield from ((changed,), (_flipped(changed),))


def _gaps(sheet: Sheet) -> dict[str, float]:
    return {name: math.dist(part.middle, _switch(sheet[0]).middle) for name, part in _options(sheet[0]).items()}


def _wired_to(sheet: Sheet, *kinds: str) -> set[str]:
    return {branch.label for branch in wired_to(sheet[0].netlist, *kinds) if branch.kind == "bulb" and branch.label}


def _on_the_smallest_nets(sheet: Sheet) -> set[str]:
    netlist = sheet[0].netlist
    parts = Counter(net for branch in netlist for net in (branch.start, branch.end))
    return least({b.label: parts[b.start] + parts[b.end] for b in netlist if b.kind == "bulb" and b.label})


def _by_the_total(clue: Callable[[Sheet], set[str]]) -> Callable[[Sheet, str], set[str]]:
    """The bulbs that a clue gives are taken to follow the total current, and the others to go against it."""

    def guess(sheet: Sheet, change: str) -> set[str]:
        follows = (_switch(sheet[0]).kind == "open") == (change == "brighter")
        return clue(sheet) if follows else set(_options(sheet[0])) - clue(sheet)

    return guess


def _features(sheet: Sheet) -> dict[str, list[float]]:
    return {name: [*part.middle, part.is_level] for name, part in _options(sheet[0]).items()}


BULB_BRIGHTNESS_CHANGE_LABEL = Task(
    SCENE,
    "Which lettered bulb gets brighter, or dimmer, when the switch is flipped?",
    find_bulb,
    answer=Letter(levels=LETTERS),
    annotation="bbox",
    propose=propose,
    edits=_edits,
    shortcuts=(
        Shortcut("every crossing is a junction", lambda sheet, change: _changing(sheet[0].all_joined(), change)),
        Shortcut("nearest to the switch", lambda sheet: least(_gaps(sheet))),
        Shortcut("farthest from the switch", lambda sheet: most(_gaps(sheet))),
        Shortcut("wired to the switch", lambda sheet: _wired_to(sheet, *OTHER_STATE)),
        Shortcut("the bulb whose nets join the fewest parts", _on_the_smallest_nets),
        Shortcut("the brightest now", lambda sheet: most({k: float(v) for k, v in _flows(sheet[0].netlist).items()})),
        Shortcut("those at the battery follow the total", _by_the_total(lambda sheet: _wired_to(sheet, "battery"))),
        Shortcut("those at the switch follow the total", _by_the_total(lambda sheet: _wired_to(sheet, *OTHER_STATE))),
    ),
    features=_features,
)
