"""Searches over any graph, and arrowheads with their reader."""

from trueink.kit.arrows import arrowhead, read_arrowhead
from trueink.kit.graphs import Routes, components, fewest_steps, least_cost

__all__ = ["Routes", "arrowhead", "components", "fewest_steps", "least_cost", "read_arrowhead"]
