"""A street intersection in perspective, with vehicles in its lanes and furniture on its sidewalks."""

TASKS = {
    "distance_order_label": "distances",
    "intersection_nearest_label": "distances",
    "lane_ahead_object_label": "lanes",
    "same_road_arm_reference_label": "arms",
}
