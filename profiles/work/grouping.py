"""Grouping one author's commits into pieces of work.

Commits of one pull request or branch are one piece. A later piece joins an earlier one when it follows it up.
Doubt keeps them apart: two lines about one thing mislead less than a feature that vanishes into another.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from profiles.history.files import FileRole, role_of
from profiles.kinds.classify import kind_of_branch, says_nothing
from profiles.kinds.prefix import split_prefix
from profiles.narrative.titles import clean_title
from profiles.narrative.words import is_telling, substance, terms
from profiles.periods import DAY
from profiles.work.units import About, Change, Kind, Piece
from profiles.work.weight import clarity, weight_of

_LOOK_BACK = 4
"""How many of a file's latest pieces a change may follow up. It keeps a month of thousands linear."""

_AMENDS = re.compile(r"(?:(?:fixup|squash|amend)! *)+")
_AFTERTHOUGHT = re.compile(
    r"\b(?:follow[- ]?up|fixup|oops|forgot|(?:previous|last) commit|(?:review|pr)(?:er)?(?:'?s)? (?:comment|feedback)s?"
    r"|(?:address|appl|incorporat)\w* (?:\w+ ){0,2}(?:review|comment|feedback|suggestion)s?)\b"
)
_NEW_THING = re.compile(r"\b(?:add(?:s|ed|ing)?\b|implement|introduc|support|creat|new\b)", re.IGNORECASE)


@dataclass(slots=True)
class _Work:
    """A pull request, a branch or a lone commit, and then whatever follows it up."""

    lead: Change
    changes: list[Change]
    kind: Kind
    title: str
    substance: int
    """How many words of its title say something."""
    _terms: frozenset[str] | None = field(default=None, init=False)

    @property
    def terms(self) -> frozenset[str]:
        if self._terms is None:
            self._terms = terms(self.title)
        return self._terms


def group(changes: Sequence[Change]) -> list[Piece]:
    """Returns the pieces of work in one author's commits to one repository in one month. Both are oldest first."""
    branches: dict[str | int, list[Change]] = {}
    for change in changes:
        branches.setdefault(change.pull_number or change.branch or change.sha, []).append(change)
    works = [_work(branch) for branch in branches.values()]
    if len(works) > 1:
        works = _fold_follow_ups(works)
    return [_piece(work) for work in works]


def _work(changes: list[Change]) -> _Work:
    """Chooses the lead commit, the kind and the title of one pull request, branch or lone commit."""
    first = changes[0]
    titles = [clean_title(change.subject) for change in changes]
    substances = [substance(title) for title in titles]
    kind = first.kind
    lead = 0
    if len(changes) > 1:
        telling = [change for change, words in zip(changes, substances, strict=True) if words]
        kind = _branch_kind(telling or changes)
        lead = _lead_index(changes, substances, kind)
    work = _Work(changes[lead], changes, first.pull_kind or kind, titles[lead], substances[lead])
    if first.pull_title:
        _take_from_pull_title(work, first, first.pull_title)
    return work


def _lead_index(changes: Sequence[Change], substances: Sequence[int], kind: Kind) -> int:
    """Finds the commit that best stands for a branch: it says something, is of the branch's kind, and is large."""

    def merit(at: int) -> tuple[bool, bool, float]:
        return substances[at] > 0, changes[at].kind is kind, changes[at].lines * clarity(substances[at])

    return max(range(len(changes)), key=merit)


def _take_from_pull_title(work: _Work, first: Change, pull_title: str) -> None:
    """Gives the work the kind and the title of its pull request, where those say more than its commits do."""
    if not first.pull_kind:
        declared_kind = split_prefix(pull_title)[0]
        work.kind = declared_kind or _titled_kind(work.changes, pull_title, work.kind)
    title = clean_title(pull_title)
    if is_telling(work.title):
        # What somebody typed into a local merge is less surely a title than a pull request's is.
        is_better = is_telling(title) and first.pull_number is not None
    else:
        is_better = is_telling(title) or any(map(str.isalpha, title))
    if is_better:
        work.title = title
        work.substance = substance(title)


