"""Whole messages and descriptions, and the index by which they are found."""
