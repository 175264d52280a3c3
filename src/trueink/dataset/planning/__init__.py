"""Which samples to make: recipes, the order of their rows, and streams."""
