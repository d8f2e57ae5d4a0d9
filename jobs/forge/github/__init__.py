"""GitHub and GitHub Enterprise Server, through the REST API."""
