"""Lending a forge's token to git, for its own site and through the environment alone."""

import os
from base64 import b64encode

from jobs.forge.sites import site_serving
from jobs.settings import Settings


def git_credentials(settings: Settings, url: str) -> dict[str, str]:
    """Returns the environment variables that let git fetch the URL, or none unless its site has a token.

    The token goes with the first request. git would ask a credential helper only after a 401, which a forge that is
    throttling does not send.
    """
    site = site_serving(settings, url)
    if site is None or site.token is None:
        return {}
    login = b64encode(f"{site.api.git_user}:{site.secret}".encode()).decode()
    config = (
        (f"http.{site.url}.extraHeader", f"Authorization: Basic {login}"),
        # An empty value drops the user's own helpers, which git would tell to erase a password if the token fails.
        (f"credential.{site.url}.helper", ""),
        # With no redirects, no version of git or curl can take the token elsewhere. The most specific URL wins.
        (f"http.{site.url}.followRedirects", "false"),
        (f"http.{url}.followRedirects", "false"),
    )
    inherited = os.environ.get("GIT_CONFIG_COUNT", "")
    first = int(inherited) if inherited.isdecimal() else 0
    env = {"GIT_CONFIG_COUNT": str(first + len(config))}
    for number, (key, value) in enumerate(config, first):
        env |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
    return env
