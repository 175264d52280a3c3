"""Square, hexagonal and ring mazes, drawn as a puzzle book's page, a hedge garden or a dungeon floor."""

TASKS = {
    "exit_reachability_label": "exits",
    "nearest_exit_label": "exits",
    "path_turn_count": "routes",
    "items_on_path_order": "routes",
    "wall_to_remove_label": "marked_walls",
    "region_count": "regions",
}
