"""Finds tasks, and takes one from a seed to a checked sample."""
