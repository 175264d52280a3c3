"""Sokoban rooms with walls, boxes, goals and ice, drawn as a warehouse, a puzzle book's page or a space station."""

TASKS = {
    "final_position_label": "replays",
    "boxes_on_goal_after_moves_count": "replays",
    "first_blocked_move_value": "blocked",
    "fewest_moves_value": "routes",
    "dead_box_count": "deadlocks",
}
