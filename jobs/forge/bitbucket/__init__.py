"""Bitbucket Cloud, which has links and no more."""
