"""Gitea and Forgejo, through the REST API that they share."""
