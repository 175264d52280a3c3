"""Go positions with winding groups, on a wooden board, in a book's diagram or in a game client."""

TASKS = {
    "group_liberty_count": "groups",
    "marked_group_stone_count": "groups",
    "capture_after_move_count": "captures",
    "territory_count": "territory",
}
