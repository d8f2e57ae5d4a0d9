"""Posting digests to Slack."""
