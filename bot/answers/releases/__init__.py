"""The screens about releases."""
