"""Text in, a typed Question out."""
