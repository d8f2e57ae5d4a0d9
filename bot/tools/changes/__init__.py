"""Single changes: finding them, counting them, and reading one in full."""
