"""The index of `commits.terms`: FTS5 on SQLite, and a GIN index, which keeps itself, on PostgreSQL.

The index of whole messages is of the same kind, and is asked through the same three functions.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from pydantic_core import to_json
from sqlalchemy import (
    ARRAY,
    BigInteger,
    Integer,
    Select,
    SQLColumnExpression,
    Text,
    and_,
    cast,
    column,
    func,
    insert,
    literal_column,
    or_,
    select,
    table,
)

from profiles.search.topics import Forms
from storage.db.expressions import Condition, among, during, unindexed
from storage.db.session import Session
from storage.history.tables import POSITION_BITS, CommitRow

Choices = Sequence[Sequence[Forms]]
"""A commit must fit all the forms of any one of these."""
_FTS = table("commit_terms", column("rowid", Integer), column("terms", Text), column("commit_terms", Text))


@dataclass(frozen=True, slots=True)
class Selection:
    """Some commits, in two forms: a lookup for when they are few, and a test for when they are everywhere."""

    ids: Select[int]
    """Finds them through an index."""
    test: Callable[[], Condition]
    """Makes the condition that holds for each of them. It is seldom needed."""
    at_least: int = 0
    """How many they are known to be."""


def of_ids(session: Session, ids: Sequence[int]) -> Selection:
    """Selects commits that have been found already, so that no index is asked for them again."""
    if session.sqlite:
        listed = func.json_each(to_json(ids).decode()).table_valued(column("value", Integer)).c.value
    else:
        listed = func.unnest(cast(list(ids), ARRAY(BigInteger))).column_valued()
    return Selection(select(listed), lambda: among(unindexed(CommitRow.id), ids), len(ids))


def index_commits(session: Session, start: int, stop: int) -> None:
    """Indexes the commits that were just inserted with those ids. Triggers follow later changes and deletions."""
    if session.sqlite:
        new = select(CommitRow.id, CommitRow.terms).where(during(CommitRow.id, (start, stop)))
        session.run(insert(_FTS).from_select(["rowid", "terms"], new))


def has_term(term: str) -> Condition:
    """Holds for a commit that has the term. It reads the commit's own terms, and not the index."""
    return _has_word(CommitRow.terms, term)


def with_terms(
    session: Session, repos: Collection[int], *choices: Sequence[Forms], without: Collection[int] = ()
) -> Selection:
    """Selects the commits of those repositories that fit all the forms of any one choice, except `without`."""

    def kept(key: SQLColumnExpression[int]) -> list[Condition]:
        return [~among(key, without)] if without else []

    def test() -> Condition:
        return and_(has_words(CommitRow.terms, choices), *kept(CommitRow.id))

    if session.sqlite:
        found = _FTS.c.commit_terms.match(fts_query(choices))
        in_repos = among(_FTS.c.rowid.bitwise_rshift(POSITION_BITS), repos)
        return Selection(select(_FTS.c.rowid).where(found, in_repos, *kept(_FTS.c.rowid)), test)
    in_repos = among(unindexed(CommitRow.repo_id), repos)
    return Selection(
        select(CommitRow.id).where(in_gin_index(CommitRow.terms, choices), in_repos, *kept(CommitRow.id)), test
    )


def sample_terms(session: Session, terms: Sequence[str], parts: Sequence[int], limit: int) -> list[str]:
    """Returns all the terms of some commits that have any of these, which may be hundreds."""
    in_parts = among(unindexed(CommitRow.part_id, on_postgres=False), parts)
    sample = select(CommitRow.terms).where(in_parts).limit(limit)
    if not session.sqlite:
        return session.column(sample.where(_array(CommitRow.terms, "&&", terms)))
    indexed = sample.join(_FTS, CommitRow.id == unindexed(_FTS.c.rowid))
    return session.column(indexed.where(_FTS.c.commit_terms.match(_any(_quoted(terms)))))


def fts_query(choices: Choices) -> str:
    """Returns the choices in the language of SQLite's index."""

    def has_any_form(forms: Forms) -> str:
        return _any([_all(_quoted(form)) for form in forms])

    return _any([_all([has_any_form(forms) for forms in choice]) for choice in choices])


def in_gin_index(words: SQLColumnExpression[str], choices: Choices) -> Condition:
    """Returns the condition on a column of words that PostgreSQL's index serves."""
    return _fitting(choices, lambda form: _array(words, "@>", form))


def has_words(words: SQLColumnExpression[str], choices: Choices) -> Condition:
    """Returns the condition that reads a column of words itself, on either database."""
    return _fitting(choices, lambda form: and_(*(_has_word(words, word) for word in form)))


def _fitting(choices: Choices, has_form: Callable[[tuple[str, ...]], Condition]) -> Condition:
    """Returns the condition for the choices, given the one for having every term of a single form."""

    def fits(choice: Sequence[Forms]) -> Condition:
        return and_(*(or_(*map(has_form, forms)) for forms in choice))

    return or_(*map(fits, choices))


def _has_word(words: SQLColumnExpression[str], word: str) -> Condition:
    return (" " + words + " ").like(f"% {word} %")


def _array(words: SQLColumnExpression[str], operator: str, sought: Sequence[str]) -> Condition:
    # With the space written out, as it is in the index's own definition.
    array = func.string_to_array(words, literal_column("' '"))
    return array.bool_op(operator)(cast(list(sought), ARRAY(Text)))


def _quoted(terms: Sequence[str]) -> list[str]:
    return [f'"{term}"' for term in terms]


def _any(queries: Sequence[str]) -> str:
    return f"({' OR '.join(queries)})"


def _all(queries: Sequence[str]) -> str:
    return f"({' AND '.join(queries)})"
