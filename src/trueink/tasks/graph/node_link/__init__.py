"""Graphs of lettered nodes and crossing edges, drawn as a textbook's figure, a network console or a chalkboard."""

TASKS = {
    "named_node_degree_value": "degrees",
    "shortest_path_length": "routes",
    "weighted_route_value": "routes",
    "reachable_count_after_edge_edit": "reach",
    "bridge_count": "bridges",
    "mst_weight": "spanning",
    "same_structure_label": "structure",
}
