"""A person's role in one repository. Each role follows from a few facts, which a reader can check against git."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from profiles.history.commits import LINES_UNKNOWN, Flag

OPENING_COMMITS = 4
"""How many of a repository's first commits are searched for the one that began its code."""
RECENT_MONTHS = 12
"""Recent work is that of this many calendar months, the current one included."""

_MAIN_AUTHOR = ((0.5, 3), (0.1, 10), (0.05, 100), (0.03, 300), (0.01, 1_000))
"""Each is a share of the commits, and the number of them with which that share makes a main author."""
_MAINTAINER_SHARE = 0.2
_MAINTAINER_MONTHS = 4
"""A maintainer has at least this share of the recent commits, and a commit in this many recent months."""
LEAST_MAINTAINER_SHARE = 0.1
_MAIN_AUTHOR_MAINTAINER_MONTHS = 6
"""A main author needs these instead. Where many contribute, those who run the project have a smaller share."""
_MAINTAINER_IDLE_DAYS = 180
_REGULAR_COMMITS = 10
_REGULAR_MONTHS = 3
_ALWAYS_REGULAR_COMMITS = 50
_NEW_DAYS = 180
_GONE_DAYS = 365
_DAYS_BEFORE_A_NEWCOMER = 90
_DAYS_BEFORE_A_NEWCOMER_IF_CUT = 365
"""Where earlier history is missing, it takes a long absence to show that somebody was not there before."""

_BOILERPLATE_FILES = 5
_IMPORT_FILES = 100
_IMPORT_LINES = 5_000
_CALLED_IMPORT_LINES = 1_000
"""A commit that is called an import needs this many lines. Many call their first few hundred "Initial import"."""
_MOVING = ("import", "migrat", "move", "moving", "copy", "copied", "extract", "fork", "split", "convert", "transfer")
_ORIGIN_WORDS = frozenset({"from", "out", "existing"})
_OLDER_HISTORY = frozenset({"svn", "subversion", "cvs", "mercurial", "perforce", "tfs", "squashed"})


class RepoRole(StrEnum):
    STARTED = "started"
    MAINTAINER = "maintainer"
    MAIN_AUTHOR = "main_author"
    NEW = "new"
    REGULAR = "regular"
    OCCASIONAL = "occasional"
    REVIEWER = "reviewer"
    INACTIVE = "no_longer_active"


class Beginning(StrEnum):
    """What a repository's first commit is."""

    START = "start"
    IMPORT = "import"
    """It brought in code that had been written elsewhere."""
    UNKNOWN = "unknown"
    """The clone is shallow or lacks that commit's files, or only some folders are read."""


@dataclass(frozen=True, slots=True)
class OpeningCommit:
    """One of a repository's first commits."""

    sha: str
    person: int | None
    day: date
    subject: str
    files: int
    lines: int
    """The lines that it added, without those of generated, vendored and lock files."""
    has_code: bool
    flag: Flag | None


@dataclass(frozen=True, slots=True)
class RoleFacts:
    """One person's part in one repository up to today. No count has bots' commits."""

    commits: int
    of_commits: int
    """Everybody's commits in the repository."""
    active_months: int
    """The number of months in which they authored a commit."""
    recent_commits: int
    of_recent_commits: int
    recent_active_months: int
    recent_reviews: int
    first: date | None
    """The day of their first commit, authored or co-authored. None for somebody who only reviewed."""
    last: date | None
    repo_began: date
    beginning: Beginning
    made_first_commit: bool
    resembles_earlier_contributor: bool
    """Whether they may be an earlier contributor under another name or address."""
    authored_in: tuple[str, str] | None = None
    """The first and the last month with a commit that they authored themselves."""


def founding_commit(opening: Sequence[OpeningCommit]) -> OpeningCommit:
    """Returns the commit that began a repository, from its first few in order.

    That is the first with code, because whoever creates a repository on a forge commits a README and a licence.
    """
    for commit in opening:
        if commit.has_code or commit.files > _BOILERPLATE_FILES or beginning_of(commit) is not Beginning.START:
            return commit
    return opening[0]


