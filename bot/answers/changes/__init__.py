"""The screens about single changes."""
