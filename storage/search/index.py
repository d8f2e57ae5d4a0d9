"""The index of `commits.terms`: FTS5 on SQLite, and a GIN index, which keeps itself, on PostgreSQL."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import (
    ARRAY,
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

_FTS = table("commit_terms", column("rowid", Integer), column("terms", Text), column("commit_terms", Text))
# With the space written out, as it is in the index's own definition.
_TERM_ARRAY = func.string_to_array(CommitRow.terms, literal_column("' '"))
_PADDED_TERMS = " " + CommitRow.terms + " "


@dataclass(frozen=True, slots=True)
class Selection:
    """The same commits, said twice: for when they are few, and for when they are everywhere."""

    ids: Select[int]
    """Finds them through an index."""
    test: Callable[[], Condition]
    """Makes the condition that holds for each of them. It is seldom needed."""


def index_commits(session: Session, start: int, stop: int) -> None:
    """For the ids that were just inserted. A trigger takes deleted rows out."""
    if session.sqlite:
        new = select(CommitRow.id, CommitRow.terms).where(during(CommitRow.id, (start, stop)))
        session.run(insert(_FTS).from_select(["rowid", "terms"], new))


def has_term(term: str) -> Condition:
    """Reads the commit's own terms, not the index."""
    return _PADDED_TERMS.like(f"% {term} %")


def with_terms(
    session: Session, repos: Collection[int], *choices: Sequence[Forms], without: Collection[int] = ()
) -> Selection:
    """The commits of those repositories that fit all the forms of any one choice."""

    def fitting(has_all: Callable[[tuple[str, ...]], Condition]) -> Condition:
        return or_(*(and_(*(or_(*map(has_all, forms)) for forms in choice)) for choice in choices))

    def kept(key: SQLColumnExpression[int]) -> list[Condition]:
        return [~among(key, without)] if without else []

    def test() -> Condition:
        return and_(fitting(lambda form: and_(*map(has_term, form))), *kept(CommitRow.id))

    if session.sqlite:
        query = _any([_all([_any([_all(_quoted(f)) for f in forms]) for forms in choice]) for choice in choices])
        in_repos = among(_FTS.c.rowid.bitwise_rshift(POSITION_BITS), repos)
        return Selection(
            select(_FTS.c.rowid).where(_FTS.c.commit_terms.match(query), in_repos, *kept(_FTS.c.rowid)), test
        )
    found = fitting(lambda form: _array("@>", form))
    return Selection(
        select(CommitRow.id).where(found, among(unindexed(CommitRow.repo_id), repos), *kept(CommitRow.id)), test
    )


def sample_terms(session: Session, terms: Sequence[str], parts: Sequence[int], limit: int) -> list[str]:
    """The terms of some commits that have any of these, which may be hundreds."""
    in_parts = among(unindexed(CommitRow.part_id, on_postgres=False), parts)
    sample = select(CommitRow.terms).where(in_parts).limit(limit)
    if not session.sqlite:
        return session.column(sample.where(_array("&&", terms)))
    indexed = sample.join(_FTS, CommitRow.id == unindexed(_FTS.c.rowid))
    return session.column(indexed.where(_FTS.c.commit_terms.match(_any(_quoted(terms)))))


def _array(operator: str, terms: Sequence[str]) -> Condition:
    return _TERM_ARRAY.bool_op(operator)(cast(list(terms), ARRAY(Text)))


def _quoted(terms: Sequence[str]) -> list[str]:
    return [f'"{term}"' for term in terms]


def _any(queries: Sequence[str]) -> str:
    return f"({' OR '.join(queries)})"


def _all(queries: Sequence[str]) -> str:
    return f"({' AND '.join(queries)})"
