"""Whether the SQLite library that this Python uses can run our queries."""

import sqlite3
from contextlib import closing

from profiles.errors import BylinesError

_OLDEST = (3, 35)
"""The first with RETURNING."""
_PROBES = {"FTS5": "CREATE VIRTUAL TABLE probe USING fts5(words)", "JSON": "SELECT value FROM json_each('[]')"}
_CURE = "Use a Python with SQLite 3.35 or newer, FTS5 and JSON, or set BYLINES_DATABASE_URL to a PostgreSQL database."


def check_sqlite() -> None:
    """Raises what the library lacks, and the cure."""
    if sqlite3.sqlite_version_info < _OLDEST:
        raise BylinesError(f"This Python has SQLite {sqlite3.sqlite_version}, which is too old. {_CURE}")
    with closing(sqlite3.connect(":memory:")) as connection:
        for feature, statement in _PROBES.items():
            try:
                connection.execute(statement)
            except sqlite3.DatabaseError:
                raise BylinesError(f"This Python's SQLite was built without {feature}. {_CURE}") from None
