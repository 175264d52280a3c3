"""The eleven nets of a cube, with letters, arrows or marks on them, to be folded in the mind."""

TASKS = {
    "folded_cube_label": "folded",
    "marked_edge_neighbor_face_label": "relays",
    "meeting_corner_label": "relays",
    "opposite_face_label": "relays",
    "rolled_cube_top_label": "rolling",
}
