"""Lending the token to git, for one host and through the environment alone."""

import os

from jobs.settings import Settings
from profiles.sources import origin_of

_VARIABLE = "BYLINES_GIT_PASSWORD"
# printf is built into the shell, so no process has the token among its arguments.
_HELPER = rf"""!f() {{ test "$1" != get || printf 'username=x-access-token\npassword=%s\n' "${_VARIABLE}"; }}; f"""


def git_credentials(settings: Settings, url: str) -> dict[str, str]:
    """Environment variables for fetching that URL; none unless it is on the configured host.

    git asks a helper only after a refusal, so a public repository is fetched whatever the token is worth.
    """
    if settings.github_token is None or origin_of(url) != origin_of(settings.github_url):
        return {}
    installation = settings.github_url
    config = (
        # An empty value drops the user's own helpers, which git would otherwise tell to store the token.
        (f"credential.{installation}.helper", ""),
        (f"credential.{installation}.helper", _HELPER),
        # So that where the password goes depends on no version of git or curl. The most specific URL wins.
        (f"http.{installation}.followRedirects", "false"),
        (f"http.{url}.followRedirects", "false"),
    )
    inherited = os.environ.get("GIT_CONFIG_COUNT", "")
    first = int(inherited) if inherited.isdecimal() else 0
    env = {_VARIABLE: settings.github_token.get_secret_value(), "GIT_CONFIG_COUNT": str(first + len(config))}
    for number, (key, value) in enumerate(config, first):
        env |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
    return env
