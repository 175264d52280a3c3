"""Sankey diagrams whose amounts are read from the ribbons' widths."""

TASKS = {
    "flow_among_nodes_total_value": "amounts",
    "path_bottleneck_value": "amounts",
    "widest_ribbon_targets": "nodes",
    "unbalanced_node_label": "nodes",
}
