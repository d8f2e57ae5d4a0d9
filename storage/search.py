"""The index of `commits.terms`: FTS5 on SQLite, and a GIN index, which keeps itself, on PostgreSQL."""

from storage.database import Transaction


def index_commits(tx: Transaction, start: int, stop: int) -> None:
    """For the ids that were just inserted. A trigger takes deleted rows out."""
    if tx.sqlite:
        sql = "INSERT INTO commit_terms (rowid, terms) SELECT id, terms FROM commits WHERE id >= :start AND id < :stop"
        tx.run(sql, start=start, stop=stop)
