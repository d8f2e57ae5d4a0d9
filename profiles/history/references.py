"""What a commit message says about subtrees, other pull requests and earlier commits."""

import re

from profiles.history.commits import Blamed
from profiles.text import one_line

_MENTION = re.compile(r"#(\d{1,9})\b")
_NAMED = re.compile(r"(?:This reverts commit|\nFixes:(?: commit)?) ([0-9a-f]{7,64})\b")
_REVERTED_PULL = re.compile(r"\n(?:Reverts \S*#|This reverts (?:merge request !|pull request #))(\d{1,9})")
_REVERTED_SUBJECT = re.compile(r'Revert "(.+)"')
_SUBTREE = re.compile(r"^[ \t]*git-subtree-dir: *+(?:\./)?(.{0,600})$", re.MULTILINE)
_SQUASH = re.compile(
    r"^[ \t*]*Squashed '(?:\./)?(.{0,600}?[^/\n])/*+' (?:content from commit|changes from) ", re.MULTILINE
)
_COAUTHOR = re.compile(r"^[ \t]{0,16}(co-?authored-by:[^\n<]{0,300}<([^<>\n]{1,320})>)", re.IGNORECASE | re.MULTILINE)
MAX_SUBJECT = 500
_MOST_SUBTREES = 1_000
"""In one message. Each file of the commit is compared with every one of them."""


def subject_of(message: str) -> str:
    """Returns the first paragraph on one line, as git shows it."""
    paragraph = message.replace("\r\n", "\n").lstrip().partition("\n\n")[0][: 2 * MAX_SUBJECT]
    return one_line(" ".join(line.strip() for line in paragraph.split("\n")), MAX_SUBJECT)


def subtree_folder(message: str) -> str | None:
    """Returns the folder that `git subtree` says it filled."""
    match = _SUBTREE.search(message) if "git-subtree-dir:" in message else None
    if not match:
        return None
    return match[1].rstrip().rstrip("/") or None


def squashed_folders(message: str) -> list[str]:
    """Returns the folders that `git subtree --squash` filled.

    A pull request that is squashed in turn quotes that message.
    """
    if "Squashed '" in message and (folders := _SQUASH.findall(message)):
        return list(dict.fromkeys(folders))[:_MOST_SUBTREES]
    folder = subtree_folder(message)
    return [folder] if folder and "git-subtree-split:" in message and "git-subtree-mainline:" not in message else []


def coauthor_trailers(message: str) -> dict[str, str]:
    """Returns each trailer that names a co-author, by the address in lower case."""
    return {address.lower(): line for line, address in _COAUTHOR.findall(message)}


def mentioned_numbers(message: str, own: int | None) -> list[int]:
    """Returns the first few issues and pull requests that the message mentions, apart from its own."""
    return [number for number in dict.fromkeys(map(int, _MENTION.findall(message, 0, 2_000))) if number != own][:10]


def blamed_commits(message: str) -> Blamed | None:
    """Returns the earlier commits that the message says it reverts or fixes, if any."""
    if "evert" not in message and "\nFixes:" not in message:
        return None
    if shas := tuple(_NAMED.findall(message)[:50]):
        return Blamed(shas, None, None)
    pull = _REVERTED_PULL.search(message)
    subject = _REVERTED_SUBJECT.match(subject_of(message))
    if pull or subject:
        return Blamed((), int(pull[1]) if pull else None, subject[1] if subject else None)
    return None
