"""The opening of each repository's README."""
