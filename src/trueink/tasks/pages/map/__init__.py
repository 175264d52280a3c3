"""Street maps with a north arrow and a scale bar, and floor plans with open and locked doors."""

TASKS = {
    "destination_after_directions_label": "bearings",
    "compass_bearing_order": "bearings",
    "legal_route_length": "routes",
    "scale_distance_value": "routes",
    "reachable_room_count": "rooms",
}
