"""Nets of a cube, and longer strips that wrap round one, with letters, arrows or marks, to be folded in the mind."""

TASKS = {
    "folded_cube_label": "folded",
    "marked_edge_neighbor_face_label": "relays",
    "meeting_corner_label": "relays",
    "opposite_face_label": "relays",
    "rolled_cube_top_label": "rolling",
}
