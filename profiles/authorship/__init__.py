"""Whose lines are in today's code, and what follows from that."""