def beginning_of(first: OpeningCommit) -> Beginning:
    """Says whether a first commit started the work. In doubt it did not, since then nobody gets false credit."""
    if first.flag is Flag.TOO_MANY_FILES:
        return Beginning.IMPORT
    if first.flag in LINES_UNKNOWN:
        return Beginning.UNKNOWN
    if first.files > _IMPORT_FILES or first.lines > _IMPORT_LINES or _is_called_an_import(first):
        return Beginning.IMPORT
    return Beginning.START


def roles_of(facts: RoleFacts, today: date) -> list[RepoRole]:
    """Returns every role that the facts support, the weightiest first. There is always at least one."""
    roles = []
    if facts.made_first_commit and facts.beginning is Beginning.START:
        roles.append(RepoRole.STARTED)
    is_new = _is_new(facts, today)
    if not is_new and _maintains(facts, today):
        roles.append(RepoRole.MAINTAINER)
    if _is_main_author(facts):
        roles.append(RepoRole.MAIN_AUTHOR)
    if is_new:
        roles.append(RepoRole.NEW)
    if not roles:
        roles.append(_lesser_role(facts))
    if _has_stopped(facts, today):
        roles.append(RepoRole.INACTIVE)
    return roles


def _is_called_an_import(commit: OpeningCommit) -> bool:
    """Says whether the subject says that the code came from somewhere else."""
    words = "".join(letter if letter.isalpha() else " " for letter in commit.subject.lower()).split()
    if not _OLDER_HISTORY.isdisjoint(words):
        return True
    if not any(word.startswith(_MOVING) for word in words):
        return False
    return commit.lines > _CALLED_IMPORT_LINES or not _ORIGIN_WORDS.isdisjoint(words)


def _is_new(facts: RoleFacts, today: date) -> bool:
    """Says whether they began lately, in a repository that was well under way by then."""
    if facts.first is None or facts.resembles_earlier_contributor or (today - facts.first).days > _NEW_DAYS:
        return False
    needed = _DAYS_BEFORE_A_NEWCOMER if facts.beginning is Beginning.START else _DAYS_BEFORE_A_NEWCOMER_IF_CUT
    return (facts.first - facts.repo_began).days >= needed


def _is_main_author(facts: RoleFacts) -> bool:
    return any(facts.commits >= max(share * facts.of_commits, fewest) for share, fewest in _MAIN_AUTHOR)


def _maintains(facts: RoleFacts, today: date) -> bool:
    """Says whether they steadily make a good part of its commits, and still do."""
    if facts.last is None or (today - facts.last).days > _MAINTAINER_IDLE_DAYS:
        return False
    needs = [(_MAINTAINER_SHARE, _MAINTAINER_MONTHS)]
    if _is_main_author(facts):
        needs.append((LEAST_MAINTAINER_SHARE, _MAIN_AUTHOR_MAINTAINER_MONTHS))
    return any(
        facts.recent_commits >= share * facts.of_recent_commits and facts.recent_active_months >= months
        for share, months in needs
    )


def _lesser_role(facts: RoleFacts) -> RepoRole:
    """Returns the role of somebody with no weightier one. A regular has many commits, or one a month while active."""
    if facts.first is None or facts.last is None:
        return RepoRole.REVIEWER
    if facts.active_months < _REGULAR_MONTHS or facts.commits < _REGULAR_COMMITS:
        return RepoRole.OCCASIONAL
    months = (facts.last - facts.first).days / 30
    return RepoRole.REGULAR if facts.commits >= min(months, _ALWAYS_REGULAR_COMMITS) else RepoRole.OCCASIONAL


def _has_stopped(facts: RoleFacts, today: date) -> bool:
    if facts.recent_reviews:
        return False
    return facts.last is None or (today - facts.last).days > _GONE_DAYS
