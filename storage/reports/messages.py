"""Commits as they may be shown, with their messages."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import func

from profiles.history.commits import LINES_UNKNOWN
from profiles.messages.cleaning import without_addresses
from profiles.messages.excerpts import excerpt_of
from profiles.sources import commit_url, pull_url
from profiles.work.units import Kind
from storage.db.expressions import among
from storage.db.session import AnyRow
from storage.forge.tables import DescriptionRow, PullRow
from storage.history.tables import CommitRow
from storage.messages.reindexing import TEXTS, tickets_of
from storage.messages.tables import MessageRow
from storage.people.tables import AUTHOR, IdentityRow
from storage.reports.text_search import TextSearch
from storage.reports.view import View

_CHANGES = (
    TEXTS.add_columns(CommitRow.sha, CommitRow.authored_at, CommitRow.landed_at, CommitRow.kind, CommitRow.flag)
    .add_columns(CommitRow.added, CommitRow.deleted, MessageRow.declared_kind, PullRow.kind.label("labelled_kind"))
    .add_columns(func.coalesce(PullRow.number, CommitRow.pull_number).label("pull_number"), IdentityRow.person_id)
    .join(IdentityRow, AUTHOR)
)
_WHOLE = TEXTS.add_columns(MessageRow.body_cut, MessageRow.description_cut, DescriptionRow.cut.label("forge_cut"))


@dataclass(frozen=True, slots=True)
class ChangeRecord:
    """One commit. All of its text has been through the view's disclosure."""

    id: int
    repo_id: int
    repo: str
    sha: str
    url: str | None
    subject: str
    """Its title, without a forge's wrapper."""
    excerpt: str
    """The part of its body or description that fits the search, or else their start. It may be empty."""
    person: int | None
    """Its author, who may be a bot or have opted out. None while a sync is still working out who is who."""
    authored_at: int
    landed_at: int
    kind: Kind
    kind_estimated: bool
    """It is false only if the author's prefix or the pull request's labels name that kind."""
    added: int
    deleted: int
    """Both count only lines that people wrote."""
    lines_known: bool
    pull_number: int | None
    pull_url: str | None
    tickets: tuple[str, ...]
    breaking: bool
    security: bool


@dataclass(frozen=True, slots=True)
class WholeMessage:
    """All that is kept of what was written about one commit. It has been through the view's disclosure."""

    message: str
    """The title and the body."""
    message_cut: bool
    """Whether the body was longer than `profiles.messages.cleaning.MOST_CHARACTERS`."""
    pull_title: str
    description: str
    """The description of its pull request or merge. It is empty if the message has the same words."""
    description_cut: bool
    missing: bool
    """Whether only the title is known until the repository's next sync."""


def read_changes(view: View, ids: Sequence[int], search: TextSearch | None = None) -> list[ChangeRecord]:
    """Returns a record for each of the ids that is in the view's repositories, in the same order."""
    rows = {row.id: row for row in view.session.rows(_CHANGES.where(among(CommitRow.id, ids)))}
    return [_record(view, rows[key], search) for key in ids if key in rows and rows[key].repo_id in view.repos]


def read_message(view: View, commit_id: int) -> WholeMessage | None:
    """Returns None if the view's repositories have no such commit."""
    row = view.session.run(_WHOLE.where(CommitRow.id == commit_id)).first()
    if row is None or row.repo_id not in view.repos:
        return None
    shown = view.disclosure.text
    description = _description(row)
    is_cut = row.forge_cut if row.forge_description else row.description_cut
    return WholeMessage(
        message=f"{_title(view, row.subject)}\n\n{shown(row.body or '')}".rstrip(),
        message_cut=row.body_cut,
        pull_title=_title(view, row.forge_title or row.merge_title),
        description=shown(description),
        description_cut=bool(description and is_cut),
        missing=row.body is None,
    )


def _record(view: View, row: AnyRow, search: TextSearch | None) -> ChangeRecord:
    repo = view.repos[row.repo_id]
    shown = view.disclosure.text
    subject = _title(view, row.subject)
    texts = [shown(row.body or ""), shown(_description(row))]
    pull_title = _title(view, row.forge_title or row.merge_title)
    if pull_title not in subject:
        texts.append(pull_title)
    return ChangeRecord(
        id=row.id,
        repo_id=repo.id,
        repo=repo.name,
        sha=row.sha,
        url=commit_url(repo, row.sha),
        subject=subject,
        excerpt=excerpt_of(texts, search.words if search else ()),
        person=row.person_id,
        authored_at=row.authored_at,
        landed_at=row.landed_at,
        kind=Kind(row.kind),
        kind_estimated=row.kind not in (row.declared_kind, row.labelled_kind),
        added=row.added,
        deleted=row.deleted,
        lines_known=row.flag not in LINES_UNKNOWN,
        pull_number=row.pull_number,
        pull_url=pull_url(repo, row.pull_number) if row.pull_number else None,
        tickets=tuple(filter(view.disclosure.shows, tickets_of(row))),
        breaking=bool(row.breaking or row.forge_breaking),
        security=bool(row.security or row.forge_security),
    )


def _title(view: View, title: str) -> str:
    """Returns a title as it may be shown."""
    return view.disclosure.text(without_addresses(title))


def _description(row: AnyRow) -> str:
    """Returns the pull request's description, unless the body has the same words, as a squash's often does."""
    description: str = row.forge_description or row.description
    if "".join(description.split()) in "".join((row.body or "").split()):
        return ""
    return description
