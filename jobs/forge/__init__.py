"""Reading organisations, accounts, pull requests and reviews from a forge."""
