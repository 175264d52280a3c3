"""Contour maps of hills and hollows, on which few lines are labelled."""

TASKS = {
    "point_level_value": "heights",
    "higher_point_label": "heights",
    "transect_crossing_count": "routes",
    "steepest_segment_label": "paths",
    "enclosed_peak_count": "summits",
    "transect_profile_label": "paths",
}
