"""Blaming the files at each tip, and searching them."""
