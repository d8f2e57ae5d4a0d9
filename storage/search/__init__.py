"""The full-text index of commits."""
