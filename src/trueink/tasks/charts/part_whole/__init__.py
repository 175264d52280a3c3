"""Pies, donuts, nested rings and treemaps, whose parts are counted in ticks or cells."""

TASKS = {
    "slice_rank_label": "ranks",
    "missing_amount_value": "values",
    "combined_share_value": "values",
    "nested_share_value": "values",
    "share_change_label": "ranks",
}
