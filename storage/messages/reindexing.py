"""Working out a commit's words again from what is stored, with its forge's description and without withheld names."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from pydantic_core import from_json
from sqlalchemy import bindparam, insert, select, update

from profiles.messages.cleaning import without_addresses
from profiles.people.redaction import Redactor
from profiles.search.findable import Findable, findable_paths
from profiles.search.terms import LANGUAGE, SKILL, commit_terms, message_terms
from storage.db.expressions import Condition, among
from storage.db.session import AnyRow, Session
from storage.forge.tables import (
    DESCRIPTION_OF_LINK,
    PULL_OF_COMMIT,
    PULL_OF_LINK,
    DescriptionRow,
    PullCommitRow,
    PullRow,
)
from storage.history.tables import ChangeRow, CommitRow, PathRow
from storage.messages.index import REDACTED, UNREAD, repo_word
from storage.messages.tables import MessageRow, StaleWordsRow

TEXTS = (
    select(CommitRow.id, CommitRow.repo_id, CommitRow.subject, MessageRow.body, MessageRow.merge_title)
    .add_columns(MessageRow.description, MessageRow.tickets, MessageRow.breaking, MessageRow.security)
    .add_columns(PullRow.title.label("forge_title"), DescriptionRow.text.label("forge_description"))
    .add_columns(DescriptionRow.tickets.label("forge_tickets"), DescriptionRow.breaking.label("forge_breaking"))
    .add_columns(DescriptionRow.security.label("forge_security"))
    .join_from(CommitRow, MessageRow, MessageRow.commit_id == CommitRow.id)
    .outerjoin(PullCommitRow, PULL_OF_COMMIT)
    .outerjoin(PullRow, PULL_OF_LINK)
    .outerjoin(DescriptionRow, DESCRIPTION_OF_LINK)
)
"""What git and the forge say of each commit."""
_WITH_INDEXES = TEXTS.add_columns(CommitRow.details, CommitRow.terms, MessageRow.words)


class Indexed(NamedTuple):
    """What the two indexes hold of one commit."""

    terms: str
    words: str


def tickets_of(row: AnyRow) -> list[str]:
    """Returns the tickets that git or the forge names for a row of TEXTS."""
    return list(dict.fromkeys(f"{row.tickets} {row.forge_tickets or ''}".split()))


def mark_words_stale(session: Session, *which: Condition) -> None:
    """Notes that those commits' pull requests have changed."""
    session.run(insert(StaleWordsRow).from_select([StaleWordsRow.commit_id], select(CommitRow.id).where(*which)))


def stale_words(session: Session, limit: int) -> dict[int, int]:
    """Returns the commit of each of the oldest marks, by the mark's id."""
    return session.mapping(select(StaleWordsRow.id, StaleWordsRow.commit_id).order_by(StaleWordsRow.id).limit(limit))


def clear_stale_words(session: Session, marks: Iterable[int]) -> None:
    """Deletes the marks by their ids, so that one that was made meanwhile stays."""
    session.delete_where(StaleWordsRow, among(StaleWordsRow.id, marks))


def outdated_words(session: Session, ids: Collection[int], redactor: Redactor) -> dict[int, tuple[Indexed, Indexed]]:
    """Returns what is indexed and what should be, for those of the commits where the two differ."""
    paths: dict[int, list[str]] = defaultdict(list)
    changes = select(ChangeRow.commit_id, PathRow.path).join(PathRow, PathRow.id == ChangeRow.path_id)
    for commit, path in session.rows(changes.where(among(ChangeRow.commit_id, ids))):
        paths[commit].append(path)
    outdated = {}
    for row in session.rows(_WITH_INDEXES.where(among(CommitRow.id, ids))):
        stored, right = Indexed(row.terms, row.words), _indexed(row, paths[row.id], redactor)
        if stored != right:
            outdated[row.id] = (stored, right)
    return outdated


def reindex(session: Session, ids: Collection[int], redactor: Redactor) -> None:
    """Brings both indexes up to date for those commits."""
    # A sync must not put other commits at those ids until this is stored. SQLite has only one writer anyway.
    locked = select(MessageRow.commit_id).where(among(MessageRow.commit_id, ids)).order_by(MessageRow.commit_id)
    outdated = outdated_words(session, session.column(locked.with_for_update()), redactor)
    words = [{"key": key, "words": new.words} for key, (old, new) in outdated.items() if old.words != new.words]
    terms = [{"key": key, "terms": new.terms} for key, (old, new) in outdated.items() if old.terms != new.terms]
    if words:
        session.run(update(MessageRow).where(MessageRow.commit_id == bindparam("key")), words)
    if terms:
        session.run(update(CommitRow).where(CommitRow.id == bindparam("key")), terms)


def _indexed(row: AnyRow, paths: list[str], redactor: Redactor) -> Indexed:
    """Returns what the indexes should have for a row of TEXTS."""
    descriptions = [row.merge_title, row.description]
    if row.forge_title not in (None, row.merge_title):
        descriptions.append(without_addresses(row.forge_title))
    if row.forge_description not in (None, row.description):
        descriptions.append(row.forge_description)
    title = without_addresses(row.subject)
    written = Findable(title, row.body or "", descriptions, findable_paths(paths), tickets_of(row))
    shown = written.shown(redactor)

    words = [shown.words(), repo_word(row.repo_id)]
    if row.body is None:
        words.append(UNREAD)
    if shown != written:
        words.append(REDACTED)

    breaking = row.breaking or row.forge_breaking
    security = row.security or row.forge_security
    others = message_terms(shown.tickets, breaking=breaking, security=security)
    others += [term for term in row.terms.split() if term.startswith((SKILL, LANGUAGE))]
    main_paths = map(redactor, from_json(row.details).get("paths", ()))
    return Indexed(commit_terms(shown.title, main_paths, (), (), others), " ".join(words))
