"""Measures the guarantees on fresh seeds. Written once, for every task."""
