"""Whether the database is fit for use."""

from profiles.errors import BylinesError
from storage.database import Database


def check_health(db: Database) -> None:
    """Raises the problem and its cure. On SQLite it reads the whole file."""
    if db.sqlite:
        with db.read() as tx:
            verdict = tx.value("PRAGMA quick_check(1)")
        if verdict != "ok":
            raise BylinesError(f"The database ({db.label}) is damaged. Stop the bot and restore a backup.")
    with db.write() as tx:
        tx.run("DELETE FROM markers WHERE name = ''")  # It matches nothing, but a read-only database refuses it.
