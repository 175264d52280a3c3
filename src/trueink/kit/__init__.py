"""What several domains share: random streams, looks, cards, placement, scales and text."""
