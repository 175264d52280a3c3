"""Squared paper that is folded and punched, and clear sheets that are turned and stacked."""

TASKS = {
    "fold_cut_result_cells": "punching",
    "layer_order_cells": "punching",
    "overlay_clear_cells": "overlays",
    "stray_hole_cells": "strays",
    "unfolded_hole_count": "punching",
}
