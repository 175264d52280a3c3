"""Line plots in one to nine panels, with a legend or end labels, bands or an inset."""

TASKS = {
    "curve_intersection_count": "counts",
    "band_overlap_count": "counts",
    "curve_at_x_extremum_label": "within",
    "steepest_interval_start": "within",
    "cross_panel_delta_extremum_label": "across",
    "cross_panel_threshold_earliest_label": "across",
    "own_axis_peak_panel_label": "across",
    "inset_series_value": "inset",
}
