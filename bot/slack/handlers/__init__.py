"""A file for each thing that a member can do."""
