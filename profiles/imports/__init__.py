"""Reading profile pages that were saved from another service."""
