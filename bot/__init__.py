"""How people reach Bylines: Slack and the terminal."""
