"""The index of `messages.words`: FTS5 on SQLite, and a GIN index, which keeps itself, on PostgreSQL."""

from collections.abc import Collection, Sequence

from sqlalchemy import Integer, Select, SQLColumnExpression, Text, column, insert, select, table

from profiles.history.commits import Commit
from profiles.search.topics import Forms
from storage.db.expressions import Condition, among, during, unindexed
from storage.db.session import Session
from storage.history.tables import POSITION_BITS, CommitRow, Repo
from storage.messages.tables import MessageRow, UnscreenedRow
from storage.search.index import fts_query, has_words, in_gin_index

# Nobody can type these, because a typed word has no exclamation mark.
UNREAD = "!unread"
"""Among the words of a commit whose message has not been read yet."""
REDACTED = "!redacted"
"""Among those of a commit from which a name has been taken out."""
_FEW_REPOS = 20
_FTS = table("message_words", column("rowid", Integer), column("words", Text), column("message_words", Text))


def repo_word(repo_id: int) -> str:
    """Returns the word that all of a repository's commits have, so that the index can skip other repositories'."""
    return f"!r{repo_id}"


def in_repos(commit_id: SQLColumnExpression[int], repos: Collection[int]) -> Condition:
    """Holds for the ids of those repositories' commits. No index serves it."""
    return among(commit_id // (1 << POSITION_BITS), repos)


def insert_messages(session: Session, repo: Repo, commits: Sequence[Commit]) -> None:
    """Stores and indexes the messages of a run of commits. Their words still have to be screened for withheld names."""
    if not commits:
        return
    own_word = repo_word(repo.id)
    rows = []
    for commit in commits:
        words, *other_columns = commit.message
        rows.append((repo.first_id + commit.position, f"{words} {own_word}", *other_columns))
    session.bulk_insert(MessageRow, rows)
    start = repo.first_id + commits[0].position
    stop = repo.first_id + commits[-1].position + 1
    if session.sqlite:
        new = select(MessageRow.commit_id, MessageRow.words).where(during(MessageRow.commit_id, (start, stop)))
        session.run(insert(_FTS).from_select(["rowid", "words"], new))
    session.run(insert(UnscreenedRow).values(start=start, stop=stop))


def ids_with_words(
    session: Session, repos: Collection[int], *choices: Sequence[Forms], without: Collection[int] = ()
) -> Select[int]:
    """Selects, through the index, the commits of those repositories that fit all the forms of any one choice."""
    any_repo: Forms = tuple((repo_word(repo),) for repo in repos)
    if 0 < len(repos) <= _FEW_REPOS:
        choices = tuple([*choice, any_repo] for choice in choices)
    key: SQLColumnExpression[int]
    if session.sqlite:
        key = _FTS.c.rowid
        fits = _FTS.c.message_words.match(fts_query(choices))
    else:
        key = MessageRow.commit_id
        fits = in_gin_index(MessageRow.words, choices)
    ids = select(key).where(fits, in_repos(key, repos))
    return ids.where(~among(key, without)) if without else ids


def message_has_words(*choices: Sequence[Forms]) -> Condition:
    """Holds for a row of `commits` that fits one of the choices. It reads the commit's own words, and not the index."""
    fits = select(has_words(MessageRow.words, choices)).where(MessageRow.commit_id == unindexed(CommitRow.id))
    return fits.correlate_except(MessageRow).scalar_subquery().is_(True)


def has_unread_messages(session: Session, repos: Collection[int]) -> bool:
    """Says whether some of those repositories' commits were stored before messages were kept."""
    return session.value(ids_with_words(session, repos, [((UNREAD,),)]).limit(1)) is not None