def _titled_kind(changes: Sequence[Change], title: str, own_kind: Kind) -> Kind:
    """Returns the kind that the title suggests, where most of a branch is in commits such as "wip"."""
    silent = [change for change in changes if says_nothing(change.subject, change.kind)]
    if 2 * sum(change.lines + 1 for change in silent) > sum(change.lines + 1 for change in changes):
        return kind_of_branch(title) or own_kind
    return own_kind


def _branch_kind(changes: Sequence[Change]) -> Kind:
    """Returns a branch's kind. Tests, docs and clean-ups come along with a feature or a fix, unless they dwarf it."""
    lines: Counter[Kind] = Counter()
    for change in changes:
        lines[change.kind] += change.lines + 1
    total = lines.total()
    if lines[Kind.FEATURE] * 5 >= total:
        return Kind.FEATURE
    purpose = max((Kind.FIX, Kind.PERFORMANCE, Kind.FEATURE), key=lines.__getitem__)
    opens_with_it = changes[0].kind is purpose
    if opens_with_it or lines[purpose] * 8 >= total:
        return purpose
    [(largest, _)] = lines.most_common(1)
    return largest


def _fold_follow_ups(works: list[_Work]) -> list[_Work]:
    """Returns the works that stand by themselves, each of which has taken in those that follow it up."""
    earlier = _Earlier()
    for work in works:
        paths = {path for change in work.changes for path in change.paths}
        origin = None if work.kind is Kind.REVERT else earlier.origin_of(work, paths)
        earlier.record(work, paths, origin)
    return earlier.works


class _Earlier:
    """The month's pieces so far, indexed by what a follow-up can share with them."""

    def __init__(self) -> None:
        self.works: list[_Work] = []
        self._by_path: dict[str, list[int]] = {}
        self._by_pull: dict[int, int] = {}
        self._by_title: dict[str, int] = {}
        self._latest: int | None = None

    def record(self, work: _Work, paths: set[str], origin: int | None) -> None:
        """Adds the work to the piece with the index `origin`, or with None as a new piece."""
        if origin is None:
            at = len(self.works)
            self.works.append(work)
            for path in paths:
                self._by_path.setdefault(path, []).append(at)
        else:
            at = origin
            _absorb(self.works[at], work)
        if work.lead.pull_number:
            self._by_pull[work.lead.pull_number] = at
        self._by_title[work.title] = at
        self._latest = at

    def origin_of(self, work: _Work, paths: set[str]) -> int | None:
        """Returns the index of the piece that the work follows up, or None if it stands by itself."""
        if _AMENDS.match(work.lead.subject) and work.title in self._by_title:
            return self._by_title[work.title]
        sharing: dict[int, list[str]] = {}
        for path in paths:
            for at in self._by_path.get(path, ())[-_LOOK_BACK:]:
                sharing.setdefault(at, []).append(path)
        afterthought = _AFTERTHOUGHT.search(work.lead.subject.lower()) is not None
        for at in self._mentioned(work):
            if afterthought or (at in sharing and work.kind is not Kind.FEATURE and _can_absorb(self.works[at], work)):
                return at
        for at in sorted(sharing, reverse=True)[: 2 * _LOOK_BACK]:
            if _follows(work, self.works[at], sharing[at], afterthought):
                return at
        if afterthought and not work.substance and not _reviewed_alone(work) and self._latest is not None:
            return self._latest if _gap(self.works[self._latest], work) <= DAY else None
        return None

    def _mentioned(self, work: _Work) -> Iterator[int]:
        """Yields the index of each piece whose pull request the work's messages refer to."""
        for change in work.changes:
            yield from (self._by_pull[number] for number in change.mentions if number in self._by_pull)


