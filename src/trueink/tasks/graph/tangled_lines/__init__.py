"""Tangled cables of one colour, drawn as a worksheet's lines, patch cords or ropes."""

TASKS = {
    "endpoint_label": "ends",
    "all_endpoints_order": "ends",
    "crossing_count": "crossings",
    "overpass_count": "crossings",
    "bead_order": "beads",
    "loop_count": "beads",
}
