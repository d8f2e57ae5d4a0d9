"""Saved profile pages."""
