"""GitLab, on its own site or self-managed, through the REST API."""
