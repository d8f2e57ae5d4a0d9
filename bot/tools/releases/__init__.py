"""The facts about releases."""
