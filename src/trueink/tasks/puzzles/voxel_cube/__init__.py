"""Towers of cubes on a board, stacked so that the picture settles the height of every one."""

TASKS = {
    "complement_piece_label": "complements",
    "cube_count": "counts",
    "cube_projection_match_label": "side_views",
    "cube_structure_change_count": "changes",
    "hidden_cube_count": "counts",
    "painted_face_count": "contacts",
    "touching_cube_count": "contacts",
}
