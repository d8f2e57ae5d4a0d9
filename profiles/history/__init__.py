"""From a commit's message and diff to the facts that are stored about it."""
