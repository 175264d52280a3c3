"""Checking a stored dataset."""
