"""The fictional organisation that the demo shows."""
