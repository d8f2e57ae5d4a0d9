"""Whether the database is fit for use."""

from profiles.errors import BylinesError
from storage.db.database import Database
from storage.db.tables import MarkerRow


def check_health(db: Database) -> None:
    """Raises the problem and its cure. On SQLite it reads the whole file."""
    if db.sqlite:
        with db.read() as session:
            verdict = session.run_sql("PRAGMA quick_check(1)").scalar()
        if verdict != "ok":
            raise BylinesError(f"The database ({db.label}) is damaged. Stop the bot and restore a backup.")
    with db.write() as session:
        # It matches nothing, but a read-only database refuses it.
        session.delete_where(MarkerRow, MarkerRow.name == "")
