"""What makes a routed circuit look drawn by hand: few corners, and parts in the middle of their wires."""

from trueink.tasks.physics.switch_circuit.content import STUBS, Circuit, Edge, Part


def corners(circuit: Circuit) -> int:
    edges = (*circuit.wires, *(part.ends for part in circuit.parts))
    level = {node for a, b in edges if a[1] == b[1] for node in (a, b)}
    upright = {node for a, b in edges if a[0] == b[0] for node in (a, b)}
    return sum(circuit.degrees[node] == 2 for node in level & upright)


def _run_beyond(circuit: Circuit, part: Part, way: int) -> list[Edge]:
    """The wires in line with a part on one side, up to the first corner, junction or crossing."""
    (x0, y0), (x1, y1) = ends = part.ends
    dx, dy, run = (x1 - x0) * way, (y1 - y0) * way, []
    while circuit.degrees[ends[way > 0]] == 2:
        (x0, y0), (x1, y1) = ends
        ends = (x0 + dx, y0 + dy), (x1 + dx, y1 + dy)
        if ends not in circuit.wires:
            break
        run.append(ends)
    return run


def centred(circuit: Circuit) -> Circuit:
    """Each part slides towards the middle of its straight run, as far as it has room. No connection changes."""
    for part in circuit.parts:
        if part.kind not in STUBS:
            shorter, longer = sorted((_run_beyond(circuit, part, way) for way in (-1, 1)), key=len)
            places = [wire for wire in longer[: (len(longer) - len(shorter)) // 2] if circuit.has_room(part, wire)]
            if places:
                circuit = circuit.with_part_at(part, places[-1])
    return circuit
