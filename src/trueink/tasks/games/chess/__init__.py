"""Chess positions from random play, seen from any side, on a wooden board, in a book's diagram or in a game client."""

TASKS = {
    "marked_piece_destination_count": "reach",
    "target_square_attacker_count": "reach",
    "checking_move_count": "checks",
    "pinned_piece_count": "pins",
    "moves_between_boards": "differences",
}
