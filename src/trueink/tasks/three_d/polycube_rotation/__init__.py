"""Bent chains of cubes in several poses, beside their mirror images and other near misses."""

TASKS = {
    "interlocking_piece_label": "grooves",
    "marked_cube_match_label": "marking",
    "mirrored_copy_count": "matching",
    "rotation_result_label": "turning",
    "same_shape_label": "matching",
}
