"""Grouped, stacked and diverging bar charts, whose values are read from the axis."""

TASKS = {
    "segment_readout_value": "values",
    "cross_axis_difference_value": "values",
    "remaining_mean_after_removal": "values",
    "category_total_extremum_label": "comparisons",
    "ranked_change_extremum_label": "comparisons",
    "pairwise_win_count": "comparisons",
    "mislabelled_bar_label": "mislabelled",
}
