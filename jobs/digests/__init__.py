"""Posting each digest exactly once."""
