"""The skills that a commit gives evidence of."""
