"""Whether the database is fit for use."""

from profiles.errors import ServerError
from storage.db.database import Database
from storage.db.failures import RESTORE, UNAVAILABLE
from storage.db.tables import MarkerRow


def check_health(db: Database) -> None:
    """Raises the problem and its cure. On SQLite it reads the whole file."""
    if db.sqlite:
        with db.read() as session:
            verdict = session.run_sql("PRAGMA quick_check(1)").scalar()
        if verdict != "ok":
            raise ServerError(f"The database ({db.label}) is damaged. {RESTORE}", UNAVAILABLE)
    with db.write() as session:
        # It matches nothing, but a read-only database refuses it.
        session.delete_where(MarkerRow, MarkerRow.name == "")
