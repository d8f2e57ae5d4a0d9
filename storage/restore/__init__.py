"""What a restored backup takes over from the database that it replaces."""
