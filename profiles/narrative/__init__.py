"""Sentences about work, built from its titles by rules."""
