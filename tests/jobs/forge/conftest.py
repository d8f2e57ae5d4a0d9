from tests.support.github_fixtures import app, github

__all__ = ["app", "github"]