def _follows(work: _Work, origin: _Work, shared_paths: list[str], afterthought: bool) -> bool:
    """Says whether the work follows up an earlier one that changed some of the same files."""
    if origin.kind is Kind.REVERT:
        return False
    is_reviewed = _reviewed_alone(work)
    if not work.substance:
        patience = 7 * DAY if afterthought else DAY
        stands_alone = is_reviewed or (work.kind is Kind.FEATURE and _NEW_THING.match(work.title))
        return (afterthought or not stands_alone) and _gap(origin, work) <= patience and _can_absorb(origin, work)
    shared = work.terms & origin.terms
    if not shared or not _can_absorb(origin, work):
        return False
    # A second attempt or a backport. Routine upkeep, though, has the same title every time.
    if work.title == origin.title and (not is_reviewed or work.kind in (Kind.FEATURE, Kind.FIX)):
        return True
    if origin.kind is not Kind.DOCS and not any(map(_ties_work, shared_paths)):
        return False
    if afterthought:
        return True
    # Whatever is done to `parser.py` has "parser" in its title, so that word alone ties only a feature to its mending.
    telling = shared.difference(*map(_path_terms, shared_paths))
    mends_feature = origin.kind is Kind.FEATURE and work.kind is not Kind.FEATURE
    if is_reviewed:
        return mends_feature and len(telling) >= 2
    if _gap(origin, work) > (14 if mends_feature else 3) * DAY:
        return False
    if mends_feature:
        return bool(telling) or origin.terms <= shared
    if work.kind is Kind.FEATURE and not _NEW_THING.search(work.title) and _gap(origin, work) <= DAY:
        return bool(telling)
    # "Add CSV export" and "Add PDF export" each name something that the other does not.
    return bool(telling) and (work.terms <= shared or origin.terms <= shared or len(telling) >= 3)


def _can_absorb(origin: _Work, work: _Work) -> bool:
    """Says whether the work may become a part of the earlier one.

    A feature never disappears into a fix, nor a fix into upkeep, unless the fix's title says nothing.
    """
    if work.kind is Kind.FEATURE:
        return origin.kind is Kind.FEATURE
    if work.kind in (Kind.FIX, Kind.PERFORMANCE) and work.substance:
        return origin.kind in (Kind.FEATURE, work.kind)
    return True


def _reviewed_alone(work: _Work) -> bool:
    """Says whether the work had a pull request or a branch of its own."""
    return work.lead.pull_number is not None or work.lead.branch is not None


def _gap(origin: _Work, work: _Work) -> int:
    """Returns the seconds from the earlier work's last commit to the later one's first."""
    return work.changes[0].authored_at - origin.changes[-1].authored_at


def _absorb(origin: _Work, work: _Work) -> None:
    """Adds the work's commits to the earlier one, which takes its title if its own says nothing."""
    origin.changes += work.changes
    if work.substance and not origin.substance:
        origin.lead = work.lead
        origin.title = work.title
        origin.substance = work.substance


@lru_cache(maxsize=20_000)
def _path_terms(path: str) -> frozenset[str]:
    return terms(path)


@lru_cache(maxsize=20_000)
def _ties_work(path: str) -> bool:
    """Says whether sharing the file ties two changes. Unrelated ones all touch the changelog and the README."""
    return role_of(path) is not FileRole.DOCS


def _piece(work: _Work) -> Piece:
    changes = work.changes if len(work.changes) == 1 else sorted(work.changes, key=lambda change: change.authored_at)
    about = _about(work)
    weight = weight_of(changes, work.kind, work.title, about.why)
    return Piece(work.lead, tuple(changes), work.kind, work.title, weight, about)


def _about(work: _Work) -> About:
    lead = work.lead
    subject = lead.pull_title or lead.subject
    declared, scopes, _ = split_prefix(subject)
    paths = [path for path in lead.paths if role_of(path) is FileRole.CODE] or lead.paths
    largest_first = sorted(work.changes, key=lambda change: -change.lines)
    created = [path for change in largest_first for path in change.created]
    return About(scopes[:3], lead.why, tuple(paths[:3]), tuple(created[:3]), declared is Kind.FIX)
