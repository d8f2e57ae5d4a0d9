"""Tags, and the commits that each of them reaches."""
