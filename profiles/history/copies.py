"""Recognising one change under several hashes."""

import hashlib
import re
from collections.abc import Sequence

from profiles.history.commits import FileDiff

_FILES = 50
_TAIL = 200
_AGAIN = re.compile(r"""(?i)(?:re-?(?:apply|land|submit)(?:ing)?|roll ?forward(?: of)?):? ["“']?(.+?)["”']?$""")
_PULL_NUMBER = re.compile(r"(?: \([#!]\d+\)){1,50}$")


def content_of(sha: str, email: str, authored_at: int, files: Sequence[FileDiff]) -> int:
    """Returns a number that is equal for a commit and its copies.

    A cherry-pick, a rebase and a split keep the author, the date and the edits, but not their folders or places.
    """
    edits = sorted(
        (file.path.rpartition("/")[2], file.added, file.deleted, file.patch[-_TAIL:].rstrip().rpartition(b"\n")[2])
        for file in files
    )
    described = repr((email.lower(), authored_at, len(edits), edits[:_FILES]) if edits else sha)
    return int.from_bytes(hashlib.blake2b(described.encode(), digest_size=7).digest())


def plain_subject(subject: str) -> str:
    """Returns the subject in a form that is the same for a change and for a second attempt at it."""
    subject = _PULL_NUMBER.sub("", subject)
    again = _AGAIN.match(subject)
    return _PULL_NUMBER.sub("", again[1] if again else subject).casefold()
