"""A pie, a bar chart, box plots and a heat map of the same categories."""

TASKS = {
    "source_rank_target_value": "hops",
    "category_panel_condition_count": "filters",
    "share_times_total_value": "hops",
    "iqr_extremum_label": "filters",
    "colorbar_threshold_cell_count": "filters",
    "inconsistent_panel_label": "orders",
}
