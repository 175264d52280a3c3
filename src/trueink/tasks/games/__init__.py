"""Board games, whose rules the prompt states."""
