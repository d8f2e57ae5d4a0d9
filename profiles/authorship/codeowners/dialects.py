"""Where each forge keeps CODEOWNERS, and telling whose dialect a repository's file is in."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from profiles.authorship.codeowners.gitea import Expressions
from profiles.authorship.codeowners.github import read_bitbucket, read_github
from profiles.authorship.codeowners.gitlab import Sections, is_gitlabs
from profiles.authorship.codeowners.rules import Rules, split_rule


@dataclass(frozen=True, slots=True)
class Dialect:
    """One forge's way to find and read CODEOWNERS."""

    name: str
    """The name under which it is stored with a repository."""
    places: tuple[str, ...]
    """The paths at which the forge looks for the file. It reads the first that exists."""
    read: Callable[[str], Rules]
    """Parses the file's text. It raises TooManyRulesError for a file that is past a limit."""


_SHARED = ("CODEOWNERS", "docs/CODEOWNERS")
GITHUB = Dialect("github", (".github/CODEOWNERS", *_SHARED), read_github)
GITLAB = Dialect("gitlab", (*_SHARED, ".gitlab/CODEOWNERS"), Sections)
BITBUCKET = Dialect("bitbucket", (".bitbucket/CODEOWNERS",), read_bitbucket)
GITEA = Dialect("gitea", (*_SHARED, ".gitea/CODEOWNERS", ".forgejo/CODEOWNERS"), Expressions)
DIALECTS = {dialect.name: dialect for dialect in (GITHUB, GITLAB, BITBUCKET, GITEA)}
PLACES = tuple(dict.fromkeys(place for dialect in DIALECTS.values() for place in dialect.places))


def place_of(paths: Collection[str], hosted: Dialect | None) -> str | None:
    """Returns the file that the repository's forge reads, or else any other's, since it may be a mirror."""
    places = hosted.places + PLACES if hosted else PLACES
    return next((place for place in places if place in paths), None)


def dialect_of(place: str, text: str, paths: Collection[str], hosted: Dialect | None) -> Dialect:
    """Tells a file's dialect by its place, then by its forge, and then by its rules and the files beside it."""
    readers = [dialect for dialect in DIALECTS.values() if place in dialect.places]
    if len(readers) == 1:
        return readers[0]
    if hosted and hosted in readers:
        return hosted
    lines = [line.strip() for line in text.split("\n") if not line.lstrip().startswith("#")]
    if any(is_gitlabs(line) for line in lines):
        return GITLAB
    if _are_expressions([split_rule(line)[0] for line in lines]):
        return GITEA
    return GITLAB if ".gitlab-ci.yml" in paths else GITHUB


def _are_expressions(patterns: Collection[str]) -> bool:
    """Says whether some pattern has a `.*` that no glob would have, and none can only be a glob."""
    if any(pattern.startswith(("*", "/")) or "/*" in pattern for pattern in patterns):
        return False
    # `README.*` is a likely glob.
    return any(pattern.startswith(".*") or "/.*" in pattern or ".*" in pattern[:-1] for pattern in patterns)
