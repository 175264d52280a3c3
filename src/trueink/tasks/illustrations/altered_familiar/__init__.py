"""Flags, creatures, boards, cards and illusions on display, each as it is remembered or changed by a part."""

TASKS = {
    "part_count": "part_counts",
    "board_dimension_count": "dimensions",
    "pattern_exception_count": "misprints",
    "illusion_longer_label": "lengths",
    "missing_part_label": "gaps",
}
