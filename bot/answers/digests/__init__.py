"""The digest, and subscriptions in words."""
