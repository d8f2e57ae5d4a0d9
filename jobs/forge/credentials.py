"""Lending the token to git, for one host and through the environment alone."""

import os
from base64 import b64encode

from jobs.settings import Settings
from profiles.sources import origin_of


def git_credentials(settings: Settings, url: str) -> dict[str, str]:
    """Environment variables for fetching that URL; none unless it is on the configured host.

    It goes with the first request. git asks a helper only after a 401, which GitHub's throttling does not send.
    """
    if settings.github_token is None or origin_of(url) != origin_of(settings.github_url):
        return {}
    installation = settings.github_url
    login = b64encode(f"x-access-token:{settings.github_token.get_secret_value()}".encode()).decode()
    config = (
        (f"http.{installation}.extraHeader", f"Authorization: Basic {login}"),
        # An empty value drops the user's own helpers, which git would tell to erase a password if the token fails.
        (f"credential.{installation}.helper", ""),
        # So that where the password goes depends on no version of git or curl. The most specific URL wins.
        (f"http.{installation}.followRedirects", "false"),
        (f"http.{url}.followRedirects", "false"),
    )
    inherited = os.environ.get("GIT_CONFIG_COUNT", "")
    first = int(inherited) if inherited.isdecimal() else 0
    env = {"GIT_CONFIG_COUNT": str(first + len(config))}
    for number, (key, value) in enumerate(config, first):
        env |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
    return env
