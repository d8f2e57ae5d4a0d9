"""The words by which commits are found, and how a topic fits them."""
