"""The `bylines` command."""
