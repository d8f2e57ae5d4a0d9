"""The screens about one person."""
