"""Wrong drawings of a tangle are refused, and every answer is found again from the curves alone."""

import math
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
from trueink.kit.curves import as_rows, point_at
from trueink.kit.rng import Rng
from trueink.kit.tiles import curve_of
from trueink.picture import Outline
from trueink.tasks.graph.tangled_lines import TASKS
from trueink.tasks.graph.tangled_lines.beads import _dealt
from trueink.tasks.graph.tangled_lines.content import rejoined, restacked


def _lines(change):
    def wrong(draw, tangle, look):
        return altered(draw(tangle, look), lambda each: change(each) if each.id == "strands" else each)

    return wrong


def _without_a_stretch(strands):
    ops = strands.outline.ops
    cut = ops.index("M", 1)
    return replace(strands, outline=Outline(ops[cut:], strands.outline.xy[3 * cut - 2 :]))


def _with_beads_swapped(draw, tangle, look):
    return draw(replace(tangle, beads=dict(zip(tangle.beads, reversed(tangle.beads.values()), strict=True))), look)


FAULTS = {
    "two strands rejoined": ("endpoint_label", lambda draw, t, look: draw(next(rejoined(t, Rng(0))), look)),
    "two loops rejoined": ("loop_count", lambda draw, t, look: draw(next(rejoined(t, Rng(0))), look)),
    "over for under": ("overpass_count", lambda draw, t, look: draw(next(restacked(t, Rng(0), 1)), look)),
    "ends relettered": ("all_endpoints_order", lambda draw, t, look: draw(replace(t, ends=t.ends[::-1]), look)),
    "beads swapped": ("bead_order", _with_beads_swapped),
    "a stretch missing": ("crossing_count", _lines(_without_a_stretch)),
    "gaps filled by a thick stroke": ("overpass_count", _lines(lambda s: replace(s, paint=s.paint._replace(width=16)))),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_wrong_drawing_is_refused(monkeypatch, fault):
    task, wrong = FAULTS[fault]
    with_drawing(monkeypatch, f"tangled_lines/{task}", wrong)
    for seed, style in enumerate(("worksheet", "patch_cords", "ropes")):
        with pytest.raises(trueink.GenerationError, match="does not show its content"):
            trueink.generate(f"tangled_lines/{task}", seed, 2, {"style": style})


class Curves:
    """The pieces as Shapely lines, joined by networkx wherever their ends coincide."""

    def __init__(self, tangle):
        self.tangle, self.graph, board = tangle, nx.Graph(), tangle.board
        for centre, tile in zip(board.centres, tangle.tiles, strict=True):
            for height, piece in enumerate(tile):
                points = centre + board.side * point_at(curve_of(piece), np.linspace(0, 1, 8))
                line = shapely.LineString(as_rows(points))
                self.graph.add_edge(self.node(points[0]), self.node(points[-1]), line=line, height=height)
        self.beads = {self.node(board.gates[gate]): letter for gate, letter in tangle.beads.items()}

    @staticmethod
    def node(z):
        return round(z.real + 0.123), round(z.imag + 0.123)

    def course(self, cable):
        return list(
            nx.dfs_preorder_nodes(self.graph, self.node(self.tangle.board.gates[self.tangle.starts[cable - 1]]))
        )

    def letter(self, cable, hops=1):
        ends = sorted((self.course(each + 1)[-1] for each in range(len(self.tangle.starts))), key=lambda end: end[1])
        index = ends.index(self.course(cable)[-1])
        return chr(ord("A") + index) if hops == 1 else self.letter(index + 1, hops - 1)

    def pieces(self, cable):
        return [self.graph.edges[step] for step in pairwise(self.course(cable))]

    def crossings(self, ours, theirs):
        pairs = shapely.STRtree([p["line"] for p in theirs]).query([p["line"] for p in ours], "crosses")
        return [ours[one]["height"] > theirs[other]["height"] for one, other in pairs.T]


SECOND_ROUTES = {
    "endpoint_label": lambda c, cable, hops, chain: c.letter(cable, hops),
    "all_endpoints_order": lambda c: tuple(c.letter(cable + 1) for cable in range(len(c.tangle.starts))),
    "crossing_count": lambda c, cable, other: len(c.crossings(c.pieces(cable), c.pieces(other))),
    "overpass_count": lambda c, cable: sum(c.crossings(c.pieces(cable), list(c.graph.edges.values()))),
    "bead_order": lambda c, cable: tuple(c.beads[node] for node in c.course(cable) if node in c.beads),
    "loop_count": lambda c: nx.number_connected_components(c.graph),
}


@pytest.mark.parametrize("task", TASKS)
def test_the_answer_agrees_with_shapely_and_networkx(task):
    for seed, level in enumerate((1, 1, 2, 2, 3, 5)):
        puzzle = next(puzzles(checked_request(f"tangled_lines/{task}", seed, level, {}), Counter()))
        assert SECOND_ROUTES[task](Curves(puzzle.content), **puzzle.operands) == puzzle.solution.answer


def test_ends_and_beads_have_room_on_the_finest_tiles():
    def seen(task):
        return next(puzzles(checked_request(f"tangled_lines/{task}", 0, 5, {}), Counter())).seen

    ends = [end for cable in seen("all_endpoints_order").cables.values() for end in cable.at]
    assert min(math.dist(*pair) for pair in combinations(ends, 2)) >= 46
    beaded = seen("bead_order")
    beads = [bead.at for cable in beaded.cables.values() for bead in cable.beads]
    assert min(math.dist(bead, crossing) for bead in beads for crossing in beaded.crossings) > 24


def test_the_roomiest_loop_is_dealt_its_beads_first_and_the_others_in_turn():
    rooms = [[10, 11, 12], [20, 21, 22, 23, 24], [30, 31, 32, 33]]
    assert _dealt(rooms, 3) == [21, 22, 11, 31, 12, 32, 33]
