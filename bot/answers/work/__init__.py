"""The screens about the work in a repository, a folder or a team."""
