"""Two versions of a panel of icons, of which the second may be mirrored."""

TASKS = {
    "difference_count": "counts",
    "color_change_count": "counts",
    "rotation_change_count": "counts",
    "swapped_pair_label": "swaps",
    "change_kind_order": "kinds",
}
