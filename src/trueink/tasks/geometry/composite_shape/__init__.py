"""Plates with notches and holes, overlapping outlines, semicircles and halved rectangles, with dimension lines."""

TASKS = {
    "shaded_area_value": "areas",
    "perimeter_value": "lengths",
    "missing_length_value": "lengths",
    "pi_coefficient_value": "semicircles",
    "overlap_area_value": "areas",
    "shaded_fraction": "halving",
}
