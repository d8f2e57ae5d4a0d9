"""Organisations, accounts, pull requests and reviews."""
