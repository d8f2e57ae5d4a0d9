"""Opening an installation."""

import weakref
from contextlib import closing

from jobs.installation import Installation
from jobs.runtime.workers import collect_rarely
from jobs.settings import Settings
from jobs.sync.derived import update_derived
from jobs.sync.leftovers import finish_leftovers
from profiles.errors import ServerError
from storage.db.database import Database
from storage.db.failures import UNAVAILABLE
from storage.db.markers import TIMEZONE, read_marker, set_marker
from storage.db.schema import open_database, stored_revision, table_names
from storage.work.stale import mark_all_stale


def open_installation(settings: Settings) -> Installation:
    """Migrates the database, cuts its months anew if the time zone has changed, and finishes what was cut off."""
    collect_rarely()
    if settings.platform_database_url and not settings.database_url:
        _refuse_another_programs_database(settings.database)
    installation = Installation(settings, open_database(settings.database))
    # At the exit at the latest. Until its last connection is closed, SQLite keeps the newest data in a second file.
    weakref.finalize(installation, installation.db.close)
    with installation.db.read() as session:
        stored_zone = read_marker(session, TIMEZONE)
    if stored_zone != settings.timezone:
        with installation.db.write() as session:
            mark_all_stale(session, settings.zone)
            set_marker(session, TIMEZONE, settings.timezone)
        update_derived(installation)
    finish_leftovers(installation)
    return installation


def _refuse_another_programs_database(url: str) -> None:
    """Raises if the database is in use, and not by us. A developer's shell often has their own application's."""
    with closing(Database(url)) as db:
        if not db.sqlite and stored_revision(db) is None and table_names(db):
            raise ServerError(
                f"DATABASE_URL names a database ({db.label}) that has another program's tables. "
                "Unset it, or set BYLINES_DATABASE_URL to the database that Bylines may use.",
                UNAVAILABLE,
            )
