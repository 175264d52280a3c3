"""Charts, whose values are read from their geometry."""
