"""Mirrors and beam splitters on a square or triangular grid, with a laser whose beam is not drawn."""

TASKS = {
    "ray_bounce_count": "bounces",
    "ray_target_hit_count": "targets",
    "mirror_to_turn_label": "turning",
    "image_position_label": "images",
}
