"""Wrong schematics are refused, and every answer is found again with networkx and a matrix solve."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise

import networkx as nx
import numpy as np
import pytest
import shapely
from support.faults import altered, with_drawing

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.errors import Reject
from trueink.kit.rng import Rng
from trueink.picture.geometry import centrelines
from trueink.tasks.physics.switch_circuit import content, electrics
from trueink.tasks.physics.switch_circuit.electrics import currents, total_resistance
from trueink.tasks.physics.switch_circuit.equivalents import junctions
from trueink.tasks.physics.switch_circuit.resistors import read_ammeter
from trueink.tasks.physics.switch_circuit.routing import routed
from trueink.tasks.physics.switch_circuit.tidying import centred, corners
from trueink.tasks.physics.switch_circuit.weaving import outline_of_cord

CASES = [(0, 1), (1, 2), (2, 3), (3, 3), (4, 4), (5, 5)]
every_case = pytest.mark.parametrize(("seed", "level"), CASES)


def puzzle(task, seed, level):
    return next(puzzles(checked_request(f"switch_circuit/{task}", seed, level, {}), Counter()))


def nets(circuit, conducting=()):
    """Each node's net, from a graph in which a crossing's two wires are spliced past it."""
    graph = nx.Graph([*circuit.wires, *(part.ends for part in circuit.of_kind(*conducting))])
    graph.add_nodes_from(node for part in circuit.parts for node in part.ends)
    for node in circuit.crossings:
        for axis in (0, 1):
            graph.add_edge(*(other for other in graph[node] if other[axis] == node[axis]))
        graph.remove_node(node)
    return {node: n for n, group in enumerate(nx.connected_components(graph)) for node in group}


def amperes(circuit, conducting=("closed",)):
    """Modified nodal analysis, with the battery and any ammeter as sources of voltage."""
    net = nets(circuit, conducting)
    sources, size = circuit.of_kind("battery", "ammeter"), max(net.values()) + 1
    value = {part: int(part.label.split()[0]) if " " in part.label else 1 for part in circuit.parts}
    across = {part: np.eye(size)[net[part.ends[0]]] - np.eye(size)[net[part.ends[1]]] for part in circuit.parts}
    loads = circuit.of_kind("bulb", "resistor")
    laplacian = sum(np.outer(across[part], across[part]) / value[part] for part in loads)
    rows = np.array([across[part] for part in sources])
    matrix = np.block([[laplacian, rows.T], [rows, np.zeros((len(sources),) * 2)]])
    volts = [0] * size + [value[part] * (part.kind == "battery") for part in sources]
    found = np.linalg.lstsq(matrix, volts)[0]
    flows = {part: across[part] @ found[:size] / value[part] for part in loads}
    return {part: abs(flow) for part, flow in (flows | dict(zip(sources, found[size:], strict=True))).items()}


def live(circuit):
    return {p.place for p, flow in amperes(circuit).items() if p.kind in ("bulb", "resistor") and flow > 1e-9}


@every_case
def test_lit_bulbs(seed, level):
    found = puzzle("lit_bulb_count", seed, level)
    lit = live(found.content[0])
    assert (found.solution.answer, set(found.solution.witnesses)) == (len(lit), lit)


@every_case
def test_total_resistance(seed, level):
    found = puzzle("total_resistance_value", seed, level)
    (circuit,) = found.content
    (battery,) = circuit.of_kind("battery")
    assert found.solution.answer == pytest.approx(int(battery.label.split()[0]) / amperes(circuit)[battery])
    assert set(found.solution.witnesses) == live(circuit)
    assert (
        float([step for step in found.solution.steps if "first" in step.values][-1].values["ohms"])
        == found.solution.answer
    )


@every_case
def test_ammeter(seed, level):
    found = puzzle("ammeter_value", seed, level)
    (circuit,) = found.content
    assert found.solution.answer == pytest.approx(1000 * amperes(circuit)[circuit.of_kind("ammeter")[0]], abs=0.06)
    shares = [step.values["share"] for step in found.solution.steps if step.key == "share"]
    assert ["1", *shares][-1] == found.solution.steps[-1].values["share"]


@every_case
def test_brightness(seed, level):
    found = puzzle("bulb_brightness_change_label", seed, level)
    (circuit,) = found.content
    before, after = amperes(circuit), amperes(circuit, ("open",))
    sign = 1 if found.operands["change"] == "brighter" else -1
    changed = [p.label for p in circuit.of_kind("bulb") if p.label and sign * (after[p] - before[p]) > 1e-9]
    assert changed == [found.solution.answer]


@every_case
def test_grounded_test_points(seed, level):
    found = puzzle("same_net_count", seed, level)
    (circuit,) = found.content
    net = nets(circuit, ("pad", "ground"))
    grounded = {p.place for p in circuit.of_kind("pad") if net[p.ends[1]] == net[circuit.of_kind("ground")[0].ends[1]]}
    assert (found.solution.answer, set(found.solution.witnesses)) == (len(grounded), grounded)
    (x, y), tip = circuit.of_kind("ground")[0].ends
    assert tip == (x, y + (1 if level <= 3 else 24))


@every_case
def test_equivalent_circuit(seed, level):
    def graph(circuit):
        net, made = nets(circuit), nx.Graph()
        for part in circuit.parts:
            made.add_node(part, name=part.label or part.kind)
            made.add_edges_from((part, net[node]) for node in part.ends)
        return made

    found = puzzle("equivalent_circuit_label", seed, level)
    graphs = {circuit.title: graph(circuit) for circuit in found.content}
    reference = graphs.pop("Reference")
    same = [title for title, each in graphs.items() if nx.is_isomorphic(each, reference, node_match=dict.__eq__)]
    assert same == [found.solution.answer]


@pytest.mark.parametrize("level", [3, 5])
def test_the_battery_and_the_parts_in_series_leave_most_options_alike(level):
    options = [junctions(circuit.netlist) for circuit in puzzle("equivalent_circuit_label", 0, level).content]
    assert len({tuple(names for names in nets if "the battery" in names) for nets in options}) <= 2
    assert len({tuple(names for names in nets if len(names) == 2) for nets in options}) <= 2


def test_an_aloof_part_lies_the_same_way_however_it_is_wired():
    def is_level(seed, *bulbs):
        netlist = [content.Branch("battery", 0, 1), *(content.Branch("bulb", *nets) for nets in bulbs)]
        return routed(Rng(seed), netlist, (9, 7), 8, range(99), 1, aloof=[0]).of_kind("battery")[0].is_level

    assert all(is_level(seed, (0, 1)) == is_level(seed, (0, 2), (2, 3), (3, 1)) for seed in range(8))


def test_the_ammeter_is_read_with_one_solve_and_one_check_for_bridges(monkeypatch):
    sheet, solves, potentials = puzzle("ammeter_value", 0, 3).content, [], electrics._potentials
    monkeypatch.setattr(electrics, "_potentials", lambda netlist: solves.append(netlist) or potentials(netlist))
    read_ammeter(sheet)
    assert len(solves) == 2


def test_a_bridge_is_solved_and_a_shorted_battery_is_rejected():
    arms = [(0, 2, 1), (0, 3, 2), (2, 1, 2), (3, 1, 1), (2, 3, 1)]
    bridge = [content.Branch("battery", 0, 1), *(content.Branch("resistor", a, b, f"{r} Ω") for a, b, r in arms)]
    assert total_resistance(bridge) * 5 == 7
    with pytest.raises(Reject, match="shorted"):
        currents([*bridge, content.Branch("closed", 0, 1)])


def test_a_part_slides_to_the_middle_of_its_side():
    loop = [*((x, 0) for x in range(6)), *((x, 1) for x in reversed(range(6))), (0, 0)]
    first, *rest = (content.edge(*pair) for pair in pairwise(loop))
    tidy = centred(content.Circuit((content.Part(first, "bulb"),), frozenset(rest), frozenset()))
    assert (tidy.parts[0].ends, corners(tidy)) == (((2, 0), (3, 0)), 4)
    assert tidy.wires == {first, *rest} - {tidy.parts[0].ends}


def test_flexible_wires_cross_often_and_steeply_or_else_keep_apart():
    (hookup,) = puzzle("lit_bulb_count", 0, 5).content
    lines = centrelines([outline_of_cord(cord) for cord in hookup.cords])
    assert len(hookup.crossed) > 80
    for one, other in combinations(range(len(lines)), 2):
        if (one, other) in hookup.crossed:
            for at in shapely.get_parts(lines[one] & lines[other]):
                # 4 px on from a crossing of 40 degrees, the wires are over 2.5 px apart.
                assert lines[one].interpolate(lines[one].project(at) + 4).distance(lines[other]) > 2.5
        elif {*hookup.cords[one][:2]}.isdisjoint(hookup.cords[other][:2]):
            assert lines[one].distance(lines[other]) > 10


@pytest.mark.parametrize(("fault", "message"), [("missing", "a dot has no wire|reads as"), ("astray", "grazes")])
def test_a_wrong_flexible_wire_is_refused(monkeypatch, fault, message):
    def wrong(draw, sheet, look):
        first, second, *rest = sheet[0].cords
        cords = (second, *rest) if fault == "missing" else (first._replace(steps=rest[-1].steps), second, *rest)
        return draw((replace(sheet[0], cords=cords),), look)

    with_drawing(monkeypatch, "switch_circuit/lit_bulb_count", wrong)
    with pytest.raises(trueink.GenerationError, match=message):
        trueink.generate("switch_circuit/lit_bulb_count", 0, 4)


def with_a_wire_missing(circuit, rng):
    yield replace(circuit, wires=circuit.wires - {min(w for w in circuit.wires if circuit.crossings.isdisjoint(w))})


def with_another_label(circuit, rng):
    part = circuit.of_kind("resistor")[0]
    yield circuit.changed([part], [part._replace(label="0 Ω")])


@pytest.mark.parametrize(
    ("task", "fault", "style"),
    [
        ("lit_bulb_count", content.with_a_switch_flipped, "textbook"),
        ("same_net_count", content.with_a_crossing_joined, "cad"),
        ("ammeter_value", content.with_parts_exchanged, "worksheet"),
        ("bulb_brightness_change_label", with_a_wire_missing, "cad"),
        ("total_resistance_value", with_another_label, "textbook"),
        ("equivalent_circuit_label", with_another_label, "worksheet"),
    ],
)
def test_a_wrong_drawing_is_refused(monkeypatch, task, fault, style):
    def wrong(draw, sheet, look):
        return draw((next(fault(sheet[0], Rng(0))), *sheet[1:]), look)

    with_drawing(monkeypatch, f"switch_circuit/{task}", wrong)
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate(f"switch_circuit/{task}", 0, 3, {"style": style})


def test_missing_junction_dots_are_refused(monkeypatch):
    def wrong(draw, sheet, look):
        return altered(draw(sheet, look), lambda element: None if element.id == "dots" else element)

    with_drawing(monkeypatch, "switch_circuit/same_net_count", wrong)
    with pytest.raises(trueink.GenerationError, match="with no dot"):
        trueink.generate("switch_circuit/same_net_count", 0, 3)
