"""The digest, and what is said about subscribing to it."""
