"""The ways in which people name one change: a hash, a pull request's number, or a link to either."""

import re
from typing import NamedTuple
from urllib.parse import unquote

_LONGEST = 600
_SHA = r"(?P<sha>[0-9a-f]{4,64})"
_NUMBER = r"(?P<number>\d{1,9})"
_HASH = re.compile(rf"(?:commit |(?P<path>[\w./-]+)@)?{_SHA}")
_PULL = re.compile(rf"(?:(?:pr|mr|pull(?: request)?|merge request)[ :-]*[#!]?|(?P<path>[\w./-]+)? ?[#!]){_NUMBER}")
_URL = re.compile(r"(?:https?://)?(?:www\.)?(?P<host>[\w.-]++)(?::\d+)?/(?P<rest>\S+)")
_PULL_PAGE = re.compile(rf"/(?:pulls?|merge_requests|pull-requests|pullrequest)/{_NUMBER}\b")
_COMMIT_PAGE = re.compile(rf"(?:/commits?/|/changes/|[?&]commit_id=){_SHA}\b")
# Bitbucket Server and Azure DevOps put these in a page's address or in a clone's, and not in both.
_ROUTING = frozenset({"-", "projects", "repos", "users", "scm", "_git", "v3", "defaultcollection"})
_LEAST_HASH_OF_DIGITS = 7


class ChangeRef(NamedTuple):
    """A reference to one change. It has a hash, a number, or both if it could be either."""

    sha: str = ""
    """The start of a hash, in lower case."""
    number: int | None = None
    path: str = ""
    """The repository that it names, as `repo_path` gives it."""
    host: str = ""


def read_ref(text: str) -> ChangeRef | None:
    """Parses a hash, a pull request's number or a link. It returns None if the text names no change."""
    text = text.strip().strip("<>`\"'()").rstrip(".,?").lower()
    if len(text) > _LONGEST:
        return None
    if re.fullmatch(r"[0-9]{1,9}", text):
        return ChangeRef(text if len(text) >= _LEAST_HASH_OF_DIGITS else "", int(text))
    if match := _HASH.fullmatch(text):
        return ChangeRef(match["sha"], path=repo_path(match["path"] or ""))
    if match := _PULL.fullmatch(text):
        return ChangeRef(number=int(match["number"]), path=repo_path(match["path"] or ""))
    if match := _URL.fullmatch(text.partition("|")[0]):
        return _read_page(match["host"], "/" + match["rest"])
    return None


def repo_path(path: str) -> str:
    """Returns a repository's path in the form that its pages and its clone addresses share."""
    parts = unquote(path).lower().removesuffix(".git").split("/")
    return "/".join(part.removeprefix("~") for part in parts if part and part not in _ROUTING)


def _read_page(host: str, page: str) -> ChangeRef | None:
    """Parses the path of a commit's page, or a pull request's, on any forge."""
    pull = _PULL_PAGE.search(page)
    commit = _COMMIT_PAGE.search(page)
    starts = [match.start() for match in (pull, commit) if match]
    if not starts:
        return None
    # One commit of a pull request may have been squashed since, and then the pull request is the change.
    sha = commit["sha"] if commit else ""
    number = int(pull["number"]) if pull else None
    return ChangeRef(sha, number, repo_path(page[: min(starts)]), host)
