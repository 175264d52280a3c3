from dataclasses import replace
from itertools import combinations, pairwise

import pytest
import shapely

from trueink.errors import Misread, Reject
from trueink.kit.connectors import Pen, Port, Router, connectors, read_connectors, touched
from trueink.kit.rng import Rng
from trueink.picture import Box, Ink, Outline, Picture, path

AREA = Box(0, 0, 500, 400)
BOXES = [Box.around((x, y), 60, 40) for x in (100, 250, 400) for y in (80, 200, 320)]
PEN = Pen("#000000", 2, head=8, corner=4, jump=4)


def ports(box):
    x, y = box.centre
    return [Port((box.x1, y), 0), Port((x, box.y1), 90), Port((box.x0, y), 180), Port((x, box.y0), 270)]


def ink_of(lines):
    shapes = [path(Outline.rect(box), "#ffffff", id=f"box-{n}") for n, box in enumerate(BOXES)]
    return Ink(Picture(500, 400, (*lines, *shapes)))


def drawn(routes, pen=PEN):
    return connectors(routes, pen, (f"line-{n}" for n in range(len(routes))))


@pytest.mark.parametrize(("seed", "stride", "pen"), [(0, 999, PEN), (1, 12, PEN), (2, 999, Pen("#000000", 2))])
def test_routes_meet_only_to_cross_and_read_back(seed, stride, pen):
    order, router = Rng(seed).shuffled(range(len(BOXES))), Router(AREA, 10, stride)
    for box in BOXES:
        router.block(box.grown(10))
    routes = router.route_all([(ports(BOXES[a]), ports(BOXES[b])) for a, b in pairwise(order)])
    assert all((a[0] == b[0]) != (a[1] == b[1]) for route in routes for a, b in pairwise(route))
    for one, other in combinations(routes, 2):
        met = shapely.LineString(one).intersection(shapely.LineString(other))
        assert met.length == 0
        assert not met.intersects(shapely.MultiPoint(one + other))
    insides = shapely.union_all([shapely.box(*box.grown(-1)) for box in BOXES])
    assert not shapely.MultiLineString(routes).intersects(insides)
    ink = ink_of(drawn(routes, pen))
    links = read_connectors(ink.all("line"))
    assert {tuple(touched([link.start.centre, link.end.centre], ink.all("box"))) for link in links} == set(
        pairwise(order)
    )


def test_a_route_gives_way_to_one_that_it_shuts_out():
    starts, first, second = ports(BOXES[0]), ports(BOXES[3])[2:3], ports(BOXES[1])[3:]
    router = Router(AREA, 10)
    for box in BOXES:
        router.block(box.grown(10))
    routes = router.route_all([(starts, first), (starts[:1], second)])
    assert routes[0][0] != routes[1][0] == starts[0].at


def test_only_the_line_that_runs_across_jumps():
    across, down = (each.paths[0].outline for each in drawn([[(90, 50), (10, 50)], [(50, 10), (50, 90)]]))
    assert (across.vertices[1:3], down.ops) == ([(54, 50), (46, 50)], "ML")


def test_a_wall_rejects_and_a_port_off_the_tracks_is_an_error():
    router = Router(AREA, 10)
    router.block(Box(200, 0, 210, 400))
    with pytest.raises(Reject, match="no free route"):
        router.route([Port((50, 50), 0)], [Port((450, 50), 180)])
    with pytest.raises(ValueError, match="lies on no track"):
        router.route([Port((50, 53), 0)], [Port((150, 50), 180)])


def test_what_cannot_be_followed_is_refused():
    line, other = drawn([[(10, 10), (90, 10)], [(10, 30), (90, 30)]])
    shaft, head = line.children
    faults = {
        "run together": drawn([[(10, 10), (90, 10)], [(50, 13), (150, 13)]]),
        "into its arrowhead": [replace(line, children=(shaft, other.children[1]))],
        "is broken": [replace(line, children=(replace(shaft, outline=shaft.outline + shaft.outline), head))],
    }
    for reason, lines in faults.items():
        with pytest.raises(Misread, match=reason):
            read_connectors(ink_of(lines).all("line"))
    with pytest.raises(Misread, match="exactly one shape"):
        touched([(135, 80)], ink_of([]).all("box"))
