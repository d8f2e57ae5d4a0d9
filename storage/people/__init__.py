"""Identities, people, and what was decided about them."""
