"""Subscriptions, and the record of what was posted."""
