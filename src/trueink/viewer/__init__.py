"""The browser inspector: a static site of samples, with a model's replies beside the truth."""
