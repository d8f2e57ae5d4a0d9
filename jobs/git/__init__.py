"""Running git and parsing what it prints."""
