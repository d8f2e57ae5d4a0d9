"""The index of `commits.terms`: FTS5 on SQLite, and a GIN index, which keeps itself, on PostgreSQL."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from profiles.topics import Forms
from storage.database import Transaction


@dataclass(frozen=True, slots=True)
class Selection:
    """The same commits, said twice: for when they are few, and for when they are everywhere."""

    ids: str
    """A query for their `id`s in `:repos`, through an index."""
    test: str
    """A condition on the row `c`."""
    values: Mapping[str, object]


def index_commits(tx: Transaction, start: int, stop: int) -> None:
    """For the ids that were just inserted. A trigger takes deleted rows out."""
    if tx.sqlite:
        sql = "INSERT INTO commit_terms (rowid, terms) SELECT id, terms FROM commits WHERE id >= :start AND id < :stop"
        tx.run(sql, start=start, stop=stop)


def with_terms(tx: Transaction, *choices: Sequence[Forms]) -> Selection:
    """The commits that fit all the forms of any one choice."""
    values: dict[str, object] = {}

    def bind(value: object) -> str:
        values[name := f"term{len(values)}"] = value
        return f":{name}"

    def either(condition: Callable[[tuple[str, ...]], str]) -> str:
        every = (" AND ".join(f"({' OR '.join(map(condition, forms))})" for forms in choice) for choice in choices)
        return f"({' OR '.join(f'({each})' for each in every)})"

    test = either(lambda form: " AND ".join(f"' ' || c.terms || ' ' LIKE {bind(f'% {term} %')}" for term in form))
    if tx.sqlite:
        query = bind(either(lambda form: " AND ".join(f'"{term}"' for term in form)))
        ids = f"SELECT rowid AS id FROM commit_terms WHERE commit_terms MATCH {query} AND rowid >> 32 IN :repos"
    else:
        found = either(lambda form: f"string_to_array(terms, ' ') @> CAST({bind(list(form))} AS text[])")
        ids = f"SELECT id FROM commits WHERE {found} AND repo_id + 0 IN :repos"
    return Selection(ids, test, values)


def sample_terms(tx: Transaction, terms: Sequence[str], parts: Sequence[int], limit: int) -> list[str]:
    """The terms of some commits that have any of these, which may be hundreds."""
    if tx.sqlite:
        source = "commit_terms f CROSS JOIN commits c ON c.id = f.rowid WHERE commit_terms MATCH :terms"
    else:
        source = "commits c WHERE string_to_array(c.terms, ' ') && CAST(:terms AS text[])"
    wanted = " OR ".join(f'"{term}"' for term in terms) if tx.sqlite else list(terms)
    sql = f"SELECT c.terms FROM {source} AND c.part_id + 0 IN :parts LIMIT :limit"
    return tx.column(sql, terms=wanted, parts=parts, limit=limit)
