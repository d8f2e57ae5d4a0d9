"""Grouping work items into projects, and naming them."""
