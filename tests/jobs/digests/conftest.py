from tests.support.digests import digests, slack, team

__all__ = ["digests", "slack", "team"]
