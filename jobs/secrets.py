"""Taking secrets out of text that is about to be shown."""

import re
from urllib.parse import quote, unquote

from pydantic import SecretStr

from jobs.settings import Settings

_HIDDEN = "[hidden]"
_TOKEN = re.compile(
    r"\b(?:xox[a-z]-|xapp-|gh[opsur]_|github_pat_|gl(?:pat|oas|dt|ptt|cbt)-)[\w-]{8,}"
    r"|\bbylines_[0-9a-f]{48}|hooks\.slack\S+"
)
_AFTER_SCHEME = re.compile(r"(?<=://)[^/\s:]*:(\S*)")
"""The rest of a URL that has a colon where a password's would be."""
_PASSWORD = re.compile(r"^[^:]*://[^/:]*:(.+)@|[?&]password=([^&]+)")
_SHORTEST = 4
"""A placeholder key such as "x" would otherwise be cut out of every word."""


def redact(text: str, settings: Settings) -> str:
    """Hides the configured secrets, and anything shaped like a token or a URL's password."""
    # The longest go first, so that no part is left of a secret that contains another.
    for secret in sorted(_configured_secrets(settings), key=len, reverse=True):
        text = text.replace(secret, _HIDDEN)
    text = _AFTER_SCHEME.sub(_without_password, text)
    return _TOKEN.sub(_HIDDEN, text)


def _configured_secrets(settings: Settings) -> set[str]:
    """Returns each secret in the settings, both as it is and as a URL would spell it."""
    secrets = {value.get_secret_value() for _, value in settings if isinstance(value, SecretStr)}
    secrets.discard(settings.database)  # Only its password is secret, and the rest helps.
    for before_host, in_query in _PASSWORD.findall(settings.database):
        secrets.add(unquote(before_host or in_query))
    plain = {secret for secret in secrets if len(secret) >= _SHORTEST}
    return plain | {quote(secret, safe="") for secret in plain}


def _without_password(url: re.Match[str]) -> str:
    """Hides all that comes before the last @, since a password may hold one too."""
    _, at, host = url[1].rpartition("@")
    return f"{_HIDDEN}@{host}" if at else url[0]
