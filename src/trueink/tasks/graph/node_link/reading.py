"""Reads a graph from where each drawn path ends, and refuses one that is not plain to follow."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from trueink.authoring import Ink, Mark, Misread, Reading, Spot
from trueink.kit.arrows import read_arrowhead
from trueink.picture.geometry import centrelines
from trueink.picture.outline import angle_between, bearing
from trueink.tasks.graph.node_link.content import Edge, Graph, undirected

LEAST_ANGLE, _NODE_CLEAR_PX = 28, 4


def read(ink: Ink) -> Reading:
    nodes = {node.text: node for node in ink.all("node")}
    edges, lines = read_edges(nodes, ink.all("edge"))
    tree = shapely.STRtree(lines)
    weights = {_edge_under(tree, label): int(label.text) for label in ink.all("weight")}
    arrows = dict(_arrow(head, edges, tree, nodes) for head in ink.all("head"))
    if len(arrows) != len(ink.all("head")) or 0 < len(arrows) < len(edges):
        raise Misread("not every edge has one arrowhead")
    weighted = {arrows.get(index, edge): weights.get(index, 0) for index, edge in enumerate(edges)}
    graph = Graph({name: node.centre for name, node in nodes.items()}, weighted, bool(arrows))
    places: dict[str, Mark | Spot] = {f"disc-{name}": node for name, node in nodes.items()}
    places |= {f"node-{name}": node.at(node.centre, reach=node.box.width) for name, node in nodes.items()}
    return Reading(graph, places)


def read_edges(nodes: Mapping[str, Mark], paths: Sequence[Mark]) -> tuple[list[Edge], NDArray[Any]]:
    """Each path's two nodes, and its line. It must end in those, and keep clear of all others."""
    names, lines = list(nodes), centrelines([each.outline for each in paths])
    centres = np.array([node.centre for node in nodes.values()])
    radius = max(node.box.width for node in nodes.values()) / 2
    tips = np.array([each.outline.xy[[0, -1]] for each in paths])
    gaps = np.linalg.norm(tips[:, :, None] - centres, axis=3)
    if gaps.min(axis=2).max() > radius:
        raise Misread("an edge ends at no node")
    edges = [undirected(names[one], names[other]) for one, other in gaps.argmin(axis=2).tolist()]
    near = shapely.STRtree(lines).query(shapely.points(centres), "dwithin", radius + _NODE_CLEAR_PX)
    if near.shape[1] != 2 * len(edges) or len(set(edges)) != len(edges):
        raise Misread("an edge grazes a node that is not its own, or doubles another")
    _check_crossings(lines, shapely.multipoints(centres), radius)
    return edges, lines


def _check_crossings(lines: NDArray[Any], centres: Any, radius: float) -> None:
    points, owner = shapely.get_coordinates(lines, return_index=True)
    ends = np.stack([points[:-1], points[1:]], axis=1)[owner[:-1] == owner[1:]]
    pieces = np.asarray(shapely.linestrings(ends))
    ways = np.arctan2(*(ends[:, 1] - ends[:, 0]).T)
    owner = owner[1:][owner[:-1] == owner[1:]]
    one, other = shapely.STRtree(pieces).query(pieces)
    is_flat = (owner[one] < owner[other]) & (abs(np.sin(ways[one] - ways[other])) < math.sin(math.radians(LEAST_ANGLE)))
    met = shapely.intersection(pieces[one[is_flat]], pieces[other[is_flat]])
    if (shapely.distance(met[~shapely.is_empty(met)], centres) > radius).any():
        raise Misread("a crossing is too flat to follow")


def _edge_under(tree: shapely.STRtree, label: Mark) -> int:
    under = tree.query(shapely.box(*label.box.grown(-1)), "intersects")
    if len(under) != 1:
        raise Misread(f"{label} is not on exactly one edge")
    return int(under[0])


def _arrow(head: Mark, edges: Sequence[Edge], tree: shapely.STRtree, nodes: Mapping[str, Mark]) -> tuple[int, Edge]:
    """The edge that an arrowhead is on, and its direction."""
    tip, heading = read_arrowhead(head.outline)
    under = tree.query(shapely.Polygon(head.outline.vertices), "intersects")
    if len(under) == 1:
        for start, end in (edges[under[0]], edges[under[0]][::-1]):
            node = nodes[end]
            if math.dist(tip, node.centre) < node.box.width and angle_between(heading, bearing(tip, node.centre)) < 40:
                return int(under[0]), (start, end)
    raise Misread(f"{head} does not point along exactly one edge into a node")
