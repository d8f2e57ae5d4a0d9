"""Repositories and their commits."""
