"""Which of five schematics is the reference circuit, laid out anew."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from trueink.authoring import Letter, Operands, Reject, Rng, Shortcut, Solution, Step, Task, least, most, only, require
from trueink.tasks.physics.switch_circuit.content import Branch, Circuit, Sheet
from trueink.tasks.physics.switch_circuit.electrics import Netlist, currents, with_unlike_loads
from trueink.tasks.physics.switch_circuit.networks import Network
from trueink.tasks.physics.switch_circuit.routing import routed
from trueink.tasks.physics.switch_circuit.scene import SCENE, Params

LETTERS, REFERENCE = "ABCDE", "Reference"
RESISTORS = (3, 4, 6, 7, 9)
TIDINESS = (14, 10, 8, 8, 10)
CROSSINGS = (range(1), range(2), range(99), range(99), range(99))
DRAFTS = (4, 2, 1, 1, 1)
_PANEL_LATTICE, _SMALL_LATTICE, _TRIES = (8, 9), (6, 7), 40
FIRST_CLOSE_LEVEL, _CLOSE_TRIES = 3, 80

Junctions = list[tuple[str, ...]]


def junctions(netlist: Netlist) -> Junctions:
    """For each net, the parts that meet there. Two circuits are the same if these are."""
    names = defaultdict(list)
    for branch in netlist:
        for net in (branch.start, branch.end):
            names[net].append(branch.label or "the battery")
    return sorted(tuple(sorted(each)) for each in names.values())


def _behaviour(netlist: Netlist) -> tuple[Fraction, ...]:
    """It is equal for circuits that differ only in the order of parts in series."""
    return tuple(currents(with_unlike_loads(sorted(netlist, key=lambda branch: branch.label)))[1:])


def _at_the_battery(nets: Junctions) -> frozenset[str]:
    return frozenset(name for names in nets if "the battery" in names for name in names)


def _at_each_end_of_the_battery(nets: Junctions) -> frozenset[tuple[str, ...]]:
    return frozenset(names for names in nets if "the battery" in names)


def _in_series(nets: Junctions) -> frozenset[tuple[str, ...]]:
    return frozenset(names for names in nets if len(names) == 2)


def _are_close(circuits: Sequence[Junctions]) -> bool:
    """Whether the nets that catch the eye leave most of them alike."""
    most_forms = {_at_the_battery: 1, _at_each_end_of_the_battery: 2, _in_series: 2}
    return all(len(set(map(view, circuits))) <= limit for view, limit in most_forms.items())


def _varied(rng: Rng, netlist: Netlist) -> list[Branch]:
    """Two resistors change places, or one end of one moves to another net."""
    varied = list(netlist)
    first, second = rng.sample(range(1, len(netlist)), 2)
    one, other = netlist[first], netlist[second]
    if rng.chance(0.6):
        varied[first], varied[second] = one._replace(label=other.label), other._replace(label=one.label)
    else:
        varied[first] = one._replace(start=rng.choice(one[1:3]), end=rng.choice(other[1:3]))
    return varied


def _family(rng: Rng, level: int) -> list[Netlist]:
    """Five variations of one circuit that is not shown. Close ones are variations of each other, too."""
    battery, *loads = Network(rng, "resistor", RESISTORS[level - 1]).netlist
    base = [battery, *(load._replace(label=f"R{n}") for n, load in enumerate(rng.shuffled(loads), 1))]
    is_close = level >= FIRST_CLOSE_LEVEL
    found: dict[Hashable, Netlist] = {}
    kept: list[Junctions] = []
    tried: list[Junctions] = []
    for _ in range(_CLOSE_TRIES if is_close else _TRIES):
        netlist = _varied(rng, rng.choice([base, *found.values()]) if is_close else _varied(rng, base))
        nets = junctions(netlist)
        if nets in tried:
            continue
        tried.append(nets)
        # A loose or shorted resistor shows without the cost of solving.
        is_whole = all(1 < len(set(names)) == len(names) for names in nets)
        if not is_whole or (is_close and not _are_close([nets, *kept])):
            continue
        if all(behaviour := _behaviour(netlist)) and behaviour not in found:
            found[behaviour] = netlist
            kept.append(nets)
            if len(found) == len(LETTERS):
                return rng.shuffled(list(found.values()))
    raise Reject("the circuit has too few variations")


def _in_a_panel(rng: Rng, netlist: Netlist, title: str) -> Circuit:
    index = RESISTORS.index(len(netlist) - 1)
    lattice = _PANEL_LATTICE if index else _SMALL_LATTICE
    return replace(routed(rng, netlist, lattice, TIDINESS[index], CROSSINGS[index], DRAFTS[index]), title=title)


def propose(rng: Rng, params: Params, letter: str) -> tuple[Sheet, Operands]:
    family = dict(zip(LETTERS, _family(rng, params.level), strict=True))
    panels = [_in_a_panel(rng, netlist, title) for title, netlist in family.items()]
    panels.insert(rng.randint(0, len(panels)), _in_a_panel(rng, family[letter], REFERENCE))
    return tuple(panels), {}


def _split(sheet: Sheet) -> tuple[Circuit, dict[str, Circuit]]:
    options = {circuit.title: circuit for circuit in sheet}
    return options.pop(REFERENCE), options


def _matching(sheet: Sheet, clue: Callable[[Circuit], object]) -> set[str]:
    reference, options = _split(sheet)
    wanted = clue(reference)
    return {letter for letter, circuit in options.items() if clue(circuit) == wanted}


def find_same(sheet: Sheet) -> Solution:
    reference, options = _split(sheet)
    letter = only(_matching(sheet, lambda circuit: junctions(circuit.netlist)), "matching circuit")
    places = {circuit.title: f"panel-{index}" for index, circuit in enumerate(sheet)}
    wanted = junctions(reference.netlist)
    steps = [Step("reference", at=places.pop(REFERENCE)), *(Step("junction", names=names) for names in wanted)]
    for title, circuit in options.items():
        if title != letter:
            extra = Counter(junctions(circuit.netlist)) - Counter(wanted)
            require(bool(extra), "an option lacks a part")
            steps.append(Step("differs", letter=title, at=places[title], names=min(extra, key=len)))
    return Solution(letter, places[letter], [*steps, Step("same", letter=letter)], options=places)


def _edits(sheet: Sheet, rng: Rng) -> Iterator[Sheet]:
    """Two of the reference's resistors change places; or else it is drawn anew, as another option's circuit."""
    reference, options = _split(sheet)

    def with_reference(new: Circuit) -> Sheet:
        return tuple(new if circuit is reference else circuit for circuit in sheet)

    for one, other in rng.shuffled(list(combinations(reference.of_kind("resistor"), 2))):
        yield with_reference(
            reference.changed([one, other], [one._replace(label=other.label), other._replace(label=one.label)])
        )
    for circuit in rng.shuffled(list(options.values())):
        with suppress(Reject):
            yield with_reference(_in_a_panel(rng, circuit.netlist, REFERENCE))


def _most_alike_in_layout(sheet: Sheet) -> set[str]:
    reference, options = _split(sheet)
    is_level = {part.label: part.is_level for part in reference.parts}
    return most({k: sum(part.is_level == is_level[part.label] for part in c.parts) for k, c in options.items()})


def _shared_junctions(sheet: Sheet) -> dict[str, float]:
    nets = {letter: set(junctions(circuit.netlist)) for letter, circuit in _split(sheet)[1].items()}
    return {letter: sum(len(own & other) for other in nets.values()) for letter, own in nets.items()}


def _features(sheet: Sheet) -> dict[str, list[float]]:
    shared = _shared_junctions(sheet)
    return {
        k: [len(c.wires), len(c.crossings), len(junctions(c.netlist)), shared[k]] for k, c in _split(sheet)[1].items()
    }


def _nearest_in_wire(sheet: Sheet) -> set[str]:
    reference, options = _split(sheet)
    return least({letter: abs(len(circuit.wires) - len(reference.wires)) for letter, circuit in options.items()})


def _by_a_view(name: str, view: Callable[[Junctions], object]) -> Shortcut:
    return Shortcut(name, lambda sheet: _matching(sheet, lambda circuit: view(junctions(circuit.netlist))))


def _net_sizes(circuit: Circuit) -> list[int]:
    return sorted(map(len, junctions(circuit.netlist)))


EQUIVALENT_CIRCUIT_LABEL = Task(
    SCENE,
    "Which schematic shows the same circuit as the reference?",
    find_same,
    answer=Letter(LETTERS),
    annotation="bbox",
    propose=propose,
    edits=_edits,
    shortcuts=(
        _by_a_view("only the parts at the battery", _at_the_battery),
        _by_a_view("only the parts at each end of the battery", _at_each_end_of_the_battery),
        _by_a_view("only the nets that join just two parts", _in_series),
        Shortcut("only how many parts meet at each net", lambda sheet: _matching(sheet, _net_sizes)),
        Shortcut("every crossing is a junction", lambda s: _matching(s, lambda c: junctions(c.all_joined().netlist))),
        Shortcut("the most parts that lie the same way", _most_alike_in_layout),
        Shortcut("the nearest length of wire", _nearest_in_wire),
        Shortcut("the most typical option", lambda sheet: most(_shared_junctions(sheet)), blind=True),
    ),
    features=_features,
)
