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
    secrets = {value.get_secret_value() for _, value in settings if isinstance(value, SecretStr)}
    secrets.discard(settings.database)  # Only its password is secret, and the rest helps.
    secrets |= {unquote(word) for found in _PASSWORD.findall(settings.database) for word in found}
    forms = {form for secret in secrets if len(secret) >= _SHORTEST for form in (secret, quote(secret, safe=""))}
    for form in sorted(forms, key=len, reverse=True):
        text = text.replace(form, _HIDDEN)
    return _TOKEN.sub(_HIDDEN, _AFTER_SCHEME.sub(_without_password, text))


def _without_password(url: re.Match[str]) -> str:
    """Hides all that comes before the last @, since a password may hold one too."""
    _, at, host = url[1].rpartition("@")
    return f"{_HIDDEN}@{host}" if at else url[0]
