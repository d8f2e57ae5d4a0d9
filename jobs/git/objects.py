"""Reading commit objects and files. git frames them by length, so no content can be mistaken for structure."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from jobs.git.run import Git, GitError
from jobs.git.walk import plausible
from profiles.errors import BylinesError
from profiles.periods import DAY
from profiles.text import decode, one_line

MAX_MESSAGE = 1 << 20
MAX_FILE = 1 << 20
_CLOCK_SLACK = 7 * DAY
_FIRST_TRUSTED = 365 * DAY
"""A committer date in 1970 is itself a clock that was never set."""
_AUTHOR = re.compile(rb"\nauthor ([^<\n]*)<([^>\n]*)>(?:[^\n]*>)? *(\d{0,20})")
_COMMITTED = re.compile(rb"\ncommitter [^\n]*> *(\d{0,20})")
_ENCODING = re.compile(rb"\nencoding ([\w-]+)")


class TooLarge(BylinesError):
    """A file is over MAX_FILE."""


class Header(NamedTuple):
    """What a commit says of itself."""

    name: str
    email: str
    authored_at: int | None
    """The committer date where the author date is absurd or long after it, and None where both are absurd."""
    message: str
    has_parent: bool
    cut: bool
    """Whether the message is only the start of a longer one."""


def read_headers(git: Git, shas: Sequence[str]) -> Iterator[Header]:
    return (_parse_commit(data, cut) for data, cut in read_objects(git, shas, MAX_MESSAGE))


def read_file(git: Git, blob: str) -> str:
    """Returns the whole text of a small file. It raises GitError or TooLarge where it cannot."""
    [(data, has_more)] = read_objects(git, [blob], MAX_FILE)
    if has_more:
        raise TooLarge("it is over 1 MB")
    return decode(data).removeprefix("\ufeff")


def read_objects(git: Git, names: Sequence[str], limit: int) -> Iterator[tuple[bytes, bool]]:
    """Yields each object's first `limit` bytes, and whether it has more."""
    if not names:
        return iter(())
    request = "".join(f"{name}\n" for name in names).encode()
    return split_objects(git.stream("cat-file", "--batch", "--buffer", input=request), limit)


def split_objects(blocks: Iterable[bytes], limit: int) -> Iterator[tuple[bytes, bool]]:
    """Parses the output of `git cat-file --batch` into each object's first `limit` bytes, and whether it has more."""
    buffer = b""
    skip = 0  # The bytes of an object beyond the limit that are still to come.
    for block in blocks:
        buffer += block[skip:]
        skip = max(skip - len(block), 0)
        at = 0
        while (line_end := buffer.find(b"\n", at)) >= 0:
            fields = buffer[at:line_end].split()
            if not fields[-1].isdigit():
                raise GitError(f"object {fields[0].decode()} is missing")
            size = int(fields[-1])
            start = line_end + 1
            if len(buffer) < start + min(size, limit):
                break
            yield buffer[start : start + min(size, limit)], size > limit
            at = start + size + 1
        skip += max(at - len(buffer), 0)
        buffer = buffer[at:]


def _parse_commit(data: bytes, cut: bool) -> Header:
    head, _, body = data.partition(b"\n\n")
    declared = _ENCODING.search(head)
    encoding = declared[1].decode() if declared else "utf-8"
    author = _AUTHOR.search(head)
    name, email, authored = author.groups() if author else (b"", b"", b"")
    committer = _COMMITTED.search(head)
    committed = int(committer[1] or 0) if committer else 0
    timestamp = int(authored or 0)
    if not plausible(timestamp) or _FIRST_TRUSTED < committed < timestamp - _CLOCK_SLACK:
        timestamp = committed
    if cut:
        body = body.decode(errors="ignore").encode()  # The cut may have split a character.
    return Header(
        name=one_line(decode(name, encoding), 200),
        email=one_line(decode(email, encoding), 320),
        authored_at=timestamp if plausible(timestamp) else None,
        message=decode(body, encoding),
        has_parent=b"\nparent " in head,
        cut=cut,
    )
