"""What a prompt needs from the database besides the work items: their messages, and the names to take out of them."""

from collections.abc import Collection, Sequence

from sqlalchemy import select

from profiles.narrative.titles import clean_title
from profiles.narrative.words import is_telling
from profiles.people.names import handles
from profiles.people.signature import Signature
from profiles.periods import month_period
from profiles.work.units import WorkItem
from storage.db.expressions import during
from storage.db.session import Session
from storage.history.commits import with_hashes
from storage.history.tables import CommitRow
from storage.messages.index import has_unread_messages
from storage.people.identities import read_signatures
from storage.people.tables import AppearanceRow, PersonRow
from storage.reports.messages import read_message
from storage.reports.view import View

_MOST_OTHER_TITLES = 4


def with_messages(view: View, items: Sequence[WorkItem]) -> list[tuple[WorkItem, str]]:
    """Returns each item with the titles of its other commits, its leading commit's body and its description."""
    repo_ids = {repo.name: repo.id for repo in view.repos.values()}
    work = []
    for item in items:
        repo = repo_ids[item.repo]
        commit = view.session.value(select(CommitRow.id).where(with_hashes(repo, [item.sha])))
        if commit is None:
            work.append((item, item.why))
            continue
        message = _body_and_description(view, commit) or item.why
        if item.commits > 1 and (titles := _other_titles(view, repo, commit, item)):
            message = f"Its other commits: {'; '.join(titles)}.\n\n{message}"
        work.append((item, message))
    return work


def _body_and_description(view: View, commit: int) -> str:
    whole = read_message(view, commit)
    if not whole:
        return ""
    body = whole.message.partition("\n")[2]
    return f"{body}\n\n{whole.description}".strip()


def _other_titles(view: View, repo: int, lead: int, item: WorkItem) -> list[str]:
    """Returns the titles of the item's follow-ups. They may have finished what its main commit says is left to do."""
    in_month = during(CommitRow.authored_at, month_period(item.month).bounds(view.zone))
    members = select(CommitRow.subject).where(CommitRow.repo_id == repo, in_month, CommitRow.lead_id == lead)
    subjects = view.session.column(members.where(view.commits).order_by(CommitRow.id))
    titles = dict.fromkeys(view.disclosure.text(clean_title(subject)) for subject in subjects)
    return [title for title in titles if is_telling(title) and title != item.title][:_MOST_OTHER_TITLES]


def has_messages(view: View, repo_names: Collection[str]) -> bool:
    """Says whether those repositories' whole messages are stored. After an upgrade, that takes a sync."""
    return not has_unread_messages(view.session, [repo.id for repo in view.repos.values() if repo.name in repo_names])


def names_and_handles(session: Session) -> tuple[frozenset[str], frozenset[str]]:
    """Returns every name, and every handle, of all contributors but bots."""
    bots = set(session.column(select(PersonRow.id).where(PersonRow.bot)))
    signatures: list[Signature] = []
    for person, own in read_signatures(session).items():
        if person not in bots:
            signatures += own
    names = {each.name for each in signatures}
    names.update(session.column(select(PersonRow.name).where(~PersonRow.bot)))
    mapped = session.column(select(AppearanceRow.mapped_name).where(AppearanceRow.mapped_name.is_not(None)))
    names.update(name for name in mapped if name)
    return frozenset(names), frozenset(handles(signatures))
