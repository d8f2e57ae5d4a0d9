"""Slow or scheduled work."""
