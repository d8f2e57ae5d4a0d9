"""Opening an installation."""

import weakref

from jobs.installation import Installation
from jobs.runtime.workers import collect_rarely
from jobs.settings import Settings
from jobs.sync.derived import update_derived
from jobs.sync.leftovers import finish_leftovers
from storage.db.markers import TIMEZONE, read_marker, set_marker
from storage.db.schema import open_database
from storage.work.stale import mark_all_stale


def open_installation(settings: Settings) -> Installation:
    """Migrates the database, cuts its months anew if the time zone has changed, and finishes what was cut off."""
    collect_rarely()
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
