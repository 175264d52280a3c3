"""Replies in, rewards out."""
