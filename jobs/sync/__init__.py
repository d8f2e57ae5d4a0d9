"""Tracking repositories, and keeping the database equal to their history."""
