"""Octilinear transit maps, drawn as a pocket diagram, a platform display or a city plan."""

TASKS = {
    "shortest_path_length": "stops",
    "closure_detour_length": "stops",
    "fewest_transfers_count": "changes",
    "route_lines": "changes",
    "station_after_stops_label": "itinerary",
    "station_membership_count": "membership",
}
