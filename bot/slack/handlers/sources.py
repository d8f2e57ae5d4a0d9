"""What may be typed in Slack as a repository's source. `jobs.sync.tracking.add_remote` then checks its host."""

import re

from profiles.errors import BylinesError

_USER = r"[A-Za-z0-9][\w.-]*@"
_HOST = r"[A-Za-z0-9][\w.-]*"
_PATH = r"[\w~][\w.~+/-]*"
# This is far stricter than git, which decodes an ssh URL first and so could find a different host in it than we do.
_SOURCE = re.compile(
    rf"""[A-Za-z0-9][\w-]*/(?:\*|[\w.][\w.-]*)
    | (?:https|ssh)://(?:{_USER})?{_HOST}(?::\d{{1,5}})?/{_PATH}(?:/\*)?
    | {_USER}{_HOST}:{_PATH}""",
    re.ASCII | re.VERBOSE,
)


def checked_source(typed: str) -> str:
    """Returns the source, or raises if Slack may not add it. The refusal does not repeat it: it may hold a token."""
    if not _SOURCE.fullmatch(typed) or {".", ".."} & set(typed.split("/")):
        raise BylinesError(
            "From Slack I take one https or ssh URL with no password in it, URL/GROUP/*, or GitHub’s owner/repo or "
            "ORG/*. For a folder or for options, run bylines repo add on the server."
        )
    return typed
