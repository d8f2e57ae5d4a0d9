"""What a digest covers, and when it is due."""
