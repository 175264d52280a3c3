"""Shapes of square cells that are turned, flipped and fitted: into the hole in a board, or to each other."""

TASKS = {
    "composition_result_label": "pairs",
    "decomposition_pair_label": "pairs",
    "fitting_piece_count": "holes",
    "hole_fill_piece_label": "holes",
}
