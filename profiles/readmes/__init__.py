"""What a repository says of itself in its README."""
