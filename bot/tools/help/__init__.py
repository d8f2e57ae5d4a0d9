"""The facts about Bylines itself: what it tracks, and what help and refusals need to know."""
