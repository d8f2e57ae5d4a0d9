"""The facts about one person."""
