"""Scatter and bubble plots, with keys for colour, shape and size, trend lines and leader lines."""

TASKS = {
    "category_threshold_point_count": "threshold",
    "pareto_front_count": "pareto",
    "largest_residual_label": "labelled",
    "leader_label_value": "labelled",
    "cluster_trend_direction_count": "trends",
}
