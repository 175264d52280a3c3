"""Solids and robots on the tiled floor of a room, in perspective, in one view or two."""

TASKS = {
    "camera_distance_order": "depths",
    "occlusion_order": "occlusion",
    "nearest_route_order": "routes",
    "observer_side_count": "sides",
    "observer_view_order": "bearings",
    "multiview_match_order": "matching",
    "plan_view_label": "plans",
}
