"""Reading stored commits and ties in the form that `profiles.work.tally` counts."""

from collections.abc import Collection

from pydantic_core import from_json
from sqlalchemy import BigInteger, cast, literal, select
from sqlalchemy.orm import aliased

from profiles.search.terms import BREAKING, SECURITY
from profiles.work.months import Derived, MonthFacts
from profiles.work.tally import Bond, Entry, Tie
from profiles.work.units import Change, Kind
from storage.db.expressions import Condition, among, during
from storage.db.session import AnyRow, Session
from storage.forge.tables import PULL_OF_COMMIT, PULL_OF_LINK, PULL_OF_REVIEW, PullCommitRow, PullRow, ReviewRow
from storage.history.tables import POSITION_BITS, CommitRow, LinkRow, PartRow, TieRow
from storage.people.tables import AUTHOR, IdentityRow, PersonRow

_KINDS = {kind.value: kind for kind in Kind}
_Other = aliased(IdentityRow)
_ENTRIES = (
    select(CommitRow.id, CommitRow.part_id, IdentityRow.person_id, CommitRow.identity_id, CommitRow.authored_at)
    .add_columns(CommitRow.landed_at, CommitRow.added, CommitRow.deleted, CommitRow.flag, CommitRow.area)
    .add_columns(CommitRow.signals, CommitRow.details)
    .join(IdentityRow, AUTHOR)
    .where(IdentityRow.person_id.is_not(None))
)
_CHANGES = (
    _ENTRIES.add_columns(CommitRow.sha, CommitRow.subject, CommitRow.kind, CommitRow.branch, CommitRow.pull_number)
    .add_columns(PullRow.number, PullRow.title, PullRow.kind, PullRow.why, CommitRow.lead_id, CommitRow.item_kind)
    .add_columns(CommitRow.terms)
    .outerjoin(PullCommitRow, PULL_OF_COMMIT)
    .outerjoin(PullRow, PULL_OF_LINK)
    .order_by(CommitRow.authored_at, CommitRow.id)
)
_PEOPLE = (_Other.person_id, _Other.id, IdentityRow.person_id, IdentityRow.id)
_TIES = (
    select(CommitRow.id, CommitRow.part_id, TieRow.bond, CommitRow.authored_at, CommitRow.landed_at, *_PEOPLE)
    .join_from(CommitRow, TieRow, TieRow.commit_id == CommitRow.id)
    .join(IdentityRow, AUTHOR)
    .join(_Other, _Other.id == TieRow.identity_id)
    .where(_Other.person_id.is_not(None))
)
# Negative, so that it is no commit's id.
_PULL_ID = -cast(ReviewRow.repo_id, BigInteger) * (1 << POSITION_BITS) - ReviewRow.number
_REVIEWS = (
    select(_PULL_ID, PartRow.id, literal(Bond.REVIEWER.value), ReviewRow.at, ReviewRow.at.label("landed"), *_PEOPLE)
    .join_from(ReviewRow, PullRow, PULL_OF_REVIEW)
    .join(PartRow, (PartRow.repo_id == ReviewRow.repo_id) & (PartRow.earlier == ""))
    .join(_Other, _Other.id == ReviewRow.identity_id)
    .join(PersonRow, PersonRow.id == _Other.person_id)
    .outerjoin(IdentityRow, IdentityRow.id == PullRow.identity_id)
    .where(~PersonRow.bot)
)


def month_facts(session: Session, repo_id: int, start: int, end: int) -> MonthFacts:
    """Returns what a month is rolled up from.

    Identities that have no person yet are left out: the month is marked again when they get one.
    """
    in_month = (CommitRow.repo_id == repo_id) & during(CommitRow.authored_at, (start, end))
    links = select(CommitRow.id, LinkRow.relation).join(LinkRow, LinkRow.target_id == CommitRow.id).where(in_month)
    commits = read_stored_changes(session, in_month)
    ties = read_ties(session, in_month) + read_reviews(session, [repo_id], (start, end))
    # The links are plain pairs, so that a worker process can take them without loading SQLAlchemy.
    return MonthFacts(commits, [(commit, relation) for commit, relation in session.rows(links)], ties)


def read_stored_changes(session: Session, which: Condition) -> list[tuple[Entry, Change, Derived]]:
    """Returns the commits as grouping takes them, oldest first."""
    return [_with_change(row) for row in session.rows(_CHANGES.where(which))]


def read_entries(session: Session, *which: Condition) -> list[Entry]:
    return [Entry._make((*fields, from_json(details))) for *fields, details in session.rows(_ENTRIES.where(*which))]


def read_ties(session: Session, *which: Condition) -> list[Tie]:
    return list(map(Tie._make, session.rows(_TIES.where(*which))))


def read_reviews(session: Session, repos: Collection[int], span: tuple[int, int], *which: Condition) -> list[Tie]:
    reviews = _REVIEWS.where(among(ReviewRow.repo_id, repos), during(ReviewRow.at, span), *which)
    return list(map(Tie._make, session.rows(reviews)))


def _with_change(row: AnyRow) -> tuple[Entry, Change, Derived]:
    *fields, stored, sha, subject, kind, branch, number = row[:-7]
    forge_number, forge_title, forge_kind, forge_why, lead, item_kind, terms = row[-7:]
    details = from_json(stored)
    entry = Entry._make((*fields, details))
    change = Change(
        sha,
        entry.authored_at,
        subject,
        _KINDS[kind],
        entry.added + entry.deleted,
        tuple(details.get("paths", ())),
        f"#{forge_number}" if forge_number else branch,
        forge_number or number,
        forge_title or details.get("pull_title"),
        _KINDS.get(forge_kind),
        tuple(details.get("mentions", ())),
        forge_why or details.get("why", ""),
        details.get("other_lines", 0),
        tuple(details.get("created", ())),
        details.get("body_length", 0),
        security=f" {SECURITY} " in f" {terms} ",
        breaking=f" {BREAKING} " in f" {terms} ",
        in_changelog=details.get("in_changelog", False),
    )
    return entry, change, Derived(entry.signals, lead, item_kind)
