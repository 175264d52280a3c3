"""Graphs of piecewise and smooth functions, with jumps, holes and asymptotes, on grids of unequal scales."""

TASKS = {
    "composition_value": "values",
    "average_rate_value": "values",
    "level_solution_count": "counts",
    "local_extremum_count": "counts",
    "signed_area_value": "areas",
    "derivative_match_label": "derivatives",
}
